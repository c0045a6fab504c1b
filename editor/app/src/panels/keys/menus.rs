//! The menus of the title strip and of a right click.

use egui::{Response, Ui};
use lissom::{Ease, EaseShape};
use lissom_model::keys;

use crate::key_view::key_edit;
use crate::menus;
use crate::panel::Cx;
use crate::widgets::{self, Icon};

const OF_TRACKS: &[&str] = &["Before the keys", "After the keys", "Track"];

/// Every command of a submenu.
pub fn members(ui: &mut Ui, cx: &mut Cx, title: &str) {
    for command in cx.commands.iter().filter(|command| command.submenu == Some(title)) {
        cx.menu_item(ui, command, command.name);
    }
    if title == "Ease" {
        ui.separator();
        ui.menu_button("By name", |ui| named_eases(ui, cx));
    }
}

/// Those of the submenus that have something to offer.
fn submenus(ui: &mut Ui, cx: &mut Cx, titles: &[&str]) {
    for title in titles {
        if cx.commands.iter().any(|command| command.submenu == Some(title) && cx.applies(command)) {
            ui.menu_button(*title, |ui| members(ui, cx, title));
        }
    }
}

fn named_eases(ui: &mut Ui, cx: &mut Cx) {
    for shape in EaseShape::ALL {
        ui.menu_button(format!("{shape:?}"), |ui| {
            for ease in [Ease::In(shape), Ease::Out(shape), Ease::InOut(shape)] {
                if widgets::menu_item(ui, &ease.to_string(), "", false).clicked() {
                    cx.edit(
                        "Ease",
                        key_edit(move |clip, own| {
                            keys::isolate(clip, own);
                            *own = keys::apply_ease(clip, own, ease);
                        }),
                    );
                }
            }
        });
    }
}

pub fn for_canvas(canvas: &Response, cx: &mut Cx) {
    menus::context_menu(canvas, |ui| {
        if cx.session.selection().keys.is_empty() {
            cx.menu_items(
                ui,
                &[
                    "keys.insert",
                    "keys.add_event",
                    "keys.paste",
                    "keys.paste_mirrored",
                    "-",
                    "keys.frame_all",
                ],
            );
            submenus(ui, cx, &["Select keys", "Ripple"]);
        } else {
            submenus(ui, cx, &["Tangent", "Interpolation", "Ease", "Move", "Adjust", "Ripple"]);
            ui.separator();
            cx.menu_items(
                ui,
                &[
                    "keys.rename_event",
                    "keys.cut",
                    "keys.copy",
                    "keys.paste",
                    "keys.duplicate",
                    "keys.delete",
                ],
            );
        }
        if cx.session.clip().is_some_and(|(_, clip)| !clip.tracks.is_empty()) {
            ui.separator();
            submenus(ui, cx, OF_TRACKS);
        }
    });
}

pub fn for_channels(row: &Response, cx: &mut Cx) {
    menus::context_menu(row, |ui| {
        members(ui, cx, "Channels");
        ui.separator();
        cx.menu_items(ui, &["keys.insert", "keys.paste", "curves.follow_nodes"]);
        submenus(ui, cx, OF_TRACKS);
    });
}

/// A word with a chevron after it.
pub fn opener(ui: &mut Ui, label: &str) -> Response {
    ui.add_space(2.0);
    let response = widgets::chip(ui, label, false);
    let center = response.rect.right_center() + egui::vec2(-1.0, 1.0);
    widgets::paint_icon(ui.painter(), center, Icon::ChevronDown, 11.0, crate::theme::TEXT_FAINT);
    ui.add_space(2.0);
    response
}

/// A word in the title strip that opens a menu.
pub fn drop_down(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    menus::drop_down(&opener(ui, label), contents);
}
