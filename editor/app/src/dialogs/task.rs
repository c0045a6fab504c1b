//! The progress of work on another thread.

use std::time::Duration;

use egui::{Align, Layout, ProgressBar, Spinner, Ui, vec2};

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
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let cancel = ui.add(egui::Button::new("Cancel").fill(theme::HOVER).min_size(vec2(76.0, 28.0)));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| match task.share() {
                Some(share) => ui.add(ProgressBar::new(share).desired_height(6.0).fill(theme::ACCENT)),
                None => ui.add(Spinner::new().color(theme::ACCENT)),
            });
            cancel.clicked()
        },
    );
    ui.request_repaint_after(Duration::from_millis(50));
    let is_cancelled = row.inner || ui.input(|input| input.key_pressed(egui::Key::Escape));
    (!is_cancelled).then_some(task)
}
