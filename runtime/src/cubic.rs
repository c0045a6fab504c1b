//! One cubic segment, and the change of pace that weighted handles give it.

use crate::number::{Real, Scalar, lerp};

/// The cubic from `start` at 0 to `end` at 1, as a straight line plus a bend.
///
/// With no bend it has exactly the line's bits, so straight segments need not store or compute one.
#[inline(always)]
pub(crate) fn cubic<N: Real>(start: N, end: N, [first, second]: [N; 2], u: N) -> N {
    start + u * ((end - start) + (u.constant(1.0) - u) * (first + u * second))
}

/// The cubic where it may have no bend.
#[inline(always)]
pub(crate) fn segment<N: Real>(start: N, end: N, bend: Option<[N; 2]>, u: N) -> N {
    match bend {
        Some(bend) => cubic(start, end, bend, u),
        None => lerp(start, end, u),
    }
}

/// The bend of the cubic that rises by `rise` and has these slopes, per whole segment, at its ends.
pub(crate) fn bend(rise: f64, leaving: f64, arriving: f64) -> [f32; 2] {
    [(leaving - rise) as f32 + 0.0, (2.0 * rise - leaving - arriving) as f32 + 0.0]
}

/// The time axis of a Bézier segment: its handles reach these shares of the segment, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub leaving: f32,
    pub arriving: f32,
}

impl Pace {
    /// The parameter is the time itself.
    pub const EVEN: Self = Self { leaving: 1.0 / 3.0, arriving: 1.0 / 3.0 };

    /// The coefficients of s, s² and s³.
    fn coefficients(self) -> [f64; 3] {
        let (first, second) = (f64::from(self.leaving), 1.0 - f64::from(self.arriving));
        [3.0 * first, 3.0 * second - 6.0 * first, 1.0 + 3.0 * (first - second)]
    }

    /// The share of the segment's time that has passed at parameter `s`.
    pub fn time(self, s: f64) -> f64 {
        let [a, b, c] = self.coefficients();
        if self == Self::EVEN { s } else { s * (a + s * (b + s * c)) }
    }

    /// The parameter at which a share `u` of the time has passed.
    ///
    /// Newton's method inside a shrinking bracket: within 1e-12 of `u`, in at most 64 steps. Where time stands
    /// still, as under a handle of no length, the derivatives are taken just inside the segment.
    pub fn parameter<N: Scalar>(self, u: N) -> N {
        if self == Self::EVEN {
            return u;
        }
        let [a, b, c] = self.coefficients();
        let slope = |s: f64| a + s * (2.0 * b + s * 3.0 * c);
        let wanted = f64::from(u.value()).clamp(0.0, 1.0);
        let (mut low, mut high, mut s) = (0.0, 1.0, wanted);
        for _ in 0..64 {
            let error = self.time(s) - wanted;
            if error.abs() <= 1e-12 {
                break;
            }
            *(if error > 0.0 { &mut high } else { &mut low }) = s;
            let newton = s - error / slope(s);
            s = if newton > low && newton < high { newton } else { 0.5 * (low + high) };
        }
        u.through(s as f32, || {
            let (first, second) = (slope(s).max(1e-6), 2.0 * b + 6.0 * c * s);
            let (inverse, square) = (1.0 / first, 1.0 / (first * first));
            let third = (3.0 * second * second - 6.0 * c * first) * square * square * inverse;
            [inverse as f32, (-second * square * inverse) as f32, third as f32]
        })
    }
}
