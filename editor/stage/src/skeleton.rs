//! Bones: what is drawn for the nodes that have nothing else to show.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Mat3, Quat, Vec3};
use lissom::NodeId;
use lissom_formats::mesh::solids;

use crate::geometry::Geometry;
use crate::item::{Item, Layer, Placement};
use crate::shapes::Shared;
use crate::{Bounds, Picture, Posed};

static BONE: Shared = LazyLock::new(|| Geometry::new(solids::bone()));
static JOINT: Shared = LazyLock::new(|| Geometry::new(solids::joint()));

/// The radius of a joint that has no bones and nothing else to be measured against.
const LONE_RADIUS: f32 = 0.06;

#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    /// Each with the radius of its ball.
    joints: Vec<(NodeId, f32)>,
    /// From a joint to one of its children. The bone belongs to the first, which swings it.
    bones: Vec<(NodeId, NodeId)>,
    /// No bone is wider than this.
    girth: f32,
}

impl Skeleton {
    /// `is_joint` has an entry for each node.
    pub(crate) fn new(is_joint: &[bool], rest: Posed) -> Self {
        let rig = rest.pose.rig();
        let joints = || rig.nodes().filter(|node| is_joint[node.index()]);
        let bones =
            joints().filter_map(|node| Some((rig.parent(node).filter(|up| is_joint[up.index()])?, node)));
        let bones: Vec<_> = bones.collect();
        let span: Bounds =
            bones.iter().flat_map(|&(from, to)| [rest.position(from), rest.position(to)]).collect();
        let size = span.size().max_element();
        let girth = if size > 0.0 { size * 0.016 } else { LONE_RADIUS };
        // A joint is sized by its shortest bone, so that fingers stay apart.
        let mut radii = vec![if size > 0.0 { girth * 0.55 } else { girth }; rig.len()];
        for &(from, to) in &bones {
            let length = rest.position(from).distance(rest.position(to));
            for end in [from, to].into_iter().filter(|_| length > size * 1e-3) {
                radii[end.index()] = radii[end.index()].min((length * 0.13).max(girth * 0.2));
            }
        }
        Self { joints: joints().map(|node| (node, radii[node.index()])).collect(), bones, girth }
    }

    /// Each bone's owner and its two ends, then each joint with its position twice.
    pub fn segments(&self, posed: Posed) -> impl Iterator<Item = (NodeId, [Vec3; 2])> {
        let ends = self.bones.iter().copied().chain(self.joints.iter().map(|&(node, _)| (node, node)));
        ends.map(move |(from, to)| (from, [posed.position(from), posed.position(to)]))
    }

    /// Adds the bones of each node that `color` gives an sRGB colour. `in_front` shows them through the rest.
    pub fn draw(
        &self,
        picture: &mut Picture,
        posed: Posed,
        in_front: bool,
        color: impl Fn(NodeId) -> Option<Vec3>,
    ) {
        let layer = if in_front { Layer::Front } else { Layer::Scene };
        let mut add = |node: NodeId, geometry: &Shared, shape: Mat3| {
            let placement = Placement::Rigid(Affine3A::from_mat3_translation(shape, posed.position(node)));
            let item = |color: Vec3| Item {
                tint: color.extend(1.0),
                layer,
                ..Item::new(node.index(), Arc::clone(geometry), placement)
            };
            picture.items.extend(color(node).map(item));
        };
        for &(from, to) in &self.bones {
            // Turned within its owner's frame, so that a twist shows.
            let (frame, along) = (posed.orientation(from), posed.position(to) - posed.position(from));
            if let Some(direction) = (frame.inverse() * along).try_normalize() {
                let width = (along.length() * 0.13).min(self.girth);
                let rotation = Mat3::from_quat(frame * Quat::from_rotation_arc(Vec3::Y, direction));
                add(from, &BONE, rotation * Mat3::from_diagonal(Vec3::new(width, along.length(), width)));
            }
        }
        for &(node, radius) in &self.joints {
            add(node, &JOINT, Mat3::from_diagonal(Vec3::splat(radius)));
        }
    }
}
