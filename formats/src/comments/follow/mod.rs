//! Moves comments from one version of a document to another.
//!
//! Every list and map of the format has its rule here, but for the numbers of a vector and a node's morph `weights`,
//! whose places are what they are known by.

mod blend;
mod clip;
mod files;
mod list;
mod nodes;
mod steps;

use std::sync::Arc;

pub use files::Files;
use lissom::{AnimationSource, Motion, Scene};

use super::{Notes, Part};
use crate::matching::Matching;
use list::{field, rearrange};
use nodes::Nodes;

pub fn scene(notes: &mut Notes, old: &Scene, new: &Scene) {
    let nodes = Nodes::new(&old.nodes, &new.nodes);
    if let Some(notes) = field(notes, "nodes").filter(|_| !Arc::ptr_eq(&old.nodes, &new.nodes)) {
        nodes.follow(notes);
    }
    if let Some(notes) = field(notes, "animations") {
        let (old, new) = (&old.animations, &new.animations);
        let matching = Matching::new(old.len(), new.len()).by(old, new, |source| &source.name).in_place();
        let part = |source: &AnimationSource, _| Part::key(&source.name);
        let subject = |source: &AnimationSource| format!("animation `{}`", source.name);
        rearrange(notes, [old, new], &matching, part, subject, |notes, old, new| {
            motion(notes, &old.motion, &new.motion, &nodes)
        });
    }
}

fn motion(notes: &mut Notes, old: &Motion, new: &Motion, nodes: &Nodes) {
    match (old, new) {
        (Motion::Clip(old), Motion::Clip(new)) if !Arc::ptr_eq(old, new) => clip::follow(notes, old, new),
        (Motion::Timeline(old), Motion::Timeline(new)) if old != new => {
            steps::follow(notes, &old.steps, &new.steps, nodes)
        }
        (Motion::Blend(old), Motion::Blend(new)) if old != new => blend::follow(notes, old, new, nodes),
        _ => {}
    }
}
