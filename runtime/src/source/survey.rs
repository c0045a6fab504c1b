use fearless_simd::dispatch;

use crate::{SimdLevel, limits, quat};

/// What a quick look tells of some keys' numbers. A chunk takes it when it is made, on whichever core reads it and
/// while the numbers are in the cache, so that compiling need not look at most of a capture again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Survey {
    pub has_negative_zero: bool,
    /// Whether all are within the limit.
    pub is_moderate: bool,
    /// Whether they are, beyond doubt, unit quaternions that each turn less than 19° to the next.
    pub is_gentle_turn: bool,
}

/// No component changes by more in a gentle turn, so the dot product of its ends is at least 0.9872.
const GENTLE_CHANGE: f32 = 0.08;
/// How far a unit quaternion's square may be from 1: a little less than [`quat::renormalize`] lets pass.
const ROUNDING: f32 = 0.99e-6;

impl Survey {
    pub fn of(numbers: &[f32], width: usize) -> Self {
        dispatch!(SimdLevel::best().0, _simd => Self::take(numbers, width))
    }

    /// These loops over integers are vectorised, which those over floats or flags are not, or not as well.
    #[inline(always)]
    fn take(numbers: &[f32], width: usize) -> Self {
        let (mut largest, mut lowest_bits, mut change, mut stretch) = (0, 0, 0, 0);
        for number in numbers {
            largest = largest.max(size(*number));
            lowest_bits = lowest_bits.min(number.to_bits().cast_signed());
        }
        if width == 4 {
            for (number, next) in numbers.iter().zip(numbers.get(4..).unwrap_or_default()) {
                change = change.max(size(next - number));
            }
            for rotation in numbers.as_chunks::<4>().0 {
                stretch = stretch.max(size(quat::dot(*rotation, *rotation) - 1.0));
            }
        }
        Self {
            has_negative_zero: lowest_bits == (-0.0_f32).to_bits().cast_signed(),
            is_moderate: largest <= size(limits::VALUE),
            is_gentle_turn: width == 4 && change <= size(GENTLE_CHANGE) && stretch <= size(ROUNDING),
        }
    }
}

/// Grows with the number's magnitude, and is greatest for NaN.
#[inline(always)]
fn size(number: f32) -> i32 {
    number.abs().to_bits().cast_signed()
}
