//! Adding, changing and removing `reach` and `aim`. Their weights are properties like any other.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use lissom::{Aim, Name, Node, Reach};

use super::names::unique_name;
use super::references::drop_stale_targets;
use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

/// The six directions along a node's own axes.
pub const DIRECTIONS: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// Makes the active node reach for the one selected before it, or else for a new one where it is now.
pub fn add_reach(draft: &mut Draft) -> Edited {
    let node = active(draft)?;
    let [end, ..] = limb(draft, &node)?;
    let target = chosen_target(draft).unwrap_or_else(|| add_marker(draft, &node, "target", end));
    set_reach(draft, &node, Some(Reach::new(target)))
}

/// Makes the active node look at the one selected before it, or else at a new one straight ahead of it.
pub fn add_aim(draft: &mut Draft) -> Edited {
    let node = active(draft)?;
    let place = Affine3A::from(draft.pose.world_matrix(draft.library.rig().node(&node)?));
    let nearest = |way: Vec3, beside: Vec3| {
        let along = |own: &Vec3| place.transform_vector3(*own).normalize_or_zero().dot(way);
        let free = DIRECTIONS.into_iter().filter(|own| own.dot(beside) == 0.0);
        free.max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(way)
    };
    let up = nearest(Vec3::Y, Vec3::ZERO);
    let forward = nearest(Vec3::Z, up);
    // Clear of the figure, whatever its units.
    let (rig, here) = (draft.library.rig(), Vec3::from(place.translation));
    let above = rig
        .lineage(rig.node(&node)?)
        .map(|up| here.distance(draft.pose.world_matrix(up).translation().into()));
    let ahead = here + place.transform_vector3(forward).normalize_or(Vec3::Z) * above.fold(1.0, f32::max);
    let target = chosen_target(draft).unwrap_or_else(|| add_marker(draft, &node, "look", ahead));
    set_aim(draft, &node, Some(Aim { forward: forward.into(), up: up.into(), ..Aim::new(target) }))
}

/// Gives a node's reach a new pole, out from the middle joint on the side that it bends to now.
pub fn add_pole(draft: &mut Draft, node: &Name) -> Edited {
    let [end, middle, top] = limb(draft, node)?;
    let out = (middle - top).reject_from(end - top).normalize_or(Vec3::Z);
    let length = middle.distance(top) + middle.distance(end);
    let pole = add_marker(draft, node, "pole", middle + out * length * 0.5);
    let reach = draft.node_mut(node)?.reach.take();
    set_reach(draft, node, reach.map(|reach| Reach { pole: Some(pole), ..reach }))
}

/// Removing it also removes whatever animates its weight.
pub fn set_reach(draft: &mut Draft, node: &str, reach: Option<Reach>) -> Edited {
    draft.node_mut(node)?.reach = reach;
    drop_stale_targets(draft);
    Ok(())
}

/// Removing it also removes whatever animates its weight.
pub fn set_aim(draft: &mut Draft, node: &str, aim: Option<Aim>) -> Edited {
    draft.node_mut(node)?.aim = aim;
    drop_stale_targets(draft);
    Ok(())
}

fn active(draft: &Draft) -> Edited<Name> {
    draft.selection.active_node().cloned().ok_or_else(|| Refusal::new("Select a node first"))
}

fn chosen_target(draft: &Draft) -> Option<Name> {
    if let [target, _] = &draft.selection.nodes[..] { Some(target.clone()) } else { None }
}

/// Where a node, its parent and its grandparent are.
fn limb(draft: &Draft, node: &str) -> Edited<[Vec3; 3]> {
    let rig = draft.library.rig();
    let joints = rig.lineage(rig.node(node)?).take(3);
    let places: Vec<Vec3> = joints.map(|joint| draft.pose.world_matrix(joint).translation().into()).collect();
    places.try_into().map_err(|_| Refusal::new(format!("`{node}` needs a parent and a grandparent to bend")))
}

/// Adds an empty node at the top level, named after the node that it serves.
fn add_marker(draft: &mut Draft, node: &str, purpose: &str, place: Vec3) -> Name {
    let name = unique_name(&format!("{node}_{purpose}"), |name| draft.scene().node(name).is_some());
    let marker = Node { translation: place.into(), ..Node::new(name.clone()) };
    Arc::make_mut(&mut draft.document.scene.nodes).push(marker);
    name
}
