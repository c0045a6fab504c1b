//! Converting every file of a folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use lissom_formats::{Error, READABLE_EXTENSIONS};

use super::report::{self, Failure};

/// Calls `convert_file` on each readable file in `from`, with its namesake in `to`. One that fails stops no other.
pub fn convert(
    from: &Path,
    to: &Path,
    extension: &str,
    convert_file: impl Fn(&Path, &Path) -> Result<(), Error>,
) -> Result<(), Failure> {
    let inputs = readable_files(from).map_err(|error| error.in_file(from))?;
    let output = |input: &Path| {
        to.join(input.file_name().unwrap_or_default()).with_extension(extension.to_lowercase())
    };
    // Many disks do not tell letter cases apart.
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut sources = HashMap::new();
    for input in &inputs {
        if let Some(other) = sources.insert(name(&output(input)), input) {
            let cause = format!("both {} and {} would be written here", other.display(), input.display());
            return Err(Error::new(cause).in_file(&output(input)).into());
        }
    }
    let is_in_place = to.canonicalize().is_ok_and(|to| from.canonicalize().is_ok_and(|from| from == to));
    if let Some(lost) = inputs.iter().find(|input| is_in_place && sources.contains_key(&name(input))) {
        return Err(Error::new("it would be written over; choose another folder to write to")
            .in_file(lost)
            .into());
    }
    fs::create_dir_all(to)
        .map_err(|error| Error::new(format!("cannot make the folder: {error}")).in_file(to))?;
    let failures = inputs.iter().filter_map(|input| convert_file(input, &output(input)).err());
    let failed = failures.inspect(|error| report::error(error)).count();
    report::say(format_args!(
        "Converted {} of {} files into {}",
        inputs.len() - failed,
        inputs.len(),
        to.display()
    ));
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// In order of name, without hidden files, such as those that macOS leaves beside each real one.
fn readable_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|error| Error::new(format!("cannot read the folder: {error}")))?;
    let is_readable = |path: &PathBuf| {
        let is_known =
            |own: &std::ffi::OsStr| READABLE_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known));
        !path.is_dir() && path.extension().is_some_and(is_known)
    };
    let shown = entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(fs::DirEntry::path).filter(is_readable).collect();
    files.sort();
    if files.is_empty() {
        return Err(Error::new(format!(
            "it holds no file that ends in .{}",
            READABLE_EXTENSIONS.join(", .")
        )));
    }
    Ok(files)
}
