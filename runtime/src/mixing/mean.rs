//! The weighted mean of any number of poses.
//!
//! It is kept as a running mean rather than a sum, so that what all inputs agree on comes out with the same bits.
//! Rotations are brought into the hemisphere of the first input, which is the heaviest, and normalised once.

use fearless_simd::{Simd, dispatch};

use crate::number::{Real, Scalar, four, lerp};
use crate::pose::{Frame, Plane, Rig};
use crate::quat;
use crate::simd::{LANES, Lanes, Register, Row, Slots, rows, rows_mut};

/// The hemisphere that a joint's rotations are brought into.
#[inline(always)]
fn hemisphere<N: Real>(heaviest: [N; 4], rest: [N; 4], blends_from_rest: N) -> [N; 4] {
    four!(i => blends_from_rest.if_below(blends_from_rest.constant(1.0), heaviest[i], rest[i]))
}

#[inline(always)]
fn step<N: Real>(mean: [N; 4], input: [N; 4], hemisphere: [N; 4], share: N) -> [N; 4] {
    let sign = quat::sign_towards(input, hemisphere);
    four!(i => lerp(mean[i], input[i] * sign, share))
}

/// The most inputs that are added in one pass over a frame.
pub(crate) const BATCH: usize = 8;

/// A mean of frames under way.
pub(crate) struct Mean<'a> {
    rig: &'a Rig,
    out: &'a mut Frame,
    /// Holds each joint's hemisphere in its rotation plane, from one pass to the next.
    hemispheres: &'a mut Frame,
    /// Whether the signs of the heaviest input's rotations are made canonical.
    is_canonical: bool,
    total: f32,
    has_rotations: bool,
}

impl<'a> Mean<'a> {
    #[inline]
    pub fn new(rig: &'a Rig, out: &'a mut Frame, hemispheres: &'a mut Frame) -> Self {
        Self { rig, out, hemispheres, is_canonical: false, total: 0.0, has_rotations: false }
    }

    /// Gives the same bits for `q` and `−q` in the heaviest input too.
    #[inline]
    pub fn canonical(self) -> Self {
        Self { is_canonical: true, ..self }
    }

    /// Adds up to [`BATCH`] inputs of positive weight. The first of all is the heaviest, and the last ones finish
    /// the mean.
    #[inline(always)]
    pub fn add<'f>(&mut self, mut inputs: impl Iterator<Item = (&'f Frame, f32)>, is_last: bool) {
        let (mut heaviest, mut planes) = (None, self.out.moved());
        if self.total == 0.0 {
            let Some((first, weight)) = inputs.next() else { return };
            (heaviest, planes, self.total) = (Some(&first.rows[..]), first.moved(), weight);
            if self.is_canonical {
                planes |= Plane::Rotation.into();
            }
        }
        let (mut shares, mut count) = ([(&[][..], 0.0); BATCH], 0);
        for (share, (input, weight)) in shares.iter_mut().zip(inputs) {
            self.total += weight;
            planes |= input.moved();
            (*share, count) = ((&input.rows[..], weight / self.total), count + 1);
        }
        self.out.rest_except(self.rig, planes);
        self.pass(heaviest, &shares[..count], is_last);
    }

    /// `outside` is the heaviest input, until it is in `out`.
    fn pass(&mut self, outside: Option<&[Row]>, inputs: &[(&[Row], f32)], is_last: bool) {
        dispatch!(self.out.simd.0, simd => {
            self.add_numbers(simd, outside, inputs);
            if self.out.moved().has(Plane::Rotation) {
                self.add_rotations(simd, outside, inputs, is_last);
            }
        });
    }

    #[inline(always)]
    fn add_numbers<S: Simd>(&mut self, simd: S, outside: Option<&[Row]>, inputs: &[(&[Row], f32)]) {
        for plane in self.out.moved().without(Plane::Rotation.into()).iter() {
            let range = self.rig.layout.rows_of(plane);
            // Three rows at a time hide each other's latency, and most planes come in threes.
            let (threes, rest) = self.out.rows[range.clone()].as_chunks_mut::<3>();
            for (index, out) in threes.iter_mut().enumerate() {
                mean_of_rows(simd, out, range.start + 3 * index, outside, inputs);
            }
            let first = range.end - rest.len();
            for (index, out) in rest.iter_mut().enumerate() {
                mean_of_rows(simd, core::array::from_mut(out), first + index, outside, inputs);
            }
        }
    }

    #[inline(always)]
    fn add_rotations<S: Simd>(
        &mut self,
        simd: S,
        outside: Option<&[Row]>,
        inputs: &[(&[Row], f32)],
        is_last: bool,
    ) {
        let (rig, is_first) = (self.rig, !core::mem::replace(&mut self.has_rotations, true));
        if !is_last {
            self.hemispheres.touch(Plane::Rotation.into());
        }
        let start = rig.layout.rows_of(Plane::Rotation).start;
        for part in 0..rig.len().div_ceil(Register::<S>::LANES) {
            let block = part * Register::<S>::LANES / LANES;
            let row = start + 4 * block;
            let (out, kept) = (rows_mut(&mut self.out.rows, row), rows_mut(&mut self.hemispheres.rows, row));
            let mut mean = Register::load4(simd, outside.map_or(out, |heaviest| rows(heaviest, row)), part);
            if is_first && self.is_canonical {
                mean = quat::canonical(mean);
            }
            let mut side = if is_first { mean } else { Register::load4(simd, kept, part) };
            if let (true, Some(flags)) = (is_first, rig.blends_from_rest.get(block)) {
                side = hemisphere(
                    mean,
                    Register::load4(simd, rows(&rig.rest, row), part),
                    Register::load(simd, flags, part),
                );
                mean = quat::towards(mean, side);
            }
            if is_first && !is_last {
                Register::store4(side, kept, part);
            }
            for (input, share) in inputs {
                mean = step(
                    mean,
                    Register::load4(simd, rows(input, row), part),
                    side,
                    Register::splat(simd, *share),
                );
            }
            Register::store4(if is_last { quat::renormalize(mean) } else { mean }, out, part);
        }
    }
}

#[inline(always)]
fn mean_of_rows<S: Simd, const N: usize>(
    simd: S,
    out: &mut [Row; N],
    first: usize,
    outside: Option<&[Row]>,
    inputs: &[(&[Row], f32)],
) {
    let mut mean = [Lanes::splat(simd, 0.0); N];
    let start: &[Row; N] = outside.map_or(out, |heaviest| rows(heaviest, first));
    for index in 0..N {
        mean[index] = Lanes::load(simd, &start[index]);
    }
    for (input, share) in inputs {
        let (input, share): (&[Row; N], _) = (rows(input, first), Lanes::splat(simd, *share));
        for index in 0..N {
            mean[index] = lerp(mean[index], Lanes::load(simd, &input[index]), share);
        }
    }
    for index in 0..N {
        mean[index].store(&mut out[index]);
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
