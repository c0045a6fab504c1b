//! Where one segment turns back, and a summary of many segments' bounds.

use alloc::vec::Vec;

use tinyvec::ArrayVec;

use super::spline::Spline;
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
            let all: [_; 4] = core::array::from_fn(|component| self.spline.polynomial(segment, component));
            let slope = |s: f64| normalised_slope(&all, self.component, s);
            let pieces = if (0..4).any(|component| self.spline.is_bent(segment, component)) { 8 } else { 1 };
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

    /// The bounds of a whole segment. A key that another at the same time hides adds none.
    fn whole_extent(self, segment: usize) -> Extent {
        let times = self.spline.knots.index.times();
        match times.get(segment + 1) {
            Some(next) if *next == times[segment] => Extent::EMPTY,
            _ if self.spline.knots.rates[segment] == 0.0 => Extent::EMPTY.with(self.value(segment, 0.0)),
            _ => Extent::EMPTY.with(self.value(segment, 0.0)).with(self.value(segment + 1, 0.0)).join(
                (self.turning_points(segment).into_iter())
                    .fold(Extent::EMPTY, |extent, s| extent.with(self.value(segment, s as f32))),
            ),
        }
    }
}

/// Has the sign of the slope of one component of a normalised cubic.
fn normalised_slope(polynomials: &[[f64; 4]; 4], component: usize, s: f64) -> f64 {
    let value = polynomials.map(|[d, c, b, a]| d + s * (c + s * (b + s * a)));
    let slope = polynomials.map(|[_, c, b, a]| c + s * (2.0 * b + s * 3.0 * a));
    let with_value = |other: [f64; 4]| (0..4).map(|index| value[index] * other[index]).sum::<f64>();
    slope[component] * with_value(value) - value[component] * with_value(slope)
}

/// A binary tree of the bounds of one trace's segments: leaves in the second half, each parent at half the index.
#[derive(Debug)]
pub(super) struct Summary(Vec<Extent>);

impl Summary {
    pub fn new(trace: Trace<'_>) -> Self {
        let count = trace.spline.len();
        let mut tree = alloc::vec![Extent::EMPTY; count];
        tree.extend((0..count).map(|segment| trace.whole_extent(segment)));
        for index in (1..count).rev() {
            tree[index] = tree[2 * index].join(tree[2 * index + 1]);
        }
        Self(tree)
    }

    /// The bounds of the segments from `first` up to, but without, `end`.
    pub fn extent(&self, first: usize, end: usize) -> Extent {
        let (mut left, mut right, mut extent) =
            (first + self.0.len() / 2, end + self.0.len() / 2, Extent::EMPTY);
        while left < right {
            // Taking a node twice is harmless, and cheaper than asking whether it is needed.
            extent = extent.join(self.0[left]).join(self.0[right - 1]);
            (left, right) = (left.div_ceil(2), right / 2);
        }
        extent
    }
}
