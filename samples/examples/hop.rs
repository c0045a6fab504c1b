//! A game that plays `ball.ron`, or the file given. Its logic is in `src/hop.rs`.

mod shared;
mod stepping;

use lissom::{Matrix, Shape};
use lissom_formats::Document;
use lissom_samples::hop::Game;
use macroquad::prelude::*;

fn main() {
    shared::run("Hop", "ball.ron", play);
}

async fn play(document: Document) -> shared::Outcome {
    let library = document.compile()?;
    let (mut game, mut pose) = (Game::new(&library)?, library.rest_pose());
    let (ball, mut stepper, mut history) =
        (library.rig().node("ball")?, stepping::Stepper::default(), Vec::new());
    let at = |x| Matrix::from_parts([x, 0.0, 0.0], Quat::IDENTITY.into(), [1.0; 3]);
    while !is_key_pressed(KeyCode::Escape) {
        for _ in 0..stepper.steps() {
            if is_key_down(KeyCode::R) {
                game.state = history.pop().unwrap_or(game.state);
            } else {
                history.push(game.state);
                game.step(stepping::axis(KeyCode::Right, KeyCode::Left));
            }
        }
        game.sample(&mut pose);

        clear_background(shared::SKY);
        set_camera(&Camera3D {
            position: vec3(0.0, 2.6, 7.2),
            target: Vec3::Y,
            up: Vec3::Y,
            ..Default::default()
        });
        let rides_ball = |node| library.rig().lineage(node).any(|above| above == ball);
        shared::draw_pose(&document, &pose, |node| at(if rides_ball(node) { game.state.x } else { 0.0 }));
        let shadow = Shape::Cylinder { radius: 0.36 - 0.08 * pose.translation(ball)[1], height: 0.01 };
        shared::draw_shape(&shadow, &[at(game.state.x)], [0.22, 0.25, 0.33]);
        let coin = Shape::Cylinder { radius: 0.35, height: 0.1 };
        shared::draw_shape(&coin, &[at(game.state.coin())], [1.0, 0.8, 0.25]);
        let help = "Left, Right: steer and land on the coin     Hold R: rewind     Esc: quit";
        shared::caption(&format!("Coins: {}", game.state.score), help);
        next_frame().await;
    }
    Ok(())
}
