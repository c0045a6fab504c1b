//! The solvers. Each works in the space of the topmost node that it turns, in closed form.

use crate::mixing::mix_rotations;
use crate::number::clamp;
use crate::vector::{Quaternion, Vector};
use crate::{Matrix, NodeId, Pose, quat};

/// Within this sine of straight up or down, an aim gives up on its up axis gradually rather than spin.
const NEAR_THE_POLE: f64 = 0.05;

impl Pose {
    /// Bends the parent and grandparent of `end` so that it reaches `target`, a point in the world.
    ///
    /// The middle joint points towards `pole`; without one the limb keeps its plane. Out of reach, the limb stretches
    /// or folds as far towards the target as it can. `weight` runs from 0, no change, to 1. Nothing changes if a bone
    /// has no length or no size, or if `end` has no grandparent. It is exact unless the grandparent's own scale is
    /// uneven.
    ///
    /// ```
    /// use lissom::{Node, Scene};
    /// let bone = |name, parent| Node { translation: [1.0, 0.0, 0.0], ..Node::child(name, parent) };
    /// let library = Scene::new([Node::new("shoulder"), bone("elbow", "shoulder"), bone("hand", "elbow")]).compile()?;
    /// let (mut pose, hand) = (library.rest_pose(), library.rig().node("hand")?);
    /// pose.reach(hand, [1.0, 1.0, 0.0], Some([5.0, 0.0, 0.0]), 1.0);
    /// let [x, y, _] = pose.world_matrix(hand).translation();
    /// assert!((x - 1.0).abs() < 1e-5 && (y - 1.0).abs() < 1e-5);
    /// # Ok::<(), lissom::Error>(())
    /// ```
    pub fn reach(&mut self, end: NodeId, target: [f32; 3], pole: Option<[f32; 3]>, weight: f32) {
        let Some((middle, upper)) =
            self.rig.parent(end).and_then(|middle| Some((middle, self.rig.parent(middle)?)))
        else {
            return;
        };
        if let Some(rotations) = self.solve_limb([upper, middle, end], target, pole) {
            [upper, middle]
                .into_iter()
                .zip(rotations)
                .for_each(|(node, rotation)| self.turn(node, rotation, weight));
        }
    }

    /// Turns `node` so that its own `forward` axis points at `target`, a point in the world, and its `up` axis is as
    /// near to the world's y as it can be.
    ///
    /// Looking straight up or down, it takes the shortest turn from where it was. `weight` runs from 0, no change, to
    /// 1. Nothing changes if the target is at the node.
    pub fn aim(&mut self, node: NodeId, target: [f32; 3], forward: [f32; 3], up: [f32; 3], weight: f32) {
        if let Some(rotation) = self.solve_aim(node, target, forward.into(), up.into()) {
            self.turn(node, rotation, weight);
        }
    }

    fn turn(&mut self, node: NodeId, rotation: Quaternion, weight: f32) {
        if weight > 0.0 {
            let rotation = rotation.map(|number| number as f32);
            self.set_rotation(node, mix_rotations(self.rotation(node), rotation, clamp(weight, 0.0, 1.0)));
        }
    }

    /// From a node to a point in the world, in the node's parent's `space`.
    fn offset(&self, node: NodeId, space: &Matrix, point: [f32; 3]) -> Option<Vector> {
        Some(
            (Vector::from(point) - space.translation().into()).into_space(space)?
                - self.translation(node).into(),
        )
    }

    fn precise_rotation(&self, node: NodeId) -> Quaternion {
        quat::normalize(self.rotation(node).map(f64::from))
    }

    fn solve_limb(
        &self,
        [upper, middle, end]: [NodeId; 3],
        target: [f32; 3],
        pole: Option<[f32; 3]>,
    ) -> Option<[Quaternion; 2]> {
        let space = self.parent_matrix(upper);
        let (rotation, scale) = (self.precise_rotation(upper), Vector::from(self.scale(upper)));
        // The lower bone in the upper joint's space, then both bones in its parent's.
        let lower = (Vector::from(self.translation(end)) * Vector::from(self.scale(middle)))
            .rotated(self.precise_rotation(middle));
        let bones =
            [Vector::from(self.translation(middle)), lower].map(|bone| (bone * scale).rotated(rotation));
        let (first, [a, b]) = (bones[0].unit()?, bones.map(Vector::length));
        let offset = self.offset(upper, &space, target).filter(|_| b.is_finite())?;
        let reached = (bones[0] + bones[1]).unit().unwrap_or(first);
        let line = offset.unit().unwrap_or(reached);

        // Swing the whole limb onto the line, then twist it until the bend faces the pole.
        let own_axes = [Vector::Z, Vector::X].map(|axis| axis.rotated(rotation));
        let swing = reached.turn_to(line, own_axes[0]);
        let side = [first, own_axes[0], own_axes[1]]
            .into_iter()
            .find_map(|axis| axis.rotated(swing).side_of(line))?;
        let wanted_side =
            pole.and_then(|pole| self.offset(upper, &space, pole)?.side_of(line)).unwrap_or(side);
        let placed = quat::multiply(side.turn_to(wanted_side, line), swing);

        // The law of cosines places the middle joint.
        let distance = offset.length().clamp((a - b).abs(), a + b);
        let along = if distance > 0.0 {
            ((distance * distance + a * a - b * b) / (2.0 * distance)).clamp(-a, a)
        } else {
            0.0
        };
        let joint = line * along + wanted_side * libm::sqrt(a * a - along * along);
        let hinge = line.cross(wanted_side);
        let bend = first.rotated(placed).turn_to(joint.unit()?, hinge);
        let upper_rotation = quat::multiply(bend, quat::multiply(placed, rotation));

        let inverse_scale = Vector(scale.0.map(f64::recip));
        let inside = |direction: Vector| direction.rotated(quat::conjugate(upper_rotation)) * inverse_scale;
        let fold = lower.unit()?.turn_to(inside(line * distance - joint).unit()?, inside(hinge));
        Some([upper_rotation, quat::multiply(fold, self.precise_rotation(middle))])
    }

    fn solve_aim(&self, node: NodeId, target: [f32; 3], forward: Vector, up: Vector) -> Option<Quaternion> {
        let (space, rotation) = (self.parent_matrix(node), self.precise_rotation(node));
        let [forward, up] =
            [forward, up].map(|axis| (axis * Vector::from(self.scale(node))).rotated(rotation));
        let line = self.offset(node, &space, target)?.unit()?;
        let swing = forward.unit()?.turn_to(line, up);
        let sky = Vector::Y.into_space(&space)?.unit()?;
        let roll = up.rotated(swing).side_of(line).zip(sky.side_of(line)).map(|(up, wanted)| {
            let share = (sky.across(line).length() / NEAR_THE_POLE).min(1.0);
            quat::nlerp(quat::IDENTITY.map(f64::from), up.turn_to(wanted, line), share)
        });
        let swung = quat::multiply(swing, rotation);
        Some(roll.map_or(swung, |roll| quat::multiply(roll, swung)))
    }
}
