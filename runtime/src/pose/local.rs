//! The pose that callers own.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::frame::Frame;
use super::layout::{Channel, NodeId, Plane, Planes};
use super::rig::Rig;
use crate::simd::{Row, SimdLevel, Slots};
use crate::{Value, limits, quat};

/// The local value of every property of every node, and the working space that nested animations need.
///
/// Make one with [`Library::rest_pose`](crate::Library::rest_pose) and sample into it again and again. Sampling an
/// animation of another library, as after a reload, makes it a pose of that library; only then does it allocate.
///
/// Reading or writing with a [`NodeId`] or [`Channel`] of another rig may panic.
#[derive(Clone)]
pub struct Pose {
    pub(crate) rig: Arc<Rig>,
    pub(crate) frame: Frame,
    pub(crate) spare: Vec<Frame>,
}

impl Pose {
    pub(crate) fn new(rig: &Arc<Rig>, spare: usize, simd: SimdLevel) -> Self {
        let frame = Frame::at_rest(rig, simd);
        Self { rig: rig.clone(), spare: alloc::vec![frame.clone(); spare], frame }
    }

    /// Makes sure that this is a pose of `rig` with enough working space.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, rig: &Arc<Rig>, spare: usize) {
        #[cold]
        fn replace(pose: &mut Pose, rig: &Arc<Rig>, spare: usize) {
            *pose = Pose::new(rig, spare.max(pose.spare.len()), pose.frame.simd);
        }
        if !Arc::ptr_eq(&self.rig, rig) || self.spare.len() < spare {
            replace(self, rig, spare);
        }
    }

    /// The nodes that this is a pose of.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Chooses the instructions that work on this pose. It starts with [`SimdLevel::best`].
    pub fn set_simd(&mut self, level: SimdLevel) {
        self.spare.iter_mut().chain([&mut self.frame]).for_each(|frame| frame.simd = level);
    }

    /// Returns every property to rest.
    pub fn reset(&mut self) {
        self.frame.rest_except(&self.rig, Planes::default());
    }

    /// A channel's numbers. For `rotation` that is the property alone; see [`rotation`](Self::rotation).
    pub fn get(&self, channel: Channel) -> Value {
        self.numbers(channel).collect()
    }

    /// The same, without allocating however wide the channel is.
    #[inline]
    pub fn numbers(&self, channel: Channel) -> impl Iterator<Item = f32> {
        channel.slots().map(|slot| self.frame.rows.number(slot))
    }

    /// A channel's first number.
    #[inline]
    pub fn number(&self, channel: Channel) -> f32 {
        self.frame.rows.number(channel.first)
    }

    /// Overwrites a channel until the next sample. A rotation is normalised, and a value with a number that is not
    /// finite is ignored.
    pub fn set(&mut self, channel: Channel, value: &[f32]) {
        if !value.iter().all(|number| number.abs() <= limits::RESULT) {
            return;
        }
        self.frame.touch(channel.plane.into());
        channel.slots().zip(value).for_each(|(slot, number)| self.frame.rows.set_number(slot, *number));
        if channel.is_rotation() {
            let unit = quat::renormalize(self.frame.rows.quaternion(channel.first));
            self.frame.rows.set_quaternion(channel.first, unit);
        }
    }

    #[inline(always)]
    pub(crate) fn read<const N: usize>(&self, node: NodeId, plane: Plane) -> [f32; N] {
        let channel = self.rig.layout.channel(node, plane);
        core::array::from_fn(|component| self.frame.rows.number(channel.slot(component)))
    }

    #[inline(always)]
    pub(crate) fn has_angles(&self) -> bool {
        self.rig.has_rest_angles || self.frame.moved().has(Plane::Angles)
    }

    /// A node's position in its parent.
    #[inline]
    pub fn translation(&self, node: NodeId) -> [f32; 3] {
        self.read(node, Plane::Translation)
    }

    /// A node's final rotation in its parent, with its `angles` folded in, as x, y, z, w.
    #[inline]
    pub fn rotation(&self, node: NodeId) -> [f32; 4] {
        let rotation = self.read(node, Plane::Rotation);
        if self.has_angles() { quat::with_angles(rotation, self.read(node, Plane::Angles)) } else { rotation }
    }

    /// Sets `rotation` so that the node's final rotation, with the `angles` that it has, is this one.
    pub fn set_rotation(&mut self, node: NodeId, rotation: [f32; 4]) {
        let angles = quat::with_angles(quat::IDENTITY, self.read(node, Plane::Angles));
        self.set(
            self.rig.layout.channel(node, Plane::Rotation),
            &quat::multiply(rotation, quat::conjugate(angles)),
        );
    }

    /// Sets a node's position in its parent.
    pub fn set_translation(&mut self, node: NodeId, translation: [f32; 3]) {
        self.set(self.rig.layout.channel(node, Plane::Translation), &translation);
    }

    /// A node's scale.
    #[inline]
    pub fn scale(&self, node: NodeId) -> [f32; 3] {
        self.read(node, Plane::Scale)
    }

    /// A node's colour, in sRGB.
    pub fn color(&self, node: NodeId) -> [f32; 3] {
        self.read(node, Plane::Color)
    }

    /// A node's own opacity.
    pub fn opacity(&self, node: NodeId) -> f32 {
        self.read::<1>(node, Plane::Opacity)[0]
    }

    /// The bits of every number, in a fixed order: for hashing a pose, or comparing two exactly.
    pub fn bits(&self) -> impl Iterator<Item = u32> {
        let channels = self.rig.nodes().flat_map(|node| self.rig.properties(node));
        channels.flat_map(|(_, channel)| self.numbers(channel)).map(f32::to_bits)
    }
}

/// Poses are equal when all their numbers have the same bits.
impl PartialEq for Pose {
    fn eq(&self, other: &Self) -> bool {
        // Rows are quicker to compare, but may differ in lanes that no node has.
        let bits = |row: &Row| row.0.map(f32::to_bits);
        let has_same_rows = || self.frame.rows.iter().map(bits).eq(other.frame.rows.iter().map(bits));
        Arc::ptr_eq(&self.rig, &other.rig) && has_same_rows() || self.bits().eq(other.bits())
    }
}

/// Lists what differs from rest.
impl fmt::Debug for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for node in self.rig.nodes() {
            for (property, channel) in self.rig.properties(node) {
                if channel.slots().any(|slot| self.frame.rows.number(slot) != self.rig.rest.number(slot)) {
                    map.entry(&format_args!("{}/{property}", self.rig.name(node)), &self.get(channel));
                }
            }
        }
        map.finish()
    }
}
