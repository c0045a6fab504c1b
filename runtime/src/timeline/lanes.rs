//! Groups the slots that every step treats alike.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The slots that some steps drive, sorted.
pub(super) struct Footprint {
    pub slots: Vec<u32>,
    /// A tween's span has room for four numbers.
    pub is_tween: bool,
}

/// Returns each lane's slots, sorted, and for each footprint the lanes that make it up.
pub(super) fn partition(footprints: &[Footprint]) -> (Vec<Vec<u32>>, Vec<Vec<usize>>) {
    // Each footprint splits every class that it touches into the part inside it and the part outside.
    let mut class_of: BTreeMap<u32, usize> = BTreeMap::new();
    let mut classes = 1;
    for footprint in footprints {
        let mut inside = BTreeMap::new();
        for (index, slot) in footprint.slots.iter().enumerate() {
            let class = class_of.entry(*slot).or_insert(0);
            *class = *inside.entry((*class, if footprint.is_tween { index / 4 } else { 0 })).or_insert_with(
                || {
                    classes += 1;
                    classes - 1
                },
            );
        }
    }
    let (mut lanes, mut lane_of): (Vec<Vec<u32>>, _) = (Vec::new(), BTreeMap::new());
    for (slot, class) in &mut class_of {
        *class = *lane_of.entry(*class).or_insert(lanes.len());
        lanes.resize(lanes.len().max(*class + 1), Vec::new());
        lanes[*class].push(*slot);
    }
    let lanes_of = |footprint: &Footprint| {
        footprint
            .slots
            .iter()
            .map(|slot| (slot, class_of[slot]))
            .filter(|(slot, lane)| lanes[*lane][0] == **slot)
            .map(|(_, lane)| lane)
            .collect()
    };
    let parts = footprints.iter().map(lanes_of).collect();
    (lanes, parts)
}
