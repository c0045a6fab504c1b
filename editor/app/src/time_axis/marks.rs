//! Where the ruler's ticks go: on round seconds, and on frames once a second is wide.

use lissom::{FrameRate, Time};

use crate::axis::Scale;

const LABEL_GAP: f32 = 72.0;
const TICK_GAP: f32 = 9.0;

pub(super) struct Mark {
    pub time: Time,
    /// The large ticks have one, and a grid line.
    pub label: Option<String>,
}

/// The marks in view, from time zero on.
pub(super) fn marks(scale: Scale, rate: FrameRate) -> Vec<Mark> {
    let per_second = (rate.per_second().round() as i64).max(1);
    let frame_width = (1.0 / rate.per_second() / scale.per_point()) as f32;
    let fitting = |whole: i64, gap: f32| {
        (1..=whole.min(1000)).find(|frames| whole % frames == 0 && *frames as f32 * frame_width >= gap)
    };
    let (from, to) = scale.times();
    if let Some(large) = fitting(per_second, LABEL_GAP).filter(|frames| *frames < per_second) {
        let small = fitting(large, TICK_GAP).unwrap_or(large);
        let mark = |frame: i64| {
            let time = rate.time(frame);
            let is_whole = time.ticks() % Time::TICKS_PER_SECOND == 0;
            let label = || if is_whole { format!("{} s", time.seconds()) } else { format!("f {frame}") };
            Mark { time, label: (frame % large == 0).then(label) }
        };
        return (rate.frame(from).max(0) / large * large..=rate.frame(to))
            .step_by(small as usize)
            .map(mark)
            .collect();
    }
    let large = scale.round_step(LABEL_GAP).max(1.0);
    let parts =
        [10, 5, 2].into_iter().find(|parts| large / *parts as f64 >= scale.per_point() * f64::from(TICK_GAP));
    let (parts, first) = (parts.unwrap_or(1_i64), (scale.axis.from.max(0.0) / large) as i64);
    let mark = |count: i64| {
        let seconds = count as f64 * large / parts as f64;
        Mark {
            time: Time::from_seconds(seconds),
            label: (count % parts == 0).then(|| format!("{seconds} s")),
        }
    };
    (first * parts..=(scale.axis.to / large * parts as f64) as i64).map(mark).collect()
}
