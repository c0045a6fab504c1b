//! What binding leaves on each entity, for the systems that write poses to find it by.

use bevy_ecs::prelude::*;
use lissom::{Channel, NodeId, Pose, Property, Value};

use crate::moving::Parts;

/// On an entity whose transform a player writes.
#[derive(Component)]
pub struct Bone {
    pub player: Entity,
    pub node: NodeId,
    pub parts: Parts,
}

/// The current values of a node's animated properties other than its transform: `color`, `opacity`, `weights`, a
/// shape's parameters, and those that the document declares.
///
/// A player puts this on the node's entity, and marks it as changed only when a value is. To copy a value into a
/// component, see [`drive_property`](crate::DriveProperty::drive_property).
#[derive(Component, Debug)]
pub struct LissomProperties {
    pub(crate) player: Entity,
    values: Vec<(Property, Channel, Value)>,
}

impl LissomProperties {
    pub(crate) fn new(player: Entity, properties: &[(Property, Channel)], pose: &Pose) -> Option<Self> {
        let values =
            properties.iter().map(|(property, channel)| (property.clone(), *channel, pose.get(*channel)));
        (!properties.is_empty()).then(|| Self { player, values: values.collect() })
    }

    /// A property's numbers, if any animation drives it.
    pub fn get(&self, property: &str) -> Option<&[f32]> {
        self.values.iter().find(|(own, ..)| own.name() == property).map(|(.., value)| &**value)
    }

    /// Whether anything changed.
    pub(crate) fn read(&mut self, pose: &Pose) -> bool {
        let mut has_changed = false;
        for (_, channel, value) in &mut self.values {
            for (own, number) in value.iter_mut().zip(pose.numbers(*channel)) {
                has_changed |= std::mem::replace(own, number) != number;
            }
        }
        has_changed
    }
}
