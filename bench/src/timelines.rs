//! Seeking in, and compiling, long timelines of tweens on a hundred channels.

use std::hint::black_box;
use std::process::Command;

use lissom::{Ease, EaseShape, Library, Node, Scene, Time, Timeline, Tween};

use crate::Result;
use crate::ours::Ours;
use crate::race::{Pattern, race, runner};
use crate::report::Row;

const CHANNELS: usize = 100;
const SIZES: [usize; 4] = [100, 1000, 10_000, 100_000];

/// The same as gsap.js builds.
fn scene(steps: usize) -> Scene {
    let tween = |step: usize| {
        Tween::to(format!("{}/translation.x", step * 37 % CHANNELS), (step % 17 + 1) as f32, 0.125)
    };
    let timeline = (0..steps).fold(Timeline::new(), |timeline, step| {
        timeline.then(tween(step).ease(Ease::InOut(EaseShape::Quad)))
    });
    Scene::new((0..CHANNELS).map(|index| Node::new(index.to_string()))).with("timeline", timeline)
}

pub fn measure() -> Result<Vec<Row>> {
    let scenes = SIZES.map(scene);
    let libraries = scenes.iter().map(Scene::compile).collect::<std::result::Result<Vec<_>, _>>()?;
    let seek = |library| {
        Ours::new(library).sample(&Pattern::Random.seconds(library.animations()[0].duration().seconds()))
    };
    let seeks = race(libraries.iter().map(seek).collect(), true);
    let compiles =
        race(scenes.iter().map(|scene| runner(move |_| drop(black_box(scene.compile())))).collect(), false);
    let mut rows = Vec::new();
    for (index, steps) in SIZES.into_iter().enumerate().skip(1) {
        let name = format!("{steps} steps");
        rows.push(Row::new(&name, "seek", "own, 100 steps", seeks[index], seeks[0]));
        rows.push(Row::new(
            &name,
            "compile, each step",
            "own, 1000 steps",
            compiles[index] / steps as f64,
            compiles[1] / SIZES[1] as f64,
        ));
    }
    match gsap(&libraries[2], SIZES[2])? {
        Some(theirs) => rows.push(Row::new(&format!("{} steps", SIZES[2]), "seek", "gsap", seeks[2], theirs)),
        None => eprintln!("GSAP is left out: it needs node and npm"),
    }
    Ok(rows)
}

fn gsap(library: &Library, steps: usize) -> Result<Option<f64>> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/gsap.js");
    let Ok(output) =
        Command::new("node").arg(script).args([CHANNELS, steps].map(|count| count.to_string())).output()
    else {
        return Ok(None);
    };
    let numbers = String::from_utf8(output.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<std::result::Result<Vec<f64>, _>>()?;
    let [nanoseconds, values @ ..] = &numbers[..] else {
        return Err(String::from_utf8(output.stderr)?.into());
    };
    let (timeline, mut pose) = (&library.animations()[0], library.rest_pose());
    timeline.sample(timeline.duration().scaled(0.5) + Time::from_seconds(0.03125), &mut pose);
    if library
        .rig()
        .nodes()
        .zip(values)
        .any(|(node, value)| (f64::from(pose.translation(node)[0]) - value).abs() > 1e-3)
    {
        return Err("Lissom and GSAP differ".into());
    }
    Ok(Some(*nanoseconds))
}
