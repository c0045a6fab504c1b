//! A message with buttons.

use egui::{Align, Button, Key, Layout, RichText, ScrollArea, Ui, vec2};

use crate::editor::Question;
use crate::panel::Cx;
use crate::{theme, widgets};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, mut question: Question) -> Option<Question> {
    ui.heading(&question.title);
    ui.add_space(4.0);
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        ui.label(RichText::new(&question.text).color(theme::TEXT_WEAK));
    });
    ui.add_space(12.0);
    let has_focus = ui.memory(|memory| memory.focused().is_some());
    let mut picked = (!has_focus && ui.input(|input| input.key_pressed(Key::Enter))).then_some(0);
    let mut labels: Vec<_> = question.choices.iter().map(|choice| choice.label).collect();
    labels.push(question.dismissal);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            for (index, label) in labels.into_iter().enumerate() {
                let button = match index {
                    0 => widgets::primary_button(ui, label),
                    _ => ui.add(Button::new(label).fill(theme::HOVER).min_size(vec2(76.0, 28.0))),
                };
                picked = button.clicked().then_some(index).or(picked);
            }
        },
    );
    match picked {
        Some(index) if index < question.choices.len() => cx.act(question.choices.swap_remove(index).then),
        Some(_) => {}
        None => return Some(question),
    }
    None
}
