//! Moving, turning and scaling nodes by amounts given in the world, as the stage's handles do.
//!
//! Each ends in [`set_property`], so it makes a key, a tween, a pending change or a rest value as is fitting.

use glam::{Affine3A, DQuat, DVec3, Mat3A, Quat, Vec3};
use lissom::{Name, NodeId, Pose, Projection, Property, Reach, Shape, Target, Time, World};

use super::{add_node, set_property};
use crate::draft::Draft;
use crate::keys::{angles_near, from_angles};
use crate::refusal::{Edited, Refusal};

/// A pose, and the spaces of its nodes.
struct Spaces<'a> {
    pose: &'a Pose,
    world: World,
}

impl<'a> Spaces<'a> {
    fn new(pose: &'a Pose) -> Self {
        let mut world = World::default();
        world.update(pose);
        Self { pose, world }
    }

    /// From the world's directions into those that the node's translation and rotation are in.
    fn to_parent(&self, node: NodeId) -> Edited<Mat3A> {
        let rig = self.pose.rig();
        let parent = rig.parent(node).map_or(Affine3A::IDENTITY, |parent| self.world.matrix(parent).into());
        Some(parent.matrix3.inverse()).filter(Mat3A::is_finite).ok_or_else(|| {
            Refusal::new(format!("`{}` cannot be posed while a node above it has no size", rig.name(node)))
        })
    }

    fn moved(&self, node: NodeId, offset: Vec3) -> Edited<Vec3> {
        let step = self.to_parent(node)? * offset;
        // A drag along one axis leaves the others exactly as they were.
        let step = Vec3::select(step.abs().cmplt(Vec3::splat(step.length() * 1e-5)), Vec3::ZERO, step);
        Ok(Vec3::from(self.pose.translation(node)) + step)
    }
}

fn target(draft: &Draft, node: NodeId, property: Property) -> Target {
    Target::new(draft.library.rig().name(node).clone(), property)
}

fn selected(draft: &Draft) -> Vec<NodeId> {
    draft.selection.nodes.iter().filter_map(|name| draft.library.rig().node(name).ok()).collect()
}

/// The selected nodes that no other selected node carries.
fn topmost(draft: &Draft) -> Vec<NodeId> {
    let all: std::collections::BTreeSet<_> = selected(draft).into_iter().collect();
    let is_carried = |node: &NodeId| draft.library.rig().lineage(*node).skip(1).any(|up| all.contains(&up));
    all.iter().copied().filter(|node| !is_carried(node)).collect()
}

/// Moves the selected nodes by `offset` in the world.
pub fn move_selected(draft: &mut Draft, offset: Vec3) -> Edited {
    let spaces = Spaces::new(draft.pose);
    topmost(draft).into_iter().try_for_each(|node| {
        set_property(
            draft,
            &target(draft, node, Property::Translation),
            &spaces.moved(node, offset)?.to_array(),
        )
    })
}

/// Multiplies the scale of the selected nodes along their own axes.
pub fn scale_selected(draft: &mut Draft, factors: Vec3) -> Edited {
    topmost(draft).into_iter().try_for_each(|node| {
        let scale = Vec3::from(draft.pose.scale(node)) * factors;
        set_property(draft, &target(draft, node, Property::Scale), &scale.to_array())
    })
}

/// Turns each selected node about its own origin and an `axis` of the world, so a selected chain curls.
pub fn turn_selected(draft: &mut Draft, axis: Vec3, radians: f32) -> Edited {
    let spaces = Spaces::new(draft.pose);
    selected(draft).into_iter().try_for_each(|node| turn(draft, &spaces, node, axis, radians))
}

/// Turns a node about an `axis` of the world.
fn turn(draft: &mut Draft, spaces: &Spaces, node: NodeId, axis: Vec3, radians: f32) -> Edited {
    let to_parent = spaces.to_parent(node)?;
    // A mirrored parent reverses the sense of a turn.
    let axis = (to_parent * axis).normalize_or(Vec3::Z) * to_parent.determinant().signum();
    turn_in_parent(draft, node, axis, radians)
}

/// Turns a node through whichever of `angles` and `rotation` is in use.
fn turn_in_parent(draft: &mut Draft, node: NodeId, axis: Vec3, radians: f32) -> Edited {
    let [rotation, angles] =
        [Property::Rotation, Property::Angles].map(|property| target(draft, node, property));
    let (axis, radians) = (axis.as_dvec3(), f64::from(radians));
    let start = Quat::from(draft.value(&rotation)?).as_dquat();
    if !uses_angles(draft, &rotation, &angles) {
        let turned = (DQuat::from_axis_angle(axis, radians) * start).normalize();
        return set_property(draft, &rotation, &turned.as_quat().to_array());
    }
    // Followed in small steps, so that whole turns are counted.
    let (first, axis) = (Vec3::from(draft.value(&angles)?).as_dvec3(), start.inverse() * axis);
    let steps = (radians.abs() * 4.0).ceil().clamp(1.0, 4096.0);
    let last = (1..=steps as u32).fold(first, |near, step| {
        angles_near(
            DQuat::from_axis_angle(axis, radians * f64::from(step) / steps) * from_angles(first),
            near,
        )
    });
    let tidy = first + ((last - first) * 1e3).round() / DVec3::splat(1e3);
    set_property(draft, &angles, &tidy.as_vec3().to_array())
}

