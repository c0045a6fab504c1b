//! glTF scenes as `bevy_gltf` spawns them, held against `bevy_animation` playing the same file.

use std::path::{Path, PathBuf};

use bevy_asset::{AssetLoadFailedEvent, AssetServer};
use bevy_ecs::prelude::*;
use bevy_lissom::lissom::Packing;
use bevy_lissom::{LissomLibrary, Problem};
use bevy_mesh::morph::MorphWeights;
use bevy_transform::components::Transform;
use serde_json::json;

use crate::engine;
use crate::game::{Game, assert_near};

/// Every node slides its own way. The scene and a mesh are called `Robot` like the top node, three nodes are called
/// `Arm`, two of them siblings listed out of order, and one has no name.
fn robot() -> (Vec<u8>, Vec<u8>) {
    let slides = (1..=5).flat_map(|node| [0.0, 0.0, 0.0, node as f32, 0.0, 0.0]);
    let triangle = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let numbers: Vec<f32> = [0.0, 1.0].into_iter().chain(slides).chain(triangle).collect();
    let accessor = |first: usize, count: usize, kind: &str, max: &[f32]| {
        json!({"bufferView": 0, "byteOffset": 4 * first, "componentType": 5126, "count": count, "type": kind,
            "min": vec![0; max.len()], "max": max})
    };
    let mut accessors: Vec<_> =
        (0..5).map(|node| accessor(2 + 6 * node, 2, "VEC3", &[node as f32 + 1.0, 0.0, 0.0])).collect();
    accessors.extend([accessor(0, 2, "SCALAR", &[1.0]), accessor(32, 3, "VEC3", &[1.0, 1.0, 0.0])]);
    let channel = |sampler: usize, node: usize, path: &str| json!({"sampler": sampler, "target": {"node": node, "path": path}});
    let samplers: Vec<_> = (0..6).map(|output| json!({"input": 5, "output": output})).collect();
    let channels: Vec<_> =
        (0..5).map(|node| channel(node, node, "translation")).chain([channel(5, 0, "weights")]).collect();
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"name": "Robot", "nodes": [0]}],
        "nodes": [
            {"name": "Robot", "mesh": 0, "children": [2, 1, 4]},
            {"name": "Arm", "translation": [-1, 0, 0]},
            {"name": "Arm", "translation": [1, 0, 0]},
            {"name": "Arm"},
            {"children": [3]},
        ],
        "meshes": [{"name": "Robot", "primitives": [{"attributes": {"POSITION": 6}, "targets": [{"POSITION": 6}]}]}],
        "animations": [{"name": "Scatter", "samplers": samplers, "channels": channels}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": 4 * numbers.len()}],
        "buffers": [{"uri": "robot%20keys.bin", "byteLength": 4 * numbers.len()}],
    });
    (file.to_string().into(), numbers.iter().flat_map(|number| number.to_le_bytes()).collect())
}

fn robot_game() -> Game {
    let (gltf, keys) = robot();
    Game::with_files(&[("models/robot.gltf", &gltf), ("models/robot keys.bin", &keys)], false)
}

/// Spawns a model that plays `animation` from the file `animations`, and waits for both.
fn spawn(game: &mut Game, model: &str, animations: &str, animation: &str) -> Entity {
    let player = game.player(animations).playing(animation);
    let character = game.spawn((
        Name::new("Robot"),
        Transform::from_xyz(0.0, 0.0, 7.0),
        engine::scene(&game.app, model),
        player,
    ));
    game.wait(model, |world| world.get::<Children>(character).is_some());
    character
}

/// Each entity under the robot and how far it slides, breadth first: the scene, the top node, its mesh, and so on.
const SLIDES: [f32; 7] = [0.0, 1.0, 0.0, 3.0, 2.0, 5.0, 4.0];

#[track_caller]
fn assert_scattered(game: &Game, robot: Entity, share: f32) {
    let place = |entity| game.world().get::<Transform>(entity).unwrap().translation;
    let entities = engine::descendants(game.world(), robot);
    assert_eq!(entities.iter().map(|entity| place(*entity).x).collect::<Vec<_>>(), SLIDES.map(|x| x * share));
    assert_eq!(game.world().get::<MorphWeights>(entities[1]).unwrap().weights(), [share]);
    assert_near(place(robot), [0.0, 0.0, 7.0]);
}

