use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_lissom::lissom::{Clip, Node, Scene, Time, Timeline};
use bevy_lissom::{
    DriveProperty, LissomEvent, LissomFinished, LissomLibrary, LissomPlayer, LissomProperties, LissomSound,
    Problem,
};
use bevy_math::Vec3;
use bevy_mesh::morph::{MeshMorphWeights, MorphWeights};
use bevy_transform::components::{GlobalTransform, Transform};

use crate::game::{Game, TOY, assert_near, part};

#[test]
fn transforms_are_written_before_they_propagate() {
    let (mut game, toy) = Game::toy("slide", false);
    game.step(1.0);
    assert_near(game.position(toy, "body"), [2.0, 0.0, 0.0]);
    assert_near(game.transform(toy, "tail").rotation * Vec3::X, [0.0, 1.0, 0.0]);
    let tail = game.world().get::<GlobalTransform>(game.find(toy, "tail")).unwrap();
    assert_near(tail.translation(), [2.5, 0.0, 0.0]);
    game.step(1.5);
    assert_near(game.position(toy, "body"), [1.0, 0.0, 0.0]);
    assert_eq!(game.problems(), []);
}

#[test]
fn morph_weights_and_declared_properties_reach_components() {
    #[derive(Component)]
    struct Lamp(f32);
    let (mut game, toy) = Game::toy("slide", false);
    game.app.drive_property("glow", |lamp: &mut Lamp, glow| lamp.0 = 100.0 * glow[0]);
    game.step(0.5);
    // They are added while nothing moves, and must catch up all the same.
    let body = game.find(toy, "body");
    let weights = vec![0.0; 2];
    game.entity(body).insert((
        Lamp(0.0),
        MorphWeights::new(weights.clone(), None).unwrap(),
        MeshMorphWeights::Value { weights },
    ));
    for (seconds, share) in [(0.0, 0.25), (1.0, 0.75)] {
        game.step(seconds);
        let body = game.entity(body);
        assert_eq!(body.get::<Lamp>().unwrap().0, 100.0 * share);
        assert_eq!(body.get::<LissomProperties>().unwrap().get("glow").unwrap(), [share]);
        assert_eq!(body.get::<MorphWeights>().unwrap().weights(), [share, 1.0 - share]);
        assert!(
            matches!(body.get().unwrap(), MeshMorphWeights::Value { weights } if *weights == [share, 1.0 - share])
        );
    }
}

#[test]
fn a_parameter_set_before_the_file_loads_steers_the_blend() {
    let mut game = Game::with_files(&[("toy.ron", TOY.as_bytes())], false);
    let mut player = game.player("toy.ron").playing("hover");
    player.set("height", 0.25);
    let toy = game.spawn_toy(player);
    assert_near(game.position(toy, "body"), [0.0, 4.0, 0.0]);
    game.control(toy).set("height", 1.0);
    game.step(0.1);
    assert_near(game.position(toy, "body"), [0.0, 10.0, 0.0]);
}

#[test]
fn a_crossfade_asked_for_every_frame_runs_once() {
    let (mut game, toy) = Game::toy("low", false);
    for y in [4.0, 6.0, 8.0, 10.0, 10.0] {
        game.control(toy).play("high", 1.0);
        game.step(0.25);
        assert_near(game.position(toy, "body"), [0.0, y, 0.0]);
    }
}

#[test]
fn a_quick_change_of_mind_neither_pops_nor_freezes() {
    let (mut game, toy) = Game::toy("slide", false);
    game.control(toy).play("high", 0.25);
    game.step(0.1);
    let before = game.position(toy, "body");
    game.control(toy).play("slide", 0.25);
    game.step(0.0);
    assert_near(game.position(toy, "body"), before);
    game.step(0.9);
    assert_near(game.position(toy, "body"), [2.0, 0.0, 0.0]);
}

#[test]
fn events_are_sent_once_each_to_readers_and_observers() {
    #[derive(Resource, Default)]
    struct Observed(Vec<String>);
    let mut game = Game::with_files(&[("toy.ron", TOY.as_bytes())], false);
    game.listen::<LissomEvent>();
    let toy = game.spawn_toy(game.player("toy.ron").playing("slide"));
    game.app.init_resource::<Observed>();
    game.entity(toy)
        .observe(|event: On<LissomEvent>, mut seen: ResMut<Observed>| seen.0.push(event.name.clone()));
    let event = |name: &str, seconds| LissomEvent {
        entity: toy,
        name: name.into(),
        time: Time::from_seconds(seconds),
    };
    game.step(0.0);
    assert_eq!(game.heard::<LissomEvent>(), [event("off", 0.0)]);
    game.step(3.5);
    assert_eq!(
        game.heard::<LissomEvent>(),
        [event("halfway", 1.0), event("off", 0.0), event("halfway", 1.0)]
    );
    game.control(toy).speed = -1.0;
    game.step(1.0);
    assert_eq!(game.heard::<LissomEvent>(), [event("halfway", 1.0)]);
    assert_eq!(game.world().resource::<Observed>().0, ["halfway", "off", "halfway", "halfway"]);
}

