//! Time as whole ticks, and frame rates as exact ratios.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// An instant or a length, in ticks of 1/705,600,000 s.
///
/// The usual frame and sample rates divide a second of ticks evenly. Arithmetic saturates.
///
/// ```
/// use lissom::Time;
/// assert_eq!(Time::from_frames(90, 60), Time::from_seconds(1.5));
/// assert_eq!(Time::from_seconds(0.1).to_string(), "0.1");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    /// Ticks in one second.
    pub const TICKS_PER_SECOND: i64 = 705_600_000;
    /// Where every animation starts.
    pub const ZERO: Self = Self(0);
    /// The shortest length.
    pub const TICK: Self = Self(1);
    /// One second.
    pub const SECOND: Self = Self(Self::TICKS_PER_SECOND);
    /// The earliest time.
    pub const MIN: Self = Self(i64::MIN);
    /// The latest time.
    pub const MAX: Self = Self(i64::MAX);

    /// A time from its ticks.
    pub const fn from_ticks(ticks: i64) -> Self {
        Self(ticks)
    }

    /// The nearest tick to `seconds`. NaN gives zero and infinities saturate.
    pub fn from_seconds(seconds: f64) -> Self {
        Self::from_fractional_ticks(seconds * Self::TICKS_PER_SECOND as f64)
    }

    /// The start of `frame` at a whole number of frames a second; see [`FrameRate`] for other rates.
    #[inline]
    pub fn from_frames(frame: i64, per_second: u32) -> Self {
        FrameRate { frames: per_second.max(1), seconds: 1 }.time(frame)
    }

    /// Rounds half away from zero.
    #[inline]
    pub(crate) fn from_fractional_ticks(ticks: f64) -> Self {
        let whole = ticks as i64;
        let rest = ticks - whole as f64;
        Self(whole.saturating_add(i64::from(rest >= 0.5) - i64::from(rest <= -0.5)))
    }

    /// The count of ticks.
    pub const fn ticks(self) -> i64 {
        self.0
    }

    /// The time in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_SECOND as f64
    }

    /// This length times `factor`, to the nearest tick. A factor of ±1 is exact at any length.
    #[inline]
    pub fn scaled(self, factor: f64) -> Self {
        if factor.abs() == 1.0 {
            self * factor as i64
        } else {
            Self::from_fractional_ticks(self.0 as f64 * factor)
        }
    }

    /// The length without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// How many whole `period`s lie before this time, and the rest. `period` must be positive.
    #[inline]
    pub(crate) fn laps(self, period: Self) -> (i64, Self) {
        (self.0.div_euclid(period.0), Self(self.0.rem_euclid(period.0)))
    }
}

/// Seconds, with the fewest decimals that name this tick.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let second = i128::from(Self::TICKS_PER_SECOND);
        let ticks = i128::from(self.0).abs();
        let mut decimals = 0;
        let (digits, unit) = loop {
            let unit = 10_i128.pow(decimals);
            let digits = divide_rounding(ticks * unit, second);
            // A tie could be rounded either way by a reader that goes through floating point.
            if 2 * (digits * second - ticks * unit).abs() * 100 < unit * 99 {
                break (digits, unit);
            }
            decimals += 1;
        };
        let sign = if self.0 < 0 { "-" } else { "" };
        write!(f, "{sign}{}.{:0width$}", digits / unit, digits % unit, width = decimals.max(1) as usize)
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} s")
    }
}

/// Seconds, so that builders take `0.5` where they take a time.
impl From<f64> for Time {
    fn from(seconds: f64) -> Self {
        Self::from_seconds(seconds)
    }
}

impl From<core::time::Duration> for Time {
    fn from(duration: core::time::Duration) -> Self {
        Self::from_seconds(duration.as_secs_f64())
    }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<i64> for Time {
    type Output = Self;
    #[inline]
    fn mul(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Neg for Time {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// An exact number of frames in a whole number of seconds, such as 30,000 in 1,001.
///
/// ```
/// use lissom::{FrameRate, Time};
/// let ntsc = FrameRate::new(30_000, 1_001).unwrap();
/// assert_eq!(ntsc.time(30_000), Time::from_seconds(1_001.0));
/// assert_eq!(ntsc.nearest_frame(Time::SECOND), 30);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameRate {
    frames: u32,
    seconds: u32,
}

impl FrameRate {
    /// The rate `frames / seconds` in lowest terms, or `None` if either is zero.
    pub fn new(frames: u32, seconds: u32) -> Option<Self> {
        let (mut divisor, mut rest) = (frames, seconds);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (frames != 0 && seconds != 0).then(|| Self { frames: frames / divisor, seconds: seconds / divisor })
    }

    /// The rate as `(frames, seconds)`.
    pub fn ratio(self) -> (u32, u32) {
        (self.frames, self.seconds)
    }

    /// Frames a second.
    pub fn per_second(self) -> f64 {
        f64::from(self.frames) / f64::from(self.seconds)
    }

    /// When `frame` starts, to the nearest tick.
    #[inline]
    pub fn time(self, frame: i64) -> Time {
        let (span, frames) = (i64::from(self.seconds) * Time::TICKS_PER_SECOND, i64::from(self.frames));
        if span % frames == 0 {
            return Time(span / frames) * frame;
        }
        Time(saturate(divide_rounding(i128::from(frame) * i128::from(span), frames.into())))
    }

    /// The frame that starts nearest to `time`.
    pub fn nearest_frame(self, time: Time) -> i64 {
        let span = i128::from(self.seconds) * i128::from(Time::TICKS_PER_SECOND);
        saturate(divide_rounding(i128::from(time.0) * i128::from(self.frames), span))
    }

    /// The frame showing at `time`: the last to start at or before it.
    pub fn frame(self, time: Time) -> i64 {
        let nearest = self.nearest_frame(time);
        nearest.saturating_sub(i64::from(self.time(nearest) > time))
    }

    /// The frame start nearest to `time`.
    pub fn snap(self, time: Time) -> Time {
        self.time(self.nearest_frame(time))
    }
}

/// Sixty frames a second.
impl Default for FrameRate {
    fn default() -> Self {
        Self { frames: 60, seconds: 1 }
    }
}

fn divide_rounding(dividend: i128, divisor: i128) -> i128 {
    (dividend + divisor / 2).div_euclid(divisor)
}

fn saturate(wide: i128) -> i64 {
    wide.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
