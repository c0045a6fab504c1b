//! Adding, renaming, moving and deleting nodes.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use glam::{Affine3A, EulerRot, Quat};
use lissom::{EACH_NODE, Name, Node, NodeId, Scene, Shape, StepKind, World};

use super::names::{typed_name, unique_name};
use super::padding::keep_times;
use super::references::{drop_stale_targets, follow_nodes};
use crate::draft::Draft;
use crate::outline::Outline;
use crate::plan::all_steps;
use crate::refusal::{Edited, Refusal};

/// Where moved nodes go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodePlace {
    /// Under no parent, last.
    Top,
    /// Under this node, last.
    Inside(Name),
    /// Beside this node, before it.
    Before(Name),
    /// Beside this node, after it.
    After(Name),
}

/// Adds a node at the origin, named after its shape, and selects it.
pub fn add_node(draft: &mut Draft, shape: Option<Shape>) -> Edited {
    let wanted = shape.as_ref().map_or("node", Shape::name).to_lowercase();
    let name = unique_name(&wanted, |name| draft.library.rig().node(name).is_ok());
    Arc::make_mut(&mut draft.document.scene.nodes).push(Node { shape, ..Node::new(name.clone()) });
    draft.selection.nodes = vec![name];
    draft.selection.steps.clear();
    Ok(())
}

/// Adds an empty node under the active one, and selects it.
pub fn add_child_node(draft: &mut Draft) -> Edited {
    let parent = draft.selection.active_node().cloned();
    add_node(draft, None)?;
    let child = draft.selection.nodes[0].clone();
    draft.node_mut(&child)?.parent = parent;
    Ok(())
}

pub fn rename_node(draft: &mut Draft, old: &str, typed: &str) -> Edited {
    let new = typed_name("a node", old, typed, |name| draft.scene().node(name).is_some())?;
    if *new == *EACH_NODE {
        return Err(Refusal::new("`*` stands for each node of a cascade, so no node can have that name"));
    }
    let old = std::mem::replace(&mut draft.node_mut(old)?.name, new.clone());
    follow_nodes(draft, &|name| Some(if *name == old { &new } else { name }.clone()));
    draft.selection.keys.rename_node(&old, &new);
    Ok(())
}

/// Deletes the selected nodes with their descendants, and all that drives them. Nothing else moves in time.
pub fn delete_nodes(draft: &mut Draft) -> Edited {
    let before = draft.scene().clone();
    let gone: HashSet<Name> = selected_subtrees(draft)?.into_iter().map(|node| node.name).collect();
    Arc::make_mut(&mut draft.document.scene.nodes).retain(|node| !gone.contains(&node.name));
    follow_nodes(draft, &|name| (!gone.contains(name)).then(|| name.clone()));
    // A constraint that lost its target took its weight along.
    drop_stale_targets(draft);
    keep_times(draft, &before, draft.library);
    played_on_others(draft.scene()).iter().try_for_each(|name| check_still_fits(draft, name, &gone))
}

/// The animations that some step plays `on` a node.
pub(super) fn played_on_others(scene: &Scene) -> BTreeSet<Name> {
    let played = all_steps(scene).filter_map(|step| match &*step.kind {
        StepKind::Play(play) if play.on.is_some() => Some(play.animation.clone()),
        _ => None,
    });
    played.collect()
}

/// The node that an animation is played on stands for the lowest that all it drives lies under, so that must stay.
fn check_still_fits(draft: &Draft, animation: &Name, gone: &HashSet<Name>) -> Edited {
    let (rig, played) = (draft.library.rig(), draft.library.animation(animation)?);
    let driven = || rig.nodes().filter(|node| rig.properties(*node).any(|(_, own)| played.drives(own)));
    let meet = |one: NodeId, other| {
        rig.lineage(one).find(|above| rig.lineage(other).any(|own| own == *above)).unwrap_or(one)
    };
    match driven().reduce(meet) {
        Some(top) if driven().filter(|node| !gone.contains(rig.name(*node))).reduce(meet) != Some(top) => {
            Err(Refusal::new(format!(
                "`{animation}` was made on `{}` and is played on other nodes, which would lose it. Move its keys to \
                 one of those first",
                rig.name(top)
            )))
        }
        _ => Ok(()),
    }
}

/// Gives `nodes` another parent or position in the list. At rest they stay where they are in the world.
pub fn move_nodes(draft: &mut Draft, nodes: &[Name], place: &NodePlace) -> Edited {
    let rig = draft.library.rig();
    let parent = match place {
        NodePlace::Top => None,
        NodePlace::Inside(parent) => Some(rig.node(parent)?),
        NodePlace::Before(sibling) | NodePlace::After(sibling) => rig.parent(rig.node(sibling)?),
    };
    let picked = nodes.iter().map(|name| Ok(rig.node(name)?.index())).collect::<Edited<HashSet<_>>>()?;
    let lineage = |first| std::iter::successors(first, |id| rig.parent(*id));
    if let Some(id) = lineage(parent).find(|id| picked.contains(&id.index())) {
        return Err(Refusal::new(format!("`{}` cannot go inside itself", rig.name(id))));
    }
    let mut world = World::default();
    world.update(&draft.library.rest_pose());
    let matrix = |id: Option<_>| id.map_or(Affine3A::IDENTITY, |id| world.matrix(id).into());
    let (mut moved, mut others, mut index) = (Vec::new(), Vec::new(), None);
    for (id, node) in rig.nodes().zip(draft.scene().nodes.iter()) {
        if matches!(place, NodePlace::Before(name) if *name == node.name) {
            index = Some(others.len());
        }
        // A picked node under another picked node goes along with that one.
        if picked.contains(&id.index()) && !lineage(rig.parent(id)).any(|up| picked.contains(&up.index())) {
            let mut node = Node { parent: parent.map(|id| rig.name(id).clone()), ..node.clone() };
            if matrix(parent) != matrix(rig.parent(id)) {
                set_rest_transform(&mut node, matrix(parent).inverse() * matrix(Some(id)));
            }
            moved.push(node);
        } else {
            others.push(node.clone());
        }
        if matches!(place, NodePlace::After(name) if *name == node.name) {
            index = Some(others.len());
        }
    }
    let index = index.unwrap_or(others.len());
    others.splice(index..index, moved);
    draft.document.scene.nodes = Arc::new(others);
    Ok(())
}

/// Leaves the node as it is where a zero scale makes the transform meaningless.
fn set_rest_transform(node: &mut Node, local: Affine3A) {
    if !local.is_finite() || local.matrix3.determinant() == 0.0 {
        return;
    }
    let (scale, turn, translation) = local.to_scale_rotation_translation();
    let [x, y, z] = node.angles.map(f32::to_radians);
    let rotation = (turn * Quat::from_euler(EulerRot::ZYX, z, y, x).inverse()).normalize();
    (node.scale, node.rotation, node.translation) = (scale.into(), rotation.into(), translation.into());
}

pub(super) fn selected_subtrees(draft: &Draft) -> Edited<Vec<Node>> {
    let nodes = &draft.scene().nodes;
    let selected: HashSet<_> = draft.selection.nodes.iter().collect();
    if selected.is_empty() {
        return Err(Refusal::new("Select a node first"));
    }
    let indices = Outline::new(nodes).subtrees(|index| selected.contains(&nodes[index].name));
    Ok(indices.into_iter().map(|index| nodes[index].clone()).collect())
}
