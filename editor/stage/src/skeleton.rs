//! Bones: what is drawn for the nodes that have nothing else to show.

use std::collections::{BTreeMap, HashSet};
use std::iter::successors;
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

/// The most that a bone is wide, as a share of its skeleton's size.
const GIRTH: f32 = 0.016;
/// The radius of a joint that has no bones and nothing else to be measured against.
const LONE_RADIUS: f32 = 0.06;

#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    /// Each with the radius of its ball.
    joints: Vec<(NodeId, f32)>,
    /// From a joint to one of its children, with the most that it is wide. It belongs to the first, which swings it.
    bones: Vec<(NodeId, NodeId, f32)>,
    /// How much the view takes in from top to bottom, if bones are to stay slim in it.
    pub(crate) view_height: Option<f32>,
}

impl Skeleton {
    /// `is_joint` has an entry for each node. Each tree of joints is sized on its own, whatever stands beside it.
    /// No bone leads to a node in `loose`.
    pub(crate) fn new(is_joint: &[bool], loose: &HashSet<NodeId>, rest: Posed) -> Self {
        let rig = rest.pose.rig();
        let joints = || rig.nodes().filter(|node| is_joint[node.index()]);
        let above =
            |node: NodeId| rig.parent(node).filter(|up| is_joint[up.index()] && !loose.contains(&node));
        let bones = || joints().filter_map(|node| Some((above(node)?, node)));
        // Each joint's topmost one. Remembering them keeps a long chain linear.
        let mut tops = vec![None; rig.len()];
        for node in joints() {
            let climb = successors(Some(node), |own| above(*own).filter(|_| tops[own.index()].is_none()));
            let path: Vec<_> = climb.map(NodeId::index).collect();
            let top = path.last().map(|last| tops[*last].unwrap_or(*last));
            path.into_iter().for_each(|own| tops[own] = top);
        }
        let mut places = BTreeMap::<_, Vec<_>>::new();
        joints().for_each(|node| places.entry(tops[node.index()]).or_default().push(rest.position(node)));
        let extent = |places: Vec<Vec3>| places.into_iter().collect::<Bounds>().size().max_element();
        let sizes: BTreeMap<_, _> = places.into_iter().map(|(top, places)| (top, extent(places))).collect();
        // A joint with no bones, such as a goal, goes with the smallest skeleton.
        let least = sizes.values().copied().filter(|size| *size > 0.0).reduce(f32::min);
        let size = |node: NodeId| Some(sizes[&tops[node.index()]]).filter(|size| *size > 0.0).or(least);
        let girth = |node: NodeId| size(node).map_or(LONE_RADIUS, |size| size * GIRTH);

        // A joint is sized by its shortest bone, so that fingers stay apart.
        let mut radii = vec![LONE_RADIUS; rig.len()];
        joints().filter(|_| least.is_some()).for_each(|node| radii[node.index()] = girth(node) * 0.55);
        for (from, to) in bones() {
            let length = rest.position(from).distance(rest.position(to));
            for end in [from, to].into_iter().filter(|_| size(to).is_some_and(|size| length > size * 1e-3)) {
                radii[end.index()] = radii[end.index()].min((length * 0.13).max(girth(to) * 0.2));
            }
        }
        Self {
            joints: joints().map(|node| (node, radii[node.index()])).collect(),
            bones: bones().map(|(from, to)| (from, to, girth(to))).collect(),
            view_height: None,
        }
    }

    /// Each bone's owner and its two ends, then each joint with its position twice.
    pub fn segments(&self, posed: Posed) -> impl Iterator<Item = (NodeId, [Vec3; 2])> {
        let bones = self.bones.iter().map(|&(from, to, _)| (from, to));
        let ends = bones.chain(self.joints.iter().map(|&(node, _)| (node, node)));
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
        let widest = self.view_height.map_or(f32::INFINITY, |height| height * GIRTH);
        let mut add = |node: NodeId, geometry: &Shared, shape: Mat3| {
            let placement = Placement::Rigid(Affine3A::from_mat3_translation(shape, posed.position(node)));
            let item = |color: Vec3| Item {
                tint: color.extend(1.0),
                layer,
                ..Item::new(node.index(), Arc::clone(geometry), placement)
            };
            picture.items.extend(color(node).map(item));
        };
        for &(from, to, girth) in &self.bones {
            // Turned within its owner's frame, so that a twist shows.
            let (frame, along) = (posed.orientation(from), posed.position(to) - posed.position(from));
            if let Some(direction) = (frame.inverse() * along).try_normalize() {
                let width = (along.length() * 0.13).min(girth).min(widest);
                let rotation = Mat3::from_quat(frame * Quat::from_rotation_arc(Vec3::Y, direction));
                add(from, &BONE, rotation * Mat3::from_diagonal(Vec3::new(width, along.length(), width)));
            }
        }
        for &(node, radius) in &self.joints {
            add(node, &JOINT, Mat3::from_diagonal(Vec3::splat(radius.min(widest))));
        }
    }
}
