use bevy_ecs::prelude::*;
use bevy_lissom::{LissomRootMotion, Problem};
use bevy_math::{Quat, Vec3};
use bevy_transform::components::{GlobalTransform, Transform};

use crate::game::{Game, assert_near, part};

/// Each second it goes 2 m ahead, and `corner` also turns left by a right angle.
const WALKER: &str = r#"(
    version: 1,
    nodes: [(name: "hips", translation: (0, 1, 0))],
    animations: {
        "walk": Clip(tracks: {
            "hips/translation.z": (keys: [(time: 0, value: 0, interpolation: Linear), (time: 1, value: 2)]),
        }),
        "corner": Timeline([Parallel([Play("walk"), Tween(target: "hips/angles.y", to: 90, over: 1)])]),
    },
)"#;

fn game() -> Game {
    Game::with_files(&[("walker.ron", WALKER.as_bytes())], false)
}

fn place(game: &Game, entity: Entity) -> Transform {
    *game.world().get(entity).unwrap()
}

#[test]
fn travel_moves_the_entity_through_loops_and_leaves_the_pose() {
    let mut game = game();
    let facing_x =
        Transform::from_rotation(Quat::from_rotation_y(90_f32.to_radians())).with_scale(Vec3::splat(0.5));
    let player = game.player("walker.ron").playing("walk");
    let walker = game.spawn((player, LissomRootMotion::new("hips"), facing_x, children![part("hips")]));
    (0..10).for_each(|_| game.step(0.25));
    assert_near(place(&game, walker).translation, [2.5, 0.0, 0.0]);
    assert_near(game.position(walker, "hips"), [0.0, 1.0, 0.0]);
}

#[test]
fn turns_add_up() {
    let mut game = game();
    let player = game.player("walker.ron").playing("corner");
    let walker = game.spawn((player, LissomRootMotion::new("hips"), children![part("hips")]));
    (0..8).for_each(|_| game.step(0.25));
    assert_near(place(&game, walker).translation, [2.0, 0.0, 2.0]);
    assert_near(place(&game, walker).rotation * Vec3::Z, [0.0, 0.0, -1.0]);
}

#[test]
fn under_a_turned_and_scaled_model_the_hips_go_where_they_would_without_it() {
    let mut game = game();
    let model = Transform::from_xyz(1.0, 0.0, 3.0)
        .with_rotation(Quat::from_rotation_y(2.0))
        .with_scale(Vec3::splat(3.0));
    let [plain, carried] = [(); 2].map(|()| {
        game.spawn((game.player("walker.ron").playing("corner"), children![(model, children![part("hips")])]))
    });
    game.entity(carried).insert(LissomRootMotion::new("hips"));
    (0..3).for_each(|_| game.step(0.25));
    let hips = |root| *game.world().get::<GlobalTransform>(game.find(root, "hips")).unwrap();
    assert_near(hips(carried).transform_point(Vec3::X), hips(plain).transform_point(Vec3::X).into());
    assert_near(game.position(carried, "hips"), [0.0, 1.0, 0.0]);
}

#[test]
fn it_can_be_measured_without_moving_the_entity() {
    let mut game = game();
    let mut root = LissomRootMotion::new("hips");
    root.moves_entity = false;
    let walker = game.spawn((game.player("walker.ron").playing("walk"), root, children![part("hips")]));
    game.step(0.25);
    assert_near(game.entity(walker).get::<LissomRootMotion>().unwrap().delta().translation, [0.0, 0.0, 0.5]);
    assert_eq!(place(&game, walker), Transform::IDENTITY);
}

#[test]
fn a_missing_root_is_reported() {
    let mut game = game();
    game.spawn((
        game.player("walker.ron").playing("walk"),
        LissomRootMotion::new("Hips"),
        children![part("hips")],
    ));
    game.step(0.25);
    assert_eq!(game.problems(), [Problem::MissingRoot("Hips".into())]);
}
