//! The shapes that can be followed, as cubic Bézier segments.

use alloc::vec::Vec;

use crate::vector::Vector;
use crate::{Shape, Spline};

/// Arcs are made of segments of at most this many degrees, which stay within 1e-7 of the radius.
const ARC_STEP: f64 = 22.5;

impl Spline {
    /// The cubic Bézier segments that `points` stand for. Points left over after the last whole one are not used.
    pub fn segments(self, points: &[[f32; 3]], closed: bool) -> Vec<[[f32; 3]; 4]> {
        self.wide_segments(points, closed).into_iter().map(|segment| segment.map(Vector::to_f32)).collect()
    }

    fn wide_segments(self, points: &[[f32; 3]], closed: bool) -> Vec<[Vector; 4]> {
        let count = points.len() as isize;
        if count < 2 {
            return Vec::new();
        }
        let point = |index: isize| Vector::from(points[index as usize]);
        // Past an open end the points are mirrored through it, which makes a B-spline reach its ends.
        let at = |index: isize| match index {
            _ if closed => point(index.rem_euclid(count)),
            -1 => point(0) * 2.0 - point(1),
            _ if index == count => point(count - 1) * 2.0 - point(count - 2),
            _ => point(index),
        };
        let (stride, span) = match self {
            Self::Bezier => (3, 3),
            Self::Hermite => (2, 3),
            Self::CatmullRom | Self::BSpline | Self::Straight => (1, 1),
        };
        let starts = if closed { count - stride + 1 } else { count - span };
        let segment = |i: isize| {
            let (a, b, third, sixth) = (at(i), at(i + 1), 1.0 / 3.0, 1.0 / 6.0);
            let bend = |i: isize| (at(i - 1) - at(i) + (at(i + 1) - at(i))) * sixth;
            match self {
                Self::Bezier => [a, b, at(i + 2), at(i + 3)],
                Self::Hermite => [a, a + b * third, at(i + 2) - at(i + 3) * third, at(i + 2)],
                Self::CatmullRom => [a, a + (b - at(i - 1)) * sixth, b - (at(i + 2) - a) * sixth, b],
                Self::BSpline => [a + bend(i), straight(a, b)[1], straight(a, b)[2], b + bend(i + 1)],
                Self::Straight => straight(a, b),
            }
        };
        (0..starts).step_by(stride as usize).map(segment).collect()
    }
}

fn straight(a: Vector, b: Vector) -> [Vector; 4] {
    let third = (b - a) * (1.0 / 3.0);
    [a, a + third, b - third, b]
}

/// Anticlockwise from x, in degrees.
fn arc(radius: f32, start: f32, sweep: f32) -> Vec<[Vector; 4]> {
    let sweep = f64::from(sweep).clamp(-360.0, 360.0);
    let count = libm::ceil(sweep.abs() / ARC_STEP);
    let handle = 4.0 / 3.0 * libm::tan((sweep / count).to_radians() / 4.0);
    let end = |index: u32| {
        let (sine, cosine) = libm::sincos((f64::from(start) + sweep * f64::from(index) / count).to_radians());
        [Vector([cosine, sine, 0.0]), Vector([-sine, cosine, 0.0]) * handle].map(|v| v * f64::from(radius))
    };
    let segment = |index| {
        let ([a, leaving], [b, arriving]) = (end(index), end(index + 1));
        [a, a + leaving, b - arriving, b]
    };
    (0..count as u32).map(segment).collect()
}

impl Shape {
    /// Whether a [`Follow`](crate::Follow) can run along it: a path, polygon, line, arrow, ring or arc.
    pub fn is_path(&self) -> bool {
        use Shape::{Arc, Arrow, Line, Path, Polygon, Ring};
        matches!(self, Path { .. } | Polygon { .. } | Line { .. } | Arrow { .. } | Ring { .. } | Arc { .. })
    }

    /// Its segments in the direction that it is drawn, and whether they close.
    pub(crate) fn outline(&self) -> (Vec<[Vector; 4]>, bool) {
        let (mut segments, closed) = match *self {
            Self::Path { spline, ref points, closed, .. } => (spline.wide_segments(points, closed), closed),
            Self::Polygon { ref points, .. } => (Spline::Straight.wide_segments(points, true), true),
            Self::Line { from, to, .. } | Self::Arrow { from, to, .. } => {
                (Spline::Straight.wide_segments(&[from, to], false), false)
            }
            Self::Ring { radius, .. } => return (arc(radius, 90.0, -360.0), true),
            Self::Arc { radius, start, sweep, .. } => {
                return (arc(radius, start, sweep), sweep.abs() >= 360.0);
            }
            _ => (Vec::new(), false),
        };
        let gap = segments.last().zip(segments.first()).map(|(last, first)| (last[3], first[0]));
        segments.extend(
            gap.filter(|(end, start)| closed && end != start).map(|(end, start)| straight(end, start)),
        );
        (segments, closed)
    }
}
