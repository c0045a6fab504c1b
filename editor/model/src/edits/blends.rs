//! Making blends, and the edits that all three kinds share. An input's index is its place in [`blends::inputs`].

use lissom::{Blend, Layer, LayerMode, MixInput, Name, SpacePoint};

use super::animations::add_animation;
use super::blend_parts::{blend_mut, item};
use super::references::follow_parameters;
use super::spaces::{add_point, remove_point};
use crate::blends::{self, Lattice};
use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

/// Adds a mix, with the open animation as its first input if there is one.
pub fn add_mix(draft: &mut Draft) -> Edited {
    let first = draft.selection.animation.clone().map(|name| (name, 1.0));
    add_animation(draft, "mix", Blend::mix(first))
}

/// Adds a space of one axis, with the open animation at 0.
pub fn add_space(draft: &mut Draft) -> Edited {
    let first = seed(draft)?;
    add_animation(draft, "space", Blend::space(["x"], [(first, [0.0])]))
}

/// Adds layers, with the open animation as their base.
pub fn add_layers(draft: &mut Draft) -> Edited {
    let base = seed(draft)?;
    add_animation(draft, "layers", Blend::Layers { base, layers: Vec::new() })
}

fn seed(draft: &Draft) -> Edited<Name> {
    let first = draft.scene().animations.first().map(|source| source.name.clone());
    draft.selection.animation.clone().or(first).ok_or_else(|| Refusal::new("Make a clip to blend first"))
}

/// Adds an input at full weight, a layer on top, or a point: in a gap in the others' grid, or else past them.
pub fn add_input(draft: &mut Draft, blend: &str, animation: Name) -> Edited {
    match blend_mut(draft, blend)? {
        Blend::Mix(inputs) => inputs.push(MixInput { animation, weight: 1.0 }),
        Blend::Layers { layers, .. } => layers.push(Layer::new(animation)),
        Blend::Space { points, .. } => {
            let lattice = Lattice::new(points);
            let mut at = points[points.len() - 1].at.clone();
            // A line of points in a plane is there to be left.
            let axis = lattice.stops.iter().position(|stops| stops.len() == 1).unwrap_or(0);
            at[axis] = lattice.beyond(axis);
            let at = lattice.gaps(points).next().unwrap_or(at);
            return add_point(draft, blend, SpacePoint { animation, at });
        }
    }
    Ok(())
}

/// Makes an input play another animation. Timelines that set its weight follow.
pub fn replace_input(draft: &mut Draft, blend: &str, index: usize, animation: Name) -> Edited {
    let slot = match blend_mut(draft, blend)? {
        Blend::Mix(inputs) => &mut item(inputs, index)?.animation,
        Blend::Space { points, .. } => &mut item(points, index)?.animation,
        Blend::Layers { base, .. } if index == 0 => base,
        Blend::Layers { layers, .. } => {
            let layer = item(layers, index - 1)?;
            if layer.mode == LayerMode::AddFrom(layer.animation.clone()) {
                layer.mode = LayerMode::AddFrom(animation.clone());
            }
            &mut layer.animation
        }
    };
    let old = std::mem::replace(slot, animation.clone());
    follow_parameters(draft, Some((&old, &animation)));
    Ok(())
}

/// Takes an input out. Without their base, layers stand on the lowest of them.
pub fn remove_input(draft: &mut Draft, blend: &str, index: usize) -> Edited {
    match blend_mut(draft, blend)? {
        Blend::Mix(inputs) => {
            item(inputs, index)?;
            inputs.remove(index);
        }
        Blend::Space { .. } => remove_point(draft, blend, index)?,
        Blend::Layers { layers, .. } if layers.is_empty() => return Err(Refusal::new("Layers need a base")),
        Blend::Layers { base, layers } if index == 0 => *base = layers.remove(0).animation,
        Blend::Layers { layers, .. } => {
            item(layers, index - 1)?;
            layers.remove(index - 1);
        }
    }
    follow_parameters(draft, None);
    Ok(())
}

/// Sets the weight that a mix's input or a layer has until its parameter is set.
pub fn set_default_weight(draft: &mut Draft, blend: &str, index: usize, weight: f32) -> Edited {
    match blend_mut(draft, blend)? {
        Blend::Mix(inputs) => item(inputs, index)?.weight = weight.max(0.0),
        Blend::Layers { layers, .. } => item(layers, index.wrapping_sub(1))?.weight = weight.clamp(0.0, 1.0),
        Blend::Space { .. } => return Err(Refusal::new("A space's weights come from its cursor")),
    }
    Ok(())
}

/// Makes the weights being previewed the blend's own.
pub fn keep_weights(draft: &mut Draft, blend: &str, parameters: &lissom::Parameters) -> Edited {
    let own = blend_mut(draft, blend)?;
    let first = usize::from(matches!(own, Blend::Layers { .. }));
    let weights: Vec<_> = blends::inputs(own).into_iter().map(|name| parameters.get(name)).collect();
    let mut set = weights.into_iter().enumerate().skip(first).filter_map(|(index, own)| Some((index, own?)));
    set.try_for_each(|(index, weight)| set_default_weight(draft, blend, index, weight))
}

/// Chooses whether blends bring these joints' rotations near their rest rotations, or near the heaviest input's.
pub fn set_blend_from_rest(draft: &mut Draft, nodes: &[Name], from_rest: bool) -> Edited {
    nodes.iter().try_for_each(|node| draft.node_mut(node).map(|node| node.blend_from_rest = from_rest))
}
