//! Reduces the keys of the clip being edited. Each result is worked out on another thread, and shown in the window as
//! a drag would be: applying makes it one undo step, and cancelling restores.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, mpsc};

use egui::{Align, Key, Label, Layout, ProgressBar, Rangef, RichText, TextWrapMode, Ui};
use glam::Vec3;
use lissom::{Clip, Name, Scene, Target, World};
use lissom_formats::reduce::{Reduced, Reduction};
use lissom_formats::{Error, Progress};
use lissom_model::Session;

use super::buttons;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Icon, Number, Slider};

/// The height of the person to whom the tolerance is compared. It starts at one of these millimetres.
const PERSON_MILLIMETRES: f32 = 1800.0;
/// How many powers of ten the slider reaches to each side of that.
const DECADES: f32 = 1.7;

pub(super) struct Reduce {
    name: Name,
    original: Arc<(Scene, Clip)>,
    selected: BTreeMap<Target, BTreeSet<usize>>,
    /// In the document's units, if what moves were as large as a person.
    millimetre: f32,
    first_tolerance: f32,
    wanted: Reduction,
    job: Option<Job>,
    /// What is shown, and what it came from.
    result: Option<(Reduction, Result<Reduced, Error>)>,
}

/// Dropping it stops the work.
struct Job {
    reduction: Reduction,
    progress: Progress,
    result: mpsc::Receiver<Result<Reduced, Error>>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// To `digits` significant digits.
fn rounded(number: f32, digits: usize) -> f32 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// Gives the new distance, if it was changed. Dragging goes by small shares of `usual`.
fn distance_field(ui: &mut Ui, name: &str, distance: f32, usual: f32) -> Option<f32> {
    let decimals = (1.0 - distance.log10().floor()).clamp(0.0, 9.0) as usize;
    let field = Number::new(name, distance).decimals(decimals).range(1e-9..=1e9);
    field.speed(f64::from(usual) / 20.0).show_sized(ui, 76.0).map(|change| change.value as f32)
}

/// Of the nodes that `clip` moves, at rest.
fn moved_size(session: &Session, clip: &Clip) -> f32 {
    let (rig, rest) = (session.library().rig(), World::from(&session.library().rest_pose()));
    let driven: BTreeSet<_> = clip.tracks.iter().map(|(target, _)| &target.node).collect();
    let moved = rig.nodes().filter(|node| rig.lineage(*node).any(|own| driven.contains(rig.name(own))));
    let positions = moved.map(|node| Vec3::from(rest.position(node)));
    let (low, high) = positions.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    Some((high - low).max_element()).filter(|size| size.is_normal() && *size > 0.0).unwrap_or(1.8)
}

impl Reduce {
    /// `None` with no clip open.
    pub fn new(session: &Session) -> Option<Self> {
        let (name, clip) = session.clip()?;
        let selected = session
            .selection()
            .keys
            .tracks()
            .map(|(target, own)| (target.clone(), own.keys().iter().collect()));
        let millimetre = moved_size(session, clip) / PERSON_MILLIMETRES;
        let first_tolerance = rounded(millimetre, 2);
        Some(Self {
            name: name.clone(),
            original: Arc::new((session.scene().clone(), clip.clone())),
            selected: selected.collect(),
            millimetre,
            first_tolerance,
            wanted: Reduction::new(first_tolerance),
            job: None,
            result: None,
        })
    }

