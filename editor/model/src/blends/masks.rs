//! Between a layer's mask as it is stored and a weight for every node.

use lissom::{Layer, Mask, Name, Rig};

/// How much of the layer each node gets, in the scene's order.
pub fn mask_weights(rig: &Rig, layer: &Layer) -> Vec<f32> {
    let listed = layer.mask.as_ref().and_then(|mask| Mask::new(rig, mask.iter().cloned()).ok());
    listed.map_or_else(|| vec![1.0; rig.len()], |mask| mask.weights().to_vec())
}

/// The mask that gives these weights and lists only the nodes that differ from their parents.
pub(crate) fn shortest_mask(rig: &Rig, weights: &[f32]) -> Vec<(Name, f32)> {
    let inherited = |node| rig.parent(node).map_or(0.0, |parent| weights[parent.index()]);
    let differing = rig.nodes().filter(|node| weights[node.index()] != inherited(*node));
    differing.map(|node| (rig.name(node).clone(), weights[node.index()])).collect()
}
