//! Tracks that each keep their own keys.
//!
//! Time is cut into cells in which no track has two keys. One search finds the cell; each track then has a bit for
//! every cell of a page, and counting the bits up to that cell gives its key. No track is searched.

use alloc::vec::Vec;
use core::fmt::Debug;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::scatter::{scatter_numbers, scatter_rotations};
use super::stored::Stored;
use crate::clock::Clock;
use crate::cubic::segment;
use crate::curve::progress;
use crate::number::{Scalar, four};
use crate::search::TimeIndex;
use crate::simd::{LANES, Lanes, Quad, Row, Slots};
use crate::{Time, quat};

/// The most tracks that share cells. More would share the search better, but make more cells.
pub(crate) const MOST_STRANDS: usize = 64;
pub(crate) const PAGE: usize = u32::BITS as usize;

/// A key of a strand. Each strand's first is at time 0.
pub(crate) trait Knot: Copy + Default + Debug + Send + Sync + 'static {
    type Number: Stored;
    fn new(value: [Self::Number; 4], start: Time, rate: f32, shift: u32) -> Self;
    fn value(&self) -> &[Self::Number; 4];
    /// In units of `1 << shift` ticks.
    fn start(&self) -> i64;
    /// What follows a strand's last knot, if its segment needs an end.
    fn closing(&self) -> Option<Self>;
    fn is_last(&self, next: &Self) -> bool;
    /// The share of its segment that has passed.
    fn progress<N: Scalar>(&self, next: &Self, clock: Clock, shift: u32) -> N;
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct ExactKnot {
    pub value: [f32; 4],
    pub start: Time,
    pub rate: f32,
}

impl Knot for ExactKnot {
    type Number = f32;

    fn new(value: [f32; 4], start: Time, rate: f32, _: u32) -> Self {
        Self { value, start, rate }
    }

    #[inline(always)]
    fn value(&self) -> &[f32; 4] {
        &self.value
    }

    #[inline(always)]
    fn start(&self) -> i64 {
        self.start.ticks()
    }

    fn closing(&self) -> Option<Self> {
        None
    }

    fn is_last(&self, next: &Self) -> bool {
        next.start < self.start
    }

    #[inline(always)]
    fn progress<N: Scalar>(&self, _: &Self, clock: Clock, _: u32) -> N {
        if N::HAS_DERIVATIVES {
            return progress(clock, self.start, self.rate);
        }
        // The same, where the key is known to have been reached.
        (clock.time.ticks().wrapping_sub(self.start.ticks()) as f32 * self.rate).into()
    }
}

/// It never holds: a step is a jump after a level segment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CodedKnot {
    pub value: [i16; 4],
    pub start: u32,
}

impl Knot for CodedKnot {
    type Number = i16;

    fn new(value: [i16; 4], start: Time, _: f32, shift: u32) -> Self {
        Self { value, start: (start.ticks() >> shift) as u32 }
    }

    #[inline(always)]
    fn value(&self) -> &[i16; 4] {
        &self.value
    }

    #[inline(always)]
    fn start(&self) -> i64 {
        self.start.into()
    }

    fn closing(&self) -> Option<Self> {
        Some(Self { start: u32::MAX, ..*self })
    }

    fn is_last(&self, next: &Self) -> bool {
        next.start == u32::MAX
    }

    #[inline(always)]
    fn progress<N: Scalar>(&self, next: &Self, clock: Clock, shift: u32) -> N {
        let elapsed = ((clock.time.ticks() >> shift) - self.start()) as f32;
        N::moving(elapsed, clock.rate / (1_u64 << shift) as f32)
            / ((next.start() - self.start()) as f32).into()
    }
}

/// One strand's part of a page.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    /// The cells that have a key.
    pub cells: u32,
    /// Its first key at or after the page's start.
    pub first: u32,
}

/// Up to four numbers of one track.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbers {
    pub slots: [u32; 4],
    pub count: u8,
    pub offsets: [f32; 4],
    pub steps: [f32; 4],
}

#[derive(Debug)]
pub(crate) struct Strands<K: Knot> {
    /// The start of each cell.
    pub cells: TimeIndex,
    /// For each page, an entry for each rotation and then for each of `numbers`.
    pub pages: Vec<Entry>,
    /// Strand after strand, those with bends first, and one to spare.
    pub knots: Vec<K>,
    /// For the first knots.
    pub bends: Vec<[[K::Number; 4]; 2]>,
    pub shift: u32,
    /// The slot of each.
    pub rotations: Vec<u32>,
    pub numbers: Vec<Numbers>,
}

