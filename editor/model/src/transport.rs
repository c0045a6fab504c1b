//! The playhead and how it moves.

use lissom::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transport {
    time: Time,
    rate: f64,
    playing: Option<Direction>,
    range: Option<(Time, Time)>,
    seeks: u64,
    /// Whether playback starts over at the end of its span, or stops there.
    pub looping: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self { time: Time::ZERO, rate: 1.0, playing: None, range: None, seeks: 0, looping: true }
    }
}

impl Transport {
    pub const RATES: std::ops::RangeInclusive<f64> = 0.01..=100.0;

    /// Never before zero, but it may lie past the end, where new keys go.
    pub fn time(&self) -> Time {
        self.time
    }

    /// How fast it plays, in either direction.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    pub fn playing(&self) -> Option<Direction> {
        self.playing
    }

    /// Seconds of animation for each real second: negative backwards, and zero when paused.
    pub fn velocity(&self) -> f64 {
        match self.playing {
            Some(Direction::Forward) => self.rate,
            Some(Direction::Backward) => -self.rate,
            None => 0.0,
        }
    }

    /// The part that playback keeps to, if not the whole animation.
    pub fn range(&self) -> Option<(Time, Time)> {
        self.range
    }

    /// The start and end of playback in an animation of this length.
    pub fn span(&self, duration: Time) -> (Time, Time) {
        self.range.unwrap_or((Time::ZERO, duration))
    }

    /// How often the time has been set other than by playing, so that sound can tell a jump from drift.
    pub fn seeks(&self) -> u64 {
        self.seeks
    }

    pub fn seek(&mut self, time: Time) {
        let time = time.max(Time::ZERO);
        self.seeks += u64::from(time != self.time);
        self.time = time;
    }

    /// A rate outside [`RATES`](Self::RATES) is brought within them.
    pub fn set_rate(&mut self, rate: f64) {
        if !rate.is_nan() {
            self.rate = rate.abs().clamp(*Self::RATES.start(), *Self::RATES.end());
        }
    }

    /// The ends may come in either order. A range of no length is no range.
    pub fn set_range(&mut self, range: Option<(Time, Time)>) {
        let ordered = range.map(|(a, b)| (a.min(b).max(Time::ZERO), a.max(b)));
        self.range = ordered.filter(|(start, end)| start < end);
    }

    pub fn pause(&mut self) {
        self.playing = None;
    }

    /// With nothing left to play in this direction, it starts from the other end.
    pub fn play(&mut self, direction: Direction, duration: Time) {
        let (start, end) = self.span(duration);
        match direction {
            Direction::Forward if self.time < start || self.time >= end => self.seek(start),
            Direction::Backward if self.time <= start || self.time > end => self.seek(end),
            _ => {}
        }
        self.playing = (start < end).then_some(direction);
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f64, duration: Time) {
        let Some(direction) = self.playing else { return };
        let (start, end) = self.span(duration);
        let time = self.time + Time::from_seconds(seconds * self.velocity());
        let is_over = if direction == Direction::Forward { time >= end } else { time <= start };
        self.time = if !is_over {
            time.clamp(start, end)
        } else if self.looping && start < end {
            start + Time::from_ticks((time - start).ticks().rem_euclid((end - start).ticks()))
        } else {
            self.pause();
            time.clamp(start, end)
        };
    }
}
