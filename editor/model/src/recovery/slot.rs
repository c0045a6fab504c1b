//! One editor's unsaved work on disk.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lissom_formats::{Document, Error, from_ron, read_file, replace_file, to_ron};

use crate::refusal::{Edited, Refusal};
use crate::session::{Origin, Session};

const PREFIX: &str = "editor-";
const LOCK: &str = "lock";
/// The document, below a comment that holds its [`Origin`]. Being one file, it is replaced all at once.
const WORK: &str = "unsaved.ron";

pub(super) struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    pub fn new(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Self::claim(builder.prefix(PREFIX).tempdir_in(parent)?.keep())
    }

    fn claim(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).truncate(false).write(true).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    pub fn exists(&self) -> bool {
        self.folder.is_dir()
    }

    pub fn write(&self, document: &Document, origin: &Origin) -> Result<(), Error> {
        let text = format!("//{}\n{}", serde_json::to_string(origin).map_err(Error::new)?, to_ron(document));
        replace_file(&self.folder.join(WORK), text.as_bytes()).map_err(|error| error.in_file(&self.folder))
    }

    /// Whatever is left behind is offered again or cleared away by a later editor.
    pub fn discard(self) {
        let folder = self.folder.clone();
        _ = fs::remove_file(folder.join(WORK));
        drop(self);
        _ = fs::remove_dir_all(folder);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is starting shares the file.
        _ = self.lock.unlock();
    }
}

/// The unsaved work of an editor that is no longer running. No other editor is offered it while this lasts.
pub struct Abandoned {
    pub(super) slot: Slot,
    origin: Origin,
    pub written: SystemTime,
}

impl Abandoned {
    /// All that is in `folder`, latest first.
    pub fn list(folder: &Path) -> Vec<Self> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        let mut all: Vec<_> = entries.filter_map(|entry| Self::of(Slot::claim(entry.path()).ok()?)).collect();
        all.sort_by_key(|work| std::cmp::Reverse(work.written));
        all
    }

    fn of(slot: Slot) -> Option<Self> {
        let file = match File::open(slot.folder.join(WORK)) {
            Ok(file) => file,
            Err(error) => {
                // The editor ended during its first write.
                if error.kind() == io::ErrorKind::NotFound {
                    slot.discard();
                }
                return None;
            }
        };
        let written = file.metadata().ok()?.modified().ok()?;
        let comment = BufReader::new(file).lines().next()?.ok()?;
        Some(Self { slot, origin: serde_json::from_str(comment.strip_prefix("//")?).ok()?, written })
    }

    pub fn title(&self) -> &str {
        &self.origin.title
    }

    /// The file that it was opened from or last saved to.
    pub fn path(&self) -> Option<&Path> {
        self.origin.path.as_deref().map(Path::new)
    }

    /// A session that has the work, still unsaved.
    pub fn recover(&self) -> Edited<Session> {
        let path = self.slot.folder.join(WORK);
        let read = || {
            let text = String::from_utf8(read_file(&path)?).map_err(Error::new)?;
            from_ron(text.split_once('\n').unwrap_or_default().1)
        };
        Session::resume(read().map_err(|error| Refusal::from(error.in_file(&path)))?, self.origin.clone())
    }

    pub fn discard(self) {
        self.slot.discard();
    }
}