    pub fn show(mut self, ui: &mut Ui, cx: &mut Cx) -> Option<Self> {
        let is_entered = buttons::is_entered(ui);
        ui.add(Label::new(RichText::new(format!("Reduce {}", self.name)).heading()).truncate());
        ui.weak("Drops keys, while every node stays within the tolerance of where it was.")
            .on_hover_text("In the world. So does the skin around each node, which bounds how far it turns.");
        ui.add_space(6.0);
        self.show_choices(ui);
        self.work(ui, cx);
        self.show_result(ui, cx);
        ui.add_space(8.0);
        let is_ready = self.job.is_none() && matches!(self.result, Some((_, Ok(_))));
        let (applies, cancels) = buttons::row(ui, |ui| {
            let applies = buttons::primary(ui, "Reduce", is_ready) || (is_entered && is_ready);
            let cancels = buttons::plain(ui, "Cancel");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let icon = if cx.session.transport().playing().is_some() { Icon::Pause } else { Icon::Play };
                cx.icon_button(ui, icon, "play.toggle");
            });
            (applies, cancels)
        });
        if applies {
            cx.act(|editor| editor.session.end_drag());
        }
        let cancels = cancels || ui.input(|input| input.key_pressed(Key::Escape));
        (!applies && !cancels).then_some(self)
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        let radius = self.wanted.radius();
        let Reduction { tolerance, skin, protected } = &mut self.wanted;
        widgets::property_row(ui, "Tolerance", |ui| {
            *tolerance =
                distance_field(ui, "Tolerance", *tolerance, self.first_tolerance).unwrap_or(*tolerance);
            let (value, range) =
                ((*tolerance / self.first_tolerance).log10(), Rangef::new(-DECADES, DECADES));
            let slider =
                Slider { name: "Slide tolerance", value, range, notch: Some(0.0), color: theme::ACCENT };
            if let (_, Some(decades)) = slider.show_at(ui, ui.available_rect_before_wrap()) {
                *tolerance = rounded(self.first_tolerance * 10f32.powf(decades), 2);
            }
        });
        widgets::property_row(ui, "", |ui| {
            let like = ui.weak(format!("About {} mm on a person", rounded(*tolerance / self.millimetre, 2)));
            like.on_hover_text("If what the clip moves were 1.8 m tall");
        });
        widgets::property_row(ui, "Skin", |ui| {
            *skin = distance_field(ui, "Skin", radius, 100.0 * self.first_tolerance).or(*skin);
            let automatic = widgets::chip(ui, "Automatic", skin.is_none());
            if automatic.on_hover_text("Keep the skin at a hundred tolerances").clicked() {
                *skin = skin.is_none().then_some(radius);
            }
        });
        widgets::property_row(ui, "", |ui| {
            let turn = ui
                .weak(format!("Nodes turn at most {}° off", rounded((*tolerance / radius).to_degrees(), 2)));
            turn.on_hover_text(
                "The tolerance holds as far from each node as the skin. A nearer skin keeps fewer keys.",
            );
        });
        widgets::property_row(ui, "Protect", |ui| {
            let (count, mut protects) =
                (self.selected.values().map(BTreeSet::len).sum::<usize>(), !protected.is_empty());
            if count == 0 {
                ui.weak("Select keys beforehand");
            } else if ui.checkbox(&mut protects, format!("The selected keys ({count})")).changed() {
                *protected = if protects { self.selected.clone() } else { BTreeMap::new() };
            }
        });
    }

    /// Starts on what is wanted if that has changed, and puts a finished result in the window.
    fn work(&mut self, ui: &Ui, cx: &mut Cx) {
        if self.result.as_ref().is_some_and(|(shown, _)| *shown == self.wanted) {
            self.job = None;
            return;
        }
        self.job.take_if(|job| job.reduction != self.wanted);
        let job = self.job.get_or_insert_with(|| {
            let (progress, (sender, result)) = (Progress::default(), mpsc::channel());
            let (reduction, original, watched) =
                (self.wanted.clone(), self.original.clone(), progress.clone());
            let reduce = move || reduction.apply(&original.0, &original.1, &watched).map_err(Error::from);
            std::thread::spawn(move || _ = sender.send(reduce()));
            Job { reduction: self.wanted.clone(), progress, result }
        });
        let result = match job.result.try_recv() {
            Ok(result) => result,
            Err(mpsc::TryRecvError::Disconnected) => Err(Error::new("the reduction failed")),
            Err(mpsc::TryRecvError::Empty) => return ui.ctx().request_repaint_after_secs(0.1),
        };
        if let Ok(Reduced { clip, .. }) = &result {
            let clip = clip.clone();
            cx.drag("Reduce keys", move |draft| {
                let (own, selection) = draft.clip_and_selection()?;
                *own = clip;
                selection.keys.clear();
                Ok(())
            });
        }
        (self.job, self.result) = (None, Some((self.wanted.clone(), result)));
    }

    fn show_result(&self, ui: &mut Ui, cx: &mut Cx) {
        let result = self.result.as_ref().map(|(_, result)| result).filter(|_| self.job.is_none());
        widgets::property_row(ui, "Keys", |ui| match (result, &self.job) {
            (Some(Ok(Reduced { keys_before, keys_after, .. })), _) => {
                let share = 100.0 * *keys_after as f64 / (*keys_before).max(1) as f64;
                ui.label(format!("{keys_after} of {keys_before} ({share:.1}%)"));
            }
            (Some(Err(error)), _) => drop(ui.colored_label(theme::ERROR, error.to_string())),
            (None, job) => {
                let share = job.as_ref().map_or(0.0, |job| job.progress.share());
                ui.add(ProgressBar::new(share).desired_height(6.0).fill(theme::ACCENT));
            }
        });
        widgets::property_row(ui, "Worst error", |ui| match result {
            Some(Ok(Reduced { worst: Some(worst), .. })) => {
                ui.label(rounded(worst.distance, 3).to_string());
            }
            Some(Ok(_)) => drop(ui.label("None")),
            _ => {}
        });
        widgets::property_row(ui, "Where", |ui| {
            let Some(Ok(Reduced { worst: Some(worst), .. })) = result else { return };
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            let place = ui.link(format!("{:.3} s, {}", worst.time.seconds(), worst.node));
            if place.on_hover_text("Go there").clicked() {
                cx.seek(cx.session.placement().shown(worst.time));
            }
        });
    }
}
