//! Keys for a motion that is only a function of time.

use std::convert::Infallible;

use lissom::{Key, Time, Track, Value};
use lissom_formats::fit::{Fit, Purpose, with_sign_of};

/// Keys to edit, with one at each of `times`. The other arguments are those of a [`Fit`].
pub(super) fn follow(
    value_at: &mut dyn FnMut(Time, &Value) -> Value,
    error: &dyn Fn(&Value, &Value) -> f32,
    is_rotation: bool,
    times: &[Time],
    near: &Value,
) -> Vec<Key> {
    let fit = Fit { value_at, error, is_rotation, purpose: Purpose::Editing };
    let Ok(keys) = fit.keys(times, near, |_, _| Ok::<_, Infallible>(()));
    keys
}

/// The most that any number of one differs from the other's.
pub(super) fn distance(a: &Value, b: &Value) -> f32 {
    a.iter().zip(b.iter()).fold(0.0, |most, (a, b)| (a - b).abs().max(most))
}

/// A track from time 0 to the last of `breaks`, with a key at each, whose numbers stay within `tolerance` of `value`'s.
pub(crate) fn trace(
    value: &dyn Fn(Time) -> Value,
    breaks: &[Time],
    tolerance: f32,
    is_rotation: bool,
) -> Track {
    let mut wanted =
        |time, near: &Value| if is_rotation { with_sign_of(value(time), near) } else { value(time) };
    let (error, times) =
        (|a: &Value, b: &Value| distance(a, b) / tolerance, [&[Time::ZERO], breaks].concat());
    Track::new(follow(&mut wanted, &error, is_rotation, &times, &Value::default()))
}
