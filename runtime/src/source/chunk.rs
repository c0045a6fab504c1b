use alloc::vec::Vec;
use core::ops::Range;

use super::{Interpolation, Key, Run, Survey, Tangent};
use crate::Time;

/// Some of a track's keys: at least one.
#[derive(PartialEq)]
pub(crate) enum Chunk {
    Plain(Columns, Survey),
    Full(Vec<Key>),
}

/// Keys with automatic slopes and plain weights, which differ only in their times and values.
#[derive(PartialEq)]
pub(crate) struct Columns {
    pub times: Run<Time>,
    /// `width` for each time.
    pub numbers: Run<f32>,
    pub width: usize,
    pub interpolation: Interpolation,
}

impl Columns {
    pub fn part(&self, keys: Range<usize>) -> Self {
        let numbers = self.numbers.part(keys.start * self.width..keys.end * self.width);
        Self { times: self.times.part(keys), numbers, ..*self }
    }
}

/// Quicker than `==` on the long lists that a capture's tracks have in common, since it is vectorised.
pub(crate) fn are_same_times(a: &[Time], b: &[Time]) -> bool {
    let apart = || a.iter().zip(b).fold(0, |apart, (a, b)| apart | (a.ticks() ^ b.ticks()));
    core::ptr::eq(a, b) || ((a.len(), a.last()) == (b.len(), b.last()) && apart() == 0)
}

impl Chunk {
    pub fn new(keys: &[Key]) -> Self {
        let (width, interpolation) = (keys[0].value.len(), keys[0].interpolation);
        let is_plain = |key: &Key| {
            matches!(key.tangent, Tangent::Auto)
                && (key.value.len(), key.interpolation, key.weights)
                    == (width, interpolation, Key::PLAIN_WEIGHTS)
        };
        if !keys.iter().all(is_plain) {
            return Self::Full(keys.to_vec());
        }
        let mut numbers = Vec::with_capacity(keys.len() * width);
        keys.iter().for_each(|key| numbers.extend_from_slice(&key.value));
        let times: Vec<_> = keys.iter().map(|key| key.time).collect();
        Self::plain(Columns { times: times.into(), numbers: numbers.into(), width, interpolation })
    }

    pub fn plain(columns: Columns) -> Self {
        let survey = Survey::of(&columns.numbers, columns.width);
        Self::Plain(columns, survey)
    }

    pub fn columns(&self) -> Option<&Columns> {
        if let Self::Plain(columns, _) = self { Some(columns) } else { None }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Plain(columns, _) => columns.times.len(),
            Self::Full(keys) => keys.len(),
        }
    }

    #[inline]
    pub fn time(&self, index: usize) -> Time {
        match self {
            Self::Plain(columns, _) => columns.times[index],
            Self::Full(keys) => keys[index].time,
        }
    }

    #[inline]
    pub fn key(&self, index: usize) -> Key {
        match self {
            Self::Plain(Columns { times, numbers, width, interpolation }, _) => {
                Key::new(times[index], &numbers[index * width..][..*width]).interpolation(*interpolation)
            }
            Self::Full(keys) => keys[index].clone(),
        }
    }

    pub fn count_before(&self, time: Time) -> usize {
        match self {
            Self::Plain(columns, _) => columns.times.partition_point(|own| *own < time),
            Self::Full(keys) => keys.partition_point(|key| key.time < time),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Plain(columns, _) => size_of_val(&columns.times[..]) + size_of_val(&columns.numbers[..]),
            Self::Full(keys) => size_of_val(&keys[..]),
        }
    }
}
