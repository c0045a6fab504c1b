//! The menus, laid out from the command tables.

use std::ops::RangeBounds;

use egui::containers::menu::{MenuBar, MenuConfig, menu_style};
use egui::{Popup, Response, RichText, ScrollArea, Style, Ui, vec2};

use crate::command::{Command, Menu};
use crate::panel::Cx;
use crate::{theme, widgets};

/// The style of a menu, for [`egui::Popup::style`].
pub fn style(style: &mut Style) {
    menu_style(style);
    style.spacing.button_padding = vec2(9.0, 3.0);
    style.spacing.item_spacing = vec2(0.0, 1.0);
}

/// A menu that opens on a right click.
pub fn context_menu(response: &Response, contents: impl FnOnce(&mut Ui)) {
    Popup::context_menu(response).style(style).show(contents);
}

/// A menu that opens under a button.
pub fn drop_down(button: &Response, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(button).style(style).show(contents);
}

/// Returns where the titles end.
pub(crate) fn bar(ui: &mut Ui, cx: &mut Cx) -> f32 {
    let titles = MenuBar::new().style(style).config(MenuConfig::new().style(style)).ui(ui, |ui| {
        for menu in Menu::ALL {
            if cx.commands.iter().any(|command| command.menu.is_some_and(|(own, _)| own == menu)) {
                ui.menu_button(format!("{menu:?}"), |ui| groups(ui, cx, menu, ..));
            }
        }
        ui.cursor().left()
    });
    titles.inner
}

/// Lists some groups of a menu.
pub fn groups(ui: &mut Ui, cx: &mut Cx, menu: Menu, groups: impl RangeBounds<u8>) {
    let is_listed = |(own, group)| own == menu && groups.contains(&group);
    let mut commands: Vec<_> =
        cx.commands.iter().filter(|command| command.menu.is_some_and(is_listed)).collect();
    commands.sort_by_key(|command| command.menu.map(|(_, group)| group));
    let height = ui.ctx().content_rect().height() - 64.0;
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| items(ui, cx, &commands));
}

fn items(ui: &mut Ui, cx: &mut Cx, commands: &[&Command]) {
    for (index, command) in commands.iter().enumerate() {
        let earlier = &commands[..index];
        if command.submenu.is_some() && earlier.iter().any(|other| other.submenu == command.submenu) {
            continue;
        }
        if earlier.last().is_some_and(|before| before.menu != command.menu) {
            ui.separator();
        }
        match command.submenu {
            Some(title) => {
                let members = || commands.iter().filter(|member| member.submenu == command.submenu);
                // It still opens, to show what it holds.
                let is_idle = !members().any(|member| cx.applies(member));
                let title = RichText::new(title).color(if is_idle { theme::TEXT_FAINT } else { theme::TEXT });
                ui.menu_button(title, |ui| {
                    members().for_each(|member| cx.menu_item(ui, member, member.name))
                });
            }
            None => cx.menu_item(ui, command, &label(cx, command)),
        }
        if command.id == "file.open" {
            documents(ui, cx);
        }
    }
}

fn label(cx: &Cx, command: &Command) -> String {
    let step = match command.id {
        "edit.undo" => cx.session.history().undo_name(),
        "edit.redo" => cx.session.history().redo_name(),
        _ => None,
    };
    step.map_or_else(|| command.name.into(), |step| format!("{}: {step}", command.name))
}

/// The lists of documents to open, which no fixed table can hold.
fn documents(ui: &mut Ui, cx: &mut Cx) {
    if !cx.view.recent.is_empty() {
        ui.menu_button("Open recent", |ui| {
            for path in cx.view.recent.clone() {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let folder =
                    path.parent().and_then(|up| up.file_name()).unwrap_or_default().to_string_lossy();
                if widgets::menu_item(ui, &name, &folder, false)
                    .on_hover_text(path.to_string_lossy())
                    .clicked()
                {
                    cx.act(move |editor| editor.open(path));
                }
            }
        });
    }
    ui.menu_button("Open sample", |ui| {
        for sample in lissom_samples::SAMPLES {
            if widgets::menu_item(ui, sample.name, "", false).clicked() {
                cx.act(|editor| editor.open_sample(*sample));
            }
        }
    });
}
