//! The step in Bevy of docs/tutorials/character.md, with the sample figure as the model.

use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_lissom::lissom::{Blend, Clip, Key, Layer, LayerMode, Track};
use bevy_lissom::{LissomEvent, LissomPlayer, LissomRootMotion};
use bevy_math::{EulerRot, Quat};
use bevy_transform::components::Transform;
use bevy_world_serialization::WorldAssetRoot;

use crate::game::{Game, assert_near};

/// With `hero.glb`, and `hero.ron` as the tutorial leaves it.
fn game() -> Game {
    let game = Game::with_files(&[], false);
    let mut document = lissom_formats::from_ron(include_str!("../../../samples/figure.ron")).unwrap();
    lissom_formats::export(&document, Some("calm"), game.path("hero.glb")).unwrap();
    let look = |degrees: f32| {
        let turn = Quat::from_rotation_y(degrees.to_radians()).to_array();
        Clip::new().track("neck/rotation", Track::new([Key::new(0.0, turn)]))
    };
    let layers = vec![Layer { mode: LayerMode::Add, ..Layer::new("aim") }];
    document.scene.animations.retain(|own| ["idle", "walk", "run", "gait"].contains(&&*own.name));
    document.scene = (document.scene.with("left", look(40.0)).with("right", look(-40.0)))
        .with("aim", Blend::space(["yaw"], [("right", [-1.0]), ("left", [1.0])]))
        .with("hero", Blend::Layers { base: "gait".into(), layers });
    lissom_formats::save(&document, game.path("hero.ron")).unwrap();
    game
}

#[test]
fn the_hero_runs_at_the_speed_that_is_set_and_looks_aside() {
    let mut game = game();
    game.listen::<LissomEvent>();
    let assets = game.world().resource::<AssetServer>().clone();
    let player = LissomPlayer::new(assets.load("hero.ron")).playing("hero");
    let hero =
        game.spawn((WorldAssetRoot(assets.load("hero.glb#Scene0")), player, LissomRootMotion::new("figure")));
    game.wait("the model", |world| world.get::<Children>(hero).is_some());

    let mut player = game.control(hero);
    player.set("speed", 3.0);
    player.set("yaw", 1.0);
    game.step(0.1);
    game.heard::<LissomEvent>();
    // Two laps of the run.
    (0..12).for_each(|_| game.step(0.1));

    assert_near(game.world().get::<Transform>(hero).unwrap().translation, [0.0, 0.0, 3.0 * 1.3]);
    assert_near(game.position(hero, "figure"), [0.0; 3]);
    let feet: Vec<_> = game.heard::<LissomEvent>().iter().map(|event| event.name.to_string()).collect();
    assert_eq!(feet, ["right foot", "left foot"].repeat(2));
    let (yaw, ..) = game.transform(hero, "neck").rotation.to_euler(EulerRot::YXZ);
    assert!((yaw.to_degrees() - 40.0).abs() < 0.01, "{}", yaw.to_degrees());
    assert_eq!(game.problems(), []);
}
