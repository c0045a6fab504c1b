//! The sum of the balls' fields. The surface is where it is 1.

use glam::{Affine3A, Vec3, Vec3A};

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

/// The value of some sources at a point, its gradient, and their colours weighted by their shares of it.
pub(crate) fn probe(sources: &[Source], at: Vec3A) -> (f32, Vec3A, Vec3A) {
    let (mut value, mut gradient, mut color) = (0.0, Vec3A::ZERO, Vec3A::ZERO);
    for source in sources {
        let offset = source.inverse.transform_point3a(at);
        let left = 1.0 - offset.length_squared();
        if left > 0.0 {
            let square = source.height * left * left;
            value += square * left;
            gradient -= source.inverse.matrix3.transpose() * offset * (6.0 * square);
            color += source.color * (square * left);
        }
    }
    (value, gradient, color / value.max(f32::MIN_POSITIVE))
}
