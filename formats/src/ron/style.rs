//! Writes a document in the style of an earlier text of it.

use super::document::DocumentForm;
use super::read::read;
use super::respell::respell;
use super::writer::Density;
use crate::disk::without_mark;

/// No person lays out a longer file, and finding out how they did takes reading it again.
const HANDWRITTEN_BYTES: usize = 4 << 20;

/// How finely to merge, best first: any depth, then whole tracks, whole animations and the whole file.
const ATTEMPTS: [(Density, usize); 5] = [
    (Density::WhereEven, usize::MAX),
    (Density::Never, usize::MAX),
    (Density::WhereEven, 4),
    (Density::WhereEven, 2),
    (Density::WhereEven, 0),
];

/// `plain`, as [`to_ron`](super::to_ron) gave it, with the mark, line ends, layout and spellings of `old`.
pub fn in_style_of(old: &str, plain: String) -> String {
    let (mark, old) = old.split_at(old.len() - without_mark(old).len());
    let is_short = old.len().max(plain.len()) < HANDWRITTEN_BYTES;
    let text = is_short.then(|| merge(&old.replace("\r\n", "\n"), &plain)).flatten().unwrap_or(plain);
    let has_returns = 2 * old.matches("\r\n").count() > old.matches('\n').count();
    let mut text = if has_returns { text.replace('\n', "\r\n") } else { text };
    text.insert_str(0, mark);
    text
}

/// The finest merge that still means the same as `plain`, unless `theirs` has no style of its own.
fn merge(theirs: &str, plain: &str) -> Option<String> {
    let usual = |document: &_| DocumentForm::text(document, Density::default());
    let was = read(theirs).ok()?;
    let meant = Some(usual(&was)).filter(|text| text != theirs)?;
    // Read back, since a comment that lost its place is then on a neighbour.
    let now = read(plain).ok()?;
    let meaning = usual(&now);
    let mut merges = ATTEMPTS.into_iter().map(|(density, depth)| {
        if density == Density::default() {
            return respell(theirs, &meant, &meaning, depth);
        }
        let [was, now] = [&was, &now].map(|document| DocumentForm::text(document, density));
        respell(theirs, &was, &now, depth)
    });
    merges.find(|text| read(text).is_ok_and(|merged| usual(&merged) == meaning))
}
