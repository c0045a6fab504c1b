//! The kinds of number that formulas are written over, so that each formula is written once.
//!
//! [`Real`] is an `f32`, sixteen of them in SIMD lanes, or a [`Derivatives`]. All do the same IEEE operations on
//! the value in the same order, which is why every way of sampling gives the same bits.

use core::ops::{Add, Div, Mul, Neg, Sub};

pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// A constant of the same kind as `self`, which carries the SIMD level.
    fn constant(self, value: f32) -> Self;
    fn root(self) -> Self;
    /// `if self < limit { below } else { otherwise }`, lane by lane.
    fn if_below(self, limit: Self, below: Self, otherwise: Self) -> Self;
    /// Whether any lane is below `limit`. It lets rare cases cost one branch.
    fn any_below(self, limit: f32) -> bool;
}

/// A single number, which may know how it changes with time.
pub(crate) trait Scalar: Real + From<f32> {
    const HAS_DERIVATIVES: bool;
    /// A value that grows by `rate` a second.
    fn moving(value: f32, rate: f32) -> Self;
    fn value(self) -> f32;
    /// Applies a function, given its result and, when asked, its first three derivatives there.
    fn through(self, result: f32, derivatives: impl FnOnce() -> [f32; 3]) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn root(self) -> Self {
        // IEEE 754 fixes a square root's bits, so the hardware's and libm's agree.
        #[cfg(feature = "std")]
        return self.sqrt();
        #[cfg(not(feature = "std"))]
        return libm::sqrtf(self);
    }

    #[inline(always)]
    fn if_below(self, limit: Self, below: Self, otherwise: Self) -> Self {
        if self < limit { below } else { otherwise }
    }

    #[inline(always)]
    fn any_below(self, limit: f32) -> bool {
        self < limit
    }
}

/// For constraints, where a nearly straight limb needs the precision.
impl Real for f64 {
    fn constant(self, value: f32) -> Self {
        value.into()
    }

    fn root(self) -> Self {
        libm::sqrt(self)
    }

    fn if_below(self, limit: Self, below: Self, otherwise: Self) -> Self {
        if self < limit { below } else { otherwise }
    }

    fn any_below(self, limit: f32) -> bool {
        self < limit.into()
    }
}

impl Scalar for f32 {
    const HAS_DERIVATIVES: bool = false;

    #[inline(always)]
    fn moving(value: f32, _: f32) -> Self {
        value
    }

    #[inline(always)]
    fn value(self) -> f32 {
        self
    }

    #[inline(always)]
    fn through(self, result: f32, _: impl FnOnce() -> [f32; 3]) -> Self {
        result
    }
}

/// A value with its first three derivatives, each per second, in closed form.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Derivatives {
    /// The value itself, with the bits that sampling gives.
    pub value: f32,
    /// The first derivative.
    pub velocity: f32,
    /// The second.
    pub acceleration: f32,
    /// The third.
    pub jolt: f32,
}

impl Derivatives {
    /// The value and the derivatives, indexed by their order.
    pub fn to_array(self) -> [f32; 4] {
        [self.value, self.velocity, self.acceleration, self.jolt]
    }

    /// Where a curve is vertical its derivatives overflow. They are reported as the largest numbers, never NaN.
    pub(crate) fn finite(self) -> Self {
        let tame = |number: f32| if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) + 0.0 };
        let [_, velocity, acceleration, jolt] = self.to_array().map(tame);
        Self { value: self.value, velocity, acceleration, jolt }
    }
}

/// [`Derivatives`] as a number: arithmetic on it follows the sum, product and chain rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jet([f32; 4]);

impl From<Jet> for Derivatives {
    fn from(Jet([value, velocity, acceleration, jolt]): Jet) -> Self {
        Self { value, velocity, acceleration, jolt }.finite()
    }
}

impl From<f32> for Jet {
    fn from(value: f32) -> Self {
        Self([value, 0.0, 0.0, 0.0])
    }
}

impl Add for Jet {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(core::array::from_fn(|order| self.0[order] + other.0[order]))
    }
}

