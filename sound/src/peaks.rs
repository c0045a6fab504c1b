//! The lowest and highest sample of any stretch, in time that grows with the logarithm of its length.

use std::ops::Range;

/// How many entries of one level an entry of the next covers.
const FAN: usize = 32;

type Peak = [f32; 2];

const NONE: Peak = [f32::INFINITY, f32::NEG_INFINITY];

fn union(a: Peak, b: Peak) -> Peak {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn of_samples(samples: &[f32]) -> Peak {
    samples.iter().map(|sample| [*sample; 2]).fold(NONE, union)
}

fn of_peaks(peaks: &[Peak]) -> Peak {
    peaks.iter().copied().fold(NONE, union)
}

/// Ever coarser levels over a list of samples.
pub(crate) struct Peaks(Vec<Vec<Peak>>);

impl Peaks {
    pub fn new(samples: &[f32]) -> Self {
        let finest: Vec<_> = samples.chunks(FAN).map(of_samples).collect();
        let coarser =
            |level: &Vec<Peak>| (level.len() > FAN).then(|| level.chunks(FAN).map(of_peaks).collect());
        Self(std::iter::successors(Some(finest), coarser).collect())
    }

    /// `samples` are those it was made from. An empty range is silent.
    pub fn within(&self, samples: &[f32], range: Range<usize>) -> Peak {
        if range.is_empty() { [0.0; 2] } else { self.at_level(samples, 0, range) }
    }

    /// Level 0 is the samples themselves. The ends of `range` come from this level, and the middle from the next.
    fn at_level(&self, samples: &[f32], level: usize, range: Range<usize>) -> Peak {
        let read = |range: Range<usize>| match level {
            0 => of_samples(&samples[range]),
            _ => of_peaks(&self.0[level - 1][range]),
        };
        let middle = range.start.div_ceil(FAN)..range.end / FAN;
        if middle.is_empty() || level == self.0.len() {
            return read(range);
        }
        let ends = union(read(range.start..middle.start * FAN), read(middle.end * FAN..range.end));
        union(ends, self.at_level(samples, level + 1, middle))
    }
}
