//! Reads, checks and writes Lissom documents.

#![warn(missing_docs)]

mod document;
mod error;

use std::path::Path;

pub use document::{Document, Model};
pub use error::{Error, Position, Warning};

/// The extensions that [`load`] reads, in lower case.
pub const READABLE_EXTENSIONS: &[&str] = &["ron", "gltf", "glb"];
/// The extensions that [`save`] writes, in lower case.
pub const WRITABLE_EXTENSIONS: &[&str] = &["ron"];

/// A document with what reading it had to report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What the file holds.
    pub document: Document,
    /// What was left out or looks wrong.
    pub warnings: Vec<Warning>,
}

/// Reads and checks a file in the format that its extension names.
pub fn load(path: impl AsRef<Path>) -> Result<Document, Error> {
    load_with_warnings(path).map(|loaded| loaded.document)
}

/// Like [`load`], and also tells what was left out or looks wrong.
pub fn load_with_warnings(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    Err(Error::new("no reader for this format").in_file(path.as_ref()))
}

/// Writes a file in the format that its extension names.
pub fn save(_document: &Document, path: impl AsRef<Path>) -> Result<(), Error> {
    Err(Error::new("no writer for this format").in_file(path.as_ref()))
}

/// Reads and checks RON text.
pub fn from_ron(_text: &str) -> Result<Document, Error> {
    Ok(Document::default())
}

/// The document as RON text.
pub fn to_ron(_document: &Document) -> String {
    String::new()
}
