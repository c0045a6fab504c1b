//! The samples' sounds, which live in the program until a sample is saved.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use lissom_formats::Document;
use lissom_samples::SOUNDS;
use lissom_sound::Bank;

/// Only a document with no folder resolves a file to a relative path, so these never hide a user's file.
pub(super) fn add_to(bank: &Bank) {
    SOUNDS.iter().for_each(|(file, bytes)| bank.embed(file, bytes));
}

/// Writes the embedded sounds that `document` uses where it will look for them once it is at `path`. A file that is
/// already there is never written over; those among them that hold something else are returned.
pub fn write_embedded(document: &Document, path: &Path) -> io::Result<Vec<&'static str>> {
    let used = if document.folder.is_none() { document.files() } else { Default::default() };
    let mut different = Vec::new();
    for (file, bytes) in SOUNDS.iter().filter(|(file, _)| used.contains(*file)) {
        let path = path.with_file_name(file);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match File::create_new(&path) {
            Ok(mut new) => new.write_all(bytes).inspect_err(|_| _ = fs::remove_file(&path))?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) if fs::read(&path)? != *bytes => different.push(*file),
            Err(_) => {}
        }
    }
    Ok(different)
}
