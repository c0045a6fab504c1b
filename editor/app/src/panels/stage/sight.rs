//! What one frame of the panel looks at, and from where.

use lissom::{Name, NodeId, Parameters, Pose};
use lissom_model::Session;
use lissom_stage::{Camera, Posed};

use super::screen::Screen;
use crate::stage_options::StageOptions;

pub struct Sight<'a> {
    pub session: &'a Session,
    pub posed: Posed<'a>,
    pub options: StageOptions,
    pub screen: Screen,
    /// While looking through the output frame: what a render sees, and the camera node if there is one.
    pub output: Option<(Camera, Option<NodeId>)>,
    pub ground: f32,
    /// The distance between the grid's lines.
    pub spacing: f32,
    /// In the order picked.
    pub selected: Vec<NodeId>,
}

/// Equal for as long as sampling the open animation gives the same poses.
#[derive(PartialEq)]
pub struct Played(u64, Option<Name>, Parameters, Option<lissom::Root>);

impl Played {
    pub fn of(session: &Session) -> Self {
        Self(
            session.revision(),
            session.selection().animation.clone(),
            session.parameters().clone(),
            session.pinned_root(),
        )
    }
}

pub fn posed(session: &Session) -> Posed<'_> {
    Posed { pose: session.pose(), world: session.world() }
}

pub fn selected(session: &Session) -> Vec<NodeId> {
    session.selection().nodes.iter().filter_map(|name| session.library().rig().node(name).ok()).collect()
}

/// For each node, whether it is one of `roots` or hangs from one.
pub fn carried_by(pose: &Pose, roots: &[NodeId]) -> Vec<bool> {
    let rig = pose.rig();
    let (mut known, mut chain) = (vec![None; rig.len()], Vec::new());
    roots.iter().for_each(|root| known[root.index()] = Some(true));
    for node in rig.nodes() {
        chain.extend(rig.lineage(node).take_while(|up| known[up.index()].is_none()));
        let is_carried = rig.lineage(node).nth(chain.len()).is_some_and(|up| known[up.index()] == Some(true));
        chain.drain(..).for_each(|own| known[own.index()] = Some(is_carried));
    }
    known.into_iter().flatten().collect()
}

impl Sight<'_> {
    /// The node that has the handles. A camera that is being looked through has none.
    pub fn active(&self) -> Option<NodeId> {
        self.selected.last().copied().filter(|node| !self.is_looking_through(*node))
    }

    pub fn is_looking_through(&self, node: NodeId) -> bool {
        self.output.is_some_and(|(_, camera)| camera == Some(node))
    }
}
