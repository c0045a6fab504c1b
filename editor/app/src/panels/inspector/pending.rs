//! The changes that were made with auto-key off, and what can be done with them.

use egui::{RichText, Ui};

use crate::panel::Cx;
use crate::{theme, widgets, words};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx) {
    let changes = &cx.session.pending().changes;
    let Some(latest) = changes.last() else { return };
    widgets::section(ui, "pending", |ui| {
        let title = words::count(changes.len(), "unkeyed change");
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).font(theme::strong()).color(theme::PENDING));
            let is_here = cx.session.is_pending(&latest.target);
            if !is_here
                && ui.link(format!("in {} at {}", latest.animation, words::seconds(latest.time))).clicked()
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
