//! Rows of lists and of the inspector.

use egui::accesskit::Role;
use egui::{
    Align, Align2, Color32, Frame, Id, Layout, Margin, Rect, Response, Sense, Stroke, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::signs::{diamond, paint_icon};
use super::text::{Typing, paint_text, type_in_place};
use crate::theme;

const INDENT: f32 = 14.0;
const LABEL_WIDTH: f32 = 78.0;

/// A small title in capitals, with controls laid out from the right.
pub fn heading<R>(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
    let font = theme::strong_sized(11.0);
    paint_text(ui.painter(), rect, Align2::LEFT_CENTER, &title.to_uppercase(), font, theme::TEXT_WEAK);
    controls(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center))))
}

/// A padded part of the inspector, with a line under it.
pub fn section<R>(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let margin = Margin { left: theme::PAD as i8, right: 10, top: 8, bottom: 12 };
    let shown = Frame::new().inner_margin(margin).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
        ui.set_width(ui.available_width());
        ui.push_id(id, contents).inner
    });
    let rect = shown.response.rect;
    ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, theme::LINE));
    shown.inner
}

/// A label, and controls laid out from the left in the rest of the line.
pub fn property_row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
    let (left, right) = rect.split_left_right_at_x(rect.left() + LABEL_WIDTH);
    paint_text(
        ui.painter(),
        left,
        Align2::LEFT_CENTER,
        label,
        egui::FontId::proportional(12.5),
        theme::TEXT_WEAK,
    );
    let builder =
        UiBuilder::new().id_salt(label).max_rect(right).layout(Layout::left_to_right(Align::Center));
    controls(&mut ui.new_child(builder))
}

/// Where the label of the next [`property_row`] will be.
pub fn next_label(ui: &Ui) -> Rect {
    Rect::from_min_size(ui.cursor().min, vec2(LABEL_WIDTH - 4.0, theme::ROW))
}

/// `count` equal parts of `rect`, side by side with gaps between.
pub fn split_evenly(rect: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (rect.width() + 4.0) / count as f32;
    (0..count).map(move |index| {
        Rect::from_min_size(rect.min + vec2(pitch * index as f32, 0.0), vec2(pitch - 4.0, rect.height()))
    })
}

/// What stands before a row's name.
#[derive(Clone, Copy, Debug, Default)]
pub enum Mark {
    #[default]
    None,
    Square(Color32),
    Dot(Color32),
    Icon(Icon),
    /// An arrow that folds the row's children, and whether they show.
    Fold(bool),
}

/// One line of a list, [`theme::ROW`] high.
#[derive(Default)]
pub struct ListRow<'a> {
    pub name: &'a str,
    pub depth: usize,
    pub mark: Mark,
    /// Small text on the right.
    pub detail: &'a str,
    /// A diamond on the right.
    pub key: Option<Color32>,
    /// Shown in the accent colour.
    pub is_selected: bool,
    /// Shown on a lighter ground.
    pub is_current: bool,
    pub is_dimmed: bool,
    /// Turns the name into a text field, until it is accepted or dropped.
    pub starts_renaming: bool,
}

pub struct RowResponse {
    pub response: Response,
    pub is_fold_clicked: bool,
    pub renamed: Option<String>,
}

impl ListRow<'_> {
    /// `id` must follow the thing that the row stands for.
    pub fn show(self, ui: &mut Ui, id: Id) -> RowResponse {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
        self.show_at(ui, id, rect)
    }

    pub fn show_at(self, ui: &mut Ui, id: Id, line: Rect) -> RowResponse {
        let response = ui.interact(line, id, Sense::CLICK | Sense::DRAG);
        let is_chosen = self.is_selected || self.is_current;
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_chosen, self.name));
        let (rect, painter) = (line.shrink2(vec2(6.0, 0.5)), ui.painter().clone());
        let fill = match (self.is_selected, self.is_current, response.hovered()) {
            (true, ..) => theme::ACCENT_FILL,
            (_, true, _) => theme::HOVER,
            (.., true) => theme::FIELD,
            _ => Color32::TRANSPARENT,
        };
        painter.rect_filled(rect, theme::RADIUS, fill);
        // Deep chains stop moving right, so that their names stay readable.
        let indent = (self.depth as f32 * INDENT).min((rect.width() - 130.0).max(0.0));
        let mark = pos2(rect.left() + 14.0 + indent, rect.center().y);
        let is_fold_clicked = self.show_mark(ui, id, mark);

        let mut room = rect.with_min_x(mark.x + 12.0).with_max_x(rect.right() - 8.0);
        if let Some(color) = self.key {
            painter.add(diamond(room.right_center() - vec2(4.0, 0.0), 3.5, color, Stroke::NONE));
            room.max.x -= 14.0;
        }
        if !self.detail.is_empty() {
            let right = Align2::RIGHT_CENTER;
            room.max.x =
                paint_text(&painter, room, right, self.detail, theme::small(), theme::TEXT_WEAK).left() - 6.0;
        }
        let (field, field_id) = (rect.with_min_x(room.left() - 5.0), id.with("rename"));
        if self.starts_renaming {
            ui.memory_mut(|memory| memory.request_focus(field_id));
        }
        let typing = type_in_place(ui, field_id, field, "New name", Align::Min, self.name);
        if typing == Typing::Closed {
            let plain = if self.is_dimmed { theme::TEXT_WEAK } else { theme::TEXT };
            let color = if self.is_selected { theme::ACCENT } else { plain };
            paint_text(&painter, room, Align2::LEFT_CENTER, self.name, theme::body(), color);
        }
        let renamed = if let Typing::Done(name) = typing { Some(name) } else { None };
        RowResponse { response, is_fold_clicked, renamed }
    }

    /// Returns whether a fold arrow was clicked.
    fn show_mark(&self, ui: &Ui, id: Id, center: egui::Pos2) -> bool {
        let painter = ui.painter();
        match self.mark {
            Mark::None => {}
            Mark::Square(color) => {
                painter.rect_filled(Rect::from_center_size(center, Vec2::splat(9.0)), 2.0, color);
            }
            Mark::Dot(color) => {
                painter.circle_filled(center, 4.0, color);
            }
            Mark::Icon(icon) => paint_icon(painter, center, icon, 13.0, theme::TEXT_WEAK),
            Mark::Fold(is_open) => {
                let area = Rect::from_center_size(center, vec2(20.0, theme::ROW));
                let arrow = ui.interact(area, id.with("fold"), Sense::CLICK);
                let (icon, verb) =
                    if is_open { (Icon::ChevronDown, "Fold") } else { (Icon::ChevronRight, "Unfold") };
                arrow
                    .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {}", self.name)));
                paint_icon(
                    painter,
                    center,
                    icon,
                    13.0,
                    if arrow.hovered() { theme::TEXT } else { theme::TEXT_WEAK },
                );
                return arrow.clicked();
            }
        }
        false
    }
}
