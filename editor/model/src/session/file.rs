//! Opening and saving, and whether there is anything to save.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lissom_formats::Warning;

use super::Session;
use crate::edits::record_of;
use crate::refusal::{Edited, Refusal};

pub(super) struct File {
    /// What was opened or last saved.
    path: Option<PathBuf>,
    /// What the document is called while it has no path.
    title: String,
    saved_version: u64,
    /// How the file stood when it was opened or last saved.
    stamp: Option<Stamp>,
}

type Stamp = (SystemTime, u64);

impl File {
    pub fn untitled(version: u64) -> Self {
        Self { path: None, title: "Untitled".into(), saved_version: version, stamp: None }
    }
}

impl Session {
    /// The extension of the only format that holds everything, and so the only one that the editor saves.
    pub const EXTENSION: &str = "ron";

    /// Reads a file in any readable format.
    pub fn open(path: &Path) -> Edited<(Self, Vec<Warning>)> {
        let stamp = stamp(path);
        let mut loaded = lissom_formats::load_with_warnings(path)?;
        if !is_native(path) {
            let record = record_of(&loaded.document, loaded.document.reference(path));
            loaded.document.imports.push(record);
        }
        let mut session = Self::new(loaded.document)?;
        (session.file.path, session.file.stamp) = (Some(absolute(path)), stamp);
        Ok((session, loaded.warnings))
    }

    /// Reads a document that has no file, such as a sample.
    pub fn from_text(title: &str, text: &str) -> Edited<Self> {
        let mut session = Self::new(lissom_formats::from_ron(text)?)?;
        session.file.title = title.into();
        Ok(session)
    }

    /// The file's name, without its folder.
    pub fn title(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or_else(|| self.file.title.clone(), |name| name.to_string_lossy().into())
    }

    /// The file that was opened or last saved.
    pub fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }

    /// Where saving writes without asking. Not over an imported file, nor one that has changed on disk.
    pub fn save_path(&self) -> Option<&Path> {
        self.path()
            .filter(|path| is_native(path) && stamp(path).is_none_or(|now| Some(now) == self.file.stamp))
    }

    /// Whether the document differs from the one that was opened or last saved.
    pub fn is_modified(&self) -> bool {
        self.present.version != self.file.saved_version
    }

    /// Whether closing now would lose anything.
    pub fn has_unsaved_work(&self) -> bool {
        self.is_modified() || !self.pending().is_empty()
    }

    /// Writes the document to `path`, which becomes its file.
    pub fn save_as(&mut self, path: &Path) -> Edited {
        if !is_native(path) {
            return Err(Refusal::new(format!("{}: a document's name must end in .ron", path.display())));
        }
        self.end_drag();
        lissom_formats::save(self.document(), path)?;
        (self.file.path, self.file.stamp) = (Some(absolute(path)), stamp(path));
        self.file.saved_version = self.present.version;
        Ok(())
    }
}

fn is_native(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Session::EXTENSION))
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