#[test]
fn a_timelines_sounds_are_announced() {
    let (mut game, _) = Game::toy("show", false);
    game.listen::<LissomSound>();
    game.step(0.25);
    assert_eq!(game.heard::<LissomSound>(), []);
    game.step(0.5);
    assert!(matches!(&game.heard::<LissomSound>()[..], [cue] if &*cue.sound.file == "ding.ogg"));
}

#[test]
fn playing_once_holds_the_end_and_says_so_once_each_time() {
    let (mut game, toy) = Game::toy("low", false);
    game.listen::<LissomFinished>();
    let play_through = |game: &mut Game| {
        game.control(toy).play_once("slide", 0.0);
        game.step(1.0);
        assert_near(game.position(toy, "body"), [2.0, 0.0, 0.0]);
        assert!(!game.control(toy).has_finished());
        for _ in 0..3 {
            game.control(toy).play_once("slide", 0.0);
            game.step(1.5);
        }
        assert_near(game.position(toy, "body"), [4.0, 0.0, 0.0]);
        assert!(game.control(toy).has_finished());
        assert_eq!(
            game.heard::<LissomFinished>(),
            [LissomFinished { entity: toy, animation: "slide".into() }]
        );
    };
    play_through(&mut game);
    game.control(toy).seek(0.0);
    play_through(&mut game);
    // Asked for again while it is still fading out.
    game.control(toy).play("low", 1.0);
    game.step(0.5);
    play_through(&mut game);
}

#[test]
fn a_paused_player_seeks_and_otherwise_changes_nothing() {
    let (mut game, toy) = Game::toy("slide", false);
    game.control(toy).seek(1.5).speed = 0.0;
    game.step(1.0);
    assert_near(game.position(toy, "body"), [3.0, 0.0, 0.0]);
    let body = game.find(toy, "body");
    let changed = |game: &mut Game| game.entity(body).get_ref::<Transform>().unwrap().last_changed();
    let before = changed(&mut game);
    game.step(1.0);
    assert_eq!(changed(&mut game), before);
}

#[test]
fn restoring_the_crossfader_rolls_back() {
    let (mut game, toy) = Game::toy("slide", false);
    game.control(toy).play("high", 1.0);
    game.step(0.25);
    let saved = *game.control(toy).crossfader().unwrap();
    game.step(0.25);
    let expected = game.position(toy, "body");
    game.control(toy).play("low", 0.0);
    game.step(3.0);
    game.control(toy).restore(saved);
    game.step(0.25);
    assert_eq!(game.position(toy, "body"), expected);
    assert_eq!(&**game.control(toy).animation().unwrap(), "high");
}

#[test]
fn wrong_names_and_values_are_reported_once_and_play_goes_on() {
    let (mut game, toy) = Game::toy("hover", false);
    game.control(toy).set("height", 0.5);
    for _ in 0..3 {
        game.step(0.1);
        game.control(toy).play("slid", 0.2).set("hieght", 1.0).set("height", f32::NAN);
    }
    let expected = [
        Problem::BadValue("height".into()),
        Problem::MissingParameter("hieght".into()),
        Problem::MissingAnimation("slid".into()),
    ];
    assert_eq!(game.problems(), expected);
    assert_near(game.position(toy, "body"), [0.0, 6.0, 0.0]);
}

#[test]
fn a_library_built_in_code_moves_the_players_own_entity() {
    let mut game = Game::with_files(&[], false);
    let rise = Timeline::new().tween("lift/translation.y", 3.0, 1.0);
    let library =
        Scene::new([Node::new("lift")]).with("rise", rise).with("wait", Clip::new()).compile().unwrap();
    let handle = game.app.world_mut().resource_mut::<Assets<LissomLibrary>>().add(library);
    let lift = game.spawn((part("lift"), LissomPlayer::new(handle).playing("rise")));
    game.step(0.5);
    assert_near(game.world().get::<Transform>(lift).unwrap().translation, [0.0, 1.5, 0.0]);
}
