//! Where one segment turns back, and its bounds.

use tinyvec::ArrayVec;

use super::spline::Spline;
use crate::number::four;
use crate::quat;

/// The least and the greatest of some values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent(pub f32, pub f32);

impl Extent {
    pub const EMPTY: Self = Self(f32::INFINITY, f32::NEG_INFINITY);

    pub fn with(self, value: f32) -> Self {
        self.join(Self(value, value))
    }

    pub fn join(self, other: Self) -> Self {
        Self(if other.0 < self.0 { other.0 } else { self.0 }, if other.1 > self.1 { other.1 } else { self.1 })
    }
}

/// One component of a spline, as it is sampled: normalised if it is a rotation's.
#[derive(Clone, Copy)]
pub(super) struct Trace<'a> {
    pub spline: &'a Spline,
    pub component: usize,
    pub is_rotation: bool,
}

impl Trace<'_> {
    pub fn value(self, segment: usize, parameter: f32) -> f32 {
        if self.is_rotation {
            quat::normalize(self.spline.quaternion((segment, parameter)))[self.component]
        } else {
            self.spline.component((segment, parameter), self.component)
        }
    }

    /// The parameters inside a segment at which the slope is zero, in order.
    ///
    /// For a polynomial they are the roots of a quadratic. For a bent rotation they are found by bisection, to
    /// 1e-7, from the sign of the slope at each eighth of the segment.
    pub fn turning_points(self, segment: usize) -> ArrayVec<[f64; 8]> {
        let mut points = ArrayVec::new();
        if self.spline.knots.rates[segment] == 0.0 {
            return points;
        }
        if self.is_rotation {
            let turn = Turn::new(self.spline, segment);
            let (slope, pieces) = (|s: f64| turn.slopes(s)[self.component], turn.pieces);
            let mut rising = slope(0.0) > 0.0;
            for piece in 0..pieces {
                let (mut low, mut high) =
                    (f64::from(piece) / f64::from(pieces), f64::from(piece + 1) / f64::from(pieces));
                if (slope(high) > 0.0) != rising {
                    while high - low > 1e-7 {
                        let middle = 0.5 * (low + high);
                        *(if (slope(middle) > 0.0) == rising { &mut low } else { &mut high }) = middle;
                    }
                    points.push(high);
                    rising = !rising;
                }
            }
        } else {
            let [_, c, b, a] = self.spline.polynomial(segment, self.component);
            // The form that avoids cancellation. With no real root, or none at all, it gives NaN or infinity.
            let q = -(b + libm::sqrt(b * b - 3.0 * a * c).copysign(b));
            let (first, second) = (q / (3.0 * a), c / q);
            points.extend(if first < second { [first, second] } else { [second, first] });
        }
        // Rounding can move a flat end's root a hair inside.
        points.retain(|s| (1e-5..1.0 - 1e-5).contains(s));
        points
    }

    /// The bounds between two parameters of one segment.
    pub fn extent(self, segment: usize, from: f32, to: f32) -> Extent {
        let inner =
            self.turning_points(segment).into_iter().map(|s| s as f32).filter(|s| (from..to).contains(s));
        inner.chain([from, to]).fold(Extent::EMPTY, |extent, s| extent.with(self.value(segment, s)))
    }

    /// The bounds of a whole segment with these `ends`. A key that another at the same time hides adds none.
    pub fn whole_extent(self, segment: usize, [start, end]: [f32; 2], may_turn: bool) -> Extent {
        let times = self.spline.knots.index.times();
        match times.get(segment + 1) {
            Some(next) if *next == times[segment] => Extent::EMPTY,
            _ if self.spline.knots.rates[segment] == 0.0 => Extent::EMPTY.with(start),
            _ if !may_turn => Extent::EMPTY.with(start).with(end),
            _ => (self.turning_points(segment).into_iter())
                .fold(Extent::EMPTY.with(start).with(end), |extent, s| {
                    extent.with(self.value(segment, s as f32))
                }),
        }
    }
}

/// One segment of a rotation.
pub(super) struct Turn {
    polynomials: [[f64; 4]; 4],
    /// In each of so many equal parts, a component is taken to turn back once at most.
    pieces: u32,
}

impl Turn {
    #[inline]
    pub fn new(spline: &Spline, segment: usize) -> Self {
        let is_bent = (0..4).any(|component| spline.is_bent(segment, component));
        Self {
            polynomials: four!(component => spline.polynomial(segment, component)),
            pieces: if is_bent { 8 } else { 1 },
        }
    }

    /// Each has the sign of the slope of one component, once normalised.
    #[inline]
    fn slopes(&self, s: f64) -> [f64; 4] {
        let value = self.polynomials.map(|[d, c, b, a]| d + s * (c + s * (b + s * a)));
        let slope = self.polynomials.map(|[_, c, b, a]| c + s * (2.0 * b + s * 3.0 * a));
        let with_value = |other: [f64; 4]| (0..4).map(|index| value[index] * other[index]).sum::<f64>();
        let (squared, outward) = (with_value(value), with_value(slope));
        four!(component => slope[component] * squared - value[component] * outward)
    }

    /// Whether each component is rising at the end of some piece and not at the start of the first, or the reverse.
    pub fn turns_back(&self) -> [bool; 4] {
        let rising =
            |piece: u32| self.slopes(f64::from(piece) / f64::from(self.pieces)).map(|slope| slope > 0.0);
        let first = rising(0);
        (1..=self.pieces)
            .map(rising)
            .fold([false; 4], |any, own| four!(at => any[at] | (own[at] != first[at])))
    }
}
