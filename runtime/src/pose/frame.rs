//! The numbers of one pose, without the rig that they belong to.

use alloc::vec::Vec;

use super::layout::Planes;
use super::rig::Rig;
use crate::simd::{Row, SimdLevel};

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Whoever writes these says so with [`touch`](Self::touch) or [`rest_except`](Self::rest_except).
    pub rows: Vec<Row>,
    /// The planes that may differ from rest. All others are exactly at rest.
    moved: Planes,
    /// The clip that wrote it last, if nothing has since. Its constant rows are then still in place.
    pub clip: Option<usize>,
    pub simd: SimdLevel,
}

impl Frame {
    pub fn at_rest(rig: &Rig, simd: SimdLevel) -> Self {
        Self { rows: rig.rest.clone(), moved: Planes::default(), clip: None, simd }
    }

    #[inline(always)]
    pub fn moved(&self) -> Planes {
        self.moved
    }

    /// Notes that the caller writes to these planes.
    #[inline(always)]
    pub fn touch(&mut self, planes: Planes) {
        (self.moved, self.clip) = (self.moved | planes, None);
    }

    /// Returns every plane to rest, apart from `kept`, which the caller is about to write in full.
    #[inline(always)]
    pub fn rest_except(&mut self, rig: &Rig, kept: Planes) {
        for plane in self.moved.without(kept).iter() {
            let range = rig.layout.rows_of(plane);
            self.rows[range.clone()].copy_from_slice(&rig.rest[range]);
        }
        (self.moved, self.clip) = (kept, None);
    }
}
