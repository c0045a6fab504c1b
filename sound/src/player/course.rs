//! How playback moves through time.

use lissom::Time;

/// The speed and the limits of playback.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    /// Seconds of animation for each real second; negative is backwards. The pitch follows, as with tape.
    pub velocity: f64,
    /// The earliest time that is played.
    pub start: Time,
    /// The latest.
    pub end: Time,
    /// Whether it starts over at a limit, or stops there.
    pub looping: bool,
}

impl Course {
    /// From zero to `end`, once, at the normal speed.
    pub fn once(end: Time) -> Self {
        Self { velocity: 1.0, start: Time::ZERO, end, looping: false }
    }

    /// Where `seconds` of real time lead from `time`, with no regard to the limits.
    pub(super) fn after(self, time: Time, seconds: f64) -> Time {
        time + Time::from_seconds(seconds * self.velocity)
    }

    /// Where playback is when it would be at `time` without limits, or `None` if it is over.
    pub(super) fn settle(self, time: Time) -> Option<Time> {
        let is_past = if self.velocity < 0.0 { time < self.start } else { time >= self.end };
        if self.start >= self.end || self.velocity == 0.0 {
            None
        } else if !is_past {
            Some(time.clamp(self.start, self.end))
        } else {
            let lap = (self.end - self.start).ticks();
            self.looping.then(|| self.start + Time::from_ticks((time - self.start).ticks().rem_euclid(lap)))
        }
    }

    /// The same, staying at the limit once it is over.
    pub(super) fn rest(self, time: Time) -> Time {
        self.settle(time).unwrap_or(time.min(self.end).max(self.start))
    }
}
