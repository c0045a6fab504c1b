//! The row of buttons at the foot of a dialog.

use egui::{Align, Button, Key, Layout, Popup, RichText, Ui, Vec2, vec2};

use crate::theme;

const SIZE: Vec2 = vec2(76.0, 28.0);

/// Lays `contents` out from the right.
pub(super) fn row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), SIZE.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents).inner
}

/// The dialog's main button. Returns whether it was clicked.
pub(super) fn primary(ui: &mut Ui, label: &str, is_enabled: bool) -> bool {
    let text = RichText::new(label).font(theme::strong()).color(theme::ON_ACCENT);
    ui.add_enabled(is_enabled, Button::new(text).fill(theme::ACCENT).min_size(SIZE)).clicked()
}

/// Returns whether it was clicked.
pub(super) fn plain(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::new(label).fill(theme::HOVER).min_size(SIZE)).clicked()
}

/// Whether Enter was pressed for the main button. Ask before drawing any field, since Enter takes its focus away.
pub(super) fn is_entered(ui: &Ui) -> bool {
    let is_taken = ui.memory(|memory| memory.focused().is_some()) || Popup::is_any_open(ui.ctx());
    !is_taken && ui.input(|input| input.key_pressed(Key::Enter))
}
