//! The times where keys may go: for a capture, its frames.

use std::ops::Range;

use lissom::{Clip, Time};

/// How many cells are worked on together. No piece gets longer than a window.
pub const WINDOW: usize = 256;
/// A longer gap between keys is cut into cells, though into no more than `MOST_CUTS`.
const LONGEST_CELL: i64 = Time::TICKS_PER_SECOND / 20;
const MOST_CUTS: i64 = 64;

/// Every key's time, the clip's ends, and more in long gaps. A cell lies between each two.
pub struct Grid(Vec<Time>);

impl Grid {
    pub fn new(clip: &Clip) -> Self {
        let mut keyed = vec![Time::ZERO, clip.duration()];
        for (_, track) in &clip.tracks {
            keyed.extend(track.keys.iter().map(|key| key.time));
            // A stable sort merges sorted runs in linear time.
            keyed.sort();
            keyed.dedup();
        }
        let cut = |pair: &[Time]| {
            let (start, gap) = (pair[0], (pair[1] - pair[0]).ticks());
            let cuts = (1 + (gap - 1) / LONGEST_CELL).clamp(1, MOST_CUTS);
            (0..cuts).map(move |cut| start + Time::from_ticks(gap / cuts * cut))
        };
        Self(keyed.windows(2).flat_map(cut).chain(keyed.last().copied()).collect())
    }

    /// Where a cell starts. The last "cell" is only the end.
    pub fn time(&self, cell: usize) -> Time {
        self.0[cell]
    }

    pub fn last(&self) -> usize {
        self.0.len() - 1
    }

    /// The cell that starts at `time`.
    pub fn cell(&self, time: Time) -> usize {
        self.0.partition_point(|own| *own < time)
    }

    /// `count` even times in each of `cells`, from its start on.
    pub fn samples(&self, cells: Range<usize>, count: usize) -> impl Iterator<Item = Time> {
        cells.flat_map(move |cell| {
            let (start, end) = (self.0[cell], self.0[(cell + 1).min(self.last())]);
            (0..count).map(move |step| start + (end - start).scaled(step as f64 / count as f64))
        })
    }

    /// Two quads for each of `cells`: its quarters, and the eighths between those.
    pub fn quads(&self, cells: Range<usize>) -> Vec<[Time; 4]> {
        let eighths: Vec<_> = self.samples(cells, 8).collect();
        let halves = |[a, b, c, d, e, f, g, h]: &[Time; 8]| [[*a, *c, *e, *g], [*b, *d, *f, *h]];
        eighths.as_chunks().0.iter().flat_map(halves).collect()
    }

    /// Even runs of at most `size` that cover every cell and the end. Shifting moves their borders by half a run.
    pub fn windows(&self, size: usize, is_shifted: bool) -> Vec<Range<usize>> {
        let size = self.0.len().div_ceil(self.0.len().div_ceil(size));
        let first = if is_shifted && self.0.len() > size { size / 2 } else { size };
        let inner = (first..self.0.len()).step_by(size);
        let borders: Vec<_> = [0].into_iter().chain(inner).chain([self.0.len()]).collect();
        borders.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }
}
