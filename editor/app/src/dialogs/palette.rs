//! Finds a command by a few of its letters.

use egui::{Key, Modifiers, ScrollArea, Ui};

use crate::command::Command;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Icon, ListRow, Mark};

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    pub fn show(mut self, ui: &mut Ui, cx: &mut Cx) -> Option<Self> {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = widgets::search_field(ui, &mut self.query, "Type a command");
        field.request_focus();
        if field.changed() {
            self.chosen = 0;
        }
        let applying =
            cx.commands.iter().filter(|command| cx.applies(command) && command.id != "help.palette");
        let mut found: Vec<_> = applying.filter_map(|own| Some((distance(&self.query, own)?, own))).collect();
        found.sort_by_key(|(distance, _)| *distance);
        self.chosen = (self.chosen + down).saturating_sub(up).min(found.len().saturating_sub(1));

        let mut picked = found.get(self.chosen).filter(|_| enter > 0).map(|(_, command)| command.id);
        ui.add_space(4.0);
        let height = theme::ROW * 14.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (_, command)) in found.iter().enumerate() {
                    let row = ListRow {
                        name: &title(command),
                        detail: &cx.shortcut_label(ui, command),
                        mark: if cx.is_checked(command) { Mark::Icon(Icon::Check) } else { Mark::None },
                        is_selected: index == self.chosen,
                        ..ListRow::default()
                    };
                    let row = row.show(ui, ui.make_persistent_id(command.id)).response;
                    if index == self.chosen && (up + down > 0 || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    picked = row.clicked().then_some(command.id).or(picked);
                }
                if found.is_empty() {
                    ui.weak("No command that applies now has those letters.");
                }
            },
        );
        picked.inspect(|id| cx.run(id)).is_none().then_some(self)
    }
}

/// The command's name, after its menu's.
pub(super) fn title(command: &Command) -> String {
    command
        .menu
        .map_or_else(|| command.full_name(), |(menu, _)| format!("{menu:?} › {}", command.full_name()))
}

/// How poorly a command matches, or `None` if it does not. Each word of the query must be in its title, at worst
/// as scattered letters.
pub(super) fn distance(query: &str, command: &Command) -> Option<usize> {
    let (query, name) = (query.trim().to_lowercase(), command.name.to_lowercase());
    if query.is_empty() || name.trim_end_matches('…') == query {
        return Some(0);
    }
    let title = title(command).to_lowercase();
    let word_distance = |word: &str| {
        let mut letters = title.chars();
        let tests = [
            name.starts_with(word),
            title.split(' ').any(|own| own.starts_with(word)),
            title.contains(word),
            word.chars().all(|letter| letters.any(|own| own == letter)),
        ];
        tests.iter().position(|passes| *passes).map(|rank| 100 << (2 * rank))
    };
    query.split_whitespace().map(word_distance).sum::<Option<usize>>().map(|sum| sum + name.len())
}
