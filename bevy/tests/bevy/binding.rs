use bevy_ecs::prelude::*;
use bevy_lissom::{LissomPlayer, LissomProperties, Problem};
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};

use crate::game::{Game, TOY, assert_near, part};

#[test]
fn a_missing_entity_is_reported_once_and_binds_when_it_comes() {
    let mut game = Game::with_files(&[("toy.ron", TOY.as_bytes())], false);
    let toy = game.spawn((game.player("toy.ron").playing("slide"), children![part("body")]));
    game.entity(toy).with_child(part("hat"));
    game.step(0.5);
    assert_eq!(game.problems(), [Problem::MissingEntities(vec!["tail".into()])]);
    assert_near(game.position(toy, "body"), [1.0, 0.0, 0.0]);

    let body = game.find(toy, "body");
    game.entity(body).with_child(part("tail"));
    game.step(0.5);
    assert_near(game.transform(toy, "tail").rotation * Vec3::X, [0.0, 1.0, 0.0]);
    assert_eq!(game.problems(), []);
}

#[test]
fn what_no_animation_moves_stays_the_games() {
    let (mut game, toy) = Game::toy("slide", false);
    let tail = game.find(toy, "tail");
    game.entity(tail).insert(Transform::from_scale(Vec3::splat(3.0)));
    game.entity(toy).with_child(part("hat"));
    game.step(1.0);
    let tail = game.transform(toy, "tail");
    assert_eq!((tail.translation, tail.scale), (Vec3::ZERO, Vec3::splat(3.0)));
    assert_near(tail.rotation * Vec3::X, [0.0, 1.0, 0.0]);
}

#[test]
fn an_entity_that_is_taken_away_is_let_go() {
    let (mut game, toy) = Game::toy("slide", false);
    game.step(0.5);
    let body = game.find(toy, "body");
    game.entity(body).remove::<ChildOf>();
    game.step(0.5);
    assert_near(game.entity(body).get::<Transform>().unwrap().translation, [1.0, 0.0, 0.0]);
    assert_eq!(game.problems(), [Problem::MissingEntities(vec!["body".into(), "tail".into()])]);
}

#[test]
fn removing_the_player_lets_go_and_a_new_one_takes_over() {
    let (mut game, toy) = Game::toy("slide", false);
    game.step(0.5);
    let library = game.entity(toy).take::<LissomPlayer>().unwrap().library;
    game.step(0.5);
    assert_near(game.position(toy, "body"), [1.0, 0.0, 0.0]);
    assert!(game.world().get::<LissomProperties>(game.find(toy, "body")).is_none());
    game.entity(toy).insert(LissomPlayer::new(library).playing("high"));
    game.step(0.5);
    assert_near(game.position(toy, "body"), [0.0, 10.0, 0.0]);
}

#[test]
fn a_player_leaves_alone_what_lies_under_another() {
    let (mut game, rider) = Game::toy("high", false);
    let mount = game.spawn((game.player("toy.ron").playing("low"), children![part("body")]));
    game.entity(rider).insert(ChildOf(mount));
    game.problems();
    game.step(0.5);
    assert_near(game.position(mount, "body"), [0.0, 2.0, 0.0]);
    assert_near(game.position(rider, "body"), [0.0, 10.0, 0.0]);
    game.control(mount).play("slide", 0.0);
    game.step(1.0);
    assert_near(game.transform(rider, "tail").rotation * Vec3::X, [1.0, 0.0, 0.0]);
}

#[test]
fn bones_that_only_a_constraint_turns_are_written() {
    let arm = r#"(
        version: 1,
        nodes: [
            (name: "shoulder"),
            (name: "elbow", parent: "shoulder", translation: (1, 0, 0)),
            (name: "hand", parent: "elbow", translation: (1, 0, 0), reach: "cup"),
            (name: "cup"),
        ],
        animations: {"lift": Clip(tracks: {"cup/translation": (keys: [(time: 0, value: (1, 1, 0))])})},
    )"#;
    let mut game = Game::with_files(&[("arm.ron", arm.as_bytes())], false);
    let limb = (part("shoulder"), children![(part("elbow"), children![part("hand")])]);
    let arm = game.spawn((game.player("arm.ron").playing("lift"), children![limb, part("cup")]));
    let hand = game.world().get::<GlobalTransform>(game.find(arm, "hand")).unwrap();
    assert_near(hand.translation(), [1.0, 1.0, 0.0]);
}
