//! A swatch that opens a colour picker.

use egui::accesskit::Role;
use egui::ecolor::{HexColor, hsv_from_rgb, rgb_from_hsv};
use egui::{
    Color32, Direction, Popup, PopupCloseBehavior, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::text::{text_field, without_scrolling};
use crate::theme;

const WIDTH: f32 = 200.0;

/// Hue, saturation and value, from 0 to 1.
type Hsv = (f32, f32, f32);

/// `color` is in sRGB from 0 to 1, and so is the new colour that it returns.
pub fn color_field(ui: &mut Ui, rect: Rect, name: &str, color: [f32; 3]) -> Option<[f32; 3]> {
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, name));
    let outline = Stroke::new(1.0, if response.hovered() { theme::TEXT } else { theme::LINE });
    ui.painter().rect(rect, theme::RADIUS, theme::document_color(color), outline, StrokeKind::Inside);
    let picker = Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let rounded = |hsv| rgb_from_hsv(hsv).map(readable);
        // A grey has no hue, so the picker's own numbers are kept for as long as they give this colour.
        let held = ui.data(|data| data.get_temp(response.id)).filter(|held| rounded(*held) == color);
        let picked = plots(ui, held.unwrap_or_else(|| hsv_from_rgb(color)));
        picked.inspect(|hsv| _ = ui.data_mut(|data| data.insert_temp(response.id, *hsv)));
        picked.map(rounded).or(without_scrolling(ui, |ui| hex_field(ui, color)))
    });
    picker?.inner
}

/// A square of shades above a strip of hues. Returns what the pointer picks.
fn plots(ui: &mut Ui, (hue, saturation, value): Hsv) -> Option<Hsv> {
    let color = |hsv| theme::document_color(rgb_from_hsv(hsv));
    let (square, shade) = plot(ui, "Shade", 140.0);
    let (strip, tint) = plot(ui, "Hue", 16.0);
    let painter = ui.painter();
    painter.add(Shape::gradient_rect(
        square,
        Direction::LeftToRight,
        [0.0, 1.0].map(|own| color((hue, own, 1.0))),
    ));
    painter.add(Shape::gradient_rect(square, Direction::TopDown, [Color32::TRANSPARENT, theme::SHADOW]));
    for ends in (0..6_u8).map(|sixth| [sixth, sixth + 1].map(|end| f32::from(end) / 6.0)) {
        let [left, right] = ends.map(|end| strip.left() + end * strip.width());
        let part = Rect::from_x_y_ranges(left..=right, strip.y_range());
        painter.add(Shape::gradient_rect(
            part,
            Direction::LeftToRight,
            ends.map(|own| color((own, 1.0, 1.0))),
        ));
    }
    let knob = |at: Pos2, hsv| {
        painter.circle_filled(at, 7.5, theme::BACKGROUND);
        painter.circle(at, 5.0, color(hsv), Stroke::new(1.5, theme::TEXT));
    };
    knob(square.lerp_inside(vec2(saturation, 1.0 - value)), (hue, saturation, value));
    knob(strip.lerp_inside(vec2(hue, 0.5)), (hue, 1.0, 1.0));
    shade.map(|at| (hue, at.x, 1.0 - at.y)).or(tint.map(|at| (at.x, saturation, value)))
}

/// Its place, and how far across and down it the pointer is held.
fn plot(ui: &mut Ui, name: &str, height: f32) -> (Rect, Option<Vec2>) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    ui.add_space(6.0);
    (rect, response.interact_pointer_pos().map(|at| (rect.clamp(at) - rect.min) / rect.size()))
}

fn hex_field(ui: &mut Ui, color: [f32; 3]) -> Option<[f32; 3]> {
    let shown = HexColor::Hex6(theme::document_color(color)).to_string();
    let size = vec2(WIDTH, theme::ROW);
    let field = ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        text_field(ui, "Hex colour", &shown)
    });
    let typed = field.inner?;
    let typed = HexColor::from_str_without_hash(typed.trim().trim_start_matches('#')).ok()?;
    ui.close();
    let [red, green, blue, _] = typed.color().to_srgba_unmultiplied();
    Some([red, green, blue].map(|part| readable(f32::from(part) / 255.0)))
}

/// Three decimals keep files readable, and are finer than a screen shows.
fn readable(part: f32) -> f32 {
    (part * 1e3).round() / 1e3
}
