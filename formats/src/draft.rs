//! Replacing a file all at once: the new one is written beside it as a hidden draft, and then takes its name.
//!
//! A draft is locked before anything is written to it. The system lifts the lock however its writer ends, so one that
//! has contents and no lock was left by a crash, and the next save in its folder removes it.

use std::fs::{self, DirEntry, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::Error;
use crate::disk::{check_size, destination};

const PREFIX: &str = ".lissom-";
const RANDOM_LETTERS: usize = 12;
const SUFFIX: &str = ".draft";

/// A file's new contents, whole on the disk and yet to take its place. Dropping it leaves the old file as it was.
#[derive(Debug)]
#[must_use]
pub struct DraftFile {
    file: NamedTempFile,
    destination: PathBuf,
}

/// Puts `bytes` at `path` all at once: whatever fails, and whenever, the old file stays whole.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    DraftFile::new(path, bytes)?.commit()
}

impl DraftFile {
    pub(crate) fn new(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len() as u64)?;
        let destination = destination(path);
        Ok(Self { file: write_beside(&destination, bytes).map_err(cannot_write)?, destination })
    }

    /// Makes it the file.
    pub fn commit(self) -> Result<(), Error> {
        self.file.persist(&self.destination).map_err(|failure| cannot_write(failure.error))?;
        // Not every system can flush a folder, and the file is in place either way.
        _ = self.destination.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

fn cannot_write(error: io::Error) -> Error {
    Error::new(format!("cannot write the file: {error}"))
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let (old, folder) = (fs::metadata(path).ok(), path.parent().unwrap_or(path));
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("something that is not an ordinary file is there"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // First, since they may be what fills the disk.
    remove_stale(folder);
    // Made like any new file, so that the user's umask applies.
    let mut draft = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_LETTERS)
        .suffix(SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // Where files cannot be locked, no draft is taken to be stale.
    _ = draft.as_file().lock();
    if let Some(old) = old {
        #[cfg(unix)]
        keep_owners(draft.as_file(), &old);
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// As far as the system allows: only an administrator may give a file away, but any member of its group may keep that.
#[cfg(unix)]
fn keep_owners(new: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
}

fn remove_stale(folder: &Path) {
    /// A larger folder is searched once by each process, so that filling it takes linear time.
    const FEW_FILES: usize = 1000;
    static SEARCHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let searched = || SEARCHED.lock().unwrap_or_else(PoisonError::into_inner);
    if searched().iter().any(|own| own == folder) {
        return;
    }
    let (entries, mut count) = (fs::read_dir(folder).into_iter().flatten().flatten(), 0);
    entries.inspect(|_| count += 1).filter(is_stale).for_each(|entry| _ = fs::remove_file(entry.path()));
    searched().extend((count > FEW_FILES).then(|| folder.into()));
}

fn is_stale(entry: &DirEntry) -> bool {
    /// Far longer than it takes to lock a new draft.
    const UNLOCKED: Duration = Duration::from_mins(10);
    let name = entry.file_name();
    let letters = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
    let is_old =
        |file: &fs::Metadata| file.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age > UNLOCKED));
    letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS)
        && entry.metadata().is_ok_and(|file| file.is_file() && (file.len() > 0 || is_old(&file)))
        && File::open(entry.path()).is_ok_and(|file| file.try_lock_shared().is_ok())
}
