//! Arithmetic on the numbers of a key.

use glam::DVec4;
use lissom::{Curve, Key, Tangent, Time, Value};

pub(super) fn vector(value: &[f32]) -> DVec4 {
    DVec4::from_array(std::array::from_fn(|index| value.get(index).copied().unwrap_or(0.0).into()))
}

pub(super) fn numbers<const N: usize>(numbers: impl Into<[f64; N]>) -> Value {
    numbers.into().into_iter().map(|number| number as f32 + 0.0).collect()
}

/// All the numbers of a curve at `time`.
pub fn sampled(curve: &Curve, time: Time) -> Value {
    let mut value = Value::splat(0.0, curve.width());
    curve.sample(time, &mut value);
    value
}

pub(super) fn largest(value: &[f32]) -> f32 {
    value.iter().fold(0.0, |size, number| size.max(number.abs()))
}

pub(super) fn scaled(value: &[f32], factor: f64) -> Value {
    value.iter().map(|number| (f64::from(*number) * factor) as f32 + 0.0).collect()
}

/// `value` with as many numbers as `filler`, which gives any that it lacks.
pub(crate) fn resized(value: &[f32], filler: &[f32]) -> Value {
    filler.iter().enumerate().map(|(index, filler)| *value.get(index).unwrap_or(filler)).collect()
}

/// Whether two values differ by no more than rounding.
pub(super) fn nearly(a: &[f32], b: &[f32]) -> bool {
    let size = largest(a).max(largest(b));
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 2e-6 * size)
}

/// Applies a linear map to a key's value and written slopes.
pub(super) fn map_key(key: &mut Key, map: impl Fn(&Value) -> Value) {
    key.value = map(&key.value);
    map_slopes(key, map);
}

pub(super) fn map_slopes(key: &mut Key, map: impl Fn(&Value) -> Value) {
    match &mut key.tangent {
        Tangent::Slope(slope) => *slope = map(slope),
        Tangent::Broken(arriving, leaving) => (*arriving, *leaving) = (map(arriving), map(leaving)),
        Tangent::Auto | Tangent::Smooth | Tangent::Flat => {}
    }
}
