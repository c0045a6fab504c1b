//! A number that can be dragged, or clicked and typed.

use std::ops::RangeInclusive;

use egui::accesskit::Role;
use egui::{Align, Align2, Color32, CursorIcon, FontId, Rect, Response, Sense, Ui, WidgetInfo, vec2};

use super::text::{Typing, paint_text, type_in_place};
use crate::theme;

/// A new value from a [`Number`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub value: f64,
    /// Whether a drag is under way, or the value is final.
    pub is_drag: bool,
}

#[must_use]
pub struct Number<'a> {
    name: &'a str,
    value: f64,
    speed: f64,
    decimals: usize,
    prefix: &'a str,
    suffix: &'a str,
    range: RangeInclusive<f64>,
    stripe: Option<Color32>,
    color: Color32,
    fill: Color32,
    font: FontId,
}

impl<'a> Number<'a> {
    /// `name` is for screen readers and tests, and must be unique within its `Ui`.
    pub fn new(name: &'a str, value: impl Into<f64>) -> Self {
        Self {
            name,
            value: value.into(),
            speed: 0.01,
            decimals: 2,
            prefix: "",
            suffix: "",
            range: f64::from(f32::MIN)..=f64::from(f32::MAX),
            stripe: None,
            color: theme::TEXT,
            fill: theme::FIELD,
            font: FontId::proportional(12.5),
        }
    }

    /// A time or length, from zero up.
    pub fn seconds(name: &'a str, time: lissom::Time) -> Self {
        Self::new(name, time.seconds()).decimals(3).suffix(" s").range(0.0..=1e7)
    }

    pub fn degrees(self) -> Self {
        self.suffix("°").speed(0.5).decimals(1)
    }

    /// The change for each point dragged. Shift makes it a tenth.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    pub fn decimals(self, decimals: usize) -> Self {
        Self { decimals, ..self }
    }

    pub fn prefix(self, prefix: &'a str) -> Self {
        Self { prefix, ..self }
    }

    pub fn suffix(self, suffix: &'a str) -> Self {
        Self { suffix, ..self }
    }

    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        Self { range, ..self }
    }

    /// Marks the left edge, as with an axis's colour.
    pub fn stripe(self, stripe: Option<Color32>) -> Self {
        Self { stripe, ..self }
    }

    pub fn color(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    /// Has a background only under the pointer.
    pub fn bare(self, font: FontId) -> Self {
        Self { fill: Color32::TRANSPARENT, font, ..self }
    }

    /// As wide as there is room.
    pub fn show(self, ui: &mut Ui) -> Option<Change> {
        let width = ui.available_width();
        self.show_sized(ui, width)
    }

    pub fn show_sized(self, ui: &mut Ui, width: f32) -> Option<Change> {
        let (_, rect) = ui.allocate_space(vec2(width, theme::ROW));
        self.show_at(ui, rect)
    }

    pub fn show_at(self, ui: &mut Ui, rect: Rect) -> Option<Change> {
        let id = ui.make_persistent_id(self.name);
        if ui.is_enabled() {
            // Lets Tab land here before the field is drawn.
            ui.memory_mut(|memory| memory.interested_in_focus(id, ui.layer_id()));
        }
        let exact = (self.value as f32 + 0.0).to_string();
        let (value, is_drag) = match type_in_place(ui, id, rect, self.name, Align::Center, &exact) {
            Typing::Open => return None,
            Typing::Done(text) => (self.parse(&text)?, false),
            Typing::Closed => {
                let response = ui.interact(rect, id, Sense::click_and_drag());
                self.paint(ui, &response);
                (self.dragged(ui, &response)?, true)
            }
        };
        Some(Change { value: value.clamp(*self.range.start(), *self.range.end()), is_drag })
    }

    /// Takes the unit, a decimal comma and a fraction such as `1/3`.
    fn parse(&self, text: &str) -> Option<f64> {
        let text = text.trim().trim_start_matches(self.prefix.trim()).trim_end_matches(self.suffix.trim());
        let number = |text: &str| text.trim().replace(',', ".").replace('−', "-").parse::<f64>().ok();
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        Some(number(above)? / number(below)?).filter(|value| value.is_finite())
    }

    fn dragged(&self, ui: &Ui, response: &Response) -> Option<f64> {
        if response.clicked() {
            response.request_focus();
        }
        let total = f64::from(response.total_drag_delta()?.x);
        let step = self.speed * if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
        // Kept from frame to frame, so that pressing Shift midway changes the pace without a jump.
        let held =
            ui.data(|data| data.get_temp::<(f64, f64)>(response.id)).filter(|_| !response.drag_started());
        let (value, seen) = held.unwrap_or((self.value, 0.0));
        let value = (value + (total - seen) * step).clamp(*self.range.start(), *self.range.end());
        ui.data_mut(|data| data.insert_temp(response.id, (value, total)));
        let unit = 10_f64.powf(-step.log10().floor());
        Some((value * unit).round() / unit)
    }

    fn paint(&self, ui: &Ui, response: &Response) {
        let (rect, painter) = (response.rect, ui.painter());
        response.widget_info(|| WidgetInfo {
            value: Some(self.value),
            ..WidgetInfo::labeled(Role::SpinButton, ui.is_enabled(), self.name)
        });
        let is_lit = response.hovered() || response.dragged();
        if is_lit {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        }
        painter.rect_filled(rect, theme::RADIUS, if is_lit { theme::HOVER } else { self.fill });
        if let Some(color) = self.stripe {
            painter.rect_filled(rect.shrink2(vec2(0.0, 3.0)).with_max_x(rect.left() + 2.0), 1.0, color);
        }
        // Large numbers give up decimals rather than digits.
        let whole_digits = self.value.abs().max(1.0).log10() as usize + 1;
        let room = (rect.width() / 7.5) as usize;
        let decimals = self.decimals.min(room.saturating_sub(whole_digits + 2));
        let shown = if self.value.abs() < 0.5 / 10_f64.powi(decimals as i32) { 0.0 } else { self.value };
        let text = format!("{}{shown:.decimals$}{}", self.prefix, self.suffix);
        paint_text(painter, rect.shrink(2.0), Align2::CENTER_CENTER, &text, self.font.clone(), self.color);
    }
}
