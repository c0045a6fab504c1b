//! A run of compiled segments.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Bends, Knots};
use crate::clock::Clock;
use crate::cubic::{Pace, segment};
use crate::number::{Scalar, four};
use crate::source::Run;

/// Segments over `width` components. It holds its end values, and knows nothing of rotations.
#[derive(Clone, Debug)]
pub(crate) struct Spline {
    pub knots: Arc<Knots>,
    pub width: usize,
    /// `width` numbers for each knot.
    pub values: Run<f32>,
    pub bends: Bends,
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
        self.bends.get(index, component)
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
        self.values[component..].iter().step_by(self.width).all(|value| *value == first)
            && self.bends.iter().all(|(_, bends)| bends[component] == [0.0; 2])
    }

    /// Whether every component is, which is quicker to tell than one by one.
    pub fn is_still(&self) -> bool {
        let are_same =
            |(a, b): (&[f32], &[f32])| a.iter().zip(b).fold(1, |all, (a, b)| all & u32::from(a == b)) == 1;
        self.values[self.width..].chunks(256).zip(self.values.chunks(256)).all(are_same)
            && self.bends.iter().flat_map(|(_, bends)| bends).all(|bend| *bend == [0.0; 2])
    }

    pub fn has_knots_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.knots, &other.knots) || self.knots == other.knots
    }

    pub fn bytes(&self) -> usize {
        self.knots.bytes() + size_of_val(&self.values[..]) + self.bends.bytes() + size_of_val(&self.paces[..])
    }
}
