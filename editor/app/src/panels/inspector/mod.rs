//! The inspector: a column of sections about whatever is selected and open.

mod constraints;
mod document;
mod node;
mod pending;
mod property;
mod root;
mod shape;
mod sound;

pub(super) use constraints::constraints;
pub(super) use document::{animation, document};
use egui::{ScrollArea, Ui};
pub(super) use node::node;
pub(super) use root::root_motion;
pub(super) use sound::sound;

use crate::panel::{Cx, Panel};
use crate::theme;
use crate::view::Region;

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
            tray.show(ui, |ui| pending::show(ui, cx));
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
