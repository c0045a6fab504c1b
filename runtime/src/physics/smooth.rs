//! What throws and springs share: decay, and a search for the tick at which something stops being so.

use crate::clock::Clock;
use crate::number::{Real, Scalar, exp};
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

impl<N: Scalar> Smooth for N {
    #[inline(always)]
    fn decay(self) -> Self {
        exp(-self)
    }

    #[inline(always)]
    fn sine_cosine(self) -> (Self, Self) {
        let (sine, cosine) = libm::sincosf(self.value());
        (self.through(sine, || [cosine, -sine, -cosine]), self.through(cosine, || [-sine, -cosine, sine]))
    }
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
