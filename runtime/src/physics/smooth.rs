//! What throws and springs share: decay, and a search for the tick at which something stops being so.

use core::f32::consts::{FRAC_1_PI, LN_2, LOG2_E, PI};

use crate::clock::Clock;
use crate::number::{Real, Scalar, clamp};
use crate::{Time, limits};

/// A number with the functions that solve linear equations of motion.
pub(crate) trait Smooth: Real {
    /// e⁻ˣ, where x is not negative.
    fn decay(self) -> Self;
    fn sine_cosine(self) -> (Self, Self);
}

impl Smooth for f64 {
    fn decay(self) -> Self {
        libm::exp(-self)
    }

    fn sine_cosine(self) -> (Self, Self) {
        libm::sincos(self)
    }
}

/// `libm`'s versions branch on their argument's range and do not inline, and a spring calls them at every sample.
/// These are Taylor series about the nearest exact point, in plain arithmetic, so they are as deterministic.
impl<N: Scalar> Smooth for N {
    #[inline(always)]
    fn decay(self) -> Self {
        let x = clamp(self.value(), 0.0, 80.0);
        let (halvings, bits) = nearest(x * LOG2_E);
        let terms = [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];
        let power = series(halvings * LN_2 - x, terms) * f32::from_bits((127 - (bits & 127)) << 23);
        self.through(power, || [-power, power, -power])
    }

    #[inline(always)]
    fn sine_cosine(self) -> (Self, Self) {
        // By then every spring has decayed to nothing.
        let x = clamp(self.value(), 0.0, 1e6);
        let (half_turns, bits) = nearest(x * FRAC_1_PI);
        let rest = x - half_turns * PI;
        let odd = [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0, 0.0];
        let even =
            [1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40320.0, -1.0 / 3_628_800.0, 1.0 / 479_001_600.0];
        let signed = |number: f32| f32::from_bits(number.to_bits() ^ bits << 31);
        let (sine, cosine) = (signed(rest * series(rest * rest, odd)), signed(series(rest * rest, even)));
        (self.through(sine, || [cosine, -sine, -cosine]), self.through(cosine, || [-sine, -cosine, sine]))
    }
}

/// The whole number nearest to `x`, which lies from 0 to 2²³; and bits whose lowest are that number's.
#[inline(always)]
fn nearest(x: f32) -> (f32, u32) {
    const WHOLE: f32 = (1 << 23) as f32;
    (x + WHOLE - WHOLE, (x + WHOLE).to_bits())
}

/// In pairs, which a processor can work on at once.
#[inline(always)]
fn series(x: f32, [a, b, c, d, e, f, g]: [f32; 7]) -> f32 {
    let square = x * x;
    (a + b * x) + square * (c + d * x) + square * square * (e + f * x + square * g)
}

#[inline(always)]
pub(crate) fn seconds_since<N: Scalar>(clock: Clock, start: Time) -> N {
    clock.since::<N>(start) * (1.0 / Time::TICKS_PER_SECOND as f32).into()
}

/// How far a unit velocity, and a unit acceleration, carry a body in `t` seconds against linear `drag`.
#[inline(always)]
pub(super) fn carried<N: Smooth>(t: N, drag: f32) -> [N; 2] {
    let n = |number| t.constant(number);
    if drag == 0.0 {
        return [t, n(0.5) * t * t];
    }
    let x = t * n(drag);
    // The closed form cancels itself away near 0, where its series is exact to rounding.
    if x.any_below(0.25) {
        let terms = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5];
        let pushed = t * t * terms.into_iter().fold(n(1.0 / 5040.0), |sum, term| n(term) - x * sum);
        return [t - n(drag) * pushed, pushed];
    }
    let inverse = n(1.0) / n(drag);
    let coasted = (n(1.0) - x.decay()) * inverse;
    [coasted, (t - coasted) * inverse]
}

/// The tick nearest to where `holds`, given seconds, stops holding. It holds at `from`, and never again once it
/// has stopped. At most 128 tries; `None` if that is past [`limits::TIME`].
pub(super) fn until(from: f64, holds: impl Fn(f64) -> bool) -> Option<Time> {
    let (mut low, mut stride) = (Time::from_seconds(from), Time::SECOND);
    let holds = |time: Time| holds(time.seconds() + 0.5 * Time::TICK.seconds());
    while low <= limits::TIME && holds(low + stride) {
        (low, stride) = (low + stride, stride * 2);
    }
    if low > limits::TIME {
        return None;
    }
    let mut high = low + stride;
    while low < high {
        let middle = low + Time::from_ticks((high - low).ticks() / 2);
        if holds(middle) { low = middle + Time::TICK } else { high = middle }
    }
    Some(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_functions_are_as_good_as_their_arguments() {
        for x in (0..20_000).map(|step| step as f32 * 0.003) {
            let (wide, slack) = (f64::from(x), f64::from(4e-7 + x * 2e-7));
            let ((sine, cosine), exact) = (x.sine_cosine(), wide.sine_cosine());
            assert!((f64::from(x.decay()) / wide.decay() - 1.0).abs() < slack, "{x}");
            assert!(
                (f64::from(sine) - exact.0).abs().max((f64::from(cosine) - exact.1).abs()) < slack,
                "{x}"
            );
        }
        assert_eq!((0.0_f32.decay(), 0.0_f32.sine_cosine()), (1.0, (0.0, 1.0)));
    }
}
