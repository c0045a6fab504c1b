//! The blend that the panel shows, and where its parameters are read and written.

use egui::{Rangef, Rect, Ui};
use lissom::{Animation, Blend, Name, Parameter, Parameters, StepId, StepKind};
use lissom_model::{Draft, Edited, Session, blends, edits};

use crate::blend_view::shown_blend;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{Number, Slider};

const NUMBER_WIDTH: f32 = 52.0;

pub(super) struct Subject<'a> {
    pub name: &'a Name,
    pub blend: &'a Blend,
    pub animation: &'a Animation,
    pub inputs: Vec<&'a Name>,
    /// The share of each input of a mix, or each point of a space.
    pub shares: Vec<f32>,
    /// The step whose `set` values are the parameters. With none they are the preview's.
    pub step: Option<StepId>,
    parameters: Parameters,
    session: &'a Session,
}

impl<'a> Subject<'a> {
    pub fn of(session: &'a Session) -> Option<Self> {
        let (name, blend) = shown_blend(session)?;
        let (mut parameters, step) = (session.parameters().clone(), session.selected_step());
        if let Some(StepKind::Play(play)) = step.map(|placed| &*placed.step.kind) {
            parameters.clear();
            play.set.iter().try_for_each(|(name, value)| parameters.set(name, *value)).ok()?;
        }
        Some(Self {
            name,
            blend,
            animation: session.library().animation(name).ok()?,
            inputs: blends::inputs(blend),
            shares: blend.weights(&parameters).ok()?,
            step: step.map(|placed| placed.step.id),
            parameters,
            session,
        })
    }

    pub fn parameter(&self, name: &Name) -> Option<&'a Parameter> {
        self.animation.parameters().iter().find(|own| own.name == *name)
    }

    pub fn value(&self, name: &Name) -> f32 {
        self.parameters.get(name).or_else(|| Some(self.parameter(name)?.default)).unwrap_or(0.0)
    }

    /// The animations that it can take. Only a space can take one twice.
    pub fn usable(&self) -> Vec<Name> {
        let taken = match self.blend {
            Blend::Mix(_) => &self.inputs[..],
            Blend::Layers { .. } => &self.inputs[1..],
            Blend::Space { .. } => &[],
        };
        let all = blends::usable(self.session.scene(), self.name).into_iter();
        all.filter(|name| !taken.contains(name)).cloned().collect()
    }

    /// [`Cx::change`], for an edit that takes the blend's name.
    pub fn change(
        &self,
        cx: &mut Cx,
        is_drag: bool,
        title: &str,
        edit: impl FnOnce(&mut Draft, &str) -> Edited + 'static,
    ) {
        let name = self.name.clone();
        cx.change(is_drag, title, move |draft| edit(draft, &name));
    }

    /// Sets parameters, or with `None` gives them their defaults.
    pub fn dial(&self, cx: &mut Cx, is_drag: bool, values: Vec<(Name, Option<f32>)>) {
        let Some(step) = self.step else {
            return cx.act(move |editor| {
                values.iter().for_each(|(name, value)| editor.session.set_parameter(name, *value));
            });
        };
        cx.change(is_drag, "Set parameter", move |draft| {
            edits::change_step(draft, step, |kind| {
                let StepKind::Play(play) = kind else { return };
                for (name, value) in values {
                    let place = play.set.iter().position(|(own, _)| *own == name);
                    let place = place.map_or(play.set.len()..play.set.len(), |place| place..place + 1);
                    play.set.splice(place, value.map(|value| (name, value)));
                }
            })
        });
    }

    /// A slider and a number for one parameter.
    pub fn dial_row(&self, ui: &mut Ui, cx: &mut Cx, rect: Rect, name: &Name) {
        let Some(&Parameter { default, min, max, .. }) = self.parameter(name) else { return };
        let (track, field) = rect.split_left_right_at_x(rect.right() - NUMBER_WIDTH);
        let (value, range) = (self.value(name), Rangef::new(min, max));
        let color = if value == default { theme::BLEND } else { theme::ACCENT };
        let slider = Slider { name: &format!("Slide {name}"), value, range, notch: Some(default), color };
        let (response, slid) = slider.show_at(ui, track.with_max_x(track.right() - 4.0));
        if response.hovered() {
            cx.hint(match self.step {
                Some(_) => "Drag: set the value that the step starts with · Right-click: back to the default",
                None => "Drag: preview, leaving the document as it is · Right-click: back to the default",
            });
        }
        if response.secondary_clicked() {
            self.dial(cx, false, vec![(name.clone(), None)]);
        } else if let Some(value) = slid.filter(|_| !ui.input(|input| input.pointer.secondary_down())) {
            self.dial(cx, true, vec![(name.clone(), Some(value))]);
        }
        let label = format!("Value of {name}");
        let number = Number::new(&label, value).speed(f64::from(range.span().max(0.1)) / 200.0);
        if let Some(change) = number.range(min.into()..=lissom::limits::VALUE.into()).show_at(ui, field) {
            self.dial(cx, change.is_drag, vec![(name.clone(), Some(change.value as f32))]);
        }
    }
}
