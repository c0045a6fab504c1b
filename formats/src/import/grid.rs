use lissom::{FrameRate, Time};

use crate::timing::{NTSC_FRAMES, time_from_seconds};

/// The frames that a file's key times were on before they were rounded to 32 bits.
pub struct Grid {
    /// The likeliest first.
    rates: Vec<Frames>,
}

/// A frame rate, with what would otherwise be divided out for every key.
#[derive(Clone, Copy)]
struct Frames {
    rate: FrameRate,
    per_second: f64,
    /// A whole number of ticks, as at every usual rate.
    length: Time,
}

impl Grid {
    /// The grid that suits `times` best.
    pub fn fitting(times: impl Iterator<Item = f32> + Clone) -> Self {
        const USUAL: [u32; 14] = [30, 24, 25, 60, 50, 48, 72, 90, 100, 120, 144, 200, 240, 1000];
        let ratios =
            USUAL.map(|frames| (frames, 1)).into_iter().chain(NTSC_FRAMES.map(|frames| (frames, 1001)));
        let mut rates: Vec<_> =
            ratios.filter_map(|(frames, seconds)| FrameRate::new(frames, seconds)).map(Frames::new).collect();
        let times = times.filter(|time| *time > 0.0);
        let count = times.clone().count();
        let first_to_fit = |tenths: usize| {
            let most_misses = count - (count * tenths).div_ceil(10);
            let misses = |rate: Frames| times.clone().filter(move |time| rate.near(*time, false).is_none());
            rates.iter().copied().find(|rate| misses(*rate).nth(most_misses).is_none())
        };
        // A few keys between frames should not double the rate.
        let best = first_to_fit(9).or_else(|| first_to_fit(5)).filter(|rate| rate.per_second <= 240.0);
        rates.insert(0, best.unwrap_or_else(|| Frames::new(FrameRate::default())));
        Self { rates }
    }

    pub fn rate(&self) -> FrameRate {
        self.rates[0].rate
    }

    /// One track's times, each on a frame if it is within rounding of one. `None` if one is not a time at all.
    pub fn snap(&self, times: &[f32], is_stepped: bool) -> Option<Vec<Time>> {
        // Keys this close are a deliberate edge, which moving either would reshape.
        const EDGE: f32 = 5e-4;
        let snap_one = |(index, &time): (usize, &f32)| {
            let is_close = |other: &f32| *other != time && (other - time).abs() < EDGE + time * 4e-7;
            let is_edge =
                [index.wrapping_sub(1), index + 1].iter().any(|at| times.get(*at).is_some_and(is_close));
            let frame = self.rates.iter().filter(|_| !is_edge).find_map(|rate| rate.near(time, is_stepped));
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

impl Frames {
    fn new(rate: FrameRate) -> Self {
        debug_assert_eq!(rate.time(1) * 1001, rate.time(1001));
        Self { rate, per_second: rate.per_second(), length: rate.time(1) }
    }

    /// The start of the frame that `time` is within rounding of.
    #[inline]
    fn near(self, time: f32, is_stepped: bool) -> Option<Time> {
        let time = f64::from(time);
        let frame = (time * self.per_second + 0.5) as i64;
        let delay = frame as f64 / self.per_second - time;
        // Exporters also round to six decimals, or add up a frame's length. A step is never delayed for that: it
        // already shows on its frame, and would no longer show at its own time.
        let rounding = time * 1.5e-7;
        let slack = if is_stepped && delay > 0.0 { rounding } else { rounding.max(3e-6) };
        (time.is_finite() && delay.abs() <= slack).then(|| self.length * frame)
    }
}
