//! Going round part of an animation again and again.

use crate::Time;

/// A position in ticks along a run of laps. It is wide enough that no count of laps overflows it.
pub(crate) type Position = i128;

/// Lays laps of an animation end to end, so that one growing position says where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laps {
    /// Where in the animation a lap starts.
    pub from: Time,
    pub length: Time,
    /// Whether lap 0 runs from its end to its start.
    pub backwards: bool,
    pub ping_pong: bool,
    /// The laps that exist. On a seam, the position belongs to the later one if it does.
    pub first: Position,
    pub last: Position,
}

impl Laps {
    /// One lap, forwards.
    pub fn once(length: Time) -> Self {
        Self { from: Time::ZERO, length, backwards: false, ping_pong: false, first: 0, last: 0 }
    }

    /// Laps without end in both directions.
    pub fn endless(length: Time, ping_pong: bool) -> Self {
        let reach = if length == Time::ZERO { 0 } else { 1 << 80 };
        Self { ping_pong, first: -reach, last: reach, ..Self::once(length) }
    }

    /// Only the laps that a run from one position to a later one touches.
    pub fn between(self, from: Position, to: Position) -> Self {
        let first = self.split(from).0;
        Self { first, last: self.split(to - 1).0.max(first), ..self }
    }

    /// The last position whose marks a run from `from` has not passed. A run that starts a lap passes all of it; one
    /// that carries on from another leaves the marks where they meet to that one.
    pub fn before(&self, from: Position) -> Position {
        let starts_lap = from == self.start_of(self.first) && (from == 0 || !self.ping_pong);
        from - Position::from(starts_lap)
    }

    #[inline]
    pub fn is_backwards(&self, lap: Position) -> bool {
        self.backwards != (self.ping_pong && lap & 1 == 1)
    }

    #[inline]
    pub fn start_of(&self, lap: Position) -> Position {
        lap * Position::from(self.length.ticks())
    }

    /// The lap that a position lies in, and how far along it.
    #[inline]
    pub fn split(&self, position: Position) -> (Position, Time) {
        let lap = match i64::try_from(position) {
            _ if self.first == self.last || self.length == Time::ZERO => 0,
            // Most positions lie in the first lap, which spares a division.
            Ok(narrow) if (0..self.length.ticks()).contains(&narrow) => 0,
            Ok(narrow) => narrow.div_euclid(self.length.ticks()).into(),
            Err(_) => position.div_euclid(self.length.ticks().into()),
        };
        let lap = lap.clamp(self.first, self.last);
        (lap, Time::from_ticks((position - self.start_of(lap)).clamp(0, self.length.ticks().into()) as i64))
    }

    /// Turns a distance along a lap into a time in the animation.
    #[inline]
    pub fn local(&self, lap: Position, along: Time) -> Time {
        self.from + if self.is_backwards(lap) { self.length - along } else { along }
    }

    /// The inverse of [`local`](Self::local).
    pub fn along(&self, lap: Position, local: Time) -> Time {
        if self.is_backwards(lap) { self.from + self.length - local } else { local - self.from }
    }
}
