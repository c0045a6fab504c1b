//! The inspector: a column of sections about whatever is selected and open.

mod constraints;
mod node;
mod property;
mod root;
mod shape;
mod sound;

pub(super) use constraints::constraints;
use egui::{Align2, RichText, ScrollArea, Ui};
use lissom::{Motion, Time};
use lissom_model::edits;
pub(super) use node::node;
pub(super) use root::root_motion;
pub(super) use sound::sound;

use crate::panel::{Cx, Panel};
use crate::theme;
use crate::view::Region;
use crate::widgets::{self, Number};

pub(super) type Section = fn(&mut Ui, &mut Cx);

pub(super) struct Inspector(pub &'static [Section]);

impl Panel for Inspector {
    fn region(&self) -> Region {
        Region::Inspector
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if !cx.session.pending().is_empty() {
            // Below the fields, so that it never moves the one being dragged.
            let tray = egui::Panel::bottom("pending").frame(egui::Frame::new().fill(theme::RAISED));
            tray.show(ui, |ui| pending(ui, cx));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, section) in self.0.iter().enumerate() {
                // Its own id, so that a section which comes and goes does not disturb a drag in another.
                let id = egui::Id::unique(("inspector section", index));
                ui.scope_builder(egui::UiBuilder::new().scope_id(id), |ui| section(ui, cx));
            }
        });
    }
}

/// The changes that were made with auto-key off, and what can be done with them.
fn pending(ui: &mut Ui, cx: &mut Cx) {
    let changes = &cx.session.pending().changes;
    let Some(latest) = changes.last() else { return };
    widgets::section(ui, "pending", |ui| {
        let title = if changes.len() == 1 {
            "1 unkeyed change".into()
        } else {
            format!("{} unkeyed changes", changes.len())
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).font(theme::strong()).color(theme::PENDING));
            let is_here = cx.session.is_pending(&latest.target);
            if !is_here
                && ui.link(format!("in {} at {:.3} s", latest.animation, latest.time.seconds())).clicked()
            {
                let animation = latest.animation.clone();
                cx.select(|selection| selection.open(Some(animation)));
                cx.seek(latest.time);
            }
        });
        ui.horizontal(|ui| {
            for id in ["pending.key", "pending.rest", "pending.discard"] {
                cx.button(ui, id, |ui, name, _| ui.button(name));
            }
        });
    });
}

/// The open animation.
pub(super) fn animation(ui: &mut Ui, cx: &mut Cx) {
    let session = cx.session;
    let (kind, name) = match (session.clip(), session.motion().zip(session.selection().animation.as_ref())) {
        (Some((name, _)), _) => ("Clip", name),
        (None, Some((motion, name))) => (Motion::kind_name(motion), name),
        (None, None) => return,
    };
    widgets::section(ui, "animation", |ui| {
        widgets::heading(ui, kind, |ui| {
            let room = ui.max_rect().with_min_x(ui.max_rect().left() + 78.0);
            widgets::paint_text(ui.painter(), room, Align2::RIGHT_CENTER, name, theme::body(), theme::TEXT);
        });
        widgets::property_row(ui, "Length", |ui| match session.clip() {
            Some((_, clip)) => clip_length(ui, cx, clip),
            None => drop(ui.label(format!("{:.3} s", session.duration().seconds()))),
        });
    });
}

fn clip_length(ui: &mut Ui, cx: &mut Cx, clip: &lissom::Clip) {
    let (duration, is_automatic) = (cx.session.duration(), clip.length.is_none());
    if let Some(change) = Number::seconds("Clip length", duration).show_sized(ui, ui.available_width() - 52.0)
    {
        let length = cx.dragged_time(change);
        cx.change(change.is_drag, "Change clip length", move |draft| {
            edits::set_clip_length(draft, Some(length))
        });
    }
    if widgets::chip(ui, "Auto", is_automatic).on_hover_text("End at the last key").clicked() {
        let length: Option<Time> = is_automatic.then_some(duration);
        cx.edit("Change clip length", move |draft| edits::set_clip_length(draft, length));
    }
}

pub(super) fn document(ui: &mut Ui, cx: &mut Cx) {
    widgets::section(ui, "document", |ui| {
        widgets::heading(ui, "Document", |_| ());
        let rate = cx.session.frame_rate();
        let field =
            Number::new("Frame rate", rate.per_second()).suffix(" fps").speed(0.1).range(1.0..=1000.0);
        let field = field.decimals(if rate.ratio().1 == 1 { 0 } else { 3 });
        if let Some(change) = widgets::property_row(ui, "Frame rate", |ui| field.show(ui)) {
            let rate = if change.is_drag { change.value.round() } else { change.value };
            cx.change(change.is_drag, "Change frame rate", move |draft| edits::set_frame_rate(draft, rate));
        }
    });
}
