//! `lissom check`

use std::io::Write;
use std::path::PathBuf;

use lissom_formats::{Document, Warning, did_you_mean_file, limits};

use super::input;
use super::report::{self, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format that Lissom reads; all are checked, even after one fails
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (mut is_clean, mut printed) = (true, Ok(()));
    for file in &arguments.files {
        match input::open_to_play(file) {
            Ok((_, document)) => {
                document
                    .iter()
                    .flat_map(missing_files)
                    .for_each(|warning| report::warnings(&[warning.in_file(file)]));
                // The exit status must cover every file, even if nobody reads the list.
                printed =
                    printed.and_then(|()| writeln!(out, "{}: ok", file.display())).and_then(|()| out.flush());
            }
            Err(error) => {
                report::error(error);
                is_clean = false;
            }
        }
    }
    if is_clean { Ok(printed?) } else { Err(Failure::Reported) }
}

fn missing_files(document: &Document) -> impl Iterator<Item = Warning> {
    let missing = document.files().into_iter().filter(|file| !document.resolve(file).is_file());
    missing.take(limits::WARNINGS).map(|file| {
        let hint = did_you_mean_file(&document.resolve(&file));
        Warning::new(format!("it refers to `{file}`, which is not there")).hinting(hint)
    })
}
