//! Lists every command with its shortcuts, and changes them.

use egui::{Event, Key, ScrollArea, Ui};

use super::buttons;
use super::palette::{distance, title};
use crate::command::Command;
use crate::panel::Cx;
use crate::shortcut::Shortcut;
use crate::widgets::{self, ListRow, Mark};
use crate::{menus, theme};

#[derive(Default)]
pub(super) struct Shortcuts {
    query: String,
    /// The command that the next key press is for.
    listening: Option<Command>,
    /// What the last change took from other commands.
    remark: String,
}

impl Shortcuts {
    pub fn show(mut self, ui: &mut Ui, cx: &mut Cx) -> Option<Self> {
        self.listen(ui, cx);
        ui.heading("Keyboard shortcuts");
        let field = widgets::search_field(ui, &mut self.query, "Find a command");
        if self.listening.is_none() && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let mut commands: Vec<_> =
            cx.commands.iter().filter(|own| distance(&self.query, own).is_some()).collect();
        commands
            .sort_by_key(|command| command.menu.map_or((u8::MAX, 0), |(menu, group)| (menu as u8, group)));
        let height = (ui.ctx().content_rect().height() * 0.5).round();
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                commands.into_iter().for_each(|command| self.row(ui, cx, command));
            },
        );
        let is_done = buttons::row(ui, |ui| {
            let is_done = buttons::primary(ui, "Done", true);
            if !cx.view.shortcuts.is_empty() && buttons::plain(ui, "Reset all") {
                cx.view.shortcuts.clear();
                self.remark.clear();
            }
            let help = match self.listening {
                Some(_) => "Press the new shortcut. Esc keeps the old one.",
                None if self.remark.is_empty() => {
                    "Click a command to change it. Right-click to clear or reset."
                }
                None => &self.remark,
            };
            let room = ui.available_rect_before_wrap();
            widgets::paint_text(
                ui.painter(),
                room,
                egui::Align2::LEFT_CENTER,
                help,
                theme::body(),
                theme::TEXT_WEAK,
            );
            is_done
        });
        (!is_done).then_some(self)
    }

    fn row(&mut self, ui: &mut Ui, cx: &mut Cx, command: &Command) {
        let is_listening = self.listening.is_some_and(|own| own.id == command.id);
        let keys: Vec<_> = command.shortcuts(cx.view).map(|shortcut| shortcut.label(ui.ctx())).collect();
        let regions: Vec<_> = command.regions.iter().map(|region| region.title()).collect();
        let detail = match (is_listening, keys.is_empty() || regions.is_empty()) {
            (true, _) => "Press keys…".into(),
            (false, true) => keys.join(",  "),
            (false, false) => format!("over {}:  {}", regions.join(", "), keys.join(",  ")),
        };
        let is_changed = cx.view.shortcuts.contains_key(command.id);
        let mark = if is_changed { Mark::Dot(theme::ACCENT) } else { Mark::None };
        let row = ListRow {
            name: &title(command),
            detail: &detail,
            mark,
            is_selected: is_listening,
            ..ListRow::default()
        };
        let row = row.show(ui, ui.make_persistent_id(command.id)).response;
        if row.clicked() {
            self.listening = Some(*command);
        }
        menus::context_menu(&row, |ui| {
            if widgets::menu_item(ui, "Clear", "", false).clicked() {
                cx.view.shortcuts.insert(command.id.into(), String::new());
            }
            if widgets::menu_item(ui, "Reset", "", false).clicked() {
                cx.view.shortcuts.remove(command.id);
            }
        });
    }

    fn listen(&mut self, ui: &Ui, cx: &mut Cx) {
        let Some(command) = self.listening else { return };
        let pressed = ui.input_mut(|input| {
            let pressed = input.events.iter().find_map(|event| Shortcut::pressed(event, input.modifiers));
            input
                .events
                .retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_)));
            pressed
        });
        let Some(shortcut) = pressed else { return };
        self.listening = None;
        self.remark.clear();
        if shortcut.to_egui().logical_key == Key::Escape {
            return;
        }
        for rival in cx.commands.iter().filter(|rival| rival.competes_with(&command)) {
            if rival.shortcuts(cx.view).any(|own| own == shortcut) {
                let kept = rival.shortcuts(cx.view).filter(|own| *own != shortcut).map(|own| own.to_string());
                let kept = kept.collect::<Vec<_>>().join(" ");
                cx.view.shortcuts.insert(rival.id.into(), kept);
                self.remark = format!("{} was taken from “{}”.", shortcut.label(ui.ctx()), rival.full_name());
            }
        }
        cx.view.shortcuts.insert(command.id.into(), shortcut.to_string());
    }
}
