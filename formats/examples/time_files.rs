//! Times one thing that is done with a file, and prints JSON for `bench/files.mjs`: `time_files STAGE FILE [OUT]`.
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `document` | The disk | A document with every key checked |
//! | `pose` | The disk | The first pose, from the form that games play |
//! | `editor` | The disk | The first pose, from the form that the editor keeps |
//! | `save` | A document | `OUT`, on the disk |

#[path = "shared/memory.rs"]
mod memory;

use std::error::Error;
use std::time::Instant;

use lissom::{Compiler, Library, Pose, Time};
use lissom_formats::{load, load_library, save};

/// As in `bench/three.mjs`: so many runs, unless they come to so many milliseconds first.
const RUNS: usize = 10;
const ENOUGH: f64 = 3000.0;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["document", file] => report(|| Ok(load(file)?)),
        ["pose", file] => report(|| first_pose(load_library(file)?)),
        ["editor", file] => report(|| first_pose(Compiler::default().compile(&load(file)?.scene)?)),
        ["save", file, out] => {
            let document = load(file)?;
            report(|| Ok(save(&document, out)?))
        }
        _ => Err("usage: time_files document|pose|editor FILE, or time_files save FILE OUT".into()),
    }
}

fn first_pose(library: Library) -> Result<(Library, Pose), Box<dyn Error>> {
    let mut pose = library.rest_pose();
    library.animations().first().ok_or("there are no animations")?.sample(Time::ZERO, &mut pose);
    Ok((library, pose))
}

/// The first run finds all its memory anew. The fastest is the one that other work disturbed least.
fn report<T>(work: impl Fn() -> Result<T, Box<dyn Error>>) -> Result<(), Box<dyn Error>> {
    let run = || {
        let start = Instant::now();
        work().map(|_| start.elapsed().as_secs_f64() * 1e3)
    };
    let mut times = vec![run()?];
    let peak = memory::peak_bytes().map_or("null".into(), |bytes| bytes.to_string());
    while times.len() < RUNS && times.iter().sum::<f64>() < ENOUGH {
        times.push(run()?);
    }
    let (first, fastest) = (times[0], times.iter().copied().fold(f64::INFINITY, f64::min));
    println!(r#"{{"first": {first}, "fastest": {fastest}, "peak": {peak}}}"#);
    Ok(())
}
