//! Tracks that share their key times, stored as rows: a sample is one search and a few contiguous loads.

use alloc::vec::Vec;

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::scatter::{scatter_numbers, scatter_rotations};
use super::stored::{Aligned, Stored};
use crate::clock::Clock;
use crate::cubic::{cubic, segment};
use crate::curve::Knots;
use crate::number::{Scalar, four, lerp};
use crate::quat;
use crate::simd::{LANES, Lanes, Row, rows, rows_mut};

/// Up to sixteen rotations or numbers that are computed together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub is_rotation: bool,
    /// How many lanes go to slots of their own, or 0 if all sixteen go over whole rows.
    pub scattered: u8,
    /// From one of a rotation's components to the next, in a frame.
    pub pitch: u8,
    /// The first row, or the first of the sheet's `slots`.
    pub destination: u32,
    /// Where it starts in a frame.
    pub column: u32,
    /// In a coded sheet, its first row of `codings`: for numbers their offsets and then their steps, and for
    /// rotations over whole rows the four rows of those that stand still.
    pub coding: u32,
}

impl Group {
    pub fn width(&self) -> usize {
        if self.is_rotation { 4 } else { 1 }
    }

    #[inline(always)]
    pub fn slots<'a>(&self, all: &'a [u32]) -> &'a [u32] {
        &all[self.destination as usize..][..self.scattered.into()]
    }
}

#[derive(Debug)]
pub(crate) struct Sheet<T> {
    pub knots: Knots,
    /// Numbers in a frame.
    pub stride: usize,
    /// One frame for each knot.
    pub frames: Aligned<T>,
    pub groups: Vec<Group>,
    pub slots: Vec<u32>,
    pub codings: Vec<Row>,
    /// For each knot, 0 if its segment is straight, or else its place in `bends` counting from 1. Empty if all are.
    pub bend_of: Vec<u32>,
    /// Two frames for each bent segment.
    pub bends: Aligned<T>,
}

/// Two frames, each running on to the end of its buffer.
type Pair<'a, T> = [&'a [T]; 2];

impl<T: Stored> Sheet<T> {
    /// A segment's frames at its two ends, and its two frames of bends.
    #[inline(always)]
    fn segment(&self, index: usize) -> (Pair<'_, T>, Option<Pair<'_, T>>) {
        let next = (index + 1).min(self.knots.rates.len() - 1);
        let ends = [self.frames.from(index * self.stride), self.frames.from(next * self.stride)];
        match self.bend_of.get(index) {
            None | Some(0) => (ends, None),
            Some(place) => {
                let first = (*place as usize - 1) * 2 * self.stride;
                (ends, Some([self.bends.from(first), self.bends.from(first + self.stride)]))
            }
        }
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, clock: Clock, out: &mut [Row]) {
        let (index, u) = self.knots.locate::<f32>(clock);
        let u = Lanes::splat(simd, u);
        // Each case gets its own copy of the loop, with no branch inside.
        match self.segment(index) {
            (ends, None) => self.write::<S, false>(simd, [ends; 2], u, out),
            (ends, Some(bends)) => self.write::<S, true>(simd, [ends, bends], u, out),
        }
    }

    #[inline(always)]
    fn write<S: Simd, const IS_BENT: bool>(
        &self,
        simd: S,
        frames: [Pair<'_, T>; 2],
        u: Lanes<S>,
        out: &mut [Row],
    ) {
        for group in &self.groups {
            let (column, coding) = (group.column as usize, group.coding as usize);
            if !group.is_rotation {
                let mut numbers = row::<S, T, IS_BENT>(simd, frames, column, u);
                if T::IS_CODED {
                    let [offsets, steps] = rows(&self.codings, coding);
                    numbers = Lanes::load(simd, offsets) + Lanes::load(simd, steps) * numbers;
                }
                match group.scattered {
                    0 => numbers.store(&mut out[group.destination as usize]),
                    _ => scatter_numbers(&numbers.0.to_array(), group.slots(&self.slots), out),
                }
            } else if group.scattered == 0 {
                let [[start, end], [first, second]] = frames;
                let own = four!(frame => &[start, end, first, second][frame][column..][..4 * LANES]);
                let frames = [[own[0], own[1]], [own[2], own[3]]];
                let mut rotations = four!(part => row::<S, T, IS_BENT>(simd, frames, part * LANES, u));
                if T::IS_CODED {
                    let still = Lanes::load4(simd, rows(&self.codings, coding));
                    rotations = four!(part => rotations[part] + still[part]);
                }
                Lanes::store4(quat::normalize(rotations), rows_mut(out, group.destination as usize));
            } else {
                let rotations = four!(part => row::<S, T, IS_BENT>(simd, frames, column + part * usize::from(group.pitch), u));
                scatter_rotations(quat::normalize(rotations), group.slots(&self.slots), out);
            }
        }
    }

    /// The value in a lane, counted through the groups, in the form of `Body::value`.
    pub fn query<N: Scalar>(&self, place: usize, clock: Clock) -> [N; 4] {
        let (group, lane) = (&self.groups[place / LANES], place % LANES);
        let (index, u) = self.knots.locate::<N>(clock);
        let (ends, bends) = self.segment(index);
        let number = |part: usize| {
            let read = |frames: Pair<'_, T>| {
                frames.map(|frame| {
                    N::from(frame[group.column as usize + part * usize::from(group.pitch) + lane].into())
                })
            };
            let [start, end] = read(ends);
            segment(start, end, bends.map(read), u)
        };
        let coding = |row: usize| N::from(self.codings[group.coding as usize + row].0[lane]);
        match (group.is_rotation, T::IS_CODED) {
            (true, true) if group.scattered == 0 => {
                quat::normalize(four!(part => number(part) + coding(part)))
            }
            (true, _) => quat::normalize(four!(part => number(part))),
            (false, true) => [coding(0) + coding(1) * number(0); 4],
            (false, false) => [number(0); 4],
        }
    }

    pub fn bytes(&self) -> usize {
        self.knots.bytes()
            + self.frames.bytes()
            + self.bends.bytes()
            + size_of_val(&self.groups[..])
            + size_of_val(&self.slots[..])
            + size_of_val(&self.codings[..])
            + size_of_val(&self.bend_of[..])
    }
}

/// Sixteen numbers from `column` of a segment's ends and bends.
#[inline(always)]
fn row<S: Simd, T: Stored, const IS_BENT: bool>(
    simd: S,
    [ends, bends]: [Pair<'_, T>; 2],
    column: usize,
    u: Lanes<S>,
) -> Lanes<S> {
    let (start, end) = (load(simd, ends[0], column), load(simd, ends[1], column));
    if IS_BENT {
        cubic(start, end, [load(simd, bends[0], column), load(simd, bends[1], column)], u)
    } else {
        lerp(start, end, u)
    }
}

#[inline(always)]
fn load<S: Simd, T: Stored>(simd: S, frame: &[T], column: usize) -> Lanes<S> {
    T::lanes(simd, frame[column..column + LANES].first_chunk().expect("the slice is a row long"))
}
