//! New motion steps, set up so that each does something worth seeing at once.

use lissom::{
    Float, Follow, Launch, Name, Node, Property, Shape, Spring, StepId, StepKind, Target, Throw, Time, Wiggle,
};

use crate::draft::Draft;
use crate::edits::steps::replan;
use crate::edits::{add_step, change_step};
use crate::refusal::{Edited, Refusal};

/// The active node, or else the first, and where it will be when a step that is added now starts.
fn mover(draft: &mut Draft) -> Edited<(Name, [f32; 3])> {
    let node = draft.selection.active_node().or(draft.scene().nodes.first().map(|node| &node.name));
    let node = node.ok_or_else(|| Refusal::new("This step moves a node, so add one first"))?.clone();
    let untouched = (draft.document.clone(), draft.selection.clone());
    add_step(draft, StepKind::Wait(Time::ZERO))?;
    let plan = replan(draft)?;
    let start =
        draft.selection.steps.first().and_then(|id| plan.get(*id)).map_or(draft.time, |own| own.start);
    (draft.document, draft.selection) = untouched;
    let (open, channel) =
        (draft.library.animation(&draft.animation()?)?, draft.library.rig().channel(place(&node))?);
    Ok((node, open.value(channel, start).to_array()))
}

fn place(node: &Name) -> Target {
    Target::new(node.clone(), Property::Translation)
}

pub fn add_throw(draft: &mut Draft) -> Edited {
    let (node, [x, y, z]) = mover(draft)?;
    add_step(draft, Throw::lob(node, [x + 2.0, y, z], 1.25))
}

pub fn aim_throw(draft: &mut Draft, id: StepId, launch: Launch) -> Edited {
    change_step(draft, id, |kind| {
        if let StepKind::Throw(throw) = kind {
            throw.launch = launch;
        }
    })
}

pub fn add_spring(draft: &mut Draft) -> Edited {
    let (node, [x, y, z]) = mover(draft)?;
    add_step(draft, Spring::to(place(&node), [x + 1.0, y, z]).damping(0.35))
}

pub fn add_float(draft: &mut Draft) -> Edited {
    let (node, [_, y, _]) = mover(draft)?;
    add_step(draft, Float::new(node, if y == 0.0 { -0.5 } else { 0.0 }))
}

pub fn add_wiggle(draft: &mut Draft) -> Edited {
    let seed = draft.plan.steps.len() as u64;
    let (node, _) = mover(draft)?;
    add_step(draft, Wiggle::new(place(&node), 0.2, 1.0).seed(seed))
}

/// Sends a selected node along a selected path, or else along the first that there is.
pub fn add_follow(draft: &mut Draft) -> Edited {
    let scene = draft.scene();
    let nodes =
        draft.selection.nodes.iter().rev().filter_map(|name| scene.node(name)).chain(scene.nodes.iter());
    let is_path = |node: &&Node| node.shape.as_ref().is_some_and(Shape::is_path);
    let path = nodes.clone().find(is_path);
    let path = path.ok_or_else(|| Refusal::new("Add a path, line, ring, arc or polygon to follow first"))?;
    let node = nodes.clone().find(|node| node.name != path.name && path.parent.as_ref() != Some(&node.name));
    let node = node.ok_or_else(|| Refusal::new("Add a node to send along the path first"))?;
    add_step(draft, Follow::new(node.name.clone(), path.name.clone(), 2.0))
}
