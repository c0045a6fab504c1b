//! Reading whole files within the limit, and replacing them atomically.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::document::real_path;
use crate::{Error, Position, did_you_mean_file, limits};

/// The bytes of an ordinary file within [`limits::FILE_BYTES`]. A device or a pipe might never end.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let failed = |error: io::Error| {
        Error::new(format!("cannot read the file: {error}")).hinting(did_you_mean_file(path))
    };
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Error::new(if metadata.is_dir() {
            "it is a folder"
        } else {
            "it is not an ordinary file"
        }));
    }
    check_size(metadata.len())?;
    let bytes = fs::read(path).map_err(failed)?;
    if bytes.starts_with(b"version https://git-lfs.") {
        return Err(Error::new("it is only a Git LFS pointer; run `git lfs pull` to fetch the file"));
    }
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<(), Error> {
    let too_large = || Error::new(format!("the file is past the limit of {} GiB", limits::FILE_BYTES >> 30));
    if bytes > limits::FILE_BYTES { Err(too_large()) } else { Ok(()) }
}

/// `bytes` as UTF-8, without a byte-order mark.
pub fn text(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map(without_mark).map_err(|error| {
        let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let cause = "the text is not UTF-8; save it again with that encoding";
        Error { position: Some(Position::of(&valid, valid.len())), ..Error::new(cause) }
    })
}

pub fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The file that `path` leads to through any links, whether or not it exists yet.
fn destination(path: &Path) -> PathBuf {
    // Systems give up on a chain of links at about this length.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    real_path(&std::iter::successors(Some(path.into()), follow).take(MOST_LINKS).last().unwrap_or_default())
}

/// The folder that the paths in the document at `path` are relative to.
pub fn folder_of(path: &Path) -> PathBuf {
    destination(path).parent().map(Into::into).unwrap_or_default()
}

/// Puts `bytes` at `path` all at once: whatever fails, and whenever, the old file stays whole.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    check_size(bytes.len() as u64)?;
    write_then_rename(path, bytes).map_err(|error| Error::new(format!("cannot write the file: {error}")))
}

fn write_then_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, folder) = (destination(path), folder_of(path));
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("something that is not an ordinary file is there"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // Made like any new file, so that the user's umask applies.
    let mut draft =
        tempfile::Builder::new().prefix(".lissom-").make_in(&folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        keep_owners(draft.as_file(), &old);
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // Not every system can flush a folder, and the file is in place either way.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// As far as the system allows: only an administrator may give a file away, but any member of its group may keep that.
#[cfg(unix)]
fn keep_owners(new: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub const BAKED_EXTENSION: &str = "lissom";

pub fn unknown_format(verb: &str, extensions: &[&str]) -> Error {
    Error::new(format!("unknown format: Lissom {verb} files that end in .{}", extensions.join(", .")))
}
