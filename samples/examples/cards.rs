//! A game that shows `cards.ron`, or the file given, and follows each save. Its logic is in `src/cards.rs`.

#[expect(dead_code, reason = "it draws flat shapes of its own")]
mod shared;

use std::path::PathBuf;
use std::time::Instant;

use lissom::{Pose, Property, World};
use lissom_samples::cards::Game;
use lissom_sound::Speaker;
use macroquad::prelude::*;

/// How much of the world the window shows from top to bottom.
const HEIGHT: f32 = 8.0;

fn main() {
    shared::open("Cards", play(shared::file("cards.ron")));
}

async fn play(file: PathBuf) -> shared::Outcome {
    let speaker = Speaker::new(|| ());
    let mut game = Game::new(&file, &speaker, Instant::now())?;
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::Space) {
            game.restart(Instant::now());
        }
        game.update(Instant::now());

        clear_background(shared::SKY);
        let zoom = vec2(screen_height() / screen_width(), -1.0) * 2.0 / HEIGHT;
        set_camera(&Camera2D { zoom, ..Default::default() });
        draw_cards(&game.pose);
        let help = "Save in the editor: reload     Space: again     Esc: quit".into();
        let help = game.fault.as_ref().map_or(help, ToString::to_string);
        shared::caption(&format!("Saves followed: {}", game.reloads), &help);
        next_frame().await;
    }
    Ok(())
}

/// Draws each node that has a width and a height. A shape's numbers are properties, so the pose has them all.
fn draw_cards(pose: &Pose) {
    let (rig, world) = (pose.rig(), World::from(pose));
    for node in rig.nodes() {
        let size = rig.property(node, &Property::from("size")).map(|size| pose.get(size));
        let Some(&[width, height]) = size.as_deref() else { continue };
        let corner = |(x, y): (f32, f32)| {
            Vec3::from(world.matrix(node).transform_point([x * width, y * height, 0.0])).truncate()
        };
        let [a, b, c, d] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner);
        let color = Color::from_vec(Vec3::from(pose.color(node)).extend(pose.opacity(node)));
        draw_triangle(a, b, c, color);
        draw_triangle(a, c, d, color);
    }
}
