//! The open animation's length, and the document's frame rate.

use egui::{Align2, Ui};
use lissom::{Motion, Time};
use lissom_model::edits;

use crate::panel::Cx;
use crate::widgets::{self, Number};
use crate::{theme, words};

pub fn animation(ui: &mut Ui, cx: &mut Cx) {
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
            None => drop(ui.label(words::seconds(session.duration()))),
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

pub fn document(ui: &mut Ui, cx: &mut Cx) {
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
