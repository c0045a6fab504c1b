//! The order, modes and masks of layers. A layer's index counts from the lowest, without the base.

use lissom::{Blend, Layer, LayerMode, Name};

use super::blend_parts::{blend_mut, item};
use crate::blends::{mask_weights, shortest_mask};
use crate::draft::Draft;
use crate::keys::Mirror;
use crate::outline::Outline;
use crate::refusal::{Edited, Refusal};

/// Puts a layer at the index `to`.
pub fn move_layer(draft: &mut Draft, blend: &str, index: usize, to: usize) -> Edited {
    let layers = layers_mut(draft, blend)?;
    item(layers, index)?;
    let layer = layers.remove(index);
    layers.insert(to.min(layers.len()), layer);
    Ok(())
}

pub fn set_layer_mode(draft: &mut Draft, blend: &str, index: usize, mode: LayerMode) -> Edited {
    item(layers_mut(draft, blend)?, index)?.mode = mode;
    Ok(())
}

/// Gives each node in `stroke` its weight, and with `covers_children` those under it that are not in it too.
///
/// A layer with no mask starts from nothing, unless the stroke only erases.
pub fn paint_mask(
    draft: &mut Draft,
    blend: &str,
    index: usize,
    stroke: &[(Name, f32)],
    covers_children: bool,
) -> Edited {
    let rig = draft.library.rig();
    let mut painted = vec![None; rig.len()];
    for (node, weight) in stroke {
        painted[rig.node(node)?.index()] = Some(weight.clamp(0.0, 1.0));
    }
    if covers_children {
        let nodes: Vec<_> = rig.nodes().collect();
        for node in Outline::new(&draft.scene().nodes).rows.into_iter().map(|row| row.node) {
            painted[node] = painted[node].or(rig.parent(nodes[node]).and_then(|up| painted[up.index()]));
        }
    }
    let layer = item(layers_mut(draft, blend)?, index)?;
    if stroke.iter().any(|(_, weight)| *weight > 0.0) {
        layer.mask.get_or_insert_default();
    }
    change_mask(draft, blend, index, |node, weights| painted[node].unwrap_or(weights[node]))
}

/// Makes the layer cover the selected nodes and those under them, and no others.
pub fn mask_selection(draft: &mut Draft, blend: &str, index: usize) -> Edited {
    let stroke: Vec<_> = draft.selection.nodes.iter().map(|node| (node.clone(), 1.0)).collect();
    item(layers_mut(draft, blend)?, index)?.mask = Some(Vec::new());
    paint_mask(draft, blend, index, &stroke, true)
}

pub fn invert_mask(draft: &mut Draft, blend: &str, index: usize) -> Edited {
    change_mask(draft, blend, index, |node, weights| ((1.0 - weights[node]) * 1e6).round() / 1e6)
}

/// Swaps the weights of the left and right sides.
pub fn mirror_mask(draft: &mut Draft, blend: &str, index: usize) -> Edited {
    let (rig, mirror) = (draft.library.rig(), Mirror::new(draft.scene()));
    let other = |node| Some(rig.node(mirror.counterpart(rig.name(node))?).ok()?.index());
    let others: Vec<_> = rig.nodes().map(|node| other(node).unwrap_or(node.index())).collect();
    change_mask(draft, blend, index, |node, weights| weights[others[node]])
}

/// Makes the layer cover every node fully.
pub fn remove_mask(draft: &mut Draft, blend: &str, index: usize) -> Edited {
    item(layers_mut(draft, blend)?, index)?.mask = None;
    Ok(())
}

/// `weight` gives a node's new weight from its index and all the old weights.
fn change_mask(
    draft: &mut Draft,
    blend: &str,
    index: usize,
    weight: impl Fn(usize, &[f32]) -> f32,
) -> Edited {
    let rig = draft.library.rig();
    let layer = item(layers_mut(draft, blend)?, index)?;
    let old = mask_weights(rig, layer);
    let new: Vec<_> = (0..old.len()).map(|node| weight(node, &old)).collect();
    layer.mask = Some(shortest_mask(rig, &new));
    Ok(())
}

fn layers_mut<'a>(draft: &'a mut Draft, name: &str) -> Edited<&'a mut Vec<Layer>> {
    match blend_mut(draft, name)? {
        Blend::Layers { layers, .. } => Ok(layers),
        _ => Err(Refusal::new(format!("`{name}` has no layers"))),
    }
}
