//! A run of compiled segments.

use alloc::vec::Vec;

use super::knots::Knots;
use crate::clock::Clock;
use crate::cubic::{Pace, segment};
use crate::number::{Scalar, four};

/// Segments over `width` components. It holds its end values, and knows nothing of rotations.
#[derive(Clone, Debug)]
pub(crate) struct Spline {
    pub knots: Knots,
    pub width: usize,
    /// `width` numbers for each knot.
    pub values: Vec<f32>,
    /// `width` bends for each knot, or none at all if every segment is straight.
    pub bends: Vec<[f32; 2]>,
    /// One for each knot, or none at all if no handle is weighted.
    pub paces: Vec<Pace>,
}

impl Spline {
    pub fn len(&self) -> usize {
        self.knots.rates.len()
    }

    /// The segment at `clock`, and its parameter there.
    #[inline(always)]
    pub fn locate<N: Scalar>(&self, clock: Clock) -> (usize, N) {
        let (index, u) = self.knots.locate(clock);
        (index, self.paces.get(index).map_or(u, |pace| pace.parameter(u)))
    }

    /// The values at a segment's ends.
    #[inline(always)]
    pub fn ends(&self, index: usize, component: usize) -> [f32; 2] {
        let at = index * self.width + component;
        [self.values[at], *self.values.get(at + self.width).unwrap_or(&self.values[at])]
    }

    #[inline(always)]
    pub fn bend(&self, index: usize, component: usize) -> Option<[f32; 2]> {
        self.bends.get(index * self.width + component).copied()
    }

    #[inline(always)]
    pub fn component<N: Scalar>(&self, (index, parameter): (usize, N), component: usize) -> N {
        let [start, end] = self.ends(index, component);
        segment(
            start.into(),
            end.into(),
            self.bend(index, component).map(|bend| bend.map(N::from)),
            parameter,
        )
    }

    /// All four components of a rotation, not yet normalised.
    #[inline(always)]
    pub fn quaternion<N: Scalar>(&self, at: (usize, N)) -> [N; 4] {
        four!(component => self.component(at, component))
    }

    /// A component's coefficients of 1, s, s² and s³.
    pub fn polynomial(&self, segment: usize, component: usize) -> [f64; 4] {
        let [start, end] = self.ends(segment, component).map(f64::from);
        let [first, second] = self.bend(segment, component).unwrap_or_default().map(f64::from);
        [start, end - start + first, second - first, -second]
    }

    pub fn is_bent(&self, index: usize, component: usize) -> bool {
        self.bend(index, component).is_some_and(|bend| bend != [0.0; 2])
    }

    pub fn is_constant(&self, component: usize) -> bool {
        let first = self.values[component];
        (0..self.len())
            .all(|index| self.ends(index, component)[0] == first && !self.is_bent(index, component))
    }

    pub fn bytes(&self) -> usize {
        self.knots.bytes()
            + size_of_val(&self.values[..])
            + size_of_val(&self.bends[..])
            + size_of_val(&self.paces[..])
    }
}
