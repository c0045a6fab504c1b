//! What does not move in a clip, and which rows are written whole.

use alloc::collections::{BTreeMap, BTreeSet};

use super::super::part::Part;
use crate::simd::{LANES, Slots};
use crate::{Rig, quat};

pub(super) struct Still<'a> {
    rig: &'a Rig,
    /// By slot. A rotation is not yet normalised.
    constants: BTreeMap<u32, [f32; 4]>,
    /// The rows that a sheet writes anything to, which a later one therefore cannot write whole.
    pub touched: BTreeSet<u32>,
    /// The rows that a sheet writes whole. A rotation goes by its first.
    pub whole: BTreeSet<u32>,
}

impl<'a> Still<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        Self { rig, constants: BTreeMap::new(), touched: BTreeSet::new(), whole: BTreeSet::new() }
    }

    pub fn set(&mut self, slot: u32, value: [f32; 4]) {
        self.constants.insert(slot, value);
    }

    /// What a slot holds if nothing moves it: a rotation before normalising, or its number four times.
    pub fn get(&self, slot: u32) -> [f32; 4] {
        self.constants.get(&slot).copied().unwrap_or_else(|| match self.rig.layout.is_rotation(slot) {
            true => self.rig.raw_rotations[self.rig.owner(slot).index()],
            false => [self.rig.rest.number(slot); 4],
        })
    }

    /// The rows with constants that differ from rest and are in no sheet.
    pub fn fills(&self) -> Option<Part> {
        let (rig, mut fills) = (self.rig, BTreeMap::new());
        for (slot, raw) in
            self.constants.iter().filter(|(slot, _)| !self.whole.contains(&(*slot / LANES as u32)))
        {
            let (value, width) =
                if rig.layout.is_rotation(*slot) { (quat::normalize(*raw), 4) } else { (*raw, 1) };
            if value != rig.layout.read(&rig.rest, *slot) {
                for (row, number) in (slot / LANES as u32..).zip(value).take(width) {
                    fills.entry(row).or_insert(rig.rest[row as usize]).0[*slot as usize % LANES] = number;
                }
            }
        }
        let (places, rows): (alloc::vec::Vec<_>, _) = fills.into_iter().unzip();
        (!places.is_empty()).then_some(Part::Fills(places, rows))
    }
}
