//! Opens files of many shapes at two sizes, ten times apart, and prints how time and memory grow: `growth [SHAPE…]`.
//!
//! Each file is opened by a process of its own, so that the peak is that file's. It runs on Linux.

#[path = "../shared/memory.rs"]
mod memory;
mod shapes;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use lissom::World;

const RUNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, file] = &wanted[..]
        && flag == "--open"
    {
        return open(file.as_ref());
    }
    let folder = tempfile::tempdir()?;
    println!(
        "{:26}{:>9}{:>9}{:>9}{:>8}{:>8}",
        "at ten times the size", "file MB", "ms", "peak MB", "time", "memory"
    );
    for (name, usual, make) in
        shapes::ALL.iter().filter(|(name, ..)| wanted.is_empty() || wanted.contains(&name.to_string()))
    {
        let file = folder.path().join(name);
        let cost = |size| std::fs::write(&file, make(size)).map_err(Into::into).and_then(|()| cost(&file));
        let (small, large) = (cost(*usual)?, cost(usual * 10)?);
        let ([time, memory], bytes) =
            ([0, 1].map(|index| large[index] / small[index]), file.metadata()?.len() as f64);
        println!(
            "{name:26}{:9.1}{:9.0}{:9.0}{time:7.1}×{memory:7.1}×",
            bytes / 1e6,
            large[0] * 1e3,
            large[1] / 1e6
        );
    }
    Ok(())
}

/// Seconds and bytes, from the fastest run.
fn cost(file: &Path) -> Result<[f64; 2], Box<dyn Error>> {
    (0..RUNS).try_fold([f64::INFINITY; 2], |[time, memory], _| {
        let output = Command::new(std::env::current_exe()?).arg("--open").arg(file).output()?;
        let text = String::from_utf8(output.stdout)?;
        let (seconds, bytes) = text.trim().split_once(' ').ok_or(String::from_utf8(output.stderr)?)?;
        Ok([time.min(seconds.parse()?), memory.min(bytes.parse()?)])
    })
}

/// Reads, compiles, and samples each animation once.
fn open(file: &Path) -> Result<(), Box<dyn Error>> {
    let peak = || memory::peak_bytes().ok_or("the system does not report memory");
    let (before, start) = (peak()?, Instant::now());
    let library = lissom_formats::load_library(file)?;
    let mut pose = library.rest_pose();
    for animation in library.animations() {
        animation.sample(animation.duration().scaled(0.4), &mut pose);
    }
    World::default().update(&pose);
    println!("{} {}", start.elapsed().as_secs_f64(), peak()? - before);
    Ok(())
}
