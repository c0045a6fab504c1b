//! Walks the hierarchy under a player, for the entities that it may bind.

use std::collections::VecDeque;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_mesh::Mesh3d;
use bevy_mesh::morph::MorphWeights;
use bevy_transform::components::Transform;
use bevy_world_serialization::{WorldAssetRoot, WorldInstance, WorldInstanceSpawner};

use crate::matching::Candidate;

#[derive(QueryData)]
struct Member {
    name: Option<&'static Name>,
    children: Option<&'static Children>,
    transform: Option<&'static Transform>,
    instance: Option<&'static WorldInstance>,
    has_scene: Has<WorldAssetRoot>,
    is_mesh: Has<Mesh3d>,
    has_morphs: Has<MorphWeights>,
}

#[derive(SystemParam)]
pub struct Hierarchy<'w, 's> {
    members: Query<'w, 's, Member, Allow<Disabled>>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
}

#[derive(Default)]
pub struct Survey<'a> {
    /// Breadth first.
    pub candidates: Vec<Candidate<'a>>,
    /// Whether a scene has yet to spawn, so that a name which is missing may still come.
    pub awaits_scene: bool,
}

impl Hierarchy<'_, '_> {
    /// What lies under another player is that player's, though the entity that holds it is not.
    pub fn survey(&self, player: Entity, is_player: impl Fn(Entity) -> bool) -> Survey<'_> {
        let (mut survey, mut queue) = (Survey::default(), VecDeque::from([(player, None)]));
        while let Some((entity, mut parent)) = queue.pop_front() {
            let Ok(member) = self.members.get(entity) else { continue };
            if let Some(name) = member.name {
                survey.candidates.push(Candidate {
                    entity,
                    name,
                    parent,
                    transform: member.transform.copied().unwrap_or_default(),
                    is_player: entity == player,
                    is_mesh: member.is_mesh,
                    has_morphs: member.has_morphs,
                    was: None,
                });
                parent = Some(survey.candidates.len() - 1);
            }
            if entity == player || !is_player(entity) {
                let spawned = member.instance.zip(self.spawner.as_deref());
                survey.awaits_scene |= member.has_scene
                    && !spawned.is_some_and(|(instance, spawner)| spawner.instance_is_ready(**instance));
                queue.extend(member.children.into_iter().flatten().map(|child| (*child, parent)));
            }
        }
        survey
    }
}
