//! The instant at which a single value is asked for.

use crate::Time;
use crate::number::Scalar;

/// A local time, with what derivatives need to know about how it moves. Plain values use only the time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub time: Time,
    /// Local ticks that pass in one outer second.
    pub rate: f32,
    /// At a break, derivatives come from the earlier side.
    pub from_before: bool,
}

impl Clock {
    #[inline(always)]
    pub fn at(time: Time) -> Self {
        Self { time, rate: Time::TICKS_PER_SECOND as f32, from_before: false }
    }

    pub fn just_before(time: Time) -> Self {
        Self { from_before: true, ..Self::at(time) }
    }

    /// The clock of something inside, which stands at `time` and runs at `speed` times this one's rate.
    #[inline(always)]
    pub fn inner(self, time: Time, speed: f32) -> Self {
        Self { time, rate: self.rate * speed, from_before: self.from_before != (speed < 0.0) }
    }

    /// The time that picks the piece.
    #[inline(always)]
    pub fn side<N: Scalar>(self) -> Time {
        if N::HAS_DERIVATIVES && self.from_before { self.time - Time::TICK } else { self.time }
    }

    /// Ticks since `start`, subtracted as integers so that moving both changes no bit.
    #[inline(always)]
    pub fn since<N: Scalar>(self, start: Time) -> N {
        N::moving((self.time - start).ticks() as f32, self.rate)
    }
}