impl<K: Knot> Strands<K> {
    pub fn count(&self) -> usize {
        self.rotations.len() + self.numbers.len()
    }

    /// Each strand's entry for the page at `time`, and the bits of the cells that have begun.
    #[inline(always)]
    fn page(&self, time: Time) -> (&[Entry], u32) {
        let cell = self.cells.find(time);
        (&self.pages[cell / PAGE * self.count()..][..self.count()], u32::MAX >> (PAGE - 1 - cell % PAGE))
    }

    /// A strand's last knot at or before `now`, which is in the units of its starts.
    #[inline(always)]
    fn find(&self, entry: Entry, begun: u32, now: i64) -> usize {
        let index = (entry.first + (entry.cells & begun).count_ones() - 1) as usize;
        index - usize::from(self.knots[index].start() > now)
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, clock: Clock, out: &mut [Row]) {
        let (page, begun) = self.page(clock.time);
        let now = clock.time.ticks() >> self.shift;
        // Finding every knot before using any lets their cache misses overlap.
        let mut found = [0_u32; MOST_STRANDS];
        for (found, entry) in found.iter_mut().zip(page) {
            *found = self.find(*entry, begun, now) as u32;
        }
        let (rotations, numbers) = found.split_at(self.rotations.len());
        let mut values = [quat::IDENTITY; LANES];
        for (found, slots) in rotations.chunks(LANES).zip(self.rotations.chunks(LANES)) {
            for (value, index) in values.iter_mut().zip(found) {
                self.value(simd, *index as usize, clock).0.store_array(value);
            }
            // A few are quicker to normalise one by one than to turn into rows and back.
            if slots.len() <= 3 {
                for (slot, value) in slots.iter().zip(&values) {
                    out.set_quaternion(*slot, quat::normalize(*value));
                }
            } else {
                scatter_rotations(quat::normalize(Lanes::transposed(simd, &values)), slots, out);
            }
        }
        for (index, numbers) in numbers.iter().zip(&self.numbers) {
            let mut value = self.value(simd, *index as usize, clock);
            if K::Number::IS_CODED {
                let [offsets, steps] = f32::quads(simd, &numbers.offsets, &numbers.steps);
                value = offsets + steps * value;
            }
            scatter_numbers(&value.0.to_array(), &numbers.slots[..numbers.count.into()], out);
        }
    }

    #[inline(always)]
    fn value<S: Simd>(&self, simd: S, index: usize, clock: Clock) -> Quad<S> {
        let (next, knot) = (&self.knots[index + 1], &self.knots[index]);
        let u = Quad(f32x4::splat(simd, knot.progress(next, clock, self.shift)));
        let [start, end] = K::Number::quads(simd, knot.value(), next.value());
        match self.bends.get(index) {
            Some([first, second]) => segment(start, end, Some(K::Number::quads(simd, first, second)), u),
            None => segment(start, end, None, u),
        }
    }

    /// A component, counted four to a strand, in the form of `Body::value`.
    pub fn query<N: Scalar>(&self, place: usize, clock: Clock) -> [N; 4] {
        let (strand, component) = (place / 4, place % 4);
        let find = |time: Time| {
            let (page, begun) = self.page(time.max(Time::ZERO));
            self.find(page[strand], begun, time.ticks().max(0) >> self.shift)
        };
        let mut index = find(clock.side::<N>());
        let start = self.knots[index].start();
        if N::HAS_DERIVATIVES
            && start == clock.time.ticks() >> self.shift
            && self.knots[index].is_last(&self.knots[index + 1])
        {
            // On the last key, derivatives come from the segment that arrives there.
            index = find(Time::from_ticks((start << self.shift) - 1));
        }
        let (knot, next) = (&self.knots[index], &self.knots[index + 1]);
        let u: N = knot.progress(next, clock, self.shift);
        let number = |part: usize| {
            let read = |value: &[K::Number; 4]| N::from(value[part].into());
            segment(
                read(knot.value()),
                read(next.value()),
                self.bends.get(index).map(|bend| bend.each_ref().map(read)),
                u,
            )
        };
        match strand.checked_sub(self.rotations.len()).map(|index| &self.numbers[index]) {
            None => quat::normalize(four!(part => number(part))),
            Some(own) if K::Number::IS_CODED => {
                [N::from(own.offsets[component]) + N::from(own.steps[component]) * number(component); 4]
            }
            Some(_) => [number(component); 4],
        }
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes()
            + size_of_val(&self.pages[..])
            + size_of_val(&self.knots[..])
            + size_of_val(&self.bends[..])
            + size_of_val(&self.rotations[..])
            + size_of_val(&self.numbers[..])
    }
}
