//! The handles that move, turn and scale the selection: where they lie, and what a drag on each comes to.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};
use glam::{Mat3, Vec3};
use lissom::NodeId;

use super::screen::{Screen, distance_to, nearest, paint_arrow};
use super::sight::Sight;
use crate::stage_options::Tool;
use crate::theme;

/// The length of an axis on the screen.
const SIZE: f32 = 74.0;
/// Axes start this share of their length from the centre.
const GAP: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Axis(usize),
    /// Square to that axis.
    Plane(usize),
    /// Across the view, about the line of sight, or along every axis at once.
    View,
}

#[derive(Clone, Copy)]
pub struct Gizmo {
    pub tool: Tool,
    pub origin: Vec3,
    pub center: Pos2,
    axes: Mat3,
    screen: Screen,
}

impl Gizmo {
    pub fn new(sight: &Sight, node: NodeId) -> Option<Self> {
        let (tool, origin, screen) = (sight.options.tool, sight.posed.position(node), sight.screen);
        let is_local = sight.options.local || tool == Tool::Scale;
        let axes = if is_local { Mat3::from_quat(sight.posed.orientation(node)) } else { Mat3::IDENTITY };
        Some(Self { tool, origin, center: screen.place(origin)?, axes, screen })
    }

    fn towards_eye(&self) -> Vec3 {
        self.screen.view.towards_eye(self.origin)
    }

    /// The axis that a handle runs along, lies square to, or turns about.
    pub fn axis(&self, handle: Handle) -> Vec3 {
        match handle {
            Handle::Axis(axis) | Handle::Plane(axis) => self.axes.col(axis),
            Handle::View => -self.screen.view.forward(),
        }
    }

    /// `offset` is in lengths of an axis.
    fn place(&self, offset: Vec3) -> Pos2 {
        self.screen
            .place(self.origin + offset * SIZE * self.screen.view.unit_at(self.origin))
            .unwrap_or(self.center)
    }

    /// Each handle that can be used from here, with its line on the screen.
    fn lines(&self) -> Vec<(Handle, Vec<Pos2>)> {
        let mut lines = Vec::new();
        for axis in 0..3 {
            let [along, u, v] = [0, 1, 2].map(|turn| self.axes.col((axis + turn) % 3));
            let facing = along.dot(self.towards_eye()).abs();
            if self.tool == Tool::Rotate {
                // The near half, or all of a ring that faces the eye.
                let nearest = v.dot(self.towards_eye()).atan2(u.dot(self.towards_eye()));
                let span = if facing > 0.9 { TAU } else { TAU / 2.0 };
                let angles = (0..=48).map(|step| nearest + span * (step as f32 / 48.0 - 0.5));
                lines.push((
                    Handle::Axis(axis),
                    angles.map(|angle| self.place((u * angle.cos() + v * angle.sin()) * 0.85)).collect(),
                ));
            } else if facing < 0.995 {
                lines.push((Handle::Axis(axis), vec![self.place(along * GAP), self.place(along)]));
            }
            if matches!(self.tool, Tool::Move | Tool::Reach) && (0.3..0.995).contains(&facing) {
                let corners = [(0.3, 0.3), (0.46, 0.3), (0.46, 0.46), (0.3, 0.46), (0.3, 0.3)];
                lines.push((Handle::Plane(axis), corners.map(|(a, b)| self.place(u * a + v * b)).into()));
            }
        }
        let radius = if self.tool == Tool::Rotate { SIZE } else { 6.5 };
        let circle = (0..=64).map(|step| self.center + Vec2::angled(TAU * step as f32 / 64.0) * radius);
        lines.push((Handle::View, circle.collect()));
        lines
    }

    pub fn handle_at(&self, at: Pos2) -> Option<Handle> {
        if self.tool != Tool::Rotate && at.distance(self.center) < SIZE * GAP - 3.0 {
            return Some(Handle::View);
        }
        nearest(self.lines().into_iter().map(|(handle, line)| (handle, distance_to(&line, at))))
    }

