//! A game that steers `figure.ron`, or the file given. Its logic is in `src/stroll.rs`.

mod shared;
mod stepping;

use lissom::{Matrix, RootMotion, Shape};
use lissom_formats::Document;
use lissom_samples::stroll::{Game, Input, matrix};
use macroquad::prelude::*;

const HELP: &str =
    "Up: walk   Shift+Up: run   Left, Right: turn   A, D: sad, happy   E: excite   W: wave   Space: cheer";

fn main() {
    shared::run("Stroll", "figure.ron", play);
}

async fn play(document: Document) -> shared::Outcome {
    let mut game = Game::new(document.compile()?)?;
    let (mut stepper, mut focus) = (stepping::Stepper::default(), Vec3::ZERO);
    while !is_key_pressed(KeyCode::Escape) {
        for _ in 0..stepper.steps() {
            game.step(read_keys())?;
            focus = focus.lerp(game.place.travel.into(), 0.04);
        }

        clear_background(shared::SKY);
        let (position, target) = (focus + vec3(2.2, 1.9, 3.4), focus + Vec3::Y * 0.9);
        set_camera(&Camera3D {
            position,
            target,
            up: Vec3::Y,
            z_near: 0.5,
            z_far: 100.0,
            ..Default::default()
        });
        draw_ground(focus);
        let print = Shape::Box { size: [0.1, 0.01, 0.22] };
        for place in &game.footprints {
            shared::draw_shape(&print, &[matrix(*place), at(0.0, 0.09)], [0.38, 0.44, 0.55]);
        }
        let shadow = Shape::Cylinder { radius: 0.32, height: 0.005 };
        shared::draw_shape(&shadow, &[matrix(game.place)], [0.12, 0.13, 0.18]);
        shared::draw_pose(&document, &game.pose, |_| matrix(game.place));
        shared::caption("Stroll", HELP);
        next_frame().await;
    }
    Ok(())
}

fn read_keys() -> Input {
    let is_hurrying = is_key_down(KeyCode::LeftShift) || is_key_down(KeyCode::RightShift);
    Input {
        speed: f32::from(is_key_down(KeyCode::Up)) * if is_hurrying { 3.0 } else { 1.1 },
        turn: stepping::axis(KeyCode::Left, KeyCode::Right),
        happiness: stepping::axis(KeyCode::D, KeyCode::A),
        energy: is_key_down(KeyCode::E).into(),
        wave: is_key_down(KeyCode::W),
        cheer: is_key_down(KeyCode::Space),
    }
}

fn at(x: f32, z: f32) -> Matrix {
    matrix(RootMotion { travel: [x, 0.0, z], turn: 0.0 })
}

/// Tiles a metre wide, which fade into the sky away from `focus`.
fn draw_ground(focus: Vec3) {
    for (x, z) in (-10..=10_i16).flat_map(|x| (-10..=10_i16).map(move |z| (x, z))) {
        let centre = vec3(focus.x.round() + f32::from(x), 0.0, focus.z.round() + f32::from(z));
        let tile =
            vec4(0.22, 0.25, 0.33, 1.0).lerp(shared::SKY.to_vec(), (centre.distance(focus) / 9.0).min(1.0));
        draw_plane(centre, Vec2::splat(0.485), None, Color::from_vec(tile));
    }
}
