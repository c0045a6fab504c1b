//! The shape of a key, which tells the kind of segment that leaves it.

use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use lissom::Interpolation;

use crate::widgets;

/// A diamond for Hermite, a disc for Linear and a square for Step.
pub fn marker(center: Pos2, radius: f32, kind: Interpolation, fill: Color32, outline: Stroke) -> Shape {
    match kind {
        Interpolation::Hermite => widgets::diamond(center, radius, fill, outline),
        Interpolation::Linear => {
            egui::epaint::CircleShape { center, radius: radius * 0.7, fill, stroke: outline }.into()
        }
        Interpolation::Step => {
            let square = Rect::from_center_size(center, Vec2::splat(radius * 1.45));
            egui::epaint::RectShape::new(square, 0.0, fill, outline, StrokeKind::Middle).into()
        }
    }
}
