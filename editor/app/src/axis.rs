//! The part of an axis that is in view, and where its numbers fall on screen.

use egui::Rangef;
use lissom::Time;
use serde::{Deserialize, Serialize};

/// The numbers at the two ends of a view. `from` is the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub from: f64,
    pub to: f64,
}

impl Axis {
    /// Zooming stops where a view would be narrower or wider than this, and nothing lies farther out than the latter.
    const SPANS: std::ops::RangeInclusive<f64> = 1e-6..=1e13;

    /// A view of `from` to `to` with a `margin`, which is a share of their distance, on each side.
    pub fn around(from: f64, to: f64, margin: f64) -> Self {
        Self { from, to }.zoomed(0.5 * (from + to), 1.0 / (1.0 + 2.0 * margin))
    }

    pub fn span(self) -> f64 {
        self.to - self.from
    }

    pub fn contains(self, number: f64) -> bool {
        (self.from..=self.to).contains(&number)
    }

    /// `factor` times closer, with `about` in the same place.
    pub fn zoomed(self, about: f64, factor: f64) -> Self {
        let finest = Self::SPANS.start().max(about.abs() * 1e-9);
        let span = (self.span() / factor).clamp(finest, Self::SPANS.end().max(finest));
        let share = if self.span() > 0.0 { (about - self.from) / self.span() } else { 0.5 };
        Self { from: about - share * span, to: about + (1.0 - share) * span }
    }

    pub fn panned(self, by: f64) -> Self {
        Self { from: self.from + by, to: self.to + by }
    }

    /// Laid out from left to right.
    pub fn across(self, points: Rangef) -> Scale {
        Scale { axis: self, start: points.min, length: points.span().max(1.0) }
    }

    /// Laid out from the bottom up.
    pub fn upwards(self, points: Rangef) -> Scale {
        Scale { axis: self, start: points.max, length: -points.span().max(1.0) }
    }
}

/// An [`Axis`] on screen. For time, its numbers are seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub axis: Axis,
    start: f32,
    length: f32,
}

impl Scale {
    /// The same stretch of screen, showing other numbers.
    pub fn showing(self, axis: Axis) -> Self {
        Self { axis, ..self }
    }

    /// Where `number` falls, kept near enough to the screen to be drawn.
    #[inline]
    pub fn point(self, number: f64) -> f32 {
        self.start + ((number - self.axis.from) / self.per_point()).clamp(-1e6, 1e6) as f32
    }

    pub fn number(self, point: f32) -> f64 {
        self.axis.from + f64::from(point - self.start) * self.per_point()
    }

    /// The change for one point to the right or down.
    #[inline]
    pub fn per_point(self) -> f64 {
        self.axis.span() / f64::from(self.length)
    }

    #[inline]
    pub fn x(self, time: Time) -> f32 {
        self.point(time.seconds())
    }

    pub fn time(self, x: f32) -> Time {
        Time::from_seconds(self.number(x))
    }

    /// The times at the two ends.
    pub fn times(self) -> (Time, Time) {
        (Time::from_seconds(self.axis.from), Time::from_seconds(self.axis.to))
    }

    /// The round numbers in view that are at least `points` apart, each with its text.
    pub fn round_numbers(self, points: f32) -> impl Iterator<Item = (f64, String)> {
        let step = self.round_step(points);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let counts = (self.axis.from / step).ceil() as i64..=(self.axis.to / step).floor() as i64;
        counts
            .map(move |count| count as f64 * step)
            .map(move |number| (number, format!("{number:.decimals$}")))
    }

    /// The smallest round step that is at least `points` long.
    pub fn round_step(self, points: f32) -> f64 {
        let least = self.per_point().abs() * f64::from(points);
        let decade = 10_f64.powf(least.log10().floor());
        [1.0, 2.0, 5.0]
            .map(|digit| digit * decade)
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(10.0 * decade)
    }
}

/// The time axis that the lower panels share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimeAxis {
    /// In seconds.
    pub axis: Axis,
    /// The document and animation that it was last framed for.
    pub subject: String,
    /// How many documents had been opened by then.
    #[serde(skip)]
    pub(crate) opened: u64,
    /// Where the playhead was when it was last brought into view.
    #[serde(skip)]
    pub(crate) followed: Time,
}

impl Default for TimeAxis {
    fn default() -> Self {
        Self { axis: Axis { from: 0.0, to: 1.0 }, subject: String::new(), opened: 0, followed: Time::ZERO }
    }
}

impl TimeAxis {
    /// Shows these times with a margin; for an instant, the seconds after it.
    pub fn frame(&mut self, from: Time, to: Time) {
        let to = if to > from { to } else { from + Time::SECOND * 3 };
        self.axis = Axis::around(from.seconds(), to.seconds(), 0.045);
    }
}
