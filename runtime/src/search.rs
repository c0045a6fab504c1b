//! Finds a time in a sorted list in a fixed number of steps, so that a seek costs what playback does.

use alloc::vec::Vec;

use crate::Time;

const FEWEST_BUCKETS: i64 = 16;

/// Sorted times, with a table of evenly spaced buckets over them unless they are evenly spaced themselves.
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
    /// Where there are no buckets, 2⁶⁴ over the ticks from one time to the next, rounded up.
    pace: u64,
}

/// The [`TimeIndex::pace`] of times that are evenly spaced, as a capture's are. The last may be anywhere.
fn even_pace(times: &[Time]) -> Option<u64> {
    let [first, second, .., last] = *times else { return None };
    let step = u64::try_from((second - first).ticks()).ok().filter(|step| *step > 1)?;
    // Below this, rounding the pace never carries a quotient over to the next whole number.
    ((last - first).ticks() as u64).checked_mul(step)?;
    let is_even = times[..times.len() - 1].array_windows().all(|[a, b]| *b - *a == second - first);
    is_even.then(|| u64::MAX / step + 1)
}

impl TimeIndex {
    /// `times` is sorted and not empty.
    pub fn new(times: Vec<Time>) -> Self {
        let (first, last) = (times[0], times[times.len() - 1]);
        if let Some(pace) = even_pace(&times) {
            return Self { times, buckets: Vec::new(), first, last, shift: 0, stride: 0, pace };
        }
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
        Self { times, buckets, first, last, shift, stride, pace: 0 }
    }

    /// The index of the last time at or before `time`, or 0 before them all.
    #[inline(always)]
    pub fn find(&self, time: Time) -> usize {
        if time < self.first {
            return 0;
        }
        if time >= self.last {
            return self.times.len() - 1;
        }
        let since = (time.ticks() - self.first.ticks()) as u64;
        if self.pace != 0 {
            return (((u128::from(since) * u128::from(self.pace)) >> 64) as usize).min(self.times.len() - 2);
        }
        let mut index = self.buckets[(since >> self.shift) as usize] as usize;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_and_uneven_times_are_found_as_by_a_scan() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (first, bits) = (rng.i64(-1000..1000), rng.u32(1..40));
            let step = rng.i64(0..1 << bits);
            let mut times: Vec<_> = (0..rng.i64(1..60)).map(|index| first + index * step).collect();
            let odd = rng.usize(..times.len() * 2);
            times.iter_mut().skip(odd).for_each(|time| *time += step / 3);
            times.extend(times.last().map(|last| last + rng.i64(0..=3 * step)));
            let index = TimeIndex::new(times.iter().copied().map(Time::from_ticks).collect());
            for at in times.iter().flat_map(|time| [time - 1, *time, time + 1, time + step / 2]) {
                let scanned = times.iter().rposition(|time| *time <= at).unwrap_or(0);
                assert_eq!(index.find(Time::from_ticks(at)), scanned, "{at} in {times:?}");
            }
        }
    }
}
