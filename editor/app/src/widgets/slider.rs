//! A track with a knob.

use egui::{Color32, Key, Rangef, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2};

use crate::theme;

pub struct Slider<'a> {
    /// For screen readers and tests, and unique within its `Ui`.
    pub name: &'a str,
    pub value: f32,
    pub range: Rangef,
    /// A value to mark, which the knob also catches on.
    pub notch: Option<f32>,
    pub color: Color32,
}

impl Slider<'_> {
    /// Returns a new value while it is pressed, or when an arrow key moves it.
    pub fn show_at(self, ui: &Ui, rect: Rect) -> (Response, Option<f32>) {
        let response = ui.interact(rect, ui.make_persistent_id(self.name), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, self.value.into(), self.name));
        let (track, y, span) = (rect.x_range().shrink(7.0), rect.center().y, self.range.span().max(1e-12));
        let x = |value: f32| egui::lerp(track, ((value - self.range.min) / span).clamp(0.0, 1.0));
        let bar = |to: f32| Rect::from_min_max(pos2(track.min, y - 2.0), pos2(to, y + 2.0));
        let painter = ui.painter();
        painter.rect_filled(bar(track.max), 2.0, theme::HOVER);
        painter.rect_filled(bar(x(self.value)), 2.0, self.color);
        if let Some(notch) = self.notch {
            painter.vline(x(notch), y - 7.0..=y + 7.0, Stroke::new(1.5, theme::TEXT_WEAK));
        }
        let is_lit = response.hovered() || response.dragged() || response.has_focus();
        let (knob, radius) = (pos2(x(self.value), y), if is_lit { 7.0 } else { 6.0 });
        painter.circle(knob, radius, theme::TEXT, Stroke::new(1.5, self.color));

        let unit = 10_f32.powf(-(span / 100.0).log10().floor());
        let pointed = response.interact_pointer_pos().map(|pointer| {
            let free = self.range.min + (pointer.x - track.min) / track.span().max(1.0) * span;
            let caught = self.notch.filter(|notch| (x(*notch) - pointer.x).abs() < 3.0);
            caught.unwrap_or((free * unit).round() / unit)
        });
        let stepped = response.has_focus().then(|| arrow_steps(ui, &response)).filter(|steps| *steps != 0.0);
        let value = pointed.or(stepped.map(|steps| self.value + steps * span / 20.0));
        (response, value.map(|value| self.range.clamp(value)))
    }
}

fn arrow_steps(ui: &Ui, response: &Response) -> f32 {
    let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    ui.input(|input| input.num_presses(Key::ArrowRight) as f32 - input.num_presses(Key::ArrowLeft) as f32)
}
