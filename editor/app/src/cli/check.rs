//! `lissom check`

use std::io::Write;
use std::path::{Path, PathBuf};

use lissom_formats::{Document, Model, Warning, did_you_mean_file, limits, mesh};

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
    let own = document.files().into_iter().filter_map(|file| missing(&file, &document.resolve(&file)));
    let textures = document.models.iter().flat_map(|model| missing_textures(document, model));
    own.chain(textures).take(limits::WARNINGS)
}

/// A model that is missing, and the files that its textures are relinked to, are among the document's own.
fn missing_textures(document: &Document, model: &Model) -> impl Iterator<Item = Warning> {
    let path = document.resolve(&model.file);
    let files = if path.is_file() { mesh::image_files(&path) } else { Ok(Vec::new()) };
    let unreadable =
        files.as_ref().err().map(|error| Warning::new(format!("its model cannot be read: {error}")));
    let is_relinked = |file: &String| model.textures.iter().any(|(own, _)| **own == **file);
    let files = files.into_iter().flatten().filter(move |file| !is_relinked(file));
    let warnings = files.filter_map(move |file| missing(&file, &path.with_file_name(&file)));
    warnings.map(|warning| warning.within(format!("model `{}`", model.file))).chain(unreadable)
}

fn missing(file: &str, path: &Path) -> Option<Warning> {
    let warning = || {
        Warning::new(format!("it refers to `{file}`, which is not there")).hinting(did_you_mean_file(path))
    };
    (!path.is_file()).then(warning)
}
