//! Saving, in three steps so that the slow one can be on another thread while the document changes.

use std::path::{Path, PathBuf};

use lissom_formats::{Document, draft_like, folder_of, read_file};

use super::Session;
use super::editing::fresh_version;
use super::file::{Contents, absolute, fingerprint, is_native};
use crate::refusal::{Edited, Refusal};

/// The document as it was when saving began. It shares the session's data, so it is quick to make.
pub struct Save {
    document: Document,
    path: PathBuf,
    /// The file whose layout to keep.
    own_path: Option<PathBuf>,
    /// All that may be written over, unless the user has agreed to more.
    known: Option<Contents>,
    version: u64,
    visit: u64,
}

/// What a session must be told of a save that succeeded.
#[derive(Clone, Debug)]
pub struct Saved {
    path: PathBuf,
    fingerprint: u64,
    version: u64,
    visit: u64,
}

/// Why a file was left as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsaved {
    /// Something else has written to it.
    ChangedOnDisk,
    Failed(Refusal),
}

impl From<lissom_formats::Error> for Unsaved {
    fn from(error: lissom_formats::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl Save {
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Lets it replace whatever the file holds when writing begins. A later change still stops it.
    #[must_use]
    pub fn overwriting(self) -> Self {
        Self { known: None, ..self }
    }

    /// Writes the file, for [`Session::finish_save`].
    pub fn write(self) -> Result<Saved, Unsaved> {
        let Self { document, path, own_path, known, version, visit } = self;
        if !is_native(&path) {
            let reason = format!("{}: a document's name must end in .ron", path.display());
            return Err(Unsaved::Failed(Refusal::new(reason)));
        }
        let (found, mut old) = Contents::of(&path);
        if known.is_some_and(|known| found.is_news_since(known)) {
            return Err(Unsaved::ChangedOnDisk);
        }
        if own_path.as_ref() != Some(&path) {
            old = own_path.and_then(|own| read_file(&own).ok()).unwrap_or_default();
        }
        let (text, draft) = draft_like(&document, &old, &path)?;
        // That may have taken seconds.
        if Contents::of(&path).0.is_news_since(found) {
            return Err(Unsaved::ChangedOnDisk);
        }
        draft.commit().map_err(|error| error.in_file(&path))?;
        Ok(Saved { path, fingerprint: fingerprint(text.as_bytes()), version, visit })
    }
}

impl Session {
    /// The start of saving to `path`. Finish it before starting another.
    pub fn start_save(&mut self, path: &Path) -> Save {
        self.end_drag();
        Save {
            document: self.document().clone(),
            path: absolute(path),
            own_path: self.save_path().map(Into::into),
            known: Some(self.file.fingerprint.into()),
            version: self.revision(),
            visit: self.file.visit,
        }
    }

    /// Makes what was written the document's file. Any edit since the start is still unsaved.
    pub fn finish_save(&mut self, Saved { path, fingerprint, mut version, visit }: Saved) {
        // It is another document's, or the file has been read since.
        if visit != self.file.visit {
            return;
        }
        self.end_drag();
        // The old folder may not last, and paths should be shown as they were saved.
        let moved = self.document().rebased(&folder_of(&path));
        if moved.folder != self.document().folder {
            let is_saved = version == self.revision();
            self.travel(|own| (own.present.document, own.present.version) = (moved, fresh_version()));
            if is_saved {
                version = self.revision();
            }
        }
        self.file.path = Some(path);
        self.file.holds(version, fingerprint);
    }

    /// Writes the document to `path`, whatever is there, and makes that its file.
    pub fn save_as(&mut self, path: &Path) -> Edited {
        let saved = self.start_save(path).overwriting().write().map_err(|unsaved| match unsaved {
            Unsaved::ChangedOnDisk => {
                Refusal::new(format!("{} changed while it was being saved", path.display()))
            }
            Unsaved::Failed(refusal) => refusal,
        })?;
        self.finish_save(saved);
        Ok(())
    }
}
