//! The node list as a tree.

use std::collections::HashMap;

use lissom::Node;

/// Every node, each followed by its descendants, with siblings in document order.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// An index into the scene's nodes.
    pub node: usize,
    pub depth: usize,
    /// How many of the rows that follow lie under this one.
    pub descendants: usize,
}

impl Outline {
    pub fn new(nodes: &[Node]) -> Self {
        let indices: HashMap<_, _> =
            nodes.iter().enumerate().map(|(index, node)| (&node.name, index)).collect();
        let mut children = vec![Vec::new(); nodes.len()];
        let mut waiting = Vec::new();
        for (index, node) in nodes.iter().enumerate().rev() {
            match node.parent.as_ref().and_then(|parent| indices.get(parent)) {
                Some(parent) => children[*parent].push(index),
                None => waiting.push((index, 0)),
            }
        }
        let mut rows = Vec::with_capacity(nodes.len());
        while let Some((node, depth)) = waiting.pop() {
            rows.push(Row { node, depth, descendants: 0 });
            waiting.extend(children[node].iter().map(|child| (*child, depth + 1)));
        }
        let mut counts = vec![0; nodes.len()];
        for row in rows.iter_mut().rev() {
            row.descendants = children[row.node].iter().map(|child| counts[*child] + 1).sum();
            counts[row.node] = row.descendants;
        }
        Self { rows }
    }

    /// The indices of the nodes for which `is_root` holds and of all their descendants, in the outline's order.
    pub fn subtrees(&self, is_root: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut covered_until = 0;
        let covered = self.rows.iter().enumerate().filter(|(position, row)| {
            if *position >= covered_until && is_root(row.node) {
                covered_until = position + row.descendants + 1;
            }
            *position < covered_until
        });
        covered.map(|(_, row)| row.node).collect()
    }
}
