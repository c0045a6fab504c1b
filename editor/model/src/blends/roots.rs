//! Finding the node that carries a character along, and the way that it goes.

use glam::{Affine3A, Vec3};
use lissom::{Animation, NodeId, Parameters, Pose, Property, Root, RootMotion, Scene, Time, World};

use crate::keys::CurveId;
use crate::outline::Outline;

/// The topmost joint of a figure that `animation` carries over the ground; if none goes anywhere, the topmost whose
/// position it drives. A node with fewer than two others under it is no figure.
pub fn likely_root(scene: &Scene, animation: &Animation, parameters: &Parameters) -> Option<NodeId> {
    let (rig, mut rows) = (animation.rig(), Outline::new(&scene.nodes).rows);
    let nodes: Vec<_> = rig.nodes().collect();
    rows.retain(|row| {
        let translation = || rig.property(nodes[row.node], &Property::Translation);
        row.descendants >= 2 && translation().is_some_and(|channel| animation.drives(channel))
    });
    rows.sort_by_key(|row| std::cmp::Reverse(row.descendants));
    let size = rows.first()?.descendants;
    let trunk = rows.iter().take(4).filter(|row| row.descendants * 4 >= size * 3);
    let roots: Vec<_> = trunk.map(|row| Root::new(nodes[row.node])).collect();
    let travels = |root: &&Root| {
        let lap = animation.root_motion(root, Time::ZERO, animation.duration_with(parameters), parameters);
        Vec3::from(lap.travel).length() > 1e-3 || lap.turn.abs() > 1e-2
    };
    roots.iter().find(travels).or(roots.first()).map(|root| root.node)
}

/// Where the character stands, and how it has turned, at `steps + 1` evenly spaced times over one lap.
pub fn ground_path(
    animation: &Animation,
    parameters: &Parameters,
    root: &Root,
    steps: u32,
) -> Vec<RootMotion> {
    let time = |step: u32| animation.duration_with(parameters).scaled(f64::from(step) / f64::from(steps));
    let moves = (0..steps).map(|step| animation.root_motion(root, time(step), time(step + 1), parameters));
    let places = moves.scan(RootMotion::default(), |place, moved| {
        *place = place.then(moved);
        Some(*place)
    });
    std::iter::once(RootMotion::default()).chain(places).collect()
}

/// A figure that strays less than this share of its own reach may only be swaying.
const SWAY: f32 = 0.25;

/// Which ways a figure really goes. One that mostly sways is on the spot, and what little it gains is only drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Going {
    travels: bool,
    climbs: bool,
    turns: bool,
    strays: bool,
}

impl Going {
    /// Along a [`ground_path`] of `root`, whose size is taken from `pose`.
    pub fn along(path: &[RootMotion], pose: &Pose, root: &Root) -> Self {
        let (rig, mut world) = (pose.rig(), World::default());
        world.update(pose);
        let figure = rig.nodes().filter(|node| rig.lineage(*node).any(|own| own == root.node));
        let from_root = |node| Vec3::from(world.position(node)).distance(world.position(root.node).into());
        let sway = (SWAY * figure.map(from_root).fold(0.0, f32::max)).max(1e-4);
        let goes = |place: fn(&RootMotion) -> Vec3, least: f32, plenty: f32| {
            let wandered: f32 = path.array_windows().map(|[from, to]| place(from).distance(place(to))).sum();
            path.last().is_some_and(|end| place(end).length() > (0.5 * wandered).clamp(least, plenty))
        };
        let over_ground = |own: &RootMotion| Vec3::from(own.travel).with_y(0.0);
        Self {
            travels: goes(over_ground, 1e-4, sway),
            climbs: goes(|own| Vec3::Y * own.travel[1], 1e-4, f32::MAX),
            turns: goes(|own| Vec3::Y * own.turn, 0.2, f32::MAX),
            strays: path.iter().any(|own| over_ground(own).length() > sway),
        }
    }

    /// A figure that goes there and back is not.
    pub fn is_on_the_spot(self) -> bool {
        !(self.travels || self.climbs || self.turns || self.strays)
    }
}

/// Whether a curve of the root is one that carries the figure along or turns it, and so must not end as it starts.
pub fn carrying(animation: &Animation, pose: &Pose, root: &Root) -> impl Fn(&CurveId) -> bool + use<> {
    let path = ground_path(animation, Parameters::DEFAULTS, &Root { climbs: true, ..*root }, 48);
    let (rig, going) = (animation.rig(), Going::along(&path, pose, root));
    let space = rig.parent(root.node).map_or(Affine3A::IDENTITY, |parent| pose.world_matrix(parent).into());
    let is_level = Vec3::AXES.map(|axis| space.transform_vector3(axis).normalize_or_zero().y.abs() < 0.7);
    let name = rig.name(root.node).clone();
    move |CurveId { target, part }| match target.property {
        _ if target.node != name => false,
        Property::Translation if is_level[target.component.map_or(*part, usize::from)] => going.travels,
        Property::Translation => going.climbs,
        Property::Rotation | Property::Angles => going.turns,
        _ => false,
    }
}

/// How far it goes in a second, from the start of a lap to the end.
pub fn speed(animation: &Animation, parameters: &Parameters, root: &Root) -> f32 {
    let length = animation.duration_with(parameters);
    let lap = animation.root_motion(root, Time::ZERO, length, parameters);
    Vec3::from(lap.travel).length() / (length.seconds() as f32).max(1e-6)
}
