//! The numbers of one pose, without the rig that they belong to.

use alloc::vec::Vec;

use super::layout::Planes;
use super::rig::Rig;
use crate::simd::{Row, SimdLevel};

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub rows: Vec<Row>,
    /// The planes that may differ from rest. All others are exactly at rest.
    pub moved: Planes,
    pub simd: SimdLevel,
}

impl Frame {
    pub fn at_rest(rig: &Rig, simd: SimdLevel) -> Self {
        Self { rows: rig.rest.clone(), moved: Planes::default(), simd }
    }

    pub fn copy_from(&mut self, rig: &Rig, other: &Self) {
        for range in (self.moved | other.moved).iter().map(|plane| rig.layout.rows_of(plane)) {
            self.rows[range.clone()].copy_from_slice(&other.rows[range]);
        }
        self.moved = other.moved;
    }

    /// Returns every plane to rest, apart from `kept`, which the caller is about to write in full.
    #[inline(always)]
    pub fn rest_except(&mut self, rig: &Rig, kept: Planes) {
        for plane in self.moved.without(kept).iter() {
            let range = rig.layout.rows_of(plane);
            self.rows[range.clone()].copy_from_slice(&rig.rest[range]);
        }
        self.moved = kept;
    }
}