    /// While a handle `is_held`, it alone is drawn.
    pub fn paint(&self, painter: &Painter, lit: Option<Handle>, is_held: bool, center_color: Color32) {
        for (handle, line) in self.lines().into_iter().filter(|(handle, _)| !is_held || lit == Some(*handle))
        {
            let color = match handle {
                Handle::Axis(axis) | Handle::Plane(axis) => theme::AXES[axis],
                Handle::View => center_color,
            };
            let is_lit = lit == Some(handle);
            let color = if is_lit { color.lerp_to_gamma(theme::TEXT, 0.45) } else { color };
            let stroke = Stroke::new(if is_lit { 3.0 } else { 2.0 }, color);
            match (self.tool, handle) {
                (Tool::Scale, Handle::Axis(_)) => {
                    painter.line_segment([line[0], line[1]], stroke);
                    painter.rect_filled(Rect::from_center_size(line[1], Vec2::splat(9.0)), 1.5, color);
                }
                (Tool::Move | Tool::Reach, Handle::Axis(_)) => {
                    paint_arrow(painter, line[0], line[1], 12.0, stroke)
                }
                (_, Handle::Plane(_)) => {
                    let fill = color.gamma_multiply(if is_lit { 0.7 } else { 0.3 });
                    painter.add(Shape::convex_polygon(line[..4].into(), fill, Stroke::new(1.0, color)));
                }
                (_, Handle::View) => {
                    // It is nearly white, as new shapes are.
                    painter.line(
                        line.clone(),
                        Stroke::new(stroke.width + 1.3, theme::BACKGROUND.gamma_multiply(0.55)),
                    );
                    painter.line(line, Stroke::new(stroke.width - 0.7, color));
                }
                (_, Handle::Axis(_)) => _ = painter.line(line, stroke),
            }
        }
    }

    /// The move that a drag asks for, in whole steps of `snap` along each axis if given.
    pub fn offset(&self, handle: Handle, from: Pos2, to: Pos2, snap: Option<f32>) -> Vec3 {
        let axis = self.axis(handle);
        let normal = if matches!(handle, Handle::Axis(_)) {
            self.towards_eye().reject_from(axis).normalize_or_zero()
        } else {
            axis
        };
        let offset = self.screen.slide(self.origin, normal, from, to);
        let offset = match handle {
            Handle::Axis(_) => offset.project_onto(axis),
            Handle::Plane(_) => offset.reject_from(axis),
            Handle::View => offset,
        };
        snap.map_or(offset, |step| self.axes * ((self.axes.transpose() * offset / step).round() * step))
    }

    /// The turn that a drag asks for, in radians: of all those a whole turn apart, the nearest to `last`.
    pub fn angle(&self, handle: Handle, from: Pos2, to: Pos2, last: f32) -> f32 {
        let axis = self.axis(handle);
        let spoke = |at| Some(self.screen.ray(at).on_plane(self.origin, axis)? - self.origin);
        match spoke(from).zip(spoke(to)).filter(|_| axis.dot(self.towards_eye()).abs() > 0.3) {
            Some((from, to)) => {
                let angle = from.cross(to).dot(axis).atan2(from.dot(to));
                angle + ((last - angle) / TAU).round() * TAU
            }
            // A ring that is seen edge on rolls under the pointer.
            None => {
                (to - from).dot((self.place(axis.cross(self.towards_eye())) - self.center).normalized())
                    / SIZE
            }
        }
    }

    /// The factors that a drag asks for, in whole steps of `snap` if given.
    pub fn factors(&self, handle: Handle, from: Pos2, to: Pos2, snap: Option<f32>) -> Vec3 {
        let (factor, along) = match handle {
            Handle::Axis(axis) => {
                let line = self.place(self.axes.col(axis)) - self.center;
                (1.0 + (to - from).dot(line) / line.length_sq().max(1.0), Vec3::AXES[axis])
            }
            _ => (((to - from).dot(Vec2::new(1.0, -1.0)) / (2.0 * SIZE)).exp(), Vec3::ONE),
        };
        along * snap.map_or(factor, |step| (factor / step).round() * step) + (Vec3::ONE - along)
    }
}
