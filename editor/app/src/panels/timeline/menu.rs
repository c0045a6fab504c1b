//! The timeline's menus.

use egui::Ui;
use lissom_model::edits;

use crate::command::Menu;
use crate::panel::Cx;
use crate::{menus, widgets};

/// Every kind of step, with a play for each other animation.
pub(super) fn additions(ui: &mut Ui, cx: &mut Cx) {
    let (scene, open) = (cx.session.scene(), cx.session.selection().animation.as_ref());
    if scene.animations.len() > 1 {
        ui.menu_button("Play", |ui| {
            egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                for source in scene.animations.iter().filter(|source| Some(&source.name) != open) {
                    if widgets::menu_item(ui, &source.name, source.motion.kind_name(), false).clicked() {
                        let name = source.name.clone();
                        cx.edit("Add play", move |draft| edits::add_play(draft, &name));
                    }
                }
            });
        });
    }
    menus::groups(ui, cx, Menu::Step, ..1);
    cx.menu_item(ui, cx.commands.get("sound.add"), "Add sound…");
}

pub(super) fn context(ui: &mut Ui, cx: &mut Cx) {
    if cx.session.selection().steps.is_empty() {
        additions(ui, cx);
        ui.separator();
        return cx.menu_items(ui, &["step.paste", "step.split", "-", "step.select_all", "step.frame_all"]);
    }
    ui.menu_button("Add after", |ui| additions(ui, cx));
    ui.separator();
    let groups: [&[&str]; 4] = [
        &[
            "step.enter",
            "step.rename",
            "sound.replace",
            "sound.relink",
            "step.split",
            "step.bake",
            "step.bounce",
            "step.mute",
            "step.loop",
        ],
        &["step.wrap.sequence", "step.wrap.parallel", "step.wrap.cascade", "step.unwrap"],
        &["step.cut", "step.copy", "step.paste", "step.duplicate"],
        &["step.delete"],
    ];
    cx.menu_items(ui, &groups.join(&"-"));
}
