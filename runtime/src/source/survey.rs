//! Quick looks at keys' numbers. They loop over integers, which vectorises better than floats or flags do.

use fearless_simd::dispatch;

use crate::{SimdLevel, limits, quat};

/// A chunk takes this when it is made, on whichever core reads it and while its numbers are in the cache, so that
/// compiling need not look at most of a capture again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Survey {
    pub has_negative_zero: bool,
    /// Whether all are within the limit.
    pub is_moderate: bool,
    /// Whether they are, beyond doubt, quaternions that [`quat::renormalize`] would leave alone.
    pub is_unit: bool,
    /// Whether, if so, they [turn gently](turn_gently).
    pub is_gentle: bool,
}

impl Survey {
    pub fn of(numbers: &[f32], width: usize) -> Self {
        let rotations = if width == 4 { numbers.as_chunks().0 } else { &[] };
        let [largest, lowest_bits, stretch] =
            dispatch!(SimdLevel::best().0, _simd => extremes(numbers, rotations));
        let is_unit = width == 4 && stretch <= size(0.99e-6);
        Self {
            has_negative_zero: lowest_bits == (-0.0_f32).to_bits().cast_signed(),
            is_moderate: largest <= size(limits::VALUE),
            is_unit,
            is_gentle: is_unit && turn_gently(rotations),
        }
    }
}

/// Whether unit quaternions, beyond doubt, each turn less than 19° to the next, in its hemisphere.
pub(crate) fn turn_gently(rotations: &[[f32; 4]]) -> bool {
    // Then the dot product of each pair is at least 1 − 2 × 0.08², or 0.9872.
    dispatch!(SimdLevel::best().0, _simd => largest_change(rotations.as_flattened())) <= size(0.08)
}

#[inline(always)]
fn extremes(numbers: &[f32], rotations: &[[f32; 4]]) -> [i32; 3] {
    let (mut largest, mut lowest_bits, mut stretch) = (0, 0, 0);
    for number in numbers {
        largest = largest.max(size(*number));
        lowest_bits = lowest_bits.min(number.to_bits().cast_signed());
    }
    for rotation in rotations {
        stretch = stretch.max(size(quat::dot(*rotation, *rotation) - 1.0));
    }
    [largest, lowest_bits, stretch]
}

#[inline(always)]
fn largest_change(numbers: &[f32]) -> i32 {
    let mut change = 0;
    for (number, next) in numbers.iter().zip(numbers.get(4..).unwrap_or_default()) {
        change = change.max(size(next - number));
    }
    change
}

/// Grows with the number's magnitude, and is greatest for NaN.
#[inline(always)]
fn size(number: f32) -> i32 {
    number.abs().to_bits().cast_signed()
}
