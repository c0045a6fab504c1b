//! A decoded sound, which can be read at any time.

use std::fmt;
use std::sync::Arc;

use kira::Frame;
use lissom::Time;

use crate::peaks::Peaks;

/// A sound in memory, with its peaks. Clones share it, and are equal only to one another.
#[derive(Clone)]
pub struct Recording(Arc<Decoded>);

struct Decoded {
    sample_rate: u32,
    /// One or two.
    channels: usize,
    /// Interleaved.
    samples: Vec<f32>,
    peaks: Peaks,
}

impl Recording {
    /// A sound that is the same on both sides.
    pub fn mono(sample_rate: u32, samples: Vec<f32>) -> Self {
        Self::interleaved(sample_rate, 1, samples)
    }

    /// A sound of left and right samples.
    pub fn stereo(sample_rate: u32, frames: Vec<[f32; 2]>) -> Self {
        Self::interleaved(sample_rate, 2, frames.into_flattened())
    }

    pub(crate) fn interleaved(sample_rate: u32, channels: usize, mut samples: Vec<f32>) -> Self {
        // A file of floats can hold anything, and one NaN would spread through a whole mix.
        for sample in &mut samples {
            *sample = if sample.is_finite() { sample.clamp(-1e6, 1e6) } else { 0.0 };
        }
        samples.shrink_to_fit();
        let peaks = Peaks::new(&samples);
        Self(Arc::new(Decoded { sample_rate: sample_rate.max(1), channels, samples, peaks }))
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.0.sample_rate
    }

    /// One or two.
    pub fn channels(&self) -> usize {
        self.0.channels
    }

    /// How many samples each channel has.
    pub fn frame_count(&self) -> usize {
        self.0.samples.len() / self.0.channels
    }

    /// How long it lasts.
    pub fn length(&self) -> Time {
        Time::from_frames(self.frame_count() as i64, self.0.sample_rate)
    }

    /// The lowest and highest sample of either channel from `from` up to `to`; between two samples, the earlier's.
    pub fn peak(&self, from: Time, to: Time) -> [f32; 2] {
        let [from, to] = [from, to].map(|time| self.position(time.ticks() as f64).floor());
        let [start, end] = [from, to.max(from + 1.0)]
            .map(|frame| (frame as usize).min(self.frame_count()) * self.0.channels);
        self.0.peaks.within(&self.0.samples, start..end)
    }

    /// The sound so many ticks in, which may fall between samples.
    pub(crate) fn at(&self, ticks: f64) -> Frame {
        let position = self.position(ticks);
        let index = position as usize;
        let around = [index.wrapping_sub(1), index, index + 1, index + 2].map(|index| self.frame(index));
        let [before, here, next, after] = around;
        kira::interpolate_frame(before, here, next, after, (position - index as f64) as f32)
    }

    fn position(&self, ticks: f64) -> f64 {
        // The usual rates divide a second's ticks, so a time on a sample gives a whole number.
        ticks / (Time::TICKS_PER_SECOND as f64 / f64::from(self.0.sample_rate))
    }

    fn frame(&self, index: usize) -> Frame {
        let Decoded { channels, samples, .. } = &*self.0;
        let first = index.saturating_mul(*channels);
        samples.get(first).map_or(Frame::ZERO, |left| Frame::new(*left, samples[first + channels - 1]))
    }
}

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Recording({} s, {} × {} Hz)", self.length(), self.channels(), self.sample_rate())
    }
}
