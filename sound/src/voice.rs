//! One cue with its recording: the single place where trim, gain, fades and speed are given their meaning.

use kira::Frame;
use lissom::{Cue, Sound, Time};

use crate::Recording;

/// A cue that can be heard and drawn at any time of its animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Voice {
    recording: Recording,
    time: Time,
    speed: f64,
    /// The part of the recording that is played.
    from: Time,
    length: Time,
    amplitude: f32,
    fade_in: Time,
    fade_out: Time,
}

impl Voice {
    /// A trim that reaches past the recording's end stops there.
    pub fn new(Cue { time, sound, speed }: Cue<'_>, recording: Recording) -> Self {
        let Sound { from, to, gain, fade_in, fade_out, .. } = *sound;
        let length = (to.unwrap_or(Time::MAX).min(recording.length()) - from).max(Time::ZERO);
        let amplitude = libm::powf(10.0, gain / 20.0);
        Self { recording, time, speed, from, length, amplitude, fade_in, fade_out }
    }

    /// When it starts and stops, in the animation's time.
    pub fn span(&self) -> (Time, Time) {
        let other_end = self.time + self.length.scaled(1.0 / self.speed);
        (self.time.min(other_end), self.time.max(other_end))
    }

    /// What the recording is multiplied by at `time`, for gain and fades. Outside its span that is zero.
    pub fn level(&self, time: Time) -> f32 {
        self.level_after(self.elapsed(time))
    }

    /// The lowest and highest sample between two times, with gain and fades.
    pub fn peak(&self, from: Time, to: Time) -> [f32; 2] {
        let [a, b] = [from, to].map(|time| self.elapsed(time).clamp(0.0, self.length.ticks() as f64));
        if a == b {
            return [0.0; 2];
        }
        let [start, end] = [a.min(b), a.max(b)].map(|ticks| self.from + Time::from_ticks(ticks as i64));
        self.recording.peak(start, end).map(|sample| sample * self.level_after(a.midpoint(b)))
    }

    /// Adds the sound at each of `times` to the frame beside it.
    pub(crate) fn add(&self, times: &[Time], out: &mut [Frame]) {
        for (time, frame) in times.iter().zip(out) {
            let elapsed = self.elapsed(*time);
            let level = self.level_after(elapsed);
            if level > 0.0 {
                *frame += self.recording.at(self.from.ticks() as f64 + elapsed) * level;
            }
        }
    }

    /// Ticks of the recording since the cue's start.
    fn elapsed(&self, time: Time) -> f64 {
        (time - self.time).ticks() as f64 * self.speed
    }

    fn level_after(&self, elapsed: f64) -> f32 {
        let remaining = self.length.ticks() as f64 - elapsed;
        if elapsed < 0.0 || remaining <= 0.0 {
            return 0.0;
        }
        let ramp = |ticks: f64, fade: Time| {
            if ticks < fade.ticks() as f64 { ticks / fade.ticks() as f64 } else { 1.0 }
        };
        self.amplitude * (ramp(elapsed, self.fade_in) * ramp(remaining, self.fade_out)) as f32
    }
}
