//! Lays one frame over another, with a weight for each slot.

use alloc::vec::Vec;

use fearless_simd::{Simd, dispatch};

use super::formulas::{add_numbers, add_rotations, mix_numbers, mix_rotations};
use crate::number::{Real, four};
use crate::pose::{Frame, Plane, Planes, Rig};
use crate::simd::{LANES, Lanes, Row, rows, rows_mut};

/// Weights for some slots, as rows. A rotation goes by its first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    /// Sorted.
    places: Vec<(u32, Plane)>,
    weights: Vec<Row>,
    planes: Planes,
    /// Whether every weight is 0 or 1.
    is_hard: bool,
}

impl Cover {
    /// `slots` come in order.
    pub fn new(rig: &Rig, slots: impl IntoIterator<Item = (u32, f32)>) -> Self {
        let mut cover = Self { is_hard: true, ..Self::default() };
        for (slot, weight) in slots.into_iter().filter(|(_, weight)| *weight > 0.0) {
            let place = (slot / LANES as u32, rig.layout.plane_of(slot));
            if cover.places.last() != Some(&place) {
                cover.places.push(place);
                cover.weights.push(Row::default());
                cover.planes |= place.1.into();
            }
            cover.weights[cover.places.len() - 1].0[slot as usize % LANES] = weight;
            cover.is_hard &= weight == 1.0;
        }
        cover
    }

    pub fn weight(&self, slot: u32) -> f32 {
        let found = self.places.binary_search_by_key(&(slot / LANES as u32), |(row, _)| *row);
        found.map_or(0.0, |index| self.weights[index].0[slot as usize % LANES])
    }

    /// Mixes `layer` into `out`, or with a `reference` adds its difference from that.
    pub fn apply(&self, out: &mut Frame, layer: &Frame, reference: Option<&[Row]>, weight: f32) {
        // Two planes at rest mix to rest, but a reference may be anywhere.
        let planes =
            if reference.is_some() { self.planes } else { self.planes.among(out.moved() | layer.moved()) };
        out.touch(planes);
        dispatch!(out.simd.0, simd => self.run(simd, planes, &mut out.rows, &layer.rows, reference, weight));
    }

    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        planes: Planes,
        out: &mut [Row],
        layer: &[Row],
        reference: Option<&[Row]>,
        weight: f32,
    ) {
        let is_copy = self.is_hard && weight == 1.0;
        for ((row, plane), weights) in self.places.iter().zip(&self.weights) {
            if !planes.has(*plane) {
                continue;
            }
            let (row, weight) = (*row as usize, Lanes::load(simd, weights) * Lanes::splat(simd, weight));
            if *plane == Plane::Rotation {
                let (base, layer) =
                    (Lanes::load4(simd, rows(out, row)), Lanes::load4(simd, rows(layer, row)));
                let joined = match reference {
                    Some(reference) => {
                        add_rotations(base, layer, Lanes::load4(simd, rows(reference, row)), weight)
                    }
                    None if is_copy => four!(i => weight.if_below(weight.constant(1.0), base[i], layer[i])),
                    None => mix_rotations(base, layer, weight),
                };
                Lanes::store4(joined, rows_mut(out, row));
            } else {
                let (base, layer) = (Lanes::load(simd, &out[row]), Lanes::load(simd, &layer[row]));
                let joined = match reference {
                    Some(reference) => add_numbers(
                        *plane == Plane::Scale,
                        base,
                        layer,
                        Lanes::load(simd, &reference[row]),
                        weight,
                    ),
                    None => mix_numbers(base, layer, weight),
                };
                joined.store(&mut out[row]);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.weights[..])
    }
}
