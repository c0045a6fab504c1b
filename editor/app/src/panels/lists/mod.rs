//! The lists of animations and of nodes, and what they share. Only the rows in view are drawn.

mod animations;
mod mask;
mod nodes;

use std::ops::{Range, RangeBounds};

pub(super) use animations::Animations;
use egui::{Frame, Key, Margin, Rect, ScrollArea, Stroke, Ui, vec2};
pub(super) use nodes::Nodes;

use crate::command::Menu;
use crate::panel::Cx;
use crate::widgets::{self, Icon};
use crate::{menus, theme};

/// A list's title, with buttons to search it and to add to it.
#[derive(Default)]
struct Header {
    query: String,
    is_searching: bool,
    /// Whether Enter was pressed on the query in this frame, which picks the first match.
    is_entered: bool,
}

impl Header {
    /// `noun` names one item, and `adding` the groups of the Add menu that make one.
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx, noun: &str, adding: impl RangeBounds<u8>, mut finds: bool) {
        Frame::new().inner_margin(Margin { left: theme::PAD as i8, right: 8, top: 6, bottom: 0 }).show(
            ui,
            |ui| {
                widgets::heading(ui, &format!("{noun}s"), |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    let add = widgets::icon_button(ui, Icon::Plus, &format!("Add {noun}"), false);
                    menus::drop_down(&add, |ui| menus::groups(ui, cx, Menu::Add, adding));
                    if widgets::icon_button(ui, Icon::Search, &format!("Search {noun}s"), self.is_searching)
                        .clicked()
                    {
                        finds = !std::mem::take(&mut self.is_searching);
                    }
                });
                self.is_searching |= finds;
                self.is_entered = false;
                if self.is_searching {
                    let field = widgets::search_field(ui, &mut self.query, "Part of a name");
                    if finds {
                        field.request_focus();
                    }
                    let is_left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
                    self.is_searching = !is_left_by(Key::Escape);
                    self.is_entered = is_left_by(Key::Enter) && !self.query.is_empty();
                }
                if !self.is_searching {
                    self.query.clear();
                }
            },
        );
    }

    fn matches(&self, name: &str) -> bool {
        self.query.is_empty() || name.to_lowercase().contains(&self.query.trim().to_lowercase())
    }
}

/// Where a list's rows lie on the screen.
#[derive(Clone, Copy)]
struct Rows {
    first: Rect,
    count: usize,
    view: Rect,
}

impl Rows {
    /// Scrolls `count` rows, with a spare one at the end to drop things on.
    fn scroll(ui: &mut Ui, count: usize, contents: impl FnOnce(&mut Ui, Self)) {
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let (_, all) = ui.allocate_space(vec2(ui.available_width(), (count as f32 + 0.4) * theme::ROW));
            contents(ui, Self { first: all.with_max_y(all.top() + theme::ROW), count, view: ui.clip_rect() });
        });
    }

    fn rect(self, index: usize) -> Rect {
        self.first.translate(vec2(0.0, index as f32 * theme::ROW))
    }

    /// How many rows down `y` is.
    fn position(self, y: f32) -> f32 {
        ((y - self.first.top()) / theme::ROW).clamp(0.0, self.count as f32)
    }

    fn visible(self) -> Range<usize> {
        self.position(self.view.top()) as usize..self.position(self.view.bottom()).ceil() as usize
    }

    /// While something is dragged: scrolls at the edges, and gives how many rows down the pointer is.
    fn follow_drag(self, ui: &Ui) -> Option<f32> {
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
    fn paint_gap(self, ui: &Ui, index: usize) {
        let rect = self.rect(index).shrink2(vec2(10.0, 0.0));
        ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(2.0, theme::ACCENT));
    }
}

/// Ends the drag that `dragged` stands for when the button goes up or Esc is pressed, and returns it if it is
/// dropped. A row cannot be asked, because it may have scrolled away.
fn dropped<T>(ui: &Ui, dragged: &mut Option<T>) -> Option<T> {
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        *dragged = None;
    }
    dragged.take_if(|_| !ui.input(|input| input.pointer.primary_down()))
}
