//! Reading whole files within the limit, and finding where a path leads.

use std::path::{Path, PathBuf};
use std::{fs, io};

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

pub fn check_size(bytes: u64) -> Result<(), Error> {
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
pub fn destination(path: &Path) -> PathBuf {
    // Systems give up on a chain of links at about this length.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    real_path(&std::iter::successors(Some(path.into()), follow).take(MOST_LINKS).last().unwrap_or_default())
}

/// The folder that the paths in the document at `path` are relative to.
pub fn folder_of(path: &Path) -> PathBuf {
    destination(path).parent().map(Into::into).unwrap_or_default()
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub const BAKED_EXTENSION: &str = "lissom";

pub fn unknown_format(verb: &str, extensions: &[&str]) -> Error {
    Error::new(format!("unknown format: Lissom {verb} files that end in .{}", extensions.join(", .")))
}
