//! Following what other programs do to the document's file.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use lissom_formats::{Document, Watch, load_bytes, read_file};

use super::Session;
use super::editing::take_in;
use super::file::fingerprint;
use crate::refusal::{Edited, Refusal};

/// What has become of the file.
pub enum DiskChange {
    Revised(Revision),
    /// It cannot be opened as it is.
    Broken(Refusal),
    Gone,
}

/// Another version of the document's file.
pub struct Revision {
    document: Box<Document>,
    fingerprint: u64,
}

/// Reads each new version of a session's file, on a thread of its own.
#[derive(Default)]
pub struct DiskWatch {
    /// What was found before the file was last read or written is out of date.
    visit: u64,
    /// `None` is sent when the file is as the session knows it.
    watching: Option<(Watch, Receiver<Option<DiskChange>>)>,
}

impl DiskWatch {
    /// The latest change that has not been given yet. `wake` is called when it is worth asking again.
    pub fn poll(&mut self, session: &mut Session, wake: impl Fn() + Send + 'static) -> Option<DiskChange> {
        if self.visit != session.file.visit {
            let ((sender, changes), known) = (mpsc::channel(), session.file.fingerprint);
            let look = move |path: &Path| _ = sender.send(examine(path, known)).map(|()| wake());
            // Saving looks at the file for itself, so without a thread nothing is at risk.
            let watch = session.save_path().and_then(|path| Watch::new(path, look).ok());
            *self = Self { visit: session.file.visit, watching: watch.map(|watch| (watch, changes)) };
        }
        let change = self.watching.as_ref()?.1.try_iter().last()?;
        session.file.is_gone = matches!(change, Some(DiskChange::Gone));
        change
    }
}

fn examine(path: &Path, known: Option<u64>) -> Option<DiskChange> {
    if !path.exists() {
        return Some(DiskChange::Gone);
    }
    let read = || {
        let bytes = read_file(path).map_err(|error| error.in_file(path))?;
        let fingerprint = fingerprint(&bytes);
        let loaded = (Some(fingerprint) != known).then(|| load_bytes(path, bytes)).transpose()?;
        Ok(loaded
            .map(|loaded| DiskChange::Revised(Revision { document: loaded.document.into(), fingerprint })))
    };
    read().unwrap_or_else(|error| Some(DiskChange::Broken(error)))
}

impl Session {
    /// Whether reloading would change nothing.
    pub fn already_holds(&self, revision: &Revision) -> bool {
        *revision.document == *self.document()
    }

    /// Takes the file's new contents, as an undo step.
    pub fn reload(&mut self, Revision { mut document, fingerprint }: Revision) -> Edited {
        take_in(&mut document);
        self.edit("Reload", |draft| {
            draft.document = *document;
            Ok(())
        })?;
        self.file.holds(self.present.version, fingerprint);
        Ok(())
    }
}
