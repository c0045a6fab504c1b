//! The menus, laid out from the command tables.

use egui::containers::menu::{MenuBar, MenuConfig, menu_style};
use egui::{Style, Ui, vec2};

use crate::command::{Command, Menu};
use crate::panel::Cx;
use crate::widgets;

/// Returns where the titles end.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx) -> f32 {
    let roomy = |style: &mut Style| {
        menu_style(style);
        style.spacing.button_padding = vec2(9.0, 3.0);
        style.spacing.item_spacing = vec2(0.0, 1.0);
    };
    let titles = MenuBar::new().style(roomy).config(MenuConfig::new().style(roomy)).ui(ui, |ui| {
        for menu in Menu::ALL {
            let mut commands: Vec<_> = cx
                .commands
                .iter()
                .filter(|command| command.menu.is_some_and(|(own, _)| own == menu))
                .collect();
            commands.sort_by_key(|command| command.menu.map(|(_, group)| group));
            if !commands.is_empty() {
                ui.menu_button(format!("{menu:?}"), |ui| items(ui, cx, &commands));
            }
        }
        ui.cursor().left()
    });
    titles.inner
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
                ui.menu_button(title, |ui| {
                    let members = commands.iter().filter(|member| member.submenu == command.submenu);
                    members.for_each(|member| cx.menu_item(ui, member, member.name));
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
