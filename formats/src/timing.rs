//! Turning the numbers that files hold into exact times and frame rates.

use lissom::{FrameRate, Time};

/// The tick nearest to the decimal that `seconds` was parsed from, or `None` if there is no such time.
///
/// ```
/// let late = lissom_formats::time_from_seconds(8_000_000.000_000_003).unwrap();
/// assert_eq!(late.ticks(), 8_000_000 * 705_600_000 + 2);
/// ```
pub fn time_from_seconds(seconds: f64) -> Option<Time> {
    if seconds.abs() < 4096.0 {
        return Some(Time::from_seconds(seconds));
    }
    // Hours in, a product of floats can miss by a tick, so go back to the digits.
    let digits = seconds.abs().to_string();
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let ticks = (whole.parse::<i64>().ok()?.checked_mul(Time::TICKS_PER_SECOND)?)
        .checked_add(Time::from_seconds(fraction.parse().unwrap_or(0.0)).ticks())?;
    Some(Time::from_ticks(if seconds < 0.0 { -ticks } else { ticks }))
}

/// The rate that a decimal such as 24, 12.5 or 29.97 stands for.
pub fn rate_from_decimal(per_second: f64) -> Option<FrameRate> {
    let ntsc =
        NTSC_FRAMES.into_iter().find(|frames| (f64::from(*frames) / 1001.0 - per_second).abs() < 0.005);
    match ntsc {
        Some(frames) => FrameRate::new(frames, 1001),
        None if per_second.fract() == 0.0 => FrameRate::new(u32::try_from(per_second as i64).ok()?, 1),
        None => FrameRate::new(u32::try_from((per_second * 1000.0).round() as i64).ok()?, 1000),
    }
}

/// Frames in 1,001 seconds at television's rates.
pub(crate) const NTSC_FRAMES: [u32; 5] = [30_000, 24_000, 60_000, 48_000, 120_000];

/// The rate whose frames last exactly `period`.
pub(crate) fn rate_from_period(period: Time) -> Option<FrameRate> {
    FrameRate::new(Time::TICKS_PER_SECOND as u32, u32::try_from(period.ticks()).ok()?)
}
