//! A headless app that loads glTF scenes, whose clock moves only when told. The benchmark uses it too.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy_animation::AnimationPlayer;
use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle, AnimationNodeIndex};
use bevy_app::{App, Plugins, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_gltf::{GltfAssetLabel, GltfPlugin};
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_world_serialization::{WorldAssetRoot, WorldSerializationPlugin};

pub fn app<M>(folder: &Path, watch: bool, plugins: impl Plugins<M>) -> App {
    let file_path = folder.to_string_lossy().into();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..AssetPlugin::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), assets, WorldSerializationPlugin, bevy_mesh::MeshPlugin))
        .add_plugins(GltfPlugin::default())
        .add_plugins(plugins)
        .init_asset::<bevy_image::Image>()
        .init_resource::<Time>();
    app.world().resource::<AppTypeRegistry>().write().register_derived_types();
    app.finish();
    app.cleanup();
    app
}

pub fn set_delta(app: &mut App, seconds: f64) {
    app.world_mut().resource_mut::<Time>().advance_by(Duration::from_secs_f64(seconds));
}

/// Updates with the clock stopped until `is_done`.
pub fn wait(app: &mut App, what: &str, mut is_done: impl FnMut(&mut World) -> bool) {
    let give_up = Instant::now() + Duration::from_secs(60);
    set_delta(app, 0.0);
    while !is_done(app.world_mut()) {
        assert!(Instant::now() < give_up, "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
        app.update();
    }
}

pub fn scene(app: &App, file: &str) -> WorldAssetRoot {
    WorldAssetRoot(
        app.world().resource::<AssetServer>().load(GltfAssetLabel::Scene(0).from_asset(file.to_owned())),
    )
}

/// Everything under `root`, breadth first.
pub fn descendants(world: &World, root: Entity) -> Vec<Entity> {
    let (mut found, mut queue) = (Vec::new(), VecDeque::from([root]));
    while let Some(children) = queue.pop_front().map(|entity| world.get::<Children>(entity)) {
        queue.extend(children.into_iter().flatten());
        found.extend(children.into_iter().flatten());
    }
    found
}

/// A graph of one of a file's animations, for `bevy_animation`, once it has loaded.
pub fn graph(app: &mut App, file: &str, animation: usize) -> (AnimationGraphHandle, AnimationNodeIndex) {
    let server = app.world().resource::<AssetServer>().clone();
    let clip = server.load(GltfAssetLabel::Animation(animation).from_asset(file.to_owned()));
    wait(app, file, |_| server.is_loaded(&clip));
    let (graph, node) = AnimationGraph::from_clip(clip);
    (app.world_mut().resource_mut::<Assets<AnimationGraph>>().add(graph).into(), node)
}

/// Has `bevy_animation` loop a graph's node, from `seconds`, on the scene under `root`.
pub fn play_graph(
    world: &mut World,
    root: Entity,
    graph: &(AnimationGraphHandle, AnimationNodeIndex),
    seconds: f32,
) {
    for entity in descendants(world, root) {
        if let Some(mut player) = world.get_mut::<AnimationPlayer>(entity) {
            player.stop_all().play(graph.1).repeat().set_seek_time(seconds);
            world.entity_mut(entity).insert(graph.0.clone());
        }
    }
}

/// The most that two instances of a scene differ by: in a quaternion's numbers, or as a share of a vector's length.
pub fn difference([(ours, our_root), (theirs, their_root)]: [(&World, Entity); 2]) -> f32 {
    let transforms = |world: &World, root| -> Vec<Transform> {
        descendants(world, root).into_iter().filter_map(|entity| world.get(entity).copied()).collect()
    };
    let (ours, theirs) = (transforms(ours, our_root), transforms(theirs, their_root));
    assert!(ours.len() == theirs.len() && !ours.is_empty());
    let apart = |a: bevy_math::Vec3, b| a.distance(b) / a.length().max(1.0);
    let of = |(a, b): (&Transform, &Transform)| {
        let (p, q) = (a.rotation.normalize(), b.rotation.normalize());
        [apart(a.translation, b.translation), apart(a.scale, b.scale), (p - q).length().min((p + q).length())]
    };
    ours.iter().zip(&theirs).flat_map(of).max_by(f32::total_cmp).unwrap_or_default()
}