#[test]
fn instances_of_a_character_with_awkward_names_each_play_on_their_own() {
    let mut game = robot_game();
    let robots = [(); 3].map(|()| spawn(&mut game, "models/robot.gltf", "models/robot.gltf", "Scatter"));
    game.control(robots[1]).seek(0.5);
    game.control(robots[2]).speed = 2.0;
    game.step(0.25);
    for (robot, share) in robots.into_iter().zip([0.25, 0.75, 0.5]) {
        assert_scattered(&game, robot, share);
    }
    assert_eq!(game.problems(), []);
}

#[test]
fn namesakes_keep_their_entities_when_the_hierarchy_changes_in_mid_play() {
    let mut game = robot_game();
    let robot = spawn(&mut game, "models/robot.gltf", "models/robot.gltf", "Scatter");
    game.step(0.25);
    let prop = game.app.world_mut().spawn(ChildOf(robot)).id();
    game.step(0.25);
    game.entity(prop).despawn();
    game.step(0.25);
    assert_scattered(&game, robot, 0.75);
}

#[test]
fn a_document_or_baked_file_made_from_the_model_plays_on_it() {
    let mut game = robot_game();
    let document = lissom_formats::load(game.path("models/robot.gltf")).unwrap();
    lissom_formats::save(&document, game.path("robot.ron")).unwrap();
    std::fs::write(game.path("robot.lissom"), document.scene.bake(Packing::Exact).unwrap()).unwrap();
    for file in ["robot.ron", "robot.lissom"] {
        let robot = spawn(&mut game, "models/robot.gltf", file, "Scatter");
        game.step(0.5);
        assert_scattered(&game, robot, 0.5);
    }
    assert_eq!(game.problems(), []);
}

#[test]
fn names_that_a_model_lacks_are_reported_once_it_has_spawned() {
    let mut game = robot_game();
    std::fs::write(game.path("toy.ron"), crate::game::TOY.replace("body", "Robot")).unwrap();
    spawn(&mut game, "models/robot.gltf", "toy.ron", "slide");
    game.step(0.0);
    assert_eq!(game.problems(), [Problem::MissingEntities(vec!["tail".into()])]);
}

#[test]
fn a_missing_buffer_is_an_error_that_names_it() {
    let mut game = Game::with_files(&[("robot.gltf", &robot().0)], false);
    game.listen::<AssetLoadFailedEvent<LissomLibrary>>();
    let _handle = game.world().resource::<AssetServer>().load::<LissomLibrary>("robot.gltf");
    let error = game.wait_to_hear::<AssetLoadFailedEvent<LissomLibrary>>()[0].error.to_string();
    assert!(error.contains("robot keys.bin"), "{error}");
}

#[test]
fn corpus_characters_move_as_under_bevy_animation() {
    let Some(shared) = std::env::var_os("LISSOM_SHARED").map(PathBuf::from) else {
        return eprintln!("skipped: LISSOM_SHARED is not set");
    };
    let folder = shared.join("corpus/gltf");
    for file in [
        "Fox.glb",
        "CesiumMan.glb",
        "RobotExpressive.glb",
        "BoxAnimated.glb",
        "RiggedSimple.glb",
        "SimpleSkin.gltf",
        "AnimatedMorphCube.glb",
        "UniversalAnimationLibrary/AnimationLibrary_Godot_Standard.gltf",
    ] {
        compare(&folder, file);
    }
}

fn compare(folder: &Path, file: &str) {
    let mut game = Game::in_folder(folder, false);
    let library = lissom_formats::load(folder.join(file)).unwrap().compile().unwrap();
    for (index, animation) in library.animations().iter().enumerate().take(4) {
        let graph = engine::graph(&mut game.app, file, index);
        let scene = engine::scene(&game.app, file);
        let theirs = game.app.world_mut().spawn(scene).id();
        let ours = spawn(&mut game, file, file, animation.name());
        game.wait(file, |world| world.get::<Children>(theirs).is_some());
        engine::play_graph(game.app.world_mut(), theirs, &graph, 0.0);
        game.step(0.0);
        for _ in 0..3 {
            game.step(animation.duration().seconds() * 0.27);
            let difference = engine::difference([(game.world(), ours), (game.world(), theirs)]);
            assert!(difference < 1e-3, "{file}, {}: {difference}", animation.name());
        }
    }
    assert_eq!(game.problems(), [], "{file}");
}
