//! Ten balls in 64³ cells: `cargo bench -p lissom-blob`. Each figure is the quickest of 60 runs.

use std::hint::black_box;
use std::time::Instant;

use glam::{Affine3A, Quat, Vec3};
use lissom_blob::{Ball, Field, Surface};

fn milliseconds(mesh: impl Fn() -> Surface) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(mesh());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..60).map(run).fold(f64::MAX, f64::min)
}

fn main() {
    println!("| Balls | Triangles | Every cell, ms | Lissom, ms | Ratio |\n|---|---|---|---|---|");
    for (name, radius) in [("Apart", 0.2), ("Merging", 0.35), ("One lump", 0.6)] {
        let mut rng = fastrand::Rng::with_seed(1);
        // One at each of two opposite corners makes the grid a whole cube.
        let scattered = (0..8).map(|_| Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0);
        let place =
            |center| Affine3A::from_scale_rotation_translation(Vec3::splat(radius), Quat::IDENTITY, center);
        let field = Field::new(scattered.chain([Vec3::NEG_ONE, Vec3::ONE]).map(place).map(Ball::new), 1.0);
        let (plain, quick) =
            (milliseconds(|| field.solid_from_every_cell(64)), milliseconds(|| field.solid(64)));
        println!(
            "| {name} | {} | {plain:.2} | {quick:.2} | {:.1} |",
            field.solid(64).indices.len() / 3,
            plain / quick
        );
    }
}
