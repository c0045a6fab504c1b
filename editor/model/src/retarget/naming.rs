//! Proposing which joint follows which.

use std::collections::{BTreeMap, BTreeSet};

use lissom::{Library, Name, NodeId, Scene};

use super::anatomy::{Part, joints, meaning, parts};

/// For joints of the skeleton under `to`, the ones under `from` to follow: by their part in a body, and then by name.
pub fn propose(scene: &Scene, library: &Library, from: NodeId, to: NodeId) -> BTreeMap<Name, Name> {
    let (rig, rest) = (library.rig(), library.rest_pose());
    let [sources, goals] = [from, to].map(|top| joints(scene, rig, top));
    let (source_parts, mut pairs) = (parts(&rest, &sources), Vec::new());
    for (part, goals) in parts(&rest, &goals) {
        let Some(sources) = source_parts.get(&part) else { continue };
        let count = goals.len().min(sources.len());
        // A spine's joints are shared out so that the last ones, which carry the arms, go together.
        let spread = |chain: &[NodeId], step: usize| match part {
            Part::Spine | Part::Neck => chain[((step + 1) * chain.len() + count / 2) / count - 1],
            _ => chain[step],
        };
        pairs.extend((0..count).map(|step| (spread(&goals, step), spread(sources, step))));
    }
    let placed: BTreeSet<_> = pairs.iter().flat_map(|(goal, source)| [*goal, *source]).collect();
    let mut left_over = BTreeMap::<_, Vec<NodeId>>::new();
    for source in sources.into_iter().rev().filter(|own| !placed.contains(own)) {
        left_over.entry(meaning(rig.name(source))).or_default().push(source);
    }
    for goal in goals.into_iter().filter(|own| !placed.contains(own)) {
        pairs.extend(
            left_over.get_mut(&meaning(rig.name(goal))).and_then(Vec::pop).map(|source| (goal, source)),
        );
    }
    pairs.into_iter().map(|(goal, source)| (rig.name(goal).clone(), rig.name(source).clone())).collect()
}
