//! Adding a blob.

use std::sync::Arc;

use lissom::{Node, Shape};

use super::{add_node, unique_name};
use crate::draft::Draft;
use crate::refusal::Edited;

/// Adds a blob of two spheres, or two discs, that are just merging, and selects it.
pub fn add_blob(draft: &mut Draft, is_flat: bool) -> Edited {
    add_node(draft, Shape::all().into_iter().find(|shape| matches!(shape, Shape::Blob { .. })))?;
    let blob = draft.selection.nodes[0].clone();
    for (x, radius) in [(-0.45, 0.5), (0.55, 0.35)] {
        let name = unique_name("drop1", |name| draft.scene().node(name).is_some());
        let shape = Some(if is_flat { Shape::Disc { radius } } else { Shape::Sphere { radius } });
        let drop = Node { translation: [x, 0.0, 0.0], shape, ..Node::child(name, blob.clone()) };
        Arc::make_mut(&mut draft.document.scene.nodes).push(drop);
    }
    Ok(())
}
