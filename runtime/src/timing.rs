//! Converts between time and a body's native time, and presents a body's marks in either.

use crate::Time;
use crate::body::{Body, Facts, PHASE_LAP};
use crate::clock::Clock;
use crate::laps::{Laps, Position};
use crate::marks::{Hit, Marked, Search, Stretch, Warped};
use crate::parameters::Dials;

/// A body under fixed parameters. As [`Marked`], it is in native time.
#[derive(Clone, Copy)]
pub(crate) struct Native<'a, 'd> {
    pub body: &'a dyn Body,
    pub dials: &'d dyn Dials,
}

impl<'a> Marked<'a> for Native<'a, '_> {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position> {
        self.body.nearest_mark(self.dials, stretch, search)
    }

    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'a>> {
        self.body.nth_mark(self.dials, position, search, skip)
    }
}

/// A body's length and pace under fixed parameters. As [`Marked`], it is in plain time.
#[derive(Clone, Copy)]
pub(crate) struct Timing<'a, 'd> {
    pub native: Native<'a, 'd>,
    pub length: Time,
    /// A blend's length in ticks before rounding.
    phased: Option<f64>,
}

impl<'a, 'd> Timing<'a, 'd> {
    #[inline(always)]
    pub fn new(body: &'a dyn Body, facts: &Facts, dials: &'d dyn Dials) -> Self {
        let phased = facts.is_phased.then(|| body.ticks_at(dials, PHASE_LAP));
        let length = phased.map_or(facts.native_length, Time::from_fractional_ticks);
        Self { native: Native { body, dials }, length, phased }
    }

    /// The native time at `time`, which holds outside the length, and how fast it runs there.
    #[inline(always)]
    pub fn native_at(&self, time: Time) -> (Time, f64) {
        let time = time.clamp(Time::ZERO, self.length);
        let Some(length) = self.phased else { return (time, 1.0) };
        if self.length == Time::ZERO {
            return (Time::ZERO, 0.0);
        }
        let (native, slope) = self.native.body.native_at(self.native.dials, time.ticks() as f64, length);
        (
            if time == self.length { PHASE_LAP } else { Time::from_fractional_ticks(native).min(PHASE_LAP) },
            slope,
        )
    }

    /// The time at a native time.
    pub fn time_at(&self, native: Time) -> Time {
        self.phased.map_or(native, |_| {
            Time::from_fractional_ticks(self.native.body.ticks_at(self.native.dials, native))
        })
    }

    /// The position along `laps` of native time after `ticks` of plain time, and how fast it then moves.
    pub fn advance(&self, laps: &Laps, from: Position, ticks: f64) -> (Position, f64) {
        let Some(length) = self.phased else {
            return (from + Position::from(Time::from_fractional_ticks(ticks).ticks()), 1.0);
        };
        if self.length == Time::ZERO {
            return (from, 0.0);
        }
        let mirror = |lap, ticks: f64| if laps.is_backwards(lap) { length - ticks } else { ticks };
        let (lap, along) = laps.split(from);
        // Whole ticks, so that steady frames arrive exactly on events that lie on a frame.
        let run = mirror(lap, self.time_at(laps.local(lap, along)).ticks() as f64) + ticks;
        let whole_laps = libm::floor(run / length);
        let lap = lap + whole_laps as Position;
        let rest = (run - whole_laps * length).clamp(0.0, length);
        let (native, slope) = self.native.body.native_at(self.native.dials, mirror(lap, rest), length);
        let to =
            laps.start_of(lap) + Position::from(laps.along(lap, Time::from_fractional_ticks(native)).ticks());
        (
            if ticks > 0.0 {
                to.max(from)
            } else if ticks < 0.0 {
                to.min(from)
            } else {
                from
            },
            slope,
        )
    }

    /// A clock in native time. Outside the length it stands still, and at the very end it looks back.
    #[inline]
    pub fn clock(&self, clock: Clock) -> Clock {
        let (native, slope) = self.native_at(clock.time);
        let has_started = clock.time > Time::ZERO || (clock.time == Time::ZERO && !clock.from_before);
        if has_started && clock.time <= self.length && self.length > Time::ZERO {
            Clock {
                from_before: clock.from_before || clock.time == self.length,
                ..clock.inner(native, slope as f32)
            }
        } else {
            Clock { time: native, rate: 0.0, from_before: false }
        }
    }

    fn by_time(&self, length: f64) -> Warped<Native<'a, 'd>, impl Fn(Position) -> Position> {
        let end = Position::from(self.length.ticks());
        let Native { body, dials } = self.native;
        let reached = move |time: Position| match time {
            ..0 => -1,
            _ if time >= end => PHASE_LAP.ticks().into(),
            _ => body.native_at(dials, time as f64 + 0.5, length).0 as Position,
        };
        Warped { inner: self.native, domain: Stretch::new(0, end), reached, speed: 1.0 }
    }
}

impl<'a> Marked<'a> for Timing<'a, '_> {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position> {
        match self.phased {
            Some(length) => self.by_time(length).nearest(stretch, search),
            None => self.native.nearest(stretch, search),
        }
    }

    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'a>> {
        match self.phased {
            Some(length) => self.by_time(length).nth(position, search, skip),
            None => self.native.nth(position, search, skip),
        }
    }
}
