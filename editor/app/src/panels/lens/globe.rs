//! One method's picture: a sphere with both frames, and the arcs that their axes sweep.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};
use glam::{DMat3, DQuat, DVec3};
use lissom_model::blends::{Method, Turn};

use crate::theme;

/// An arc is notched at each tenth of the time.
const NOTCHES: u32 = 10;
const PIECES: u32 = 60;

pub(super) struct Globe<'a> {
    pub painter: &'a Painter,
    pub center: Pos2,
    pub radius: f32,
    /// Turns the parent's space into the viewer's, where z comes out of the screen.
    pub orbit: DQuat,
}

impl Globe<'_> {
    pub fn paint(&self, turn: Turn, method: Method, share: f64) {
        self.painter.circle(self.center, self.radius, theme::PANEL, Stroke::new(1.0, theme::HOVER));
        for axis in DVec3::AXES {
            let around = |step| DQuat::from_axis_angle(axis, std::f64::consts::TAU * part(step, PIECES));
            let circle: Vec<_> =
                (0..=PIECES).map(|step| around(step) * axis.any_orthonormal_vector()).collect();
            self.path(&circle, 1.0, theme::HOVER);
        }
        let frames =
            |method, count| (0..=count).map(|step| turn.axes(method, part(step, count))).collect::<Vec<_>>();
        let (swept, notches, even) =
            (frames(method, PIECES), frames(method, NOTCHES), frames(Method::Slerp, NOTCHES));
        for axis in 0..3 {
            let tips = |frames: &[DMat3]| frames.iter().map(|frame| frame.col(axis)).collect::<Vec<_>>();
            let (arc, color) = (tips(&swept), theme::AXES[axis]);
            self.spoke(arc[0], color.gamma_multiply(0.55), true);
            self.spoke(arc[arc.len() - 1], color, false);
            self.path(&arc, 2.0, color);
            for step in 1..NOTCHES as usize {
                let piece = step * (PIECES / NOTCHES) as usize;
                let along = (self.place(arc[piece + 1]) - self.place(arc[piece - 1])).normalized();
                let (tip, reach) = (notches[step].col(axis), along.rot90() * 4.5);
                let stroke = Stroke::new(1.3, self.faded(color, tip));
                self.painter.line_segment([self.place(tip) - reach, self.place(tip) + reach], stroke);
                if method != Method::Slerp {
                    let tip = even[step].col(axis);
                    self.painter.circle_filled(self.place(tip), 1.6, self.faded(theme::TEXT, tip));
                }
            }
            self.ends(axis, arc[0], arc[arc.len() - 1]);
            let now = turn.axes(method, share).col(axis);
            self.path(&[DVec3::ZERO, now], 1.0, theme::ACCENT);
            self.painter.circle_filled(self.place(now), 3.0, self.faded(theme::ACCENT, now));
        }
    }

    /// The first frame's axis ends in a ring, and the second's in a dot with its letter.
    fn ends(&self, axis: usize, from: DVec3, to: DVec3) {
        let color = |tip| self.faded(theme::AXES[axis], tip);
        self.painter.circle(self.place(from), 4.0, theme::PANEL, Stroke::new(1.5, color(from)));
        self.painter.circle_filled(self.place(to), 7.5, theme::PANEL.blend(color(to)));
        let (letter, font) = (["X", "Y", "Z"][axis], theme::strong_sized(10.0));
        self.painter.text(self.place(to), Align2::CENTER_CENTER, letter, font, theme::BACKGROUND);
    }

    fn spoke(&self, tip: DVec3, color: Color32, is_dashed: bool) {
        let (ends, stroke) = ([self.center, self.place(tip)], Stroke::new(1.5, self.faded(color, tip)));
        match is_dashed {
            true => self.painter.extend(Shape::dashed_line(&ends, stroke, 4.0, 3.0)),
            false => drop(self.painter.line_segment(ends, stroke)),
        }
    }

    fn path(&self, points: &[DVec3], width: f32, color: Color32) {
        for pair in points.windows(2) {
            let stroke = Stroke::new(width, self.faded(color, pair[1]));
            self.painter.line_segment([self.place(pair[0]), self.place(pair[1])], stroke);
        }
    }

    fn place(&self, point: DVec3) -> Pos2 {
        let seen = (self.orbit * point).as_vec3();
        self.center + vec2(seen.x, -seen.y) * self.radius
    }

    /// What lies on the far side is fainter.
    fn faded(&self, color: Color32, point: DVec3) -> Color32 {
        color.gamma_multiply((0.9 + (self.orbit * point).z as f32).clamp(0.45, 1.0))
    }
}

pub(super) fn part(step: u32, count: u32) -> f64 {
    f64::from(step) / f64::from(count)
}
