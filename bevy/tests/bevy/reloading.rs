use bevy_asset::AssetLoadFailedEvent;
use bevy_ecs::prelude::*;
use bevy_lissom::{LissomEvent, LissomLibrary, LissomPlayer, Problem};

use crate::game::{Game, TOY, assert_near};

/// Saves as the editor does, by renaming a new file over the old, and waits for the player to follow.
fn save(game: &mut Game, toy: Entity, text: &str) {
    let rig = |world: &World| world.get::<LissomPlayer>(toy).unwrap().pose().unwrap().clone();
    let before = rig(game.world());
    lissom_formats::save(&lissom_formats::from_ron(text).unwrap(), game.path("toy.ron")).unwrap();
    game.wait("the reload", |world| !std::ptr::eq(rig(world).rig(), before.rig()));
}

#[test]
fn a_save_is_followed_at_the_same_time_without_repeating_events() {
    let (mut game, toy) = Game::toy("slide", true);
    game.listen::<LissomEvent>();
    game.step(1.0);
    game.heard::<LissomEvent>();
    // A new first node changes every node's number.
    let edited = TOY.replace("value: 4", "value: 40").replace("nodes: [", r#"nodes: [(name: "new"),"#);
    save(&mut game, toy, &edited.replace("(0.5, 0.0, 0.0)", "(0.75, 0.0, 0.0)"));
    assert_near(game.position(toy, "body"), [20.0, 0.0, 0.0]);
    assert_near(game.position(toy, "tail"), [0.75, 0.0, 0.0]);
    game.step(0.5);
    assert_near(game.position(toy, "body"), [30.0, 0.0, 0.0]);
    assert_eq!(game.heard::<LissomEvent>(), []);
    assert_eq!(game.problems(), []);
}

#[test]
fn a_broken_save_keeps_the_last_good_file_until_it_is_mended() {
    let (mut game, toy) = Game::toy("slide", true);
    game.listen::<AssetLoadFailedEvent<LissomLibrary>>();
    std::fs::write(game.path("toy.ron"), TOY.replace("tail/angles", "tale/angles")).unwrap();
    let error = game.wait_to_hear::<AssetLoadFailedEvent<LissomLibrary>>()[0].error.to_string();
    assert!(error.contains("toy.ron:13:") && error.contains("did you mean `tail`"), "{error}");
    game.step(1.0);
    assert_near(game.position(toy, "body"), [2.0, 0.0, 0.0]);
    save(&mut game, toy, &TOY.replace("value: 4", "value: 8"));
    assert_near(game.position(toy, "body"), [4.0, 0.0, 0.0]);
}

#[test]
fn parameters_and_a_fade_under_way_outlast_a_save() {
    let (mut game, toy) = Game::toy("low", true);
    game.control(toy).play("hover", 1.0).set("height", 0.5);
    game.step(0.5);
    save(&mut game, toy, &TOY.replace("value: 10", "value: 18"));
    assert_near(game.position(toy, "body"), [0.0, 6.0, 0.0]);
}

#[test]
fn an_animation_that_a_save_takes_away_is_reported_and_may_return() {
    let (mut game, toy) = Game::toy("slide", true);
    game.step(1.0);
    save(&mut game, toy, &TOY.replace(r#""slide""#, r#""glide""#));
    assert_eq!(game.problems(), [Problem::MissingAnimation("slide".into())]);
    save(&mut game, toy, TOY);
    assert_near(game.position(toy, "body"), [2.0, 0.0, 0.0]);
}
