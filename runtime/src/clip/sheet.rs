//! Tracks that share their key times, stored as rows: a sample is one search and a few contiguous loads.

use alloc::vec::Vec;

use fearless_simd::Simd;

use crate::clock::Clock;
use crate::cubic::{cubic, segment};
use crate::curve::Knots;
use crate::number::{Scalar, four, lerp};
use crate::quat;
use crate::simd::{LANES, Lanes, Row, Slots, rows, rows_mut};

/// Where a group's sixteen results go.
#[derive(Clone, Copy, Debug)]
pub(super) enum Destination {
    /// Over whole rows of the pose, from this one.
    Rows(u32),
    /// The first `count` lanes, each to its slot.
    Slots { slots: [u32; LANES], count: u8 },
}

impl Destination {
    #[inline(always)]
    pub fn write_rotations<S: Simd>(&self, rotations: [Lanes<S>; 4], out: &mut [Row]) {
        match self {
            Self::Rows(row) => Lanes::store4(rotations, rows_mut(out, *row as usize)),
            Self::Slots { slots, count } => {
                let mut results = [Row::default(); 4];
                Lanes::store4(rotations, &mut results);
                for (lane, slot) in slots.iter().enumerate().take((*count).into()) {
                    let target: &mut [Row; 4] = rows_mut(out, *slot as usize / LANES);
                    for component in 0..4 {
                        target[component].0[*slot as usize % LANES] = results[component].0[lane];
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn write_numbers<S: Simd>(&self, numbers: Lanes<S>, out: &mut [Row]) {
        match self {
            Self::Rows(row) => numbers.store(&mut out[*row as usize]),
            Self::Slots { slots, count } => {
                let mut results = Row::default();
                numbers.store(&mut results);
                for (slot, number) in slots.iter().zip(results.0).take((*count).into()) {
                    out.set_number(*slot, number);
                }
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Sheet {
    pub knots: Knots,
    /// Groups of four rows, first in each frame.
    pub rotations: Vec<Destination>,
    /// Groups of one row, after those.
    pub numbers: Vec<Destination>,
    /// One frame of rows for each knot.
    pub frames: Vec<Row>,
    /// For each knot, 0 if its segment is straight, or else its place in `bends` counting from 1. Empty if all are.
    pub bend_of: Vec<u32>,
    /// Two frames for each bent segment.
    pub bends: Vec<Row>,
}

impl Sheet {
    /// Rows in a frame.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        4 * self.rotations.len() + self.numbers.len()
    }

    /// A segment's frames at its two ends, and its two frames of bends.
    #[inline(always)]
    fn segment(&self, index: usize) -> ([&[Row]; 2], Option<[&[Row]; 2]>) {
        let stride = self.stride();
        let next = (index + 1).min(self.knots.rates.len() - 1);
        let ends = [&self.frames[index * stride..][..stride], &self.frames[next * stride..][..stride]];
        match self.bend_of.get(index) {
            None | Some(0) => (ends, None),
            Some(place) => {
                let both = &self.bends[(*place as usize - 1) * 2 * stride..];
                (ends, Some([&both[..stride], &both[stride..][..stride]]))
            }
        }
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, clock: Clock, out: &mut [Row]) {
        let (index, u) = self.knots.locate::<f32>(clock);
        let u = Lanes::splat(simd, u);
        match self.segment(index) {
            (ends, None) => self.write(simd, Straight { ends, u }, out),
            (ends, Some(bends)) => self.write(simd, Bent { ends, bends, u }, out),
        }
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, segment: impl Segment<S>, out: &mut [Row]) {
        for (group, destination) in self.rotations.iter().enumerate() {
            destination.write_rotations(quat::normalize(segment.four_rows(simd, 4 * group)), out);
        }
        for (group, destination) in self.numbers.iter().enumerate() {
            destination.write_numbers(segment.row(simd, 4 * self.rotations.len() + group), out);
        }
    }

    /// The lane at slot `column` of a frame, in the form of `Body::value`.
    pub fn query<N: Scalar>(&self, column: u32, clock: Clock) -> [N; 4] {
        let (index, u) = self.knots.locate::<N>(clock);
        let ([start, end], bends) = self.segment(index);
        let number = |column: u32| {
            let bend = bends.map(|frames| frames.map(|frame| frame.number(column).into()));
            segment(start.number(column).into(), end.number(column).into(), bend, u)
        };
        if (column as usize) < 4 * LANES * self.rotations.len() {
            quat::normalize(four!(component => number(column + component * LANES as u32)))
        } else {
            [number(column); 4]
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.knots.bytes()
            + size_of::<Destination>() * (self.rotations.len() + self.numbers.len())
            + size_of::<Row>() * (self.frames.len() + self.bends.len())
            + size_of_val(&self.bend_of[..])
    }
}

/// The rows of one segment at one instant. Each kind gets its own copy of the loop, with no branch inside.
trait Segment<S: Simd>: Copy {
    fn row(self, simd: S, row: usize) -> Lanes<S>;

    #[inline(always)]
    fn four_rows(self, simd: S, first: usize) -> [Lanes<S>; 4] {
        let narrowed = self.narrow(first);
        four!(row => narrowed.row(simd, row))
    }

    /// The four rows from `first` alone, whose bounds are then checked once.
    fn narrow(self, first: usize) -> Self;
}

#[derive(Clone, Copy)]
struct Straight<'a, S: Simd> {
    ends: [&'a [Row]; 2],
    u: Lanes<S>,
}

#[derive(Clone, Copy)]
struct Bent<'a, S: Simd> {
    ends: [&'a [Row]; 2],
    bends: [&'a [Row]; 2],
    u: Lanes<S>,
}

#[inline(always)]
fn narrow([first, second]: [&[Row]; 2], from: usize) -> [&[Row]; 2] {
    [rows::<4>(first, from), rows::<4>(second, from)]
}

#[inline(always)]
fn load<S: Simd>(simd: S, [first, second]: [&[Row]; 2], row: usize) -> [Lanes<S>; 2] {
    [Lanes::load(simd, &first[row]), Lanes::load(simd, &second[row])]
}

impl<S: Simd> Segment<S> for Straight<'_, S> {
    #[inline(always)]
    fn row(self, simd: S, row: usize) -> Lanes<S> {
        let [start, end] = load(simd, self.ends, row);
        lerp(start, end, self.u)
    }

    #[inline(always)]
    fn narrow(self, first: usize) -> Self {
        Self { ends: narrow(self.ends, first), ..self }
    }
}

impl<S: Simd> Segment<S> for Bent<'_, S> {
    #[inline(always)]
    fn row(self, simd: S, row: usize) -> Lanes<S> {
        let [start, end] = load(simd, self.ends, row);
        cubic(start, end, load(simd, self.bends, row), self.u)
    }

    #[inline(always)]
    fn narrow(self, first: usize) -> Self {
        Self { ends: narrow(self.ends, first), bends: narrow(self.bends, first), ..self }
    }
}
