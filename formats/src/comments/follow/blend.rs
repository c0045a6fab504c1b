//! The inputs of blends, a space's axes, and masks.

use lissom::{Blend, Layer, Name};

use super::list::{by_index, by_name, field, matched_map, named, rearrange};
use super::nodes::Nodes;
use crate::comments::Notes;

pub fn follow(notes: &mut Notes, old: &Blend, new: &Blend, nodes: &Nodes) {
    match (old, new) {
        (Blend::Mix(old), Blend::Mix(new)) => {
            named(notes, "input", [old, new], |input| &input.animation, |_, _, _| ());
        }
        (Blend::Space { axes: old_axes, points: old }, Blend::Space { axes, points: new }) => {
            // Each point has a number for each axis.
            let axes = [&old_axes[..], axes];
            let (matching, subject) = (by_name(axes, |name| name), |name: &Name| format!("axis `{name}`"));
            let follow_axes = |list: Option<&mut Notes>| {
                list.into_iter()
                    .for_each(|own| rearrange(own, axes, &matching, by_index, subject, |_, _, _| ()))
            };
            follow_axes(field(notes, "axes"));
            if let Some(notes) = field(notes, "points") {
                named(
                    notes,
                    "input",
                    [old, new],
                    |own| &own.animation,
                    |own, _, _| follow_axes(field(own, "at")),
                );
            }
        }
        (Blend::Layers { layers: old, .. }, Blend::Layers { layers: new, .. }) => {
            if let Some(notes) = field(notes, "layers") {
                named(
                    notes,
                    "input",
                    [old, new],
                    |own| &own.animation,
                    |own, old, new| mask(own, [old, new], nodes),
                );
            }
        }
        _ => {}
    }
}

fn mask(notes: &mut Notes, layers: [&Layer; 2], nodes: &Nodes) {
    if let Some(notes) = field(notes, "mask") {
        let masks = layers.map(|layer| layer.mask.as_deref().unwrap_or_default());
        matched_map(notes, "mask entry", masks, &nodes.mentions(masks, |(node, _)| node));
    }
}
