use super::layout::{Channel, NodeId};

/// A node's `reach` or `aim`, with its names resolved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint {
    pub node: NodeId,
    pub target: NodeId,
    pub weight: Channel,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    Reach { pole: Option<NodeId> },
    Aim { forward: [f32; 3], up: [f32; 3] },
}
