//! Small things that many panels draw.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use lucide_icons::Icon;

use crate::theme;

pub fn paint_icon(painter: &Painter, center: Pos2, icon: Icon, size: f32, color: Color32) {
    painter.text(center, Align2::CENTER_CENTER, icon.unicode(), theme::icons(size), color);
}

/// The sign of a key.
pub fn diamond(center: Pos2, radius: f32, fill: Color32, outline: Stroke) -> Shape {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| center + way * radius);
    Shape::convex_polygon(corners.into(), fill, outline)
}

/// The box that a drag selects with.
pub fn paint_marquee(painter: &Painter, rect: Rect) {
    let outline = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.7));
    painter.rect(rect, 2.0, theme::ACCENT.gamma_multiply(0.08), outline, StrokeKind::Inside);
}
