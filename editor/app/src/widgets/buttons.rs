//! Things to click.

use egui::accesskit::Role;
use egui::{
    Button, Color32, Frame, InnerResponse, Rect, Response, RichText, Sense, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::signs::paint_icon;
use crate::theme;

/// Allocates a button that has a background only under the pointer, and gives the colour for its contents.
fn quiet_button(ui: &mut Ui, size: Vec2, name: &str, is_on: bool) -> (Response, Color32) {
    let response = ui.allocate_response(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    let is_lit = response.hovered() || response.has_focus();
    if is_lit {
        ui.painter().rect_filled(response.rect, theme::RADIUS, theme::HOVER);
    }
    let color = match (is_on, is_lit) {
        (true, _) => theme::ACCENT,
        (false, true) => theme::TEXT,
        (false, false) => theme::TEXT_WEAK,
    };
    (response, color)
}

/// `name` is for screen readers and tests.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    let (response, color) = quiet_button(ui, Vec2::splat(theme::ROW), name, is_on);
    paint_icon(ui.painter(), response.rect.center(), icon, 15.0, color);
    response
}

/// A word that is lit while on.
pub fn chip(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    let text = ui.painter().layout_no_wrap(label.into(), theme::body(), Color32::PLACEHOLDER);
    let (response, color) = quiet_button(ui, vec2(text.size().x + 18.0, theme::ROW), label, is_on);
    ui.painter().galley(response.rect.center() - text.size() / 2.0, text, color);
    response
}

/// A rounded tray for a row of chips and buttons.
pub fn pill<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    Frame::new().fill(theme::RAISED).corner_radius(7.0).inner_margin(2.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(contents).inner
    })
}

/// A title in a strip of tabs, as high as the strip.
pub fn tab(ui: &mut Ui, title: &str, is_open: bool) -> Response {
    let text = ui.painter().layout_no_wrap(title.into(), theme::body(), Color32::PLACEHOLDER);
    let response = ui.allocate_response(vec2(text.size().x + 24.0, ui.available_height()), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_open, title));
    let rect = response.rect;
    let color = if is_open || response.hovered() { theme::TEXT } else { theme::TEXT_WEAK };
    ui.painter().galley(rect.center() - text.size() / 2.0, text, color);
    if is_open {
        let line = Rect::from_min_max(pos2(rect.left(), rect.bottom() - 2.0), rect.max);
        ui.painter().rect_filled(line, 1.0, theme::ACCENT);
    }
    response
}

/// A line of a menu, with its shortcut or a tick on the right.
pub fn menu_item(ui: &mut Ui, label: &str, keys: &str, is_checked: bool) -> Response {
    let keys = RichText::new(keys).font(theme::small()).color(theme::TEXT_WEAK);
    let tick = RichText::new(Icon::Check.unicode()).font(theme::icons(13.0)).color(theme::ACCENT);
    let button = Button::new(label).min_size(vec2(190.0, theme::ROW));
    let response = ui.add(if is_checked { button.right_text((keys, tick)) } else { button.right_text(keys) });
    response.widget_info(|| WidgetInfo::selected(Role::MenuItem, ui.is_enabled(), is_checked, label));
    response
}
