//! Guessing what a misspelt name was meant to be.

/// The question "did you mean …?", if one of `known` is near `name`.
///
/// ```
/// let hint = lissom_formats::did_you_mean("wlak", ["idle", "walk"]);
/// assert_eq!(hint.as_deref(), Some("did you mean `walk`?"));
/// ```
pub fn did_you_mean(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    // Comparing costs the product of two lengths, and nobody types a name this long.
    const LONGEST: usize = 100;
    let (name, slack) = (name.to_lowercase(), name.chars().count().div_ceil(3));
    let comparable = |other: &str| name.len() <= LONGEST && other.len().abs_diff(name.len()) <= slack;
    let distances = known
        .into_iter()
        .filter(|other| comparable(other.as_ref()))
        .map(|other| (strsim::osa_distance(&name, &other.as_ref().to_lowercase()), other));
    let (distance, nearest) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= slack).then(|| format!("did you mean `{}`?", nearest.as_ref()))
}
