//! The numbers of one pose, without the rig that they belong to.

use alloc::vec::Vec;

use super::layout::Planes;
use super::rig::Rig;
use crate::number::four;
use crate::simd::{LANES, Row, SimdLevel};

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

/// Reads and writes rows by slot.
pub(crate) trait Slots {
    fn number(&self, slot: u32) -> f32;
    fn set_number(&mut self, slot: u32, number: f32);

    /// The rotation whose x lies at `slot`.
    #[inline(always)]
    fn quaternion(&self, slot: u32) -> [f32; 4] {
        four!(component => self.number(slot + component * LANES as u32))
    }

    #[inline(always)]
    fn set_quaternion(&mut self, slot: u32, quaternion: [f32; 4]) {
        for (component, number) in (0..).zip(quaternion) {
            self.set_number(slot + component * LANES as u32, number);
        }
    }
}

impl Slots for [Row] {
    #[inline(always)]
    fn number(&self, slot: u32) -> f32 {
        self[slot as usize / LANES].0[slot as usize % LANES]
    }

    #[inline(always)]
    fn set_number(&mut self, slot: u32, number: f32) {
        self[slot as usize / LANES].0[slot as usize % LANES] = number;
    }
}
