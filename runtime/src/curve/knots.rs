//! The times of a curve's segments.

use alloc::vec::Vec;

use crate::Time;
use crate::clock::Clock;
use crate::number::Scalar;
use crate::search::TimeIndex;

/// Where each segment starts and how fast it is crossed. The last never ends.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Knots {
    pub index: TimeIndex,
    /// The inverse of each segment's ticks, or 0 where the value holds.
    pub rates: Vec<f32>,
}

impl Knots {
    /// `times` are sorted. A segment moves unless it `holds` or has no length.
    pub fn new(times: Vec<Time>, holds: impl Fn(usize) -> bool) -> Self {
        let rate = |(index, pair): (usize, &[Time])| match (pair[1] - pair[0]).ticks() {
            ticks if ticks == 0 || holds(index) => 0.0,
            ticks => (1.0 / ticks as f64) as f32,
        };
        let rates = times.windows(2).enumerate().map(rate).chain([0.0]).collect();
        Self { index: TimeIndex::new(times), rates }
    }

    /// The segment at `clock`, and the share of it that has passed.
    #[inline(always)]
    pub fn locate<N: Scalar>(&self, clock: Clock) -> (usize, N) {
        let segment = self.index.find(side::<N>(clock, self.index.last()));
        (segment, progress(clock, self.index.times()[segment], self.rates[segment]))
    }

    pub fn bytes(&self) -> usize {
        self.index.bytes() + size_of_val(&self.rates[..])
    }
}

/// The time that picks the segment. On the last key, derivatives come from the segment that arrives there.
#[inline(always)]
pub(crate) fn side<N: Scalar>(clock: Clock, last: Time) -> Time {
    Clock { from_before: clock.from_before || clock.time == last, ..clock }.side::<N>()
}

/// The share of a segment that has passed, or 0 before it starts.
#[inline(always)]
pub(crate) fn progress<N: Scalar>(clock: Clock, start: Time, rate: f32) -> N {
    if clock.side::<N>() < start { 0.0.into() } else { clock.since::<N>(start) * rate.into() }
}
