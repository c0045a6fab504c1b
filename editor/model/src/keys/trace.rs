//! Keys for a motion that is only a function of time.

use lissom::{Key, Time, Track, Value};

use super::fit::Fitter;

/// A track from time 0 to the last of `breaks`, with a key at each, whose numbers stay within `tolerance` of `value`'s.
pub(crate) fn trace(
    value: &dyn Fn(Time) -> Value,
    breaks: &[Time],
    tolerance: f32,
    is_rotation: bool,
) -> Track {
    let wanted = |time: Time, near: &Value| {
        let own = value(time);
        let is_opposite = is_rotation && own.iter().zip(near.iter()).map(|(a, b)| a * b).sum::<f32>() < 0.0;
        if is_opposite { own.iter().map(|number| -number).collect() } else { own }
    };
    let error = |a: &Value, b: &Value| {
        a.iter().zip(b.iter()).fold(0.0, |most, (a, b)| (a - b).abs().max(most)) / tolerance
    };
    let keys = vec![Key::new(Time::ZERO, value(Time::ZERO))];
    let mut fitter = Fitter { wanted: &wanted, error: &error, is_rotation, keys };
    breaks.iter().for_each(|time| fitter.reach(*time));
    Track::new(fitter.keys)
}
