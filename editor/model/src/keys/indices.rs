//! A set of indices kept as runs, so that selecting a million keys costs no more than selecting one.

use std::ops::Range;

/// A set of key or event indices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indices {
    /// In order, none empty, and no two touching.
    runs: Vec<Range<usize>>,
}

impl Indices {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.runs.iter().map(Range::len).sum()
    }

    /// The lowest.
    pub fn first(&self) -> Option<usize> {
        self.runs.first().map(|run| run.start)
    }

    /// The highest.
    pub fn last(&self) -> Option<usize> {
        self.runs.last().map(|run| run.end - 1)
    }

    /// Each run of consecutive indices, in order.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = Range<usize>> + '_ {
        self.runs.iter().cloned()
    }

    /// Each index, in order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.runs().flatten()
    }

    /// The runs, cut down to `range`.
    pub fn within(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> + '_ {
        let first = self.runs.partition_point(|run| run.end <= range.start);
        let cut = move |run: &Range<usize>| run.start.max(range.start)..run.end.min(range.end);
        self.runs[first..].iter().map(cut).take_while(|run| !run.is_empty())
    }

    /// Whether `index` is among them.
    pub fn contains(&self, index: usize) -> bool {
        self.run_at(index).is_some()
    }

    /// The run that `index` is in.
    pub fn run_at(&self, index: usize) -> Option<Range<usize>> {
        self.runs
            .get(self.runs.partition_point(|run| run.end <= index))
            .filter(|run| run.start <= index)
            .cloned()
    }

    /// Adds every index in `range`.
    pub fn insert(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let first = self.runs.partition_point(|run| run.end < range.start);
        let end = self.runs.partition_point(|run| run.start <= range.end);
        let touched = self.runs[first..end].iter();
        let joined = touched.fold(range, |all, run| all.start.min(run.start)..all.end.max(run.end));
        self.runs.splice(first..end, [joined]);
    }

    /// Takes out every index in `range`.
    pub fn remove(&mut self, range: Range<usize>) {
        let first = self.runs.partition_point(|run| run.end <= range.start);
        let end = self.runs.partition_point(|run| run.start < range.end);
        if first < end && !range.is_empty() {
            let rest = [self.runs[first].start..range.start, range.end..self.runs[end - 1].end];
            self.runs.splice(first..end, rest.into_iter().filter(|run| !run.is_empty()));
        }
    }
}

impl From<Range<usize>> for Indices {
    fn from(range: Range<usize>) -> Self {
        [range].into_iter().collect()
    }
}

impl FromIterator<Range<usize>> for Indices {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        let mut all = Self::default();
        ranges.into_iter().for_each(|range| all.insert(range));
        all
    }
}

impl FromIterator<usize> for Indices {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().map(|index| index..index + 1).collect()
    }
}
