//! A path by distance: short cubics whose parameter is the share of the whole length.

use alloc::vec::Vec;

use super::tracing::{Stride, frames, trace};
use crate::number::{Scalar, four};
use crate::search::TimeIndex;
use crate::vector::{Quaternion, Vector};
use crate::{Cause, Time, check, quat};

/// A share of the length is looked up as a whole number with this many bits to a lap.
const LAP_BITS: u32 = 36;
const LAP: f32 = (1_u64 << LAP_BITS) as f32;
/// Keeps what an overshooting ease can reach within the limit on results.
const LONGEST: f64 = 1e9;

#[derive(Debug)]
pub(crate) struct Route {
    /// Where each piece starts. The first and the last carry straight on from the ends.
    index: TimeIndex,
    pieces: Vec<Piece>,
    /// For each piece, its rotation and how that changes by share. Empty unless the follower turns.
    turns: Vec<[[f32; 4]; 2]>,
    closed: bool,
}

/// A cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Piece {
    start: f32,
    /// Of the powers of the share gone since `start`, from the zeroth.
    coefficients: [[f32; 3]; 4],
}

impl Route {
    /// `axes` are the follower's forward and up, if it turns. `spend` is told the work as it is done.
    pub fn new(
        segments: impl Iterator<Item = [Vector; 4]>,
        closed: bool,
        axes: Option<[Vector; 2]>,
        mut spend: impl FnMut(u64) -> Result<(), Cause>,
    ) -> Result<Self, Cause> {
        let mut strides = Vec::new();
        for segment in segments {
            segment.iter().try_for_each(|point| check::numbers(&point.to_f32()))?;
            let before = strides.len();
            trace(segment, &mut strides);
            spend(1 + 16 * (strides.len() - before) as u64)?;
        }
        let whole: f64 = strides.iter().map(|stride| stride.length).sum();
        check::require(whole > 1e-9, "the path has no length")?;
        check::require(whole <= LONGEST, "the path is longer than 1e9")?;
        let frames = axes.map(|[forward, up]| frames(&strides, forward, up, closed)).unwrap_or_default();

        let last = strides.len() - 1;
        let beyond = |index: usize, end: usize| {
            let Stride { ends, headings, .. } = strides[index];
            let coefficients = [ends[end], headings[end] * whole, Vector::default(), Vector::default()];
            let piece = Piece { start: end as f32, coefficients: coefficients.map(Vector::to_f32) };
            (piece, frames.get(index).map(|ends| turn([ends[end]; 2], 1.0)))
        };
        let (mut all, mut gone) = (alloc::vec![beyond(0, 0)], 0.0);
        for (index, stride) in strides.iter().enumerate() {
            let start = (gone / whole) as f32;
            gone += stride.length;
            // No share falls in a stride that is lost in rounding.
            if key(start) < key((gone / whole) as f32) {
                let ([first, second, third], pace) = (stride.coefficients(), whole / stride.length);
                let powers =
                    [stride.ends[0], first * pace, second * (pace * pace), third * (pace * pace * pace)];
                let coefficients = powers.map(|power| power.to_f32().map(|c| c.clamp(-1e37, 1e37)));
                all.push((Piece { start, coefficients }, frames.get(index).map(|ends| turn(*ends, pace))));
            }
        }
        all.push(beyond(last, 1));
        let starts = [-1].into_iter().chain(all[1..].iter().map(|(piece, _)| key(piece.start)));
        Ok(Self {
            index: TimeIndex::new(starts.map(Time::from_ticks).collect()),
            pieces: all.iter().map(|(piece, _)| *piece).collect(),
            turns: all.iter().filter_map(|(_, turn)| *turn).collect(),
            closed,
        })
    }

    /// The piece at `share`, or with `from_below` just short of it, and the share gone within that piece.
    #[inline(always)]
    fn find<N: Scalar>(&self, share: N, from_below: bool) -> (usize, N) {
        let key = key(share.value()) - i64::from(N::HAS_DERIVATIVES && from_below);
        let laps = if self.closed { key >> LAP_BITS } else { 0 };
        let index = self.index.find(Time::from_ticks(key - (laps << LAP_BITS)));
        (index, share - (laps as f32).into() - self.pieces[index].start.into())
    }

    #[inline(always)]
    pub fn place<N: Scalar>(&self, share: N, from_below: bool) -> [N; 3] {
        let (index, gone) = self.find(share, from_below);
        let [start, first, second, third] = &self.pieces[index].coefficients;
        core::array::from_fn(|axis| {
            let [a, b, c, d] = [start, first, second, third].map(|power| N::from(power[axis]));
            a + gone * (b + gone * (c + gone * d))
        })
    }

    /// Only for a route that was given axes.
    #[inline(always)]
    pub fn rotation<N: Scalar>(&self, share: N, from_below: bool) -> [N; 4] {
        let (index, gone) = self.find(share, from_below);
        let [start, change] = self.turns[index];
        quat::normalize(four!(i => N::from(start[i]) + gone * change[i].into()))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.index.bytes() + size_of_val(&self.pieces[..]) + size_of_val(&self.turns[..])
    }
}

#[inline(always)]
fn key(share: f32) -> i64 {
    (share * LAP) as i64
}

fn turn([from, to]: [Quaternion; 2], pace: f64) -> [[f32; 4]; 2] {
    let to = quat::towards(to, from);
    [from.map(|number| number as f32), four!(i => ((to[i] - from[i]) * pace) as f32)]
}
