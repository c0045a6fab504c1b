//! Which nodes a track carries along.

use std::ops::Range;

use lissom::{Clip, NodeId, Rig};

/// The nodes that a clip moves, depth first, so that each is followed by those below it.
pub struct Hierarchy {
    nodes: Vec<NodeId>,
    /// By node index: where it and those below it are in `nodes`.
    below: Vec<Range<usize>>,
}

impl Hierarchy {
    pub fn new(rig: &Rig, clip: &Clip) -> Self {
        let (mut children, mut is_driven) = (vec![Vec::new(); rig.len()], vec![false; rig.len()]);
        for node in clip.tracks.iter().filter_map(|(target, _)| rig.node(&target.node).ok()) {
            is_driven[node.index()] = true;
        }
        let mut waiting = Vec::new();
        for node in rig.nodes() {
            match rig.parent(node) {
                Some(parent) => children[parent.index()].push(node),
                None => waiting.push((node, false)),
            }
        }
        let (mut nodes, mut below) = (Vec::new(), vec![0..0; rig.len()]);
        while let Some((node, is_carried)) = waiting.pop() {
            let moves = is_carried || is_driven[node.index()];
            if moves {
                below[node.index()] = nodes.len()..nodes.len() + 1;
                nodes.push(node);
            }
            waiting.extend(children[node.index()].iter().map(|child| (*child, moves)));
        }
        for node in nodes.iter().rev() {
            if let Some(parent) = rig.parent(*node).filter(|parent| !below[parent.index()].is_empty()) {
                below[parent.index()].end = below[parent.index()].end.max(below[node.index()].end);
            }
        }
        Self { nodes, below }
    }

    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// Where `node` and those below it are among the nodes.
    pub fn below(&self, node: NodeId) -> Range<usize> {
        self.below[node.index()].clone()
    }
}
