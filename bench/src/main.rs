//! Times the runtime beside its peers.
//!
//! Contestants take turns within one process, after a check that their outputs agree. One process can be unlucky in
//! where its memory lies, so the program runs itself several times and reports medians.

mod bevy;
mod characters;
mod clip;
mod curves;
mod loading;
mod ours;
mod ozz;
mod queries;
mod race;
mod report;
mod timelines;

use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use clap::{Parser, ValueEnum};

use crate::clip::BenchClip;
use crate::report::Row;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Measure = fn(&BenchClip) -> Result<Vec<Row>>;

/// Times the Lissom runtime beside its peers.
#[derive(Parser)]
struct Options {
    /// A folder of NAME.glb, each with NAME.anim.ozz and NAME.skel.ozz beside it if it is to race ozz.
    folder: PathBuf,
    /// Prints a JSON list of rows instead of a table.
    #[arg(long)]
    json: bool,
    /// How many processes the medians are over.
    #[arg(long, default_value_t = 3)]
    processes: usize,
    /// Runs only these parts.
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Runs only these clips.
    #[arg(long, value_delimiter = ',')]
    clips: Vec<String>,
    /// Measures in this process.
    #[arg(long, hide = true)]
    child: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Characters,
    Crowd,
    Queries,
    Loading,
    Curves,
    Timelines,
}

fn main() -> std::process::ExitCode {
    run(&Options::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            std::process::ExitCode::FAILURE
        },
        |()| std::process::ExitCode::SUCCESS,
    )
}

fn run(options: &Options) -> Result<()> {
    if options.child {
        println!("{}", serde_json::to_string(&measure(options)?)?);
        return Ok(());
    }
    let mut runs = Vec::new();
    for _ in 0..options.processes.max(1) {
        let output = Command::new(std::env::current_exe()?)
            .args(std::env::args_os().skip(1))
            .arg("--child")
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err("a measuring process failed".into());
        }
        runs.push(serde_json::from_slice(&output.stdout)?);
    }
    let rows = report::medians(&runs);
    println!("{}", if options.json { serde_json::to_string_pretty(&rows)? } else { report::table(&rows) });
    Ok(())
}

fn measure(options: &Options) -> Result<Vec<Row>> {
    let wants = |part| options.only.is_empty() || options.only.contains(&part);
    let mut rows = Vec::new();
    for path in clip::paths(&options.folder)? {
        if !options.clips.is_empty() && !options.clips.contains(&clip::name_of(&path)) {
            continue;
        }
        let Some(clip) = BenchClip::load(&path)? else { continue };
        let parts: [(Part, Measure); 4] = [
            (Part::Characters, characters::measure),
            (Part::Crowd, characters::measure_crowd),
            (Part::Queries, queries::measure),
            (Part::Loading, loading::measure),
        ];
        for (_, measure) in parts.into_iter().filter(|(part, _)| wants(*part)) {
            rows.extend(measure(&clip).map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }
    if wants(Part::Curves) {
        rows.extend(curves::measure()?);
    }
    if wants(Part::Timelines) {
        rows.extend(timelines::measure()?);
    }
    Ok(rows)
}
