use lissom::{FrameRate, Time};

use crate::timing::{NTSC_FRAMES, time_from_seconds};

/// The frames that a file's key times were on before they were rounded to 32 bits.
pub struct Grid {
    /// The likeliest first.
    rates: Vec<FrameRate>,
}

impl Grid {
    /// The grid that suits `times` best.
    pub fn fitting(times: impl Iterator<Item = f32> + Clone) -> Self {
        const USUAL: [u32; 14] = [30, 24, 25, 60, 50, 48, 72, 90, 100, 120, 144, 200, 240, 1000];
        let ratios =
            USUAL.map(|frames| (frames, 1)).into_iter().chain(NTSC_FRAMES.map(|frames| (frames, 1001)));
        let mut rates: Vec<_> =
            ratios.filter_map(|(frames, seconds)| FrameRate::new(frames, seconds)).collect();
        let times = times.filter(|time| *time > 0.0);
        let count = times.clone().count();
        let first_to_fit = |tenths: usize| {
            let most_misses = count - (count * tenths).div_ceil(10);
            let misses = |rate| times.clone().filter(move |time| nearby_frame(*time, rate, false).is_none());
            rates.iter().copied().find(|rate| misses(*rate).nth(most_misses).is_none())
        };
        // A few keys between frames should not double the rate.
        let best = first_to_fit(9).or_else(|| first_to_fit(5)).filter(|rate| rate.per_second() <= 240.0);
        rates.insert(0, best.unwrap_or_default());
        Self { rates }
    }

    pub fn rate(&self) -> FrameRate {
        self.rates[0]
    }

    /// One track's times, each on a frame if it is within rounding of one. `None` if one is not a time at all.
    pub fn snap(&self, times: &[f32], is_stepped: bool) -> Option<Vec<Time>> {
        // Keys this close are a deliberate edge, which moving either would reshape.
        const EDGE: f32 = 5e-4;
        let snap_one = |(index, &time): (usize, &f32)| {
            let is_close = |other: &f32| *other != time && (other - time).abs() < EDGE + time * 4e-7;
            let is_edge =
                [index.wrapping_sub(1), index + 1].iter().any(|at| times.get(*at).is_some_and(is_close));
            let on_frame = |rate: &FrameRate| Some(rate.time(nearby_frame(time, *rate, is_stepped)?));
            let frame = self.rates.iter().filter(|_| !is_edge).find_map(on_frame);
            // The shortest decimal is as near as the float can tell, and reads well.
            frame.or_else(|| time_from_seconds(time.to_string().parse().ok()?))
        };
        let mut snapped = Vec::with_capacity(times.len());
        for each in times.iter().enumerate() {
            snapped.push(snap_one(each)?);
        }
        Some(snapped)
    }
}

/// The frame that `time` is within rounding of.
#[inline]
fn nearby_frame(time: f32, rate: FrameRate, is_stepped: bool) -> Option<i64> {
    let (time, per_second) = (f64::from(time), rate.per_second());
    let frame = (time * per_second + 0.5) as i64;
    let delay = frame as f64 / per_second - time;
    // Exporters also round to six decimals, or add up a frame's length. A step is never delayed for that: it
    // already shows on its frame, and would no longer show at its own time.
    let rounding = time * 1.5e-7;
    let slack = if is_stepped && delay > 0.0 { rounding } else { rounding.max(3e-6) };
    (time.is_finite() && delay.abs() <= slack).then_some(frame)
}
