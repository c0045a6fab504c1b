//! How one track's errors reach the world.

use std::ops::Range;

use glam::{Mat4, Vec4};
use lissom::{Property, Target};

use crate::field::{Effect, Field, Reading};
use crate::quad::{Vectors, scaled};

pub struct Lever {
    effect: Effect,
    /// Where the track's node and those below it are in the field.
    below: Range<usize>,
    /// By quad: what an error of one in each of the track's numbers does to its node.
    gains: Vec<[Vectors; 4]>,
    /// By quad: what the field now holds from this track.
    upsets: Vec<Vectors>,
}

impl Lever {
    /// `None` for a property that moves nothing. `values` are the track's at each quad. The points that are measured
    /// lie `radius` from their nodes, and may stray by `limit`.
    pub fn new(
        target: &Target,
        values: &[Mat4],
        field: &Field,
        below: Range<usize>,
        [radius, limit]: [f32; 2],
    ) -> Option<Self> {
        let effect = match target.property {
            Property::Translation => Effect::Shift,
            Property::Rotation => Effect::Turn,
            Property::Angles | Property::Scale => Effect::Strain,
            _ => return None,
        };
        let (none, swing) = (Vectors::default(), radius / limit);
        let bound = |x: Vec4| Vectors { x: x * swing, ..none };
        let gains = |(quad, value): (usize, &Mat4)| {
            let frame = field.frame(quad, &below);
            match (&target.property, target.component) {
                (Property::Translation, Some(axis)) => {
                    [frame[usize::from(axis)] * Vec4::splat(limit.recip()), none, none, none]
                }
                (Property::Translation, None) => {
                    [frame[0], frame[1], frame[2], none].map(|axis| axis * Vec4::splat(limit.recip()))
                }
                (Property::Rotation, _) => turns(frame, value).map(|turn| turn * Vec4::splat(swing)),
                (Property::Angles, _) => [bound(Vec4::splat(1f32.to_radians())); 4],
                _ => [0, 1, 2, 3].map(|part| bound(value.col(part).abs().max(Vec4::splat(1e-6)).recip())),
            }
        };
        let gains = values.iter().enumerate().map(gains).collect();
        Some(Self { effect, below, gains, upsets: vec![none; values.len()] })
    }

    /// How the nodes would fare if the track were off by `error`, and the error that would suit them best.
    #[inline]
    pub fn read(&self, field: &Field, quad: usize, error: Mat4) -> (Reading, Mat4) {
        let change = self.upset(quad, error) - self.upsets[quad];
        let reading = field.read(quad, &self.below, self.effect, change);
        if self.effect == Effect::Strain {
            return (reading, Mat4::ZERO);
        }
        // Under an even scale the gains only turn and stretch, so going back needs no inverse.
        let [x, y, z, w] = self.gains[quad];
        let size = match self.effect {
            Effect::Turn => (x.squared() + y.squared() + z.squared() + w.squared()) / 3.0,
            _ => x.squared().max(y.squared()).max(z.squared()),
        };
        let pull = reading.pull;
        let back = Mat4::from_cols(x.dot(pull), y.dot(pull), z.dot(pull), w.dot(pull));
        (reading, error - scaled(back, (size * reading.weight).max(Vec4::splat(1e-30)).recip()))
    }

    /// Tells the field that the track is now off by `error`.
    #[inline]
    pub fn set(&mut self, field: &mut Field, quad: usize, error: Mat4) {
        let upset = self.upset(quad, error);
        field.add(quad, &self.below, self.effect, upset - std::mem::replace(&mut self.upsets[quad], upset));
    }

    #[inline]
    fn upset(&self, quad: usize, error: Mat4) -> Vectors {
        let error = if self.effect == Effect::Strain { error.abs() } else { error };
        let [x, y, z, w] = self.gains[quad];
        x * error.x_axis + y * error.y_axis + z * error.z_axis + w * error.w_axis
    }
}

/// The turn in the world, in radians, for a change of one in each number of `rotation`.
fn turns(frame: [Vectors; 3], rotation: &Mat4) -> [Vectors; 4] {
    let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = *rotation;
    // Through a mirror, a turn goes the other way.
    let size = frame[0].squared().sqrt().max(Vec4::splat(f32::MIN_POSITIVE));
    let factor = 2.0 / size.copysign(frame[0].cross(frame[1]).dot(frame[2]));
    // The vector part of the change times the conjugate.
    [[w, z, -y], [-z, w, x], [y, -x, w], [-x, -y, -z]]
        .map(|[a, b, c]| (frame[0] * a + frame[1] * b + frame[2] * c) * factor)
}
