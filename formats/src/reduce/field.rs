//! How far every node is from where it should be, at each sample of a window.
//!
//! Errors within the tolerance are tiny, so to first order each track's error shifts and turns all that hangs below
//! it, and these add. Changing one track then costs a few products for each node below, and no posing.

use std::ops::Range;

use glam::{Mat3A, Mat4, Quat, Vec3A, Vec4};
use lissom::{Clip, Library, NodeId, Property, Rig, Target, Time, World};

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

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }
}

/// A small change to a node and all below it, in the world.
#[derive(Clone, Copy, Default)]
pub struct Upset {
    pub shift: Vec3A,
    /// About the node, as an axis times radians.
    pub turn: Vec3A,
    /// A bound on any other change, for each unit of distance from the node.
    pub strain: f32,
}

impl Upset {
    /// The farthest that it moves any point `radius` from the node.
    #[inline]
    pub fn distance(&self, radius: f32) -> f32 {
        let swing = self.turn * radius;
        let square =
            self.shift.length_squared() + swing.length_squared() + 2.0 * self.shift.cross(swing).length();
        square.sqrt() + self.strain * radius
    }

    pub fn minus(self, other: Self) -> Self {
        Self {
            shift: self.shift - other.shift,
            turn: self.turn - other.turn,
            strain: self.strain - other.strain,
        }
    }
}

#[derive(Clone, Copy)]
struct Joint {
    position: Vec3A,
    upset: Upset,
}

pub struct Field<'a> {
    hierarchy: &'a Hierarchy,
    rig: &'a Rig,
    radius: f32,
    /// By sample, then in the hierarchy's order.
    joints: Vec<Joint>,
    /// The same: each one's parent's axes.
    frames: Vec<Mat3A>,
}

/// How one track's errors reach the world.
pub struct Lever {
    property: Property,
    component: Option<usize>,
    below: Range<usize>,
    /// The most distance that an error of one in the track's value comes to, anywhere in the window.
    pub gain: f32,
}

impl<'a> Field<'a> {
    pub fn new(original: &'a Library, hierarchy: &'a Hierarchy, times: &[Time], radius: f32) -> Self {
        let (rig, count) = (original.rig(), times.len() * hierarchy.nodes.len());
        let (mut joints, mut frames) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut pose, mut world) = (original.rest_pose(), World::default());
        for time in times {
            original.animations()[0].sample(*time, &mut pose);
            world.update(&pose);
            for node in &hierarchy.nodes {
                joints.push(Joint { position: world.position(*node).into(), upset: Upset::default() });
                frames.push(rig.parent(*node).map_or(Mat3A::IDENTITY, |parent| axes(&world, parent)));
            }
        }
        Self { hierarchy, rig, radius, joints, frames }
    }

    /// `None` for a property that moves nothing. `values` are the track's at each sample.
    pub fn lever(&self, target: &Target, values: &[Vec4]) -> Option<Lever> {
        let moves = [Property::Translation, Property::Rotation, Property::Angles, Property::Scale];
        let node = self.rig.node(&target.node).ok().filter(|_| moves.contains(&target.property))?;
        let (property, below) = (target.property.clone(), self.hierarchy.below[node.index()].clone());
        let gain = |sample: usize| {
            let joints = &self.joints[self.row(sample, &below)];
            let reach =
                joints.iter().map(|joint| joint.position.distance(joints[0].position)).fold(0.0, f32::max);
            match property {
                Property::Translation => self.frames[self.row(sample, &below).start].x_axis.length(),
                Property::Rotation => 2.0 * (reach + self.radius),
                Property::Angles => 1f32.to_radians() * (reach + self.radius),
                _ => (reach + self.radius) / values[sample].abs().max_element().max(1e-3),
            }
        };
        let gain = (0..values.len()).step_by(32).map(gain).fold(0.0, f32::max);
        Some(Lever { property, component: target.component.map(usize::from), below, gain })
    }

    /// What showing `shown` in place of `truth` does to the track's node.
    #[inline]
    pub fn upset(&self, lever: &Lever, sample: usize, truth: Vec4, shown: Vec4) -> Upset {
        let (frame, error) = (&self.frames[self.row(sample, &lever.below).start], shown - truth);
        let mut upset = Upset::default();
        match lever.property {
            Property::Translation => {
                upset.shift = lever
                    .component
                    .map_or(*frame * Vec3A::from_vec4(error), |axis| frame.col(axis) * error.x);
            }
            Property::Rotation => {
                let turn =
                    Vec3A::from_vec4((Quat::from_vec4(error) * Quat::from_vec4(truth).conjugate()).into());
                // Through a mirror, a turn goes the other way.
                let scale = frame.x_axis.length().max(f32::MIN_POSITIVE).copysign(frame.determinant());
                upset.turn = *frame * turn * 2.0 / scale;
            }
            Property::Angles => upset.strain = error.abs().element_sum().to_radians(),
            _ => upset.strain = (error.abs() / truth.abs().max(Vec4::splat(1e-6))).max_element(),
        }
        upset
    }

    /// Whether every node stays within `limit` if `change` is added.
    #[inline]
    pub fn allows(&self, lever: &Lever, sample: usize, change: Upset, limit: f32) -> bool {
        let joints = &self.joints[self.row(sample, &lever.below)];
        let within =
            |joint| moved(joint, joints[0].position, change, self.radius).distance(self.radius) <= limit;
        joints.iter().rev().all(within)
    }

    #[inline]
    pub fn add(&mut self, lever: &Lever, sample: usize, change: Upset) {
        let row = self.row(sample, &lever.below);
        let pivot = self.joints[row.start].position;
        self.joints[row].iter_mut().for_each(|joint| joint.upset = moved(joint, pivot, change, self.radius));
    }

    fn row(&self, sample: usize, below: &Range<usize>) -> Range<usize> {
        let start = sample * self.hierarchy.nodes.len();
        start + below.start..start + below.end
    }
}

/// A joint's upset once `change` is made about `pivot`.
#[inline]
fn moved(joint: &Joint, pivot: Vec3A, change: Upset, radius: f32) -> Upset {
    let (arm, Upset { shift, turn, strain }) = (joint.position - pivot, joint.upset);
    let strain =
        if change.strain == 0.0 { strain } else { strain + change.strain * (1.0 + arm.length() / radius) };
    Upset { shift: shift + change.shift + change.turn.cross(arm), turn: turn + change.turn, strain }
}

/// A node's axes in the world.
pub fn axes(world: &World, node: NodeId) -> Mat3A {
    Mat3A::from_mat4(Mat4::from_cols_array_2d(&world.matrix(node).0))
}
