//! A bare curve of one number.

use std::hint::black_box;

use lissom::{Curve, Key, Time, Track};
use splines::{Interpolation, Spline};

use crate::Result;
use crate::race::{Pattern, nth, race, runner};
use crate::report::Row;

pub fn measure() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for count in [8, 1000] {
        let rng = &mut fastrand::Rng::with_seed(3);
        // Unevenly spaced, with flat handles: to `splines` that is a Bézier with its handles level.
        let keys: Vec<(f32, f32)> =
            (0..count).map(|index| (index as f32 * 0.25 + rng.f32() * 0.2, rng.f32())).collect();
        let ours = Curve::new(&Track::new(
            keys.iter().map(|(time, value)| Key::new(f64::from(*time), *value).slope(0.0)),
        ))?;
        let theirs = Spline::from_iter(
            keys.iter().map(|(time, value)| splines::Key::new(*time, *value, Interpolation::Bezier(*value))),
        );
        for (work, pattern) in [("playback", Pattern::Forwards), ("seek", Pattern::Random)] {
            let seconds: Vec<f32> =
                pattern.seconds(f64::from(count) * 0.25).into_iter().map(|seconds| seconds as f32).collect();
            let times: Vec<Time> =
                seconds.iter().map(|seconds| Time::from_seconds((*seconds).into())).collect();
            if seconds.iter().zip(&times).any(|(at, time)| {
                theirs.clamped_sample(*at).is_none_or(|value| (value - ours.value(*time)).abs() > 1e-3)
            }) {
                return Err("Lissom and splines differ".into());
            }
            let runners = vec![
                runner(|index| _ = black_box(ours.value(nth(&times, index)))),
                runner(|index| _ = black_box(theirs.clamped_sample(nth(&seconds, index)))),
            ];
            let times = race(runners, true);
            rows.push(Row::new(&format!("{count} keys"), work, "splines", times[0], times[1]));
        }
    }
    Ok(rows)
}
