//! A game that plays `tour.ron`, or the file given, with its sound. Its logic is in `src/drummer.rs`.

mod shared;

use std::time::Instant;

use lissom::Matrix;
use lissom_formats::Document;
use lissom_samples::drummer::Game;
use lissom_sound::{Device, Speaker};
use macroquad::prelude::*;

fn main() {
    shared::run("Drummer", "tour.ron", play);
}

async fn play(document: Document) -> shared::Outcome {
    let (speaker, mut pose) = (Speaker::new(|| ()), document.compile()?.rest_pose());
    let mut game = Game::new(&document, &speaker, Instant::now())?;
    while !is_key_pressed(KeyCode::Escape) {
        game.update(Instant::now(), is_key_down(KeyCode::R));
        if is_key_pressed(KeyCode::Space) {
            game.tap();
        }
        game.sample(&mut pose);

        clear_background(shared::SKY);
        let (position, target) = (vec3(0.0, 3.2, 9.0), vec3(0.0, 1.8, 0.0));
        set_camera(&Camera3D { position, target, up: Vec3::Y, ..Default::default() });
        shared::draw_pose(&document, &pose, |_| Matrix::IDENTITY);
        let silence = if matches!(speaker.device(), Device::Absent(_)) { "  (no sound device)" } else { "" };
        let help = "Space: tap as the ball lands on a drum     Hold R: rewind     Esc: quit";
        shared::caption(&format!("Hits: {}{silence}", game.hits.len()), help);
        next_frame().await;
    }
    Ok(())
}
