//! Guessing what a misspelt name was meant to be.

use std::path::Path;

/// The question "did you mean …?", if one of `known` is near `name`.
///
/// ```
/// let hint = lissom_formats::did_you_mean("wlak", ["idle", "walk"]);
/// assert_eq!(hint.as_deref(), Some("did you mean `walk`?"));
/// ```
pub fn did_you_mean(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    // Comparing costs the product of two lengths, and nobody types a name this long.
    const LONGEST: usize = 100;
    let (name, length) = (name.to_lowercase(), name.chars().count());
    let slack = length.div_ceil(3);
    let comparable = |other: &str| length <= LONGEST && other.chars().count().abs_diff(length) <= slack;
    let distances = known
        .into_iter()
        .filter(|other| comparable(other.as_ref()))
        .map(|other| (strsim::osa_distance(&name, &other.as_ref().to_lowercase()), other));
    let (distance, nearest) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= slack).then(|| format!("did you mean `{}`?", nearest.as_ref()))
}

/// The question "did you mean …?", if there is no file at `path` but one beside it has a name like its own.
pub fn did_you_mean_file(path: &Path) -> Option<String> {
    let (folder, name) = path.parent().zip(path.file_name()).filter(|_| !path.exists())?;
    let entries = Path::new(".").join(folder).read_dir().ok()?.flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    did_you_mean(&name.to_string_lossy(), names)
}
