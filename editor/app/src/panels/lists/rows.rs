//! Scrolling a list's rows, and dragging things among them.

use std::ops::Range;

use egui::{Key, Rect, ScrollArea, Stroke, Ui, vec2};

use crate::theme;

/// Where a list's rows lie on the screen.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub first: Rect,
    pub count: usize,
    pub view: Rect,
}

impl Rows {
    /// Scrolls `count` rows, with a spare one at the end to drop things on.
    pub fn scroll(ui: &mut Ui, count: usize, contents: impl FnOnce(&mut Ui, Self)) {
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let (_, all) = ui.allocate_space(vec2(ui.available_width(), (count as f32 + 0.4) * theme::ROW));
            contents(ui, Self { first: all.with_max_y(all.top() + theme::ROW), count, view: ui.clip_rect() });
        });
    }

    pub fn rect(self, index: usize) -> Rect {
        self.first.translate(vec2(0.0, index as f32 * theme::ROW))
    }

    /// How many rows down `y` is.
    pub fn position(self, y: f32) -> f32 {
        ((y - self.first.top()) / theme::ROW).clamp(0.0, self.count as f32)
    }

    pub fn visible(self) -> Range<usize> {
        self.position(self.view.top()) as usize..self.position(self.view.bottom()).ceil() as usize
    }

    /// While something is dragged: scrolls at the edges, and gives how many rows down the pointer is.
    pub fn follow_drag(self, ui: &Ui) -> Option<f32> {
        let reach = self.view.expand2(vec2(0.0, theme::ROW));
        let pointer = ui.ctx().pointer_latest_pos().filter(|pointer| reach.contains(*pointer))?;
        let beyond = pointer.y - self.view.y_range().shrink(10.0).clamp(pointer.y);
        if beyond != 0.0 {
            ui.scroll_with_delta_animation(vec2(0.0, -beyond * 0.5), egui::style::ScrollAnimation::none());
            ui.ctx().request_repaint();
        }
        Some(self.position(pointer.y))
    }

    /// Shows that a drop would land before row `index`.
    pub fn paint_gap(self, ui: &Ui, index: usize) {
        let rect = self.rect(index).shrink2(vec2(10.0, 0.0));
        ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(2.0, theme::ACCENT));
    }
}

/// Ends the drag that `dragged` stands for when the button goes up or Esc is pressed, and returns it if it is
/// dropped. A row cannot be asked, because it may have scrolled away.
pub(super) fn dropped<T>(ui: &Ui, dragged: &mut Option<T>) -> Option<T> {
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        *dragged = None;
    }
    dragged.take_if(|_| !ui.input(|input| input.pointer.primary_down()))
}