fn shortest_turn(from: Quat, to: Quat) -> (Vec3, f32) {
    let change = (to * from.inverse()).normalize();
    (change * change.w.signum()).to_axis_angle()
}

/// Moves each selected node by `offset` in the world by bending the two joints above it. The node keeps facing the
/// same way, as a planted foot should. One that a constraint already pulls has its target moved instead.
pub fn reach_selected(draft: &mut Draft, offset: Vec3) -> Edited {
    let (spaces, rig) = (Spaces::new(draft.pose), draft.library.rig());
    topmost(draft).into_iter().try_for_each(|end| {
        let pull =
            rig.property(end, &Reach::PROPERTY.into()).filter(|weight| draft.pose.number(*weight) > 0.0);
        if let Some(reach) = draft.scene().nodes[end.index()].reach.as_ref().filter(|_| pull.is_some()) {
            let goal = rig.node(&reach.target)?;
            return set_property(
                draft,
                &target(draft, goal, Property::Translation),
                &spaces.moved(goal, offset)?.to_array(),
            );
        }
        let [_, middle, upper] = rig.lineage(end).take(3).collect::<Vec<_>>()[..] else {
            return Err(Refusal::new(format!(
                "`{}` needs a parent and a grandparent to bend",
                rig.name(end)
            )));
        };
        let mut bent = draft.pose.clone();
        bent.reach(end, (Vec3::from(spaces.world.position(end)) + offset).into(), None, 1.0);
        let rotations = |pose: &Pose| [upper, middle, end].map(|node| Quat::from_array(pose.rotation(node)));
        let (before, mut after) = (rotations(draft.pose), rotations(&bent));
        after[2] = (after[0] * after[1]).inverse() * before[0] * before[1] * before[2];
        (0..3).try_for_each(|index| {
            let (axis, radians) = shortest_turn(before[index], after[index]);
            turn_in_parent(draft, [upper, middle, end][index], axis, radians)
        })
    })
}

/// Whichever is already animated; failing that, `rotation` for imported nodes and `angles` for the rest.
fn uses_angles(draft: &Draft, rotation: &Target, angles: &Target) -> bool {
    let animation = draft.selection.animation.as_ref().and_then(|name| draft.library.animation(name).ok());
    let is_driven = |target: &Target| {
        animation
            .zip(draft.library.rig().channel(target.clone()).ok())
            .is_some_and(|(own, channel)| own.drives(channel))
    };
    let is_imported = draft.scene().node(&rotation.node).is_some_and(|node| node.origin.is_some());
    is_driven(angles) || !(is_driven(rotation) || is_imported)
}

/// Moves a node's translation key at `time` by `offset` in the world, wherever the playhead is.
pub fn move_translation_key(draft: &mut Draft, node: &str, time: Time, offset: Vec3) -> Edited {
    let (node, mut pose) = (draft.library.rig().node(node)?, draft.library.rest_pose());
    draft.library.animation(&draft.animation()?)?.sample(time, &mut pose);
    let translation = Spaces::new(&pose).moved(node, offset)?;
    (draft.time, draft.auto_key) = (time, true);
    set_property(draft, &target(draft, node, Property::Translation), &translation.to_array())
}

/// How much a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraLens {
    /// In perspective, in degrees.
    Fov(f32),
    /// Orthographic.
    Height(f32),
}

/// Puts a camera at `eye` in the world, turned by `rotation`. Without a `node`, it adds one with those rest values.
pub fn place_camera(
    draft: &mut Draft,
    node: Option<Name>,
    eye: Vec3,
    rotation: Quat,
    lens: CameraLens,
) -> Edited {
    let (projection, parameter, value) = match lens {
        CameraLens::Fov(degrees) => (Projection::Perspective, Property::from("fov"), degrees),
        CameraLens::Height(height) => (Projection::Orthographic, Property::from("height"), height),
    };
    let name = match node {
        Some(name) => {
            let (node, spaces) = (draft.library.rig().node(&name)?, Spaces::new(draft.pose));
            let (_, now, at) = Affine3A::from(spaces.world.matrix(node)).to_scale_rotation_translation();
            set_property(
                draft,
                &target(draft, node, Property::Translation),
                &spaces.moved(node, eye - at)?.to_array(),
            )?;
            let (axis, radians) = shortest_turn(now, rotation);
            turn(draft, &spaces, node, axis, radians)?;
            set_property(draft, &Target::new(name.clone(), parameter), &[value])?;
            name
        }
        None => {
            add_node(draft, Shape::all().into_iter().find(|shape| matches!(shape, Shape::Camera { .. })))?;
            let name = draft.selection.active_node().cloned().unwrap_or_default();
            let node = draft.node_mut(&name)?;
            (node.parent, node.translation) = (None, eye.into());
            node.angles = angles_near(rotation.as_dquat(), DVec3::ZERO).as_vec3().into();
            node.rest_mut(&parameter).into_iter().flatten().for_each(|number| *number = value);
            name
        }
    };
    if let Some(Shape::Camera { projection: own, .. }) = &mut draft.node_mut(&name)?.shape {
        *own = projection;
    }
    Ok(())
}
