//! The sum of the balls' fields. The surface is where it is 1.

use std::array::from_fn;

use glam::{Affine3A, Vec3, Vec3A, Vec4};

pub(crate) const LEVEL: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Takes the unit sphere to the ball as it would be alone.
    pub place: Affine3A,
    pub color: Vec3,
    /// Multiplies its field. Below 1 it shrinks, and at 0 it is gone.
    pub strength: f32,
}

impl Ball {
    /// White, and at full strength.
    pub fn new(place: Affine3A) -> Self {
        Self { place, color: Vec3::ONE, strength: 1.0 }
    }
}

/// A ball's field is `height · (1 − d²)³` within a distance `d` of 1, and nothing beyond.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    /// Into the space where `d` is measured.
    pub inverse: Affine3A,
    pub height: f32,
    pub color: Vec3A,
    /// The corners of the box that it reaches.
    pub low: Vec3,
    pub high: Vec3,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) sources: Vec<Source>,
}

impl Field {
    /// Each ball is felt for `spread` times its radius beyond its surface. Those with no volume are left out.
    pub fn new(balls: impl IntoIterator<Item = Ball>, spread: f32) -> Self {
        let reach = 1.0 + if spread > 0.05 { spread.min(4.0) } else { 0.05 };
        let source = |ball: Ball| {
            let outer = ball.place * Affine3A::from_scale(Vec3::splat(reach));
            let half = Vec3::from([0, 1, 2].map(|axis| outer.matrix3.row(axis).length()));
            let (center, inverse) = (Vec3::from(outer.translation), outer.inverse());
            let height = ball.strength * LEVEL / (1.0 - reach.powi(-2)).powi(3);
            let source =
                Source { inverse, height, color: ball.color.into(), low: center - half, high: center + half };
            (inverse.is_finite() && half.is_finite() && height > 0.0).then_some(source)
        };
        Self { sources: balls.into_iter().filter_map(source).collect() }
    }

    pub fn value(&self, at: Vec3) -> f32 {
        let of = |source: &Source| {
            let left = (1.0 - source.inverse.transform_point3a(at.into()).length_squared()).max(0.0);
            source.height * left * left * left
        };
        self.sources.iter().map(of).sum()
    }
}

/// One vector for each of four points, by axis.
pub(crate) type Four = [Vec4; 3];

/// The value of some sources at four points, its gradient, and their colours weighted by their shares of it.
pub(crate) fn probe(sources: &[Source], at: Four) -> (Vec4, Four, Four) {
    let (mut value, mut gradient, mut color) = (Vec4::ZERO, [Vec4::ZERO; 3], [Vec4::ZERO; 3]);
    let along = |[x, y, z]: Four, other: Vec3A| x * other.x + y * other.y + z * other.z;
    for source in sources {
        let Affine3A { matrix3, translation } = source.inverse;
        let offset = from_fn(|axis| along(at, matrix3.row(axis)) + translation[axis]);
        let left = (1.0 - dot(offset, offset)).max(Vec4::ZERO);
        if left == Vec4::ZERO {
            continue;
        }
        let square = left * left * source.height;
        value += square * left;
        for axis in 0..3 {
            gradient[axis] -= along(offset, matrix3.col(axis)) * (square * 6.0);
            color[axis] += square * left * source.color[axis];
        }
    }
    (value, gradient, color.map(|sum| sum / value.max(Vec4::splat(f32::MIN_POSITIVE))))
}

pub(crate) fn dot(a: Four, b: Four) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The sources that reach the slab from `at` to `at + depth` along `axis`.
pub(crate) fn reaching(
    sources: &[Source],
    axis: usize,
    at: f32,
    depth: f32,
) -> impl Iterator<Item = &Source> {
    sources.iter().filter(move |source| source.high[axis] > at && source.low[axis] < at + depth)
}
