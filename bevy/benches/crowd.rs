//! Times a frame of 1,000 characters under `bevy_lissom` and under `bevy_animation`, for each `.glb` in a folder.
//!
//! `cargo bench --bench crowd -- FOLDER [--json]`. Each has an app of its own with the same scenes, spawned by
//! `bevy_gltf`. A frame is the whole `PostUpdate` schedule, so it counts advancing, sampling and writing
//! transforms, and not their propagation. They take turns frame by frame, and must write the same transforms.
//!
//! Lissom is timed twice: alone, and beside `bevy_animation`'s systems with nothing to play, as under `DefaultPlugins`.

#[path = "../tests/bevy/engine.rs"]
mod engine;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use bevy_animation::{AnimationClip, AnimationPlugin};
use bevy_app::{App, PostUpdate};
use bevy_asset::{AssetApp, AssetServer};
use bevy_ecs::prelude::*;
use bevy_lissom::lissom::Animation;
use bevy_lissom::{LissomPlayer, LissomPlugin};
use serde_json::json;

const CHARACTERS: u32 = 1000;
const FRAMES: usize = 101;
/// Exact in `bevy_animation`'s `f32` clock, which would otherwise drift.
const STEP: f64 = 1.0 / 64.0;
const TOLERANCE: f32 = 1e-3;

struct Crowd {
    app: App,
    characters: Vec<Entity>,
    frames: Vec<f64>,
}

impl Crowd {
    fn new(mut app: App, file: &str) -> Self {
        let scene = engine::scene(&app, file);
        let characters: Vec<_> = (0..CHARACTERS).map(|_| app.world_mut().spawn(scene.clone()).id()).collect();
        engine::wait(&mut app, file, |world| {
            characters.iter().all(|root| world.get::<Children>(*root).is_some())
        });
        Self { app, characters, frames: Vec::new() }
    }

    fn alone(folder: &Path, file: &str, animation: &Animation) -> Self {
        // The glTF loader makes clips whether or not anything plays them.
        let clips = |app: &mut App| _ = app.init_asset::<AnimationClip>();
        Self::lissom(engine::app(folder, false, (LissomPlugin, clips)), file, animation)
    }

    fn beside(folder: &Path, file: &str, animation: &Animation) -> Self {
        Self::lissom(engine::app(folder, false, (LissomPlugin, AnimationPlugin)), file, animation)
    }

    fn lissom(app: App, file: &str, animation: &Animation) -> Self {
        let mut crowd = Self::new(app, file);
        let library = crowd.app.world().resource::<AssetServer>().load(file.to_owned());
        for (root, start) in crowd.characters.iter().zip(starts(animation)) {
            let mut player = LissomPlayer::new(library.clone());
            player.play(animation.name(), 0.0).seek(start);
            crowd.app.world_mut().entity_mut(*root).insert(player);
        }
        let first = crowd.characters[0];
        engine::wait(&mut crowd.app, file, |world| world.get(first).and_then(LissomPlayer::pose).is_some());
        crowd
    }

    fn bevy(folder: &Path, file: &str, animation: &Animation) -> Self {
        // Loading the clip reads the whole file again, which would respawn scenes that were there already.
        let mut app = engine::app(folder, false, AnimationPlugin);
        let graph = engine::graph(&mut app, file, 0);
        let mut crowd = Self::new(app, file);
        for (root, start) in crowd.characters.iter().zip(starts(animation)) {
            engine::play_graph(crowd.app.world_mut(), *root, &graph, start as f32);
        }
        // It prepares a graph the frame after it is added.
        (0..2).for_each(|_| crowd.app.update());
        crowd
    }

    fn frame(&mut self) {
        engine::set_delta(&mut self.app, STEP);
        let start = Instant::now();
        self.app.world_mut().run_schedule(PostUpdate);
        self.frames.push(start.elapsed().as_secs_f64());
    }

    fn median_milliseconds(mut self) -> f64 {
        self.frames.sort_by(f64::total_cmp);
        1e3 * self.frames[self.frames.len() / 2]
    }
}

/// Scattered over the clip by the golden ratio, and never on a loop's seam, where either end would be right.
fn starts(animation: &Animation) -> impl Iterator<Item = f64> {
    let steps = animation.duration().seconds() / STEP;
    (0..CHARACTERS).map(move |index| {
        (((f64::from(index) * 0.618_034).fract() * (steps - 1.0)).floor() + 31.0 / 64.0) * STEP
    })
}

/// Milliseconds a frame for each, and the most that their transforms differed by.
fn race(folder: &Path, file: &str, animation: &Animation) -> ([f64; 3], f32) {
    let mut crowds = [Crowd::alone, Crowd::beside, Crowd::bevy].map(|new| new(folder, file, animation));
    let mut worst = 0.0_f32;
    for frame in 0..FRAMES {
        crowds.iter_mut().for_each(Crowd::frame);
        for index in (0..CHARACTERS as usize).filter(|_| frame % 50 == 0) {
            let [alone, beside, bevy] =
                crowds.each_ref().map(|crowd| (crowd.app.world(), crowd.characters[index]));
            let difference = engine::difference([alone, bevy]).max(engine::difference([beside, bevy]));
            assert!(
                difference < TOLERANCE,
                "{file}: character {index} differs by {difference} in frame {frame}"
            );
            worst = worst.max(difference);
        }
    }
    (crowds.map(Crowd::median_milliseconds), worst)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().skip(1).find(|word| !word.starts_with("--"));
    let folder = std::fs::canonicalize(folder.ok_or("usage: cargo bench --bench crowd -- FOLDER [--json]")?)?;
    let mut paths: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "glb"));
    paths.sort();

    let mut rows = Vec::new();
    eprintln!("| Clip | Nodes | Bevy, ms | Alone, ms | Ratio | Beside, ms | Ratio | Difference |");
    eprintln!("{}|", "|---".repeat(8));
    for path in paths {
        let library = lissom_formats::load_with_warnings(&path)?.library;
        let Some(animation) = library.animations().first() else { continue };
        let [file, clip] =
            [path.file_name(), path.file_stem()].map(|name| name.unwrap_or_default().to_string_lossy());
        let ([alone, beside, theirs], difference) = race(&folder, &file, animation);
        let [first, second] = [("characters", alone), ("characters (beside)", beside)].map(|(work, ours)| {
            rows.push(json!({"clip": clip, "work": work, "peer": "bevy_animation", "ratio": theirs / ours}));
            format!("{ours:.2} | {:.1}", theirs / ours)
        });
        eprintln!(
            "| {clip} | {} | {theirs:.2} | {first} | {second} | {difference:.1e} |",
            library.rig().len()
        );
    }
    if std::env::args().any(|word| word == "--json") {
        println!("{}", json!(rows));
    }
    Ok(())
}