impl Sub for Jet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(core::array::from_fn(|order| self.0[order] - other.0[order]))
    }
}

impl Neg for Jet {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.map(Neg::neg))
    }
}

impl Mul for Jet {
    type Output = Self;
    fn mul(self, Self([b, b1, b2, b3]): Self) -> Self {
        let [a, a1, a2, a3] = self.0;
        Self([
            a * b,
            a1 * b + a * b1,
            a2 * b + 2.0 * a1 * b1 + a * b2,
            a3 * b + 3.0 * (a2 * b1 + a1 * b2) + a * b3,
        ])
    }
}

impl Div for Jet {
    type Output = Self;
    fn div(self, Self([b, b1, b2, b3]): Self) -> Self {
        let [a, a1, a2, a3] = self.0;
        let q = a / b;
        let q1 = (a1 - q * b1) / b;
        let q2 = (a2 - 2.0 * q1 * b1 - q * b2) / b;
        Self([q, q1, q2, (a3 - 3.0 * (q2 * b1 + q1 * b2) - q * b3) / b])
    }
}

impl Real for Jet {
    fn constant(self, value: f32) -> Self {
        value.into()
    }

    fn root(self) -> Self {
        let x = self.0[0];
        let root = x.root();
        self.through(root, || [0.5 / root, -0.25 / (root * x), 0.375 / (root * x * x)])
    }

    fn if_below(self, limit: Self, below: Self, otherwise: Self) -> Self {
        if self.0[0] < limit.0[0] { below } else { otherwise }
    }

    fn any_below(self, limit: f32) -> bool {
        self.0[0] < limit
    }
}

impl Scalar for Jet {
    const HAS_DERIVATIVES: bool = true;

    fn moving(value: f32, rate: f32) -> Self {
        Self([value, rate, 0.0, 0.0])
    }

    fn value(self) -> f32 {
        self.0[0]
    }

    fn through(self, result: f32, derivatives: impl FnOnce() -> [f32; 3]) -> Self {
        let ([f1, f2, f3], [_, x1, x2, x3]) = (derivatives(), self.0);
        // An infinite slope met while standing still moves nothing.
        let term = |slope: f32, motion: f32| if motion == 0.0 { 0.0 } else { slope * motion };
        Self([
            result,
            term(f1, x1),
            term(f2, x1 * x1) + term(f1, x2),
            term(f3, x1 * x1 * x1) + term(f2, 3.0 * x1 * x2) + term(f1, x3),
        ])
    }
}

#[inline(always)]
pub(crate) fn lerp<N: Real>(from: N, to: N, share: N) -> N {
    from + share * (to - from)
}

#[inline(always)]
pub(crate) fn clamp<N: Real>(x: N, low: f32, high: f32) -> N {
    let (low, high) = (x.constant(low), x.constant(high));
    x.if_below(low, low, high.if_below(x, high, x))
}

/// Builds an array of four from an expression in the index. Unlike a closure, it always inlines into SIMD code.
macro_rules! four {
    ($index:ident => $element:expr) => {
        [
            {
                let $index = 0;
                $element
            },
            {
                let $index = 1;
                $element
            },
            {
                let $index = 2;
                $element
            },
            {
                let $index = 3;
                $element
            },
        ]
    };
}

pub(crate) use four;

pub(crate) fn sin<N: Scalar>(x: N) -> N {
    let sine = libm::sinf(x.value());
    x.through(sine, || {
        let cosine = libm::cosf(x.value());
        [cosine, -sine, -cosine]
    })
}

/// `x` is positive.
pub(crate) fn power<N: Scalar>(x: N, exponent: f32) -> N {
    let (base, result) = (x.value(), libm::powf(x.value(), exponent));
    x.through(result, || {
        let first = exponent * result / base;
        let second = (exponent - 1.0) * first / base;
        [first, second, (exponent - 2.0) * second / base]
    })
}

pub(crate) fn exp<N: Scalar>(x: N) -> N {
    let power = libm::expf(x.value());
    x.through(power, || [power; 3])
}
