//! The control points of the active node's line, polygon or path.

use egui::{Painter, Pos2, Rect, Stroke, StrokeKind, Vec2};
use glam::{Affine3A, Vec3};
use lissom::{Name, Property, Shape, Spline, Target};
use lissom_stage::Scenery;

use super::screen::Screen;
use super::sight::Sight;
use crate::theme;

#[derive(Clone)]
pub struct Point {
    pub target: Target,
    pub at: Pos2,
    value: Vec3,
    /// In the node's space. A Hermite velocity is shown as a handle a third as long.
    shown: Vec3,
    gain: f32,
    /// The point that this one is a handle of.
    anchor: Option<Pos2>,
    transform: Affine3A,
}

pub fn of_active(sight: &Sight, scenery: &Scenery) -> Vec<Point> {
    let Some((node, shape)) =
        sight.active().and_then(|node| Some((node, scenery.shape(node, sight.posed.pose)?)))
    else {
        return Vec::new();
    };
    let numbered = |points: Vec<[f32; 3]>| {
        points.into_iter().enumerate().map(|(index, at)| (Shape::point_name(index).into(), at.into()))
    };
    let (points, spline): (Vec<(Name, Vec3)>, _) = match shape {
        Shape::Line { from, to, .. } | Shape::Arrow { from, to, .. } => {
            (vec![("from".into(), from.into()), ("to".into(), to.into())], Spline::Straight)
        }
        Shape::Polygon { points, .. } => (numbered(points).collect(), Spline::Straight),
        Shape::Path { points, spline, .. } => (numbered(points).collect(), spline),
        _ => return Vec::new(),
    };
    let transform = sight.posed.transform(node);
    let place = |point| sight.screen.place(transform.transform_point3(point));
    let point = |(index, (name, value)): (usize, &(Name, Vec3))| {
        let anchor = match (spline, index % 2, index % 3) {
            (Spline::Hermite, 1, _) | (Spline::Bezier, _, 1) => Some(points[index - 1].1),
            (Spline::Bezier, _, 2) => Some(points[(index + 1) % points.len()].1),
            _ => None,
        };
        let (shown, gain) = anchor
            .filter(|_| spline == Spline::Hermite)
            .map_or((*value, 1.0), |from| (from + value / 3.0, 3.0));
        let target = Target::new(sight.posed.pose.rig().name(node).clone(), Property::Named(name.clone()));
        Some(Point {
            target,
            at: place(shown)?,
            value: *value,
            shown,
            gain,
            anchor: anchor.and_then(place),
            transform,
        })
    };
    points.iter().enumerate().filter_map(point).collect()
}

impl Point {
    /// Its value after a drag within the node's own plane, on a grid of `snap` if given.
    pub fn dragged(&self, screen: &Screen, from: Pos2, to: Pos2, snap: Option<f32>) -> Vec3 {
        let matrix = self.transform.matrix3;
        let normal = Vec3::from(matrix.x_axis.cross(matrix.y_axis)).normalize_or_zero();
        let step =
            matrix.inverse() * screen.slide(self.transform.transform_point3(self.shown), normal, from, to);
        // Rounding must not lift a flat shape out of its plane.
        let step = if step.z.abs() < step.length() * 1e-3 { step.with_z(0.0) } else { step };
        let value = self.value + step * self.gain;
        snap.map_or(value, |grid| ((value / grid).round() * grid).with_z(value.z))
    }

    pub fn paint(&self, painter: &Painter, is_lit: bool) {
        let (fill, radius) = if is_lit { (theme::ACCENT, 5.0) } else { (theme::TEXT, 4.0) };
        let outline = Stroke::new(1.0, theme::BACKGROUND);
        if let Some(anchor) = self.anchor {
            painter.line_segment([anchor, self.at], Stroke::new(1.0, theme::TEXT_WEAK));
            painter.circle(self.at, radius, fill, outline);
        } else {
            painter.rect(
                Rect::from_center_size(self.at, Vec2::splat(2.0 * radius)),
                1.5,
                fill,
                outline,
                StrokeKind::Outside,
            );
        }
    }
}
