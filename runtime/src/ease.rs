//! Eases: functions from 0..1 that start at 0 and end at 1.

use core::f32::consts::{FRAC_PI_2, LN_2, TAU};
use core::fmt;

use crate::cubic::{Pace, cubic};
use crate::number::{Derivatives, Jet, Scalar, exp, sin};

/// How a change is paced.
///
/// ```
/// use lissom::{Ease, EaseShape};
/// assert_eq!(Ease::default().at(0.5), 0.5);
/// assert_eq!(Ease::Hermite(3.0, 0.0).at(0.5), 0.875);
/// assert_eq!(Ease::named("InQuad"), Some(Ease::In(EaseShape::Quad)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ease {
    /// A constant rate.
    Linear,
    /// The cubic with these end slopes. `(0, 0)` is smoothstep, `(3, 0)` eases out and `(5, 0)` overshoots.
    Hermite(f32, f32),
    /// CSS's `cubic-bezier(x1, y1, x2, y2)`. Both x lie from 0 to 1.
    Bezier(f32, f32, f32, f32),
    /// Starts slowly.
    In(EaseShape),
    /// Ends slowly.
    Out(EaseShape),
    /// Does both.
    InOut(EaseShape),
}

/// The families of named eases, as in `OutCubic`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EaseShape {
    /// A quarter of a cosine.
    Sine,
    /// The second power.
    Quad,
    /// The third power.
    Cubic,
    /// The fourth power.
    Quart,
    /// The fifth power.
    Quint,
    /// Ten doublings, shifted to start at exactly 0.
    Expo,
    /// A quarter of a circle.
    Circ,
    /// Backs up by a tenth first.
    Back,
    /// Swings ever wider.
    Elastic,
    /// Bounces ever higher.
    Bounce,
}

impl EaseShape {
    /// Every family.
    pub const ALL: [Self; 10] = [
        Self::Sine,
        Self::Quad,
        Self::Cubic,
        Self::Quart,
        Self::Quint,
        Self::Expo,
        Self::Circ,
        Self::Back,
        Self::Elastic,
        Self::Bounce,
    ];

    /// The `In` form. Back and Elastic swing by other amounts as one half of an `InOut`.
    fn ease_in<N: Scalar>(self, u: N, is_half: bool) -> N {
        let (n, one) = (N::from, N::from(1.0));
        let doublings = || (exp(u * n(10.0 * LN_2)) - one) / n(1023.0);
        match self {
            Self::Sine => one - sin((one - u) * n(FRAC_PI_2)),
            Self::Quad => u * u,
            Self::Cubic => u * u * u,
            Self::Quart => u * u * u * u,
            Self::Quint => u * u * u * u * u,
            Self::Expo => doublings(),
            Self::Circ => one - ((one - u) * (one + u)).root(),
            Self::Back => u * u * (u - n(if is_half { 2.594_909_5 } else { 1.70158 }) * (one - u)),
            Self::Elastic => {
                doublings() * sin((u - one) * n(TAU / if is_half { 0.45 } else { 0.3 }) + n(FRAC_PI_2))
            }
            Self::Bounce => {
                // Parabolas under one gravity, each a quarter as high as the next.
                let fallen = (one - u) * n(2.75);
                let (middle, height) = match fallen.value() {
                    ..1.0 => (0.0, 1.0),
                    ..2.0 => (1.5, 0.25),
                    ..2.5 => (2.25, 0.0625),
                    _ => (2.625, 0.015625),
                };
                n(height) - (fallen - n(middle)) * (fallen - n(middle))
            }
        }
    }
}

impl Ease {
    /// `Linear`, then `InSine`, `OutSine`, `InOutSine` and so on through the families.
    pub fn all_named() -> impl Iterator<Item = Self> {
        let forms = |shape| [Self::In(shape), Self::Out(shape), Self::InOut(shape)];
        core::iter::once(Self::Linear).chain(EaseShape::ALL.into_iter().flat_map(forms))
    }

    /// The ease that is displayed as `name`, among [`all_named`](Self::all_named).
    pub fn named(name: &str) -> Option<Self> {
        use alloc::string::ToString;
        Self::all_named().find(|ease| ease.to_string() == name)
    }

    /// How far the change has gone when a share `u` of its time has passed: exactly 0 up to 0, and 1 from 1.
    pub fn at(self, u: f32) -> f32 {
        if u >= 1.0 {
            1.0
        } else if u > 0.0 {
            self.apply(u)
        } else {
            0.0
        }
    }

    /// The same with its derivatives by `u`, which is clamped to 0..1.
    pub fn derivatives(self, u: f32) -> Derivatives {
        let inside = if u > 0.0 { u.min(1.0) } else { 0.0 };
        Derivatives { value: self.at(u), ..self.apply(Jet::moving(inside, 1.0)).into() }
    }

    /// `u` lies from 0 to 1.
    #[inline(always)]
    pub(crate) fn apply<N: Scalar>(self, u: N) -> N {
        match self {
            Self::Linear => u,
            Self::Hermite(leaving, arriving) => hermite(leaving, arriving, u),
            _ => self.apply_costly(u),
        }
    }

    #[inline(never)]
    fn apply_costly<N: Scalar>(self, u: N) -> N {
        let [half, one, two] = [0.5, 1.0, 2.0].map(N::from);
        match self {
            Self::Linear | Self::Hermite(..) => self.apply(u),
            Self::Bezier(x1, y1, x2, y2) => {
                let pace = Pace { leaving: x1.clamp(0.0, 1.0), arriving: 1.0 - x2.clamp(0.0, 1.0) };
                hermite(3.0 * y1, 3.0 * (1.0 - y2), pace.parameter(u))
            }
            Self::In(shape) => shape.ease_in(u, false),
            Self::Out(shape) => one - shape.ease_in(one - u, false),
            Self::InOut(shape) if u.value() < 0.5 => half * shape.ease_in(two * u, true),
            Self::InOut(shape) => one - half * shape.ease_in(two * (one - u), true),
        }
    }
}

#[inline(always)]
fn hermite<N: Scalar>(leaving: f32, arriving: f32, u: N) -> N {
    cubic(0.0.into(), 1.0.into(), [(leaving - 1.0).into(), (2.0 - leaving - arriving).into()], u)
}

/// Smoothstep.
impl Default for Ease {
    fn default() -> Self {
        Self::Hermite(0.0, 0.0)
    }
}

/// As files spell it.
impl fmt::Display for Ease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Linear | Self::Hermite(..) | Self::Bezier(..) => write!(f, "{self:?}"),
            Self::In(shape) => write!(f, "In{shape:?}"),
            Self::Out(shape) => write!(f, "Out{shape:?}"),
            Self::InOut(shape) => write!(f, "InOut{shape:?}"),
        }
    }
}
