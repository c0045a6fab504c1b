//! Times importing a file, saving it as RON and opening that again: `time_files FILE OUT.ron`.
//!
//! It prints JSON for `bench/files.mjs`. Each step includes the disk and compiling.

#[path = "shared/memory.rs"]
mod memory;

use std::error::Error;
use std::time::Instant;

use lissom_formats::{load, save};

const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, saved] = &arguments[..] else { return Err("usage: time_files FILE OUT.ron".into()) };
    let document = load(file)?;
    let peak = memory::peak_bytes().map_or("null".into(), |bytes| bytes.to_string());
    let import = milliseconds(|| load(file))?;
    let save = milliseconds(|| save(&document, saved))?;
    let open = milliseconds(|| load(saved))?;
    println!(r#"{{"import": {import}, "save": {save}, "open": {open}, "peak": {peak}}}"#);
    Ok(())
}

/// The fastest run, which is the one that other work disturbed least.
fn milliseconds<T, E>(mut work: impl FnMut() -> Result<T, E>) -> Result<f64, E> {
    (0..RUNS).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        work().map(|_| best.min(start.elapsed().as_secs_f64() * 1e3))
    })
}
