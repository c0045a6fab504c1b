//! A swatch that opens a colour picker.

use egui::accesskit::Role;
use egui::color_picker::{Alpha, color_picker_hsva_2d};
use egui::ecolor::{Hsva, gamma_from_linear, linear_from_gamma};
use egui::{Popup, PopupCloseBehavior, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo};

use crate::theme;

/// `color` is in sRGB from 0 to 1, and so is the new colour that it returns.
pub fn color_field(ui: &mut Ui, rect: Rect, name: &str, color: [f32; 3]) -> Option<[f32; 3]> {
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, name));
    let outline = Stroke::new(1.0, if response.hovered() { theme::TEXT } else { theme::LINE });
    ui.painter().rect(rect, theme::RADIUS, theme::document_color(color), outline, StrokeKind::Inside);
    let picker = Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        // Three decimals keep files readable, and are finer than a screen shows.
        let rounded = |hsva: Hsva| hsva.to_rgb().map(|part| (gamma_from_linear(part) * 1e3).round() / 1e3);
        // A grey has no hue, so the picker's own numbers are kept for as long as they give this colour.
        let held = ui.data(|data| data.get_temp(response.id)).filter(|held| rounded(*held) == color);
        let mut hsva = held.unwrap_or_else(|| Hsva::from_rgb(color.map(linear_from_gamma)));
        ui.spacing_mut().slider_width = 230.0;
        let is_changed = color_picker_hsva_2d(ui, &mut hsva, Alpha::Opaque);
        ui.data_mut(|data| data.insert_temp(response.id, hsva));
        is_changed.then(|| rounded(hsva))
    });
    picker?.inner
}
