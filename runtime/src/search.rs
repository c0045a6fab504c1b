//! Finds a time in a sorted list in a fixed number of steps, so that a seek costs what playback does.

use alloc::vec::Vec;

use crate::Time;

const FEWEST_BUCKETS: i64 = 16;

/// Sorted times, with a table of evenly spaced buckets over them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TimeIndex {
    times: Vec<Time>,
    /// For each bucket, the last time at or before its start.
    buckets: Vec<u32>,
    first: Time,
    last: Time,
    /// A bucket is `1 << shift` ticks wide.
    shift: u32,
    /// The first step of a binary search that crosses the fullest bucket.
    stride: u32,
}

impl TimeIndex {
    /// `times` is sorted and not empty.
    pub fn new(times: Vec<Time>) -> Self {
        let (first, last) = (times[0], times[times.len() - 1]);
        let span = (last - first).ticks();
        // A short list can afford buckets so narrow that uneven keys each get their own.
        let shift = (span / (times.len() as i64 - 1).max(FEWEST_BUCKETS)).max(1).ilog2();
        let (mut index, mut fullest) = (0, 0);
        let mut advance_to = |ticks: i64| {
            let from = index;
            while times.get(index + 1).is_some_and(|time| (*time - first).ticks() <= ticks) {
                index += 1;
            }
            (index, index - from)
        };
        let buckets = (0..=span >> shift)
            .map(|bucket| {
                let (start, _) = advance_to(bucket << shift);
                fullest = fullest.max(advance_to(((bucket + 1) << shift) - 1).1);
                start as u32
            })
            .collect();
        let stride = fullest.checked_ilog2().map_or(0, |bits| 1 << bits);
        Self { times, buckets, first, last, shift, stride }
    }

    /// The index of the last time at or before `time`, or 0 before them all.
    #[inline(always)]
    pub fn find(&self, time: Time) -> usize {
        if time < self.first {
            return 0;
        }
        let time = time.min(self.last);
        let mut index = self.buckets[((time.ticks() - self.first.ticks()) >> self.shift) as usize] as usize;
        let step = |index: usize, stride: usize| {
            let ahead = (index + stride).min(self.times.len() - 1);
            core::hint::select_unpredictable(self.times[ahead] <= time, ahead, index)
        };
        // Keys are seldom so crowded that the last step is not the only one.
        let mut stride = self.stride as usize;
        while stride > 1 {
            (index, stride) = (step(index, stride), stride >> 1);
        }
        step(index, 1)
    }

    #[inline(always)]
    pub fn times(&self) -> &[Time] {
        &self.times
    }

    #[inline(always)]
    pub fn first(&self) -> Time {
        self.first
    }

    #[inline(always)]
    pub fn last(&self) -> Time {
        self.last
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.times[..]) + size_of_val(&self.buckets[..])
    }
}
