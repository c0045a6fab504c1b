//! Copying nodes, so that the copies look and move as the originals do.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use lissom::{Blend, Motion, Name, Node, Scene, Target};
use lissom_formats::Model;

use super::names::Numbering;
use super::nodes::{played_on_others, selected_subtrees};
use super::references::change_blends;
use crate::draft::Draft;
use crate::refusal::Edited;

/// Copies the selected nodes with their descendants, tracks and places in masks, and selects the copies.
pub fn duplicate_nodes(draft: &mut Draft) -> Edited {
    let mut copies = selected_subtrees(draft)?;
    let mut taken: HashSet<Name> = draft.scene().nodes.iter().map(|node| node.name.clone()).collect();
    let (mut names, mut numbering) = (HashMap::new(), Numbering::default());
    for copy in &copies {
        let name = numbering.free_name(&copy.name, |name| taken.contains(name));
        taken.insert(name.clone());
        names.insert(copy.name.clone(), name);
    }
    give_own_models(&mut copies, &names, &mut draft.document.models);
    let rename = |name: &mut Name| *name = names.get(name).unwrap_or(name).clone();
    for Node { name, parent, reach, aim, .. } in &mut copies {
        let reached = reach.iter_mut().flat_map(|reach| reach.pole.iter_mut().chain([&mut reach.target]));
        let aimed = aim.iter_mut().map(|aim| &mut aim.target);
        parent.iter_mut().chain(reached).chain(aimed).chain([name]).for_each(rename);
    }
    let scene = &mut draft.document.scene;
    Arc::make_mut(&mut scene.nodes).extend(copies);
    copy_tracks(scene, &names);
    change_blends(scene, |blend| {
        let Blend::Layers { layers, .. } = blend else { return };
        for mask in layers.iter_mut().filter_map(|layer| layer.mask.as_mut()) {
            let copied = mask.iter().filter_map(|(node, weight)| Some((names.get(node)?.clone(), *weight)));
            mask.extend(copied.collect::<Vec<_>>());
        }
    });
    draft.selection.nodes.iter_mut().for_each(rename);
    Ok(())
}

/// A skin finds its joints by their model, so a copied skeleton needs a model of its own. A lone mesh does not.
fn give_own_models(copies: &mut [Node], names: &HashMap<Name, Name>, models: &mut Vec<Model>) {
    let jointed = copies.iter().filter(|node| node.parent.as_ref().is_some_and(|up| names.contains_key(up)));
    let shared: BTreeSet<_> = jointed.filter_map(|node| Some(node.origin?.model)).collect();
    let own: BTreeMap<_, _> = shared.iter().copied().zip(models.len() as u32..).collect();
    shared.into_iter().for_each(|model| models.extend_from_within(model as usize..=model as usize));
    for origin in copies.iter_mut().filter_map(|node| node.origin.as_mut()) {
        origin.model = *own.get(&origin.model).unwrap_or(&origin.model);
    }
}

/// A clip that is played on other nodes is left alone, since it would no longer fit them.
fn copy_tracks(scene: &mut Scene, names: &HashMap<Name, Name>) {
    let (mut fitted, mut waiting) = (HashSet::new(), Vec::from_iter(played_on_others(scene)));
    while let Some(name) = waiting.pop() {
        if fitted.insert(name.clone()) {
            waiting.extend(scene.motion(&name).into_iter().flat_map(Motion::uses));
        }
    }
    for source in scene.animations.iter_mut().filter(|source| !fitted.contains(&source.name)) {
        let Motion::Clip(clip) = &mut source.motion else { continue };
        let copied = clip.tracks.iter().filter_map(|(target, track)| {
            Some((Target { node: names.get(&target.node)?.clone(), ..target.clone() }, track.clone()))
        });
        let copied: Vec<_> = copied.collect();
        if !copied.is_empty() {
            Arc::make_mut(clip).tracks.extend(copied);
        }
    }
}
