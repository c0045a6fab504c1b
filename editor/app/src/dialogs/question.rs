//! A message with buttons.

use egui::{RichText, ScrollArea, Ui};

use super::buttons;
use crate::editor::Question;
use crate::panel::Cx;
use crate::theme;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, mut question: Question) -> Option<Question> {
    ui.heading(&question.title);
    ui.add_space(4.0);
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        ui.label(RichText::new(&question.text).color(theme::TEXT_WEAK));
    });
    ui.add_space(12.0);
    let mut picked = buttons::is_entered(ui).then_some(0);
    let mut labels: Vec<_> = question.choices.iter().map(|choice| choice.label).collect();
    labels.push(question.dismissal);
    buttons::row(ui, |ui| {
        for (index, label) in labels.into_iter().enumerate() {
            let is_clicked =
                if index == 0 { buttons::primary(ui, label, true) } else { buttons::plain(ui, label) };
            picked = is_clicked.then_some(index).or(picked);
        }
    });
    match picked {
        Some(index) if index < question.choices.len() => cx.act(question.choices.swap_remove(index).then),
        Some(_) => {}
        None => return Some(question),
    }
    None
}
