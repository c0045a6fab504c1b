//! The progress of work on another thread.

use std::time::Duration;

use egui::{Align, Layout, ProgressBar, Spinner, Ui};

use super::buttons;
use crate::editor::Task;
use crate::panel::Cx;
use crate::theme;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, task: Task) -> Option<Task> {
    if let Some(then) = task.outcome(Duration::ZERO) {
        cx.act(then);
        return None;
    }
    ui.heading(&task.title);
    ui.add_space(10.0);
    let is_clicked = buttons::row(ui, |ui| {
        let is_clicked = buttons::plain(ui, "Cancel");
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| match task.share() {
            Some(share) => ui.add(ProgressBar::new(share).desired_height(6.0).fill(theme::ACCENT)),
            None => ui.add(Spinner::new().color(theme::ACCENT)),
        });
        is_clicked
    });
    ui.request_repaint_after(Duration::from_millis(50));
    let is_cancelled = is_clicked || ui.input(|input| input.key_pressed(egui::Key::Escape));
    (!is_cancelled).then_some(task)
}
