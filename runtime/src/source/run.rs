use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::{Deref, Range};

/// Part of a list that others may share, so that a capture's numbers are in memory once.
#[derive(Clone, Debug)]
pub(crate) struct Run<T> {
    all: Arc<Vec<T>>,
    range: Range<usize>,
}

impl<T: Copy> Run<T> {
    /// `range` counts from this run's start.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self { all: self.all.clone(), range: self.range.start + range.start..self.range.start + range.end }
    }

    /// One after another. They are copied only if they do not already lie that way.
    pub fn joined(runs: &[Self]) -> Self {
        let meet = |[a, b]: &[Self; 2]| Arc::ptr_eq(&a.all, &b.all) && a.range.end == b.range.start;
        match runs.first().zip(runs.last()).filter(|_| runs.array_windows().all(meet)) {
            Some((first, last)) => Self { all: first.all.clone(), range: first.range.start..last.range.end },
            None => runs.iter().map(|run| &run[..]).collect::<Vec<_>>().concat().into(),
        }
    }
}

impl<T> From<Vec<T>> for Run<T> {
    fn from(all: Vec<T>) -> Self {
        Self { range: 0..all.len(), all: Arc::new(all) }
    }
}

impl<T> Deref for Run<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.all[self.range.clone()]
    }
}

impl<T: PartialEq> PartialEq for Run<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
