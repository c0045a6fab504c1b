//! The `MOTION` section.

use lissom::{FrameRate, Time};

use super::hierarchy::Skeleton;
use super::words::Words;
use crate::timing::{NTSC_FRAMES, rate_from_period};
use crate::{Error, Progress, Warning, limits};

pub struct Motion {
    pub rate: FrameRate,
    columns: usize,
    pub numbers: Vec<f32>,
}

impl Motion {
    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.numbers.chunks(self.columns.max(1))
    }
}

pub fn read(
    words: &mut Words,
    skeleton: &Skeleton,
    warnings: &mut Vec<Warning>,
    progress: &Progress,
) -> Result<Motion, Error> {
    words.expect("Frames")?;
    words.accept(":");
    let (stated, at_count) = (words.count()?, words.clone());
    words.expect("Frame").and_then(|()| words.expect("Time"))?;
    words.accept(":");
    let period = words.next().parse::<f64>().map_err(|_| words.expected("the seconds in a frame"))?;
    let rate = rate_of(period).or((stated <= 1 && period == 0.0).then(FrameRate::default));
    let rate = rate.ok_or_else(|| words.error("a frame must last more than no time, and at most 6 s"))?;

    let (columns, most_frames) = (skeleton.columns, limits::KEYS / skeleton.track_count().max(1));
    // A number and its space take two bytes or more, whatever the file claims.
    let mut numbers = Vec::with_capacity((stated.min(most_frames) * columns).min(words.bytes_left() / 2));
    let (mut frames, bytes) = (0, words.bytes_left() as f32);
    while !words.peek().is_empty() {
        progress.report(1.0 - words.bytes_left() as f32 / bytes)?;
        frames += 1;
        if frames > most_frames {
            return Err(words.error(format!("it is past the limit of {} keys", limits::KEYS)));
        }
        let in_frame = |error: Error| error.within(format!("frame {frames}"));
        for _ in 0..columns {
            numbers.push(words.number().map_err(in_frame)?);
        }
        // A frame may run over several lines, but one that ends within a line has lost or gained a number.
        if columns == 0 || !words.is_at_line_end() {
            return Err(in_frame(
                words.error(format!("it does not have the {columns} numbers that the channels need")),
            ));
        }
    }
    let mismatch = format!("the file states {stated} frames but has {frames}");
    if frames < stated && columns > 0 {
        return Err(at_count.error(format!("{mismatch}; is it cut short?")));
    } else if frames > stated {
        warnings.push(at_count.error(format!("{mismatch}; all are kept")));
    }
    Ok(Motion { rate, columns, numbers })
}

/// The rate that a frame time such as `0.0083333` was rounded from.
fn rate_of(period: f64) -> Option<FrameRate> {
    let is_within = |share: f64| move |rate: &FrameRate| (rate.per_second() * period - 1.0).abs() < share;
    let television =
        NTSC_FRAMES.into_iter().filter_map(|frames| FrameRate::new(frames, 1001)).find(is_within(1e-4));
    let whole = || FrameRate::new(period.recip().round() as u32, 1).filter(is_within(1.1e-3));
    television.or_else(whole).or_else(|| rate_from_period(Time::from_seconds(period)))
}
