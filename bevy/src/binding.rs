//! Ties a player's nodes to entities, and again whenever the library or the hierarchy under the player changes.

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use lissom::{NodeId, Pose};

use crate::asset::LissomLibrary;
use crate::bones::{Bone, LissomProperties};
use crate::events::Problem;
use crate::matching::match_nodes;
use crate::moving::{Parts, transform_of};
use crate::player::LissomPlayer;
use crate::root::LissomRootMotion;
use crate::survey::{Hierarchy, Survey};

/// On a player's entity.
#[derive(Component, Default)]
pub struct Binding {
    /// What the links are for: a library, and the node that root motion is taken from.
    asset: Option<LissomLibrary>,
    root: Option<NodeId>,
    is_stale: bool,
    links: EntityHashMap<Link>,
    /// The entity of the topmost node above `root` that has one.
    pub top: Option<Entity>,
    pub awaits_scene: bool,
}

struct Link {
    node: lissom::Name,
    rest: Transform,
}

type Rearranged = (Or<(Changed<Children>, Changed<Name>)>, Allow<Disabled>);

/// Marks the players above each entity that was renamed, or gained or lost children.
pub fn notice_changes(
    rearranged: Query<Entity, Rearranged>,
    mut emptied: RemovedComponents<Children>,
    parents: Query<&ChildOf, Allow<Disabled>>,
    mut bindings: Query<&mut Binding, Allow<Disabled>>,
) {
    let mut seen = EntityHashSet::new();
    let mut notice = |entity: Entity| {
        let lineage = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        for above in lineage.take_while(|above| seen.insert(*above)) {
            bindings.get_mut(above).into_iter().for_each(|mut binding| binding.is_stale = true);
        }
    };
    rearranged.iter().for_each(&mut notice);
    emptied.read().for_each(notice);
}

pub fn bind(
    mut players: Query<(Entity, &mut LissomPlayer, &mut Binding, Option<&LissomRootMotion>)>,
    all_players: Query<(), (With<Binding>, Allow<Disabled>)>,
    hierarchy: Hierarchy,
    mut commands: Commands,
) {
    for (entity, mut player, mut binding, root_motion) in &mut players {
        let LissomPlayer { playback: Some(playback), outbox, .. } = &mut *player else { continue };
        let (asset, library) = (&playback.asset, playback.asset.library());
        let root = root_motion.and_then(|wanted| wanted.resolve(library)).map(|root| root.node);
        if let Some(wanted) = root_motion.filter(|_| root.is_none()) {
            outbox.warn(Problem::MissingRoot(wanted.node.clone()), library);
        }
        if binding.is_stale || !asset.is(binding.asset.as_ref()) || root != binding.root {
            (binding.asset, binding.root, binding.is_stale) = (Some(asset.clone()), root, false);
            let survey = hierarchy.survey(entity, |other| all_players.contains(other));
            let missing = binding.link(entity, asset, survey, &mut commands);
            if !missing.is_empty() && !binding.awaits_scene {
                outbox.warn(Problem::MissingEntities(missing), library);
            }
        }
    }
}

impl Binding {
    /// Gives the nodes that move and have no entity.
    fn link(
        &mut self,
        player: Entity,
        asset: &LissomLibrary,
        survey: Survey,
        commands: &mut Commands,
    ) -> Vec<lissom::Name> {
        let (rig, rest) = (asset.library().rig(), asset.library().rest_pose());
        let mut earlier = std::mem::take(&mut self.links);
        let Survey { mut candidates, awaits_scene } = survey;
        for candidate in &mut candidates {
            candidate.was = earlier.get(&candidate.entity).map(|link| &*link.node);
        }
        // A player is often named after its model, whose own node of that name may be yet to come.
        let entity_of = |index: Option<usize>| {
            Some(candidates[index?].entity).filter(|entity| *entity != player || !awaits_scene)
        };
        let entities: Vec<_> = match_nodes(&rest, &candidates).into_iter().map(entity_of).collect();
        self.top =
            self.root.and_then(|root| rig.lineage(root).filter_map(|node| entities[node.index()]).last());
        self.awaits_scene = awaits_scene;

        let mut missing = Vec::new();
        for ((node, entity), moving) in rig.nodes().zip(entities).zip(asset.moving()) {
            let Some(entity) = entity else {
                missing.extend((!moving.is_still()).then(|| rig.name(node).clone()));
                continue;
            };
            let pinned = Parts { translation: true, rotation: true, ..moving.parts };
            let bone =
                Bone { player, node, parts: if self.root == Some(node) { pinned } else { moving.parts } };
            let properties = LissomProperties::new(player, &moving.properties, &rest);
            commands.entity(entity).queue_silenced(attach(bone, properties));
            let old_rest = earlier.remove(&entity).map_or(Transform::IDENTITY, |link| link.rest);
            follow_rest(&mut commands.entity(entity), old_rest, &rest, node);
            self.links.insert(entity, Link { node: rig.name(node).clone(), rest: transform_of(&rest, node) });
        }
        for entity in earlier.keys() {
            commands.entity(*entity).queue_silenced(detach(player));
        }
        missing
    }
}

type Removed = (Without<LissomPlayer>, Allow<Disabled>);

/// Lets go of the entities of each player that was removed.
pub fn release(bindings: Query<(Entity, &Binding), Removed>, mut commands: Commands) {
    for (player, binding) in &bindings {
        for entity in binding.links.keys() {
            commands.entity(*entity).queue_silenced(detach(player));
        }
        commands.entity(player).try_remove::<Binding>();
    }
}

fn attach(bone: Bone, properties: Option<LissomProperties>) -> impl FnOnce(EntityWorldMut) + Send {
    move |mut entity| {
        let is_another_players = entity.get::<Bone>().is_some_and(|own| own.player != bone.player);
        // A player above this one moves the entity, and has the say.
        if entity.id() == bone.player && is_another_players {
            return;
        }
        match bone.parts {
            Parts::NONE => entity.remove::<Bone>(),
            _ => entity.insert(bone),
        };
        match properties {
            None => entity.remove::<LissomProperties>(),
            Some(properties) => entity.insert(properties),
        };
    }
}

fn detach(player: Entity) -> impl FnOnce(EntityWorldMut) + Send {
    move |mut entity| {
        if entity.get::<Bone>().is_some_and(|bone| bone.player == player) {
            entity.remove::<Bone>();
        }
        if entity.get::<LissomProperties>().is_some_and(|properties| properties.player == player) {
            entity.remove::<LissomProperties>();
        }
    }
}

/// Gives a node's rest value to each part of the transform that nobody else has set: one that is still the
/// identity when first bound, or still the old rest value after a reload.
fn follow_rest(entity: &mut EntityCommands, old: Transform, rest: &Pose, node: NodeId) {
    // Bevy and Lissom round a glTF node's rest values differently.
    const ROUNDING: f32 = 1e-5;
    let new = transform_of(rest, node);
    if new == old {
        return;
    }
    entity.queue_silenced(move |mut entity: EntityWorldMut| {
        let Some(mut own) = entity.get_mut::<Transform>() else { return };
        if own.translation.abs_diff_eq(old.translation, ROUNDING) {
            own.translation = new.translation;
        }
        if own.rotation.abs_diff_eq(old.rotation, ROUNDING) {
            own.rotation = new.rotation;
        }
        if own.scale.abs_diff_eq(old.scale, ROUNDING) {
            own.scale = new.scale;
        }
    });
}
