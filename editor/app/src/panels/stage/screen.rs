//! Between the world and the panel's place in the window.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};
use glam::{Vec2, Vec3, Vec4};
use lissom_stage::{Ray, View, distance_to_line};

/// How near the pointer must be to a handle or a thin shape.
pub const SLACK: f32 = 7.0;

#[derive(Clone, Copy)]
pub struct Screen {
    pub view: View,
    pub rect: Rect,
}

pub fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn to_egui(vector: Vec2) -> egui::Vec2 {
    egui::vec2(vector.x, vector.y)
}

/// A colour of the theme, for the renderer.
pub fn tint(color: Color32) -> Vec4 {
    color.to_normalized_gamma_f32().into()
}

impl Screen {
    /// In the view's own units.
    pub fn local(&self, at: Pos2) -> Vec2 {
        to_glam(at - self.rect.min)
    }

    /// `None` behind the eye, or so far to the side that drawing to it would be imprecise.
    pub fn place(&self, point: Vec3) -> Option<Pos2> {
        self.view
            .project(point)
            .filter(|at| at.abs().max_element() < 1e5)
            .map(|at| self.rect.min + to_egui(at))
    }

    pub fn places(&self, points: impl IntoIterator<Item = Vec3>) -> Option<Vec<Pos2>> {
        points.into_iter().map(|point| self.place(point)).collect()
    }

    pub fn ray(&self, at: Pos2) -> Ray {
        self.view.ray(self.local(at))
    }

    /// How a drag moves `point` within the plane that has `normal`, or across the view if that is edge on.
    pub fn slide(&self, point: Vec3, normal: Vec3, from: Pos2, to: Pos2) -> Vec3 {
        let is_open = normal.dot(self.view.towards_eye(point)).abs() > 0.08;
        let normal = if is_open { normal } else { self.view.forward() };
        let hit = |at| self.ray(at).on_plane(point, normal).filter(|hit| self.view.unit_at(*hit) > 0.0);
        hit(to).zip(hit(from)).map_or(Vec3::ZERO, |(to, from)| to - from)
    }
}

/// How far `at` is from a line of points.
pub fn distance_to(line: &[Pos2], at: Pos2) -> f32 {
    distance_to_line(line.iter().map(|point| to_glam(point.to_vec2())), to_glam(at.to_vec2()))
}

/// The nearest of `things` that is within [`SLACK`], each given with its distance.
pub fn nearest<T>(things: impl IntoIterator<Item = (T, f32)>) -> Option<T> {
    let near = things.into_iter().filter(|(_, distance)| *distance <= SLACK);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(thing, _)| thing)
}

pub fn paint_arrow(painter: &Painter, from: Pos2, to: Pos2, head: f32, stroke: Stroke) {
    let along = (to - from).normalized() * head.min(from.distance(to));
    let (base, side) = (to - along, along.rot90() * 0.42);
    painter.line_segment([from, base], stroke);
    painter.add(Shape::convex_polygon(vec![to, base - side, base + side], stroke.color, Stroke::NONE));
}
