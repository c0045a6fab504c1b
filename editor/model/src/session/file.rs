//! Opening, and whether there is anything to save.

use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use lissom_formats::{Document, Progress, Warning, read_file};
use serde::{Deserialize, Serialize};

use super::Session;
use super::editing::fresh_version;
use crate::edits::record_of;
use crate::refusal::Edited;

pub(super) struct File {
    /// What was opened or last saved.
    pub path: Option<PathBuf>,
    /// What the document is called while it has no path.
    title: String,
    /// The version that the file holds, if it holds any.
    pub saved_version: Option<u64>,
    /// Of the file's bytes when it was last read or written.
    pub fingerprint: Option<u64>,
    /// Differs after each such time, even between sessions.
    pub visit: u64,
    pub is_gone: bool,
}

/// What is at a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contents {
    Missing,
    Unreadable,
    Fingerprint(u64),
}

/// What a session knows of its document that the RON text does not say. Paths need not be Unicode.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub title: String,
    pub path: Option<OsString>,
    folder: Option<OsString>,
    fingerprint: Option<u64>,
    /// The one that was open.
    animation: Option<String>,
}

impl File {
    pub fn untitled(version: u64) -> Self {
        let (title, saved_version, visit) = ("Untitled".into(), Some(version), fresh_version());
        Self { path: None, title, saved_version, fingerprint: None, visit, is_gone: false }
    }

    /// Notes that the file, whose bytes have `fingerprint`, holds `version`.
    pub fn holds(&mut self, version: u64, fingerprint: u64) {
        (self.saved_version, self.fingerprint) = (Some(version), Some(fingerprint));
        (self.visit, self.is_gone) = (fresh_version(), false);
    }
}

impl Contents {
    /// With the file's bytes, if it can be read.
    pub fn of(path: &Path) -> (Self, Vec<u8>) {
        match read_file(path) {
            Ok(bytes) => (Self::Fingerprint(fingerprint(&bytes)), bytes),
            Err(_) => (if path.exists() { Self::Unreadable } else { Self::Missing }, Vec::new()),
        }
    }

    /// Whether writing over it would lose something that was not there `earlier`.
    pub fn is_news_since(self, earlier: Self) -> bool {
        self != Self::Missing && self != earlier
    }
}

impl From<Option<u64>> for Contents {
    fn from(fingerprint: Option<u64>) -> Self {
        fingerprint.map_or(Self::Missing, Self::Fingerprint)
    }
}

impl Session {
    /// The extension of the only format that holds everything, and so the only one that the editor saves.
    pub const EXTENSION: &str = "ron";

    /// Reads a file in any readable format.
    pub fn open(path: &Path) -> Edited<(Self, Vec<Warning>)> {
        Self::open_watched(path, &Progress::default())
    }

    /// Like [`open`](Self::open), and tells `progress` how far an import is.
    pub fn open_watched(path: &Path, progress: &Progress) -> Edited<(Self, Vec<Warning>)> {
        let (loaded, fingerprint) = if is_native(path) {
            let bytes = read_file(path).map_err(|error| error.in_file(path))?;
            let fingerprint = fingerprint(&bytes);
            (lissom_formats::load_bytes(path, bytes)?, Some(fingerprint))
        } else {
            let mut loaded = lissom_formats::load_watched(path, &progress.part(0.0, 0.6))?;
            progress.report(0.6)?;
            let record = record_of(&loaded.document, loaded.document.reference(path));
            loaded.document.imports.push(record);
            (loaded, None)
        };
        drop(loaded.library);
        let mut session = Self::new(loaded.document)?;
        (session.file.path, session.file.fingerprint) = (Some(absolute(path)), fingerprint);
        Ok((session, loaded.warnings))
    }

    /// Reads a document that has no file, such as a sample.
    pub fn from_text(title: &str, text: &str) -> Edited<Self> {
        let mut session = Self::new(lissom_formats::from_ron(text)?)?;
        session.file.title = title.into();
        Ok(session)
    }

    /// Differs after each time that the file is read or written.
    pub(crate) fn visit(&self) -> u64 {
        self.file.visit
    }

    pub(crate) fn origin(&self) -> Origin {
        let (path, folder) = (self.path().map(Into::into), self.document().folder.clone().map(Into::into));
        let animation = self.selection().animation.as_deref().map(Into::into);
        Origin { title: self.title(), path, folder, fingerprint: self.file.fingerprint, animation }
    }

    /// Carries on with the unsaved work of a session that ended.
    pub(crate) fn resume(document: Document, origin: Origin) -> Edited<Self> {
        let Origin { title, path, folder, fingerprint, animation } = origin;
        let mut session = Self::new(Document { folder: folder.map(Into::into), ..document })?;
        let path = path.map(Into::into);
        session.file = File { path, title, saved_version: None, fingerprint, ..session.file };
        session.select(|selection| selection.open(animation.map(Into::into)));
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

    /// The document's own RON file. An imported file is never saved over.
    pub fn save_path(&self) -> Option<&Path> {
        self.path().filter(|path| is_native(path))
    }

    /// Whether saving would write over something that was not there when the file was last read or written.
    pub fn is_changed_on_disk(&self) -> bool {
        let known = self.file.fingerprint;
        self.save_path().is_some_and(|path| Contents::of(path).0.is_news_since(Contents::from(known)))
    }

    /// Whether the document differs from the one that was opened or last saved.
    pub fn is_modified(&self) -> bool {
        Some(self.present.version) != self.file.saved_version
    }

    /// Whether no file holds the document as it is.
    pub fn needs_saving(&self) -> bool {
        self.is_modified() || self.file.is_gone
    }

    /// Whether closing now would lose anything.
    pub fn has_unsaved_work(&self) -> bool {
        self.needs_saving() || !self.pending().is_empty()
    }
}

pub(super) fn is_native(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Session::EXTENSION))
}

pub(super) fn fingerprint(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

pub(super) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
