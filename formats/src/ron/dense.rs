//! A track's `values`. A bare value falls on the first frame after the key before it.
//!
//! Whole keys may stand among them, so that retiming or reshaping one key does not respell all the others.

use std::fmt;

use lissom::{FrameRate, Keys, Time, Value};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::collections::Item;
use super::numbers::Numbers;
use super::record::{Fields, Record};
use super::spelling::{Seed, Spelling, seed};
use super::trail::Trail;
use super::writer::Writer;
use crate::timing::rate_from_period;

/// The fewest keys that are written as `values`. Shorter tracks read better with their times.
const DENSE: usize = 16;

#[derive(PartialEq)]
pub enum Frame<Key> {
    Bare(Value),
    Whole(Box<Key>),
}

/// Counts off a track's frames.
#[derive(Clone, Copy)]
pub struct Grid {
    pub start: Time,
    pub rate: FrameRate,
    next: i64,
}

impl Grid {
    pub fn new(start: Time, rate: FrameRate) -> Self {
        Self { start, rate, next: 0 }
    }

    /// The one that most of the first keys lie on, if they are many.
    pub fn of(keys: &Keys) -> Option<Self> {
        let times: Vec<_> = (0..DENSE).map(|index| keys.time(index)).collect::<Option<_>>()?;
        let mut gaps: Vec<_> = times.array_windows().map(|&[before, time]| (time - before, time)).collect();
        gaps.sort_unstable();
        let (period, on_grid) = gaps[gaps.len() / 2];
        let rate = rate_from_period(period)?;
        Some(Self::new(on_grid - rate.time(rate.frame(on_grid - times[0])), rate))
    }

    /// The time of the next bare value.
    pub fn due(&self) -> Time {
        self.start + self.rate.time(self.next)
    }

    /// Gives that time, and moves on.
    pub fn advance(&mut self) -> Time {
        let time = self.due();
        self.next = self.next.saturating_add(1);
        time
    }

    /// Moves on past a whole key.
    pub fn pass(&mut self, time: Time) {
        self.next = self.rate.frame(time - self.start).saturating_add(1).max(0);
    }
}

impl<Key: Record + Item> Item for Frame<Key> {
    const NOUN: &str = Key::NOUN;
    const MOST: usize = Key::MOST;
}

impl<Key: Record + Spelling> Spelling for Frame<Key> {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        from.deserialize_any(Either(seed(trail)))
    }

    fn write(&self, out: &mut Writer) {
        match self {
            Self::Bare(value) => value.write(out),
            Self::Whole(key) => key.write(out),
        }
    }
}

struct Either<'a, Key>(Seed<'a, Key>);

impl<'de, Key: Record> Visitor<'de> for Either<'_, Key> {
    type Value = Frame<Key>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, numbers in parentheses, or a key")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        Numbers(self.0.0).visit_f64(number).map(Frame::Bare)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        Numbers(self.0.0).visit_i64(number).map(Frame::Bare)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        Numbers(self.0.0).visit_u64(number).map(Frame::Bare)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Self::Value, A::Error> {
        Numbers(self.0.0).visit_seq(numbers).map(Frame::Bare)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Fields(self.0).visit_map(fields).map(|key| Frame::Whole(key.into()))
    }
}
