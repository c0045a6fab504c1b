//! The weighted mean of any number of poses.
//!
//! It is kept as a running mean rather than a sum, so that what all inputs agree on comes out with the same bits.
//! Rotations are brought into the hemisphere of the first input, which is the heaviest, and normalised once.

use fearless_simd::{Simd, dispatch};

use crate::number::{Real, Scalar, four, lerp};
use crate::pose::{Frame, Plane, Rig};
use crate::quat;
use crate::simd::{Lanes, Row, Slots, rows, rows_mut};

/// The hemisphere that a joint's rotations are brought into.
#[inline(always)]
fn hemisphere<N: Real>(heaviest: [N; 4], rest: [N; 4], blends_from_rest: N) -> [N; 4] {
    four!(i => blends_from_rest.if_below(blends_from_rest.constant(1.0), heaviest[i], rest[i]))
}

#[inline(always)]
fn step<N: Real>(mean: [N; 4], input: [N; 4], hemisphere: [N; 4], share: N) -> [N; 4] {
    let input = quat::towards(input, hemisphere);
    four!(i => lerp(mean[i], input[i], share))
}

/// A mean of frames under way.
pub(crate) struct Mean<'a> {
    rig: &'a Rig,
    out: &'a mut Frame,
    /// Holds each joint's hemisphere in its rotation plane.
    hemispheres: &'a mut Frame,
    total: f32,
    has_rotations: bool,
}

impl<'a> Mean<'a> {
    /// `out` holds the heaviest input, whose weight is positive.
    pub fn new(rig: &'a Rig, out: &'a mut Frame, hemispheres: &'a mut Frame, weight: f32) -> Self {
        Self { rig, out, hemispheres, total: weight, has_rotations: false }
    }

    /// Adds an input of positive weight. The last one finishes the mean.
    pub fn add(&mut self, input: &Frame, weight: f32, is_last: bool) {
        self.total += weight;
        self.out.moved |= input.moved;
        dispatch!(self.out.simd.0, simd => self.run(simd, &input.rows, weight / self.total, is_last));
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, input: &[Row], share: f32, is_last: bool) {
        let (rig, share) = (self.rig, Lanes::splat(simd, share));
        for plane in self.out.moved.without(Plane::Rotation.into()).iter() {
            let range = rig.layout.rows_of(plane);
            for (out, input) in self.out.rows[range.clone()].iter_mut().zip(&input[range]) {
                lerp(Lanes::load(simd, out), Lanes::load(simd, input), share).store(out);
            }
        }
        if !self.out.moved.has(Plane::Rotation) {
            return;
        }
        let is_first = !core::mem::replace(&mut self.has_rotations, true);
        self.hemispheres.moved |= Plane::Rotation.into();
        for (block, row) in rig.layout.rows_of(Plane::Rotation).step_by(4).enumerate() {
            let (out, kept) = (rows_mut(&mut self.out.rows, row), rows_mut(&mut self.hemispheres.rows, row));
            let mut mean = Lanes::load4(simd, out);
            let mut side = if is_first { mean } else { Lanes::load4(simd, kept) };
            if is_first {
                if let Some(flags) = rig.blends_from_rest.get(block) {
                    side =
                        hemisphere(mean, Lanes::load4(simd, rows(&rig.rest, row)), Lanes::load(simd, flags));
                    mean = quat::towards(mean, side);
                }
                Lanes::store4(side, kept);
            }
            mean = step(mean, Lanes::load4(simd, rows(input, row)), side, share);
            Lanes::store4(if is_last { quat::renormalize(mean) } else { mean }, out);
        }
    }
}

/// The same mean of one slot, in the form of `Body::value`.
pub(crate) struct ValueMean<N> {
    mean: [N; 4],
    /// For a rotation.
    hemisphere: Option<[N; 4]>,
    total: N,
}

impl<N: Scalar> ValueMean<N> {
    pub fn new(rig: &Rig, slot: u32, heaviest: [N; 4], weight: N) -> Self {
        let mut mean = heaviest;
        let hemisphere = rig.layout.is_rotation(slot).then(|| {
            if rig.blends_from_rest.is_empty() {
                return heaviest;
            }
            let flag = rig.blends_from_rest.number(rig.owner(slot).0);
            let side = hemisphere(heaviest, rig.rest.quaternion(slot).map(N::from), flag.into());
            mean = quat::towards(heaviest, side);
            side
        });
        Self { mean, hemisphere, total: weight }
    }

    pub fn add(&mut self, input: [N; 4], weight: N) {
        self.total = self.total + weight;
        let share = weight / self.total;
        self.mean = match self.hemisphere {
            Some(hemisphere) => step(self.mean, input, hemisphere, share),
            None => [lerp(self.mean[0], input[0], share); 4],
        };
    }

    pub fn finish(self) -> [N; 4] {
        if self.hemisphere.is_some() { quat::renormalize(self.mean) } else { self.mean }
    }
}
