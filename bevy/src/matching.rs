//! Finds each node's entity by name.
//!
//! Node names are unique and entity names are not. `bevy_gltf` keeps a file's duplicates, which the importer numbers
//! (`Head`, `Head.001`), calls unnamed nodes `GltfNode7` where the importer says `node7`, and adds entities for scenes,
//! meshes and lights that often repeat a node's name. Among such namesakes, the hierarchy decides.

use std::cmp::Reverse;
use std::collections::HashMap;

use bevy_ecs::entity::Entity;
use bevy_math::FloatOrd;
use bevy_transform::components::Transform;
use lissom::{NodeId, Pose, Property, Rig};

use crate::moving::transform_of;

/// A named entity at or under a player.
pub struct Candidate<'a> {
    pub entity: Entity,
    pub name: &'a str,
    /// The nearest candidate above it.
    pub parent: Option<usize>,
    pub transform: Transform,
    pub is_player: bool,
    pub is_mesh: bool,
    pub has_morphs: bool,
    /// The node that it was matched with last time. Its transform has moved since, so it tells nothing now.
    pub was: Option<&'a str>,
}

/// For each node, the index of its candidate. `candidates` are in breadth-first order.
pub fn match_nodes(rest: &Pose, candidates: &[Candidate<'_>]) -> Vec<Option<usize>> {
    let rig = rest.rig();
    let mut namesakes: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut children = vec![Vec::new(); candidates.len()];
    for (index, candidate) in candidates.iter().enumerate() {
        namesakes.entry(candidate.name).or_default().push(index);
        candidate.parent.into_iter().for_each(|parent| children[parent].push(candidate.name));
    }
    let named = |name: &str| namesakes.get(name).map_or(&[][..], Vec::as_slice);
    let options_of = |node: NodeId| {
        let name = rig.name(node);
        let unnamed = name.strip_prefix("node").map_or(&[][..], |index| named(&format!("GltfNode{index}")));
        let duplicates = stem(name).filter(|stem| rig.node(stem).is_ok()).map_or(&[][..], named);
        let duplicates: Vec<usize> =
            duplicates.iter().copied().filter(|index| !candidates[*index].is_mesh).collect();
        // A lone `arm` is the node `arm`, and never a stand-in for a missing `arm.001`.
        let options = [named(name), unnamed, if duplicates.len() > 1 { &duplicates } else { &[] }];
        options.into_iter().find(|options| !options.is_empty()).unwrap_or_default().to_vec()
    };
    let options: Vec<_> = rig.nodes().map(options_of).collect();
    let mut wanted_children = vec![Vec::new(); rig.len()];
    for (node, options) in rig.nodes().zip(&options) {
        if let Some((parent, first)) = rig.parent(node).zip(options.first()) {
            wanted_children[parent.index()].push(candidates[*first].name);
        }
    }

    let (mut matched, mut is_taken) = (vec![None; rig.len()], vec![false; candidates.len()]);
    for node in parents_first(rig) {
        let parent = rig.parent(node).and_then(|parent| matched[parent.index()]);
        let (transform, has_morphs) =
            (transform_of(rest, node), rig.property(node, &Property::Weights).is_some());
        let misfit = |index: &usize| {
            let candidate = &candidates[*index];
            let wanted = &wanted_children[node.index()];
            (
                candidate.is_player,
                parent.is_some() && candidate.parent != parent,
                Reverse(children[*index].iter().filter(|child| wanted.contains(child)).count()),
                candidate.has_morphs != has_morphs,
                candidate.is_mesh,
                candidate.was != Some(rig.name(node)),
                FloatOrd(distance(candidate.transform, transform)),
            )
        };
        let mut free = options[node.index()].iter().copied().filter(|index| !is_taken[*index]);
        let best = if options[node.index()].len() > 1 { free.min_by_key(misfit) } else { free.next() };
        best.into_iter().for_each(|index| is_taken[index] = true);
        matched[node.index()] = best;
    }
    matched
}

/// `Head` for `Head.001`.
fn stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, count)| count.parse::<u32>().is_ok()).map(|(stem, _)| stem)
}

fn parents_first(rig: &Rig) -> Vec<NodeId> {
    let mut nodes: Vec<_> = rig.nodes().collect();
    nodes.sort_by_cached_key(|node| rig.lineage(*node).count());
    nodes
}

fn distance(a: Transform, b: Transform) -> f32 {
    a.translation.distance(b.translation)
        + a.scale.distance(b.scale)
        + (1.0 - a.rotation.dot(b.rotation).abs())
}
