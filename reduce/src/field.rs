//! How far every node is from where it should be, at each sample of a window.
//!
//! Errors within the tolerance are tiny, so to first order each track's error shifts and turns all that hangs below
//! it, and these add. Changing one track then costs a few products for each node below, and no posing.
//!
//! Errors are in units of the limit, and a turn is measured by how far it swings the points around a node.

use std::ops::Range;

use glam::{Mat3A, Mat4, Vec3, Vec4};
use lissom::{Library, NodeId, Time, World};

use crate::hierarchy::Hierarchy;
use crate::quad::Vectors;

/// What even an error of nothing matters, so that a fit stays near its track between the worst places.
const LEAST_MATTER: f32 = 0.01;
/// Keeps a shift or a turn of nearly nothing from weighing without bound.
const SOFTNESS: f32 = 0.02;

/// How a track's error upsets its node and all below it.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Shift,
    /// About the node, along an axis.
    Turn,
    /// Any other change, of which only a bound is known. That is the vector's `x`.
    Strain,
}

#[derive(Clone, Copy, Default)]
struct Joint {
    /// In units of the radius.
    position: Vectors,
    shift: Vectors,
    turn: Vectors,
    strain: Vec4,
}

/// How some nodes fare at a quad, and what would help them.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// The square of the largest error.
    pub worst: Vec4,
    /// The sum of the errors' eighth powers, which is low only if all of them are.
    pub cost: Vec4,
    /// Near here, the cost grows about as `weight` times the square of the distance from a change of `-pull / weight`.
    pub weight: Vec4,
    pub pull: Vectors,
}

impl Reading {
    /// Counts one more error, by its square. Returns how much it matters.
    #[inline]
    pub fn count(&mut self, square: Vec4) -> Vec4 {
        let cube = square * square * square;
        (self.worst, self.cost) = (self.worst.max(square), self.cost + cube * square);
        cube + LEAST_MATTER
    }
}

pub struct Field {
    nodes: usize,
    /// By quad, then in the hierarchy's order.
    joints: Vec<Joint>,
    /// The same: each one's parent's axes.
    frames: Vec<[Vectors; 3]>,
}

impl Field {
    pub fn new(original: &Library, hierarchy: &Hierarchy, quads: &[[Time; 4]], radius: f32) -> Self {
        let (rig, nodes) = (original.rig(), hierarchy.nodes().len());
        let (mut joints, mut frames) =
            (Vec::with_capacity(quads.len() * nodes), Vec::with_capacity(quads.len() * nodes));
        let (mut pose, mut worlds) = (original.rest_pose(), <[World; 4]>::default());
        for times in quads {
            for (time, world) in times.iter().zip(&mut worlds) {
                original.animations()[0].sample(*time, &mut pose);
                world.update(&pose);
            }
            for node in hierarchy.nodes() {
                let positions = worlds.each_ref().map(|world| Vec3::from(world.position(*node)) / radius);
                joints.push(Joint { position: Vectors::new(positions), ..Joint::default() });
                let above = worlds
                    .each_ref()
                    .map(|world| rig.parent(*node).map_or(Mat3A::IDENTITY, |parent| axes(world, parent)));
                frames.push([0, 1, 2].map(|axis| Vectors::new(above.map(|frame| frame.col(axis).into()))));
            }
        }
        Self { nodes, joints, frames }
    }

    /// The axes of the parent of the first of `below`.
    pub fn frame(&self, quad: usize, below: &Range<usize>) -> [Vectors; 3] {
        self.frames[self.row(quad, below).start]
    }

    /// How the nodes `below` would fare if `change` were added.
    #[inline]
    pub fn read(&self, quad: usize, below: &Range<usize>, effect: Effect, change: Vectors) -> Reading {
        let (joints, mut reading) = (&self.joints[self.row(quad, below)], Reading::default());
        for joint in joints {
            let arm = joint.position - joints[0].position;
            let Joint { shift, turn, strain, .. } = moved(joint, arm, effect, change);
            let (shifted, turned, across) =
                (shift.squared(), turn.squared(), shift.cross(turn).squared().sqrt());
            // As far as any point around the node goes.
            let distance = (shifted + turned + across + across).sqrt() + strain;
            let matter = reading.count(distance * distance);
            let of_shift = matter + matter * across / (shifted + SOFTNESS);
            if effect == Effect::Turn {
                let of_turn = matter + matter * across / (turned + SOFTNESS);
                reading.weight += of_turn + of_shift * arm.squared();
                reading.pull = reading.pull + turn * of_turn + arm.cross(shift) * of_shift;
            } else {
                reading.weight += of_shift;
                reading.pull = reading.pull + shift * of_shift;
            }
        }
        reading
    }

    #[inline]
    pub fn add(&mut self, quad: usize, below: &Range<usize>, effect: Effect, change: Vectors) {
        let row = self.row(quad, below);
        let pivot = self.joints[row.start].position;
        for joint in &mut self.joints[row] {
            *joint = moved(joint, joint.position - pivot, effect, change);
        }
    }

    fn row(&self, quad: usize, below: &Range<usize>) -> Range<usize> {
        quad * self.nodes + below.start..quad * self.nodes + below.end
    }
}

/// A joint once `change` is made at the other end of `arm`.
#[inline]
fn moved(joint: &Joint, arm: Vectors, effect: Effect, change: Vectors) -> Joint {
    match effect {
        Effect::Shift => Joint { shift: joint.shift + change, ..*joint },
        Effect::Turn => Joint { shift: joint.shift + change.cross(arm), turn: joint.turn + change, ..*joint },
        Effect::Strain => Joint { strain: joint.strain + change.x * (arm.squared().sqrt() + 1.0), ..*joint },
    }
}

/// A node's axes in the world.
pub fn axes(world: &World, node: NodeId) -> Mat3A {
    Mat3A::from_mat4(Mat4::from_cols_array_2d(&world.matrix(node).0))
}
