//! The tolerances and limits with which imports and exports [`fit`](crate::fit) keys.

use lissom::{FrameRate, Interpolation, Key, Time, Track, Value};

use crate::fit::{Fit, Purpose, with_sign_of};
use crate::{Error, Progress};

/// How far a number may stray: this much, plus a tenth of it for each unit of its size.
const TOLERANCE: f32 = 1e-4;
/// The same for a quaternion's components, about 0.005°.
const ROTATION_TOLERANCE: f32 = 2.5e-5;
const LONGEST_HOURS: i64 = 2;
const MOST_KEYS: usize = 2_000_000;
/// Far more than a propeller needs. What needs more is noise, and would take minutes to reach the other limit.
const MOST_KEYS_A_SECOND: usize = 10_000;

/// A function to follow, from time zero.
pub struct Baking<'a> {
    pub value_at: &'a mut dyn FnMut(Time) -> Value,
    pub is_rotation: bool,
    pub length: Time,
    /// Times that get a key in any case.
    pub keys: Vec<Time>,
    /// Times where something may change, in order.
    pub hints: &'a [Time],
    pub frame_rate: FrameRate,
}

impl Baking<'_> {
    pub fn track(self, progress: &Progress) -> Result<Track, Error> {
        let Self { value_at, is_rotation, length, keys: mut times, hints, frame_rate } = self;
        if length > Time::SECOND * 3600 * LONGEST_HOURS {
            return Err(Error::new(format!("it is past the limit of {LONGEST_HOURS} hours for baking")));
        }
        times.retain(|time| (Time::ZERO..length).contains(time));
        times.extend([Time::ZERO, length]);
        times.sort_unstable();
        let slack =
            |size: f32| if is_rotation { ROTATION_TOLERANCE } else { TOLERANCE * (1.0 + size.abs() / 10.0) };
        let error = &|truth: &Value, fitted: &Value| {
            let errors = truth.iter().zip(fitted.iter()).map(|(a, b)| (a - b).abs() / slack(*a));
            errors.max_by(f32::total_cmp).unwrap_or(0.0)
        };
        let value_at = &mut |time, near: &Value| {
            if is_rotation { with_sign_of(value_at(time), near) } else { value_at(time) }
        };
        let spare = MOST_KEYS_A_SECOND + 8 * (times.len() + hints.len());
        let watch = |reached: Time, count: usize| {
            if count > MOST_KEYS {
                Err(Error::new(format!("baking it is past the limit of {MOST_KEYS} keys in a track")))
            } else if count.saturating_sub(spare) as f64 > MOST_KEYS_A_SECOND as f64 * reached.seconds() {
                Err(Error::new(format!(
                    "it moves too fast to bake: past the limit of {MOST_KEYS_A_SECOND} keys a second"
                )))
            } else {
                progress.report((reached.seconds() / length.seconds()) as f32)
            }
        };
        let fit = Fit { value_at, error, is_rotation, purpose: Purpose::Playing { hints, frame_rate } };
        let keys = fit.keys(&times, &Value::default(), watch)?;
        let is_still =
            keys.iter().all(|key| key.interpolation == Interpolation::Linear && key.value == keys[0].value);
        Ok(if is_still {
            Track::new([Key::new(Time::ZERO, keys[0].value.clone())])
        } else {
            Track::new(keys)
        })
    }
}
