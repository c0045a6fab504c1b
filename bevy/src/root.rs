//! Root motion: a node's travel and turn move the player's entity instead of the node.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use lissom::{Library, Name, Root, RootMotion};

/// Beside a [`LissomPlayer`](crate::LissomPlayer), takes a node's travel and turn out of the pose and gives them
/// to the player's entity.
#[derive(Component, Clone, Debug)]
pub struct LissomRootMotion {
    /// The hips, or a bone on the ground under them.
    pub node: Name,
    /// Whether its turning about y counts.
    pub turns: bool,
    /// Whether its height counts, as when climbing.
    pub climbs: bool,
    /// Whether to move the entity. Turn it off to hand [`delta`](Self::delta) to a character controller.
    pub moves_entity: bool,
    delta: Transform,
}

impl LissomRootMotion {
    /// Travel over the ground and turning move the entity; height stays in the pose.
    pub fn new(node: &str) -> Self {
        Self { node: node.into(), turns: true, climbs: false, moves_entity: true, delta: Transform::IDENTITY }
    }

    /// The last update's movement, in the entity's own space: its new transform is the old one times this.
    pub fn delta(&self) -> Transform {
        self.delta
    }

    pub(crate) fn resolve(&self, library: &Library) -> Option<Root> {
        Some(Root { node: library.rig().node(&self.node).ok()?, turns: self.turns, climbs: self.climbs })
    }

    /// `space` is where the library's world lies in the entity's.
    pub(crate) fn measure(&mut self, motion: RootMotion, space: Transform) {
        let rotation =
            (space.rotation * Quat::from_array(motion.rotation()) * space.rotation.inverse()).normalize();
        let translation = space.transform_point(motion.travel.into()) - rotation * space.translation;
        self.delta = Transform { translation, rotation, scale: Vec3::ONE };
    }
}

pub(crate) fn move_entities(
    mut players: Query<(&LissomRootMotion, &mut Transform), Changed<LissomRootMotion>>,
) {
    for (root, mut transform) in &mut players {
        if root.moves_entity && root.delta != Transform::IDENTITY {
            let moved = *transform * root.delta;
            *transform = moved.with_rotation(moved.rotation.normalize());
        }
    }
}
