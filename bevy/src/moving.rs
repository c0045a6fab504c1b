//! Which properties a library ever changes. Those are the player's to write, and the others stay the game's.

use bevy_math::Quat;
use bevy_transform::components::Transform;
use lissom::{Channel, Library, NodeId, Pose, Property};

/// Some of a transform's three parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts {
    pub translation: bool,
    pub rotation: bool,
    pub scale: bool,
}

impl Parts {
    pub const NONE: Self = Self { translation: false, rotation: false, scale: false };
    pub const ALL: Self = Self { translation: true, rotation: true, scale: true };

    /// `transform`, with these parts taken from a node of `pose`.
    #[inline]
    pub fn read(self, pose: &Pose, node: NodeId, mut transform: Transform) -> Transform {
        if self.translation {
            transform.translation = pose.translation(node).into();
        }
        if self.rotation {
            transform.rotation = Quat::from_array(pose.rotation(node));
        }
        if self.scale {
            transform.scale = pose.scale(node).into();
        }
        transform
    }
}

/// A node's whole transform.
pub fn transform_of(pose: &Pose, node: NodeId) -> Transform {
    Parts::ALL.read(pose, node, Transform::IDENTITY)
}

/// What the animations and constraints of a library change on one node.
#[derive(Clone, Debug, Default)]
pub struct Moving {
    pub parts: Parts,
    /// Those that are no part of the transform.
    pub properties: Vec<(Property, Channel)>,
}

impl Moving {
    pub fn of_each_node(library: &Library) -> Vec<Self> {
        let rig = library.rig();
        let mut all = vec![Self::default(); rig.len()];
        for (node, moving) in rig.nodes().zip(&mut all) {
            let is_driven = |channel| library.animations().iter().any(|animation| animation.drives(channel));
            for (property, channel) in rig.properties(node).filter(|(_, channel)| is_driven(*channel)) {
                match property {
                    Property::Translation => moving.parts.translation = true,
                    Property::Rotation | Property::Angles => moving.parts.rotation = true,
                    Property::Scale => moving.parts.scale = true,
                    other => moving.properties.push((other, channel)),
                }
            }
        }
        rig.constrained_nodes().for_each(|node| all[node.index()].parts.rotation = true);
        all
    }

    pub fn is_still(&self) -> bool {
        self.parts == Parts::NONE && self.properties.is_empty()
    }
}
