//! The systems that load, advance and write, every frame.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::asset::LissomLibrary;
use crate::binding::Binding;
use crate::bones::{Bone, LissomProperties};
use crate::playback::Playback;
use crate::player::LissomPlayer;
use crate::root::LissomRootMotion;

/// Takes up each player's file when it has loaded or reloaded.
pub fn take_up_files(assets: Res<Assets<LissomLibrary>>, mut players: Query<&mut LissomPlayer>) {
    for mut player in &mut players {
        let LissomPlayer { library, requests, playback, outbox, .. } = &mut *player;
        if let Some(asset) =
            assets.get(&*library).filter(|new| !new.is(playback.as_ref().map(|own| &own.asset)))
        {
            *playback = Some(Playback::new(asset, playback.take(), requests, outbox));
        }
    }
}

pub fn advance(
    time: Res<Time>,
    places: Query<(&ChildOf, Option<&Transform>)>,
    mut players: Query<(Entity, &mut LissomPlayer, &Binding, Option<&mut LissomRootMotion>)>,
) {
    let elapsed = time.delta().into();
    players.par_iter_mut().for_each(|(entity, mut player, binding, root_motion)| {
        let LissomPlayer { playback: Some(playback), speed, requests, outbox, .. } = &mut *player else {
            return;
        };
        let root = root_motion.as_deref().and_then(|wanted| wanted.resolve(playback.asset.library()));
        let motion = playback.advance(requests, (elapsed, *speed), root.as_ref(), outbox);
        // Until its model spawns, there is no telling which way the character faces.
        if let Some(mut root_motion) = root_motion.filter(|_| binding.top.is_some() || !binding.awaits_scene)
        {
            root_motion.measure(motion, space_between(entity, binding.top, &places));
        }
    });
}

/// The product of the transforms that lie between a player and one of its descendants.
fn space_between(
    player: Entity,
    descendant: Option<Entity>,
    places: &Query<(&ChildOf, Option<&Transform>)>,
) -> Transform {
    let parent = |entity: &Entity| places.get(*entity).ok().map(|(child_of, _)| child_of.parent());
    let between = std::iter::successors(descendant, parent).take_while(|entity| *entity != player).skip(1);
    between
        .filter_map(|entity| places.get(entity).ok()?.1)
        .fold(Transform::IDENTITY, |below, own| *own * below)
}

pub fn write_transforms(players: Query<&LissomPlayer>, mut bones: Query<(&Bone, &mut Transform)>) {
    // A character's bones mostly lie side by side, so its pose is looked up once for a run of them.
    let nobody = || (Entity::PLACEHOLDER, None);
    bones.par_iter_mut().for_each_init(nobody, |(player, pose), (bone, mut transform)| {
        if *player != bone.player {
            (*player, *pose) = (bone.player, players.get(bone.player).ok().and_then(LissomPlayer::pose));
        }
        if let Some(pose) = pose {
            transform.set_if_neq(bone.parts.read(pose, bone.node, *transform));
        }
    });
}

pub fn write_properties(players: Query<&LissomPlayer>, mut entities: Query<&mut LissomProperties>) {
    for mut properties in &mut entities {
        let pose = players.get(properties.player).ok().and_then(LissomPlayer::pose);
        if pose.is_some_and(|pose| properties.bypass_change_detection().read(pose)) {
            properties.set_changed();
        }
    }
}

pub fn send_news(mut players: Query<(NameOrEntity, &mut LissomPlayer)>, mut commands: Commands) {
    for (name, mut player) in &mut players {
        let LissomPlayer { library, outbox, .. } = player.bypass_change_detection();
        let describe = || match library.path() {
            Some(path) => format!("{name}, playing {path}"),
            None => name.to_string(),
        };
        outbox.send(name.entity, describe, &mut commands);
    }
}
