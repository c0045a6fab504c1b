//! Results that go to slots of their own rather than over whole rows.

use fearless_simd::Simd;

use crate::simd::{LANES, Lanes, Row, Slots};

/// Each of the first lanes goes to its slot.
#[inline(always)]
pub(super) fn scatter_rotations<S: Simd>(rotations: [Lanes<S>; 4], slots: &[u32], out: &mut [Row]) {
    let mut results = [Row::default(); 4];
    Lanes::store4(rotations, &mut results);
    for (lane, slot) in (0..LANES).zip(slots) {
        let row = *slot as usize / LANES;
        let target = &mut out[row..row + 4];
        for component in 0..4 {
            target[component].0[*slot as usize % LANES] = results[component].0[lane];
        }
    }
}

#[inline(always)]
pub(super) fn scatter_numbers(numbers: &[f32], slots: &[u32], out: &mut [Row]) {
    for (slot, number) in slots.iter().zip(numbers) {
        out.set_number(*slot, *number);
    }
}
