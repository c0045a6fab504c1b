//! Writes a document in the style of an earlier text of it.

use std::borrow::Cow;

use super::document::DocumentForm;
use super::read::read;
use super::respell::respell;
use super::writer::Density;
use crate::disk::without_mark;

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
    let theirs = if old.contains('\r') { Cow::from(old.replace("\r\n", "\n")) } else { old.into() };
    let text = merge(&theirs, &plain).unwrap_or(plain);
    let has_returns = 2 * old.matches("\r\n").count() > old.matches('\n').count();
    let mut text = if has_returns { text.replace('\n', "\r\n") } else { text };
    text.insert_str(0, mark);
    text
}

/// The finest merge that still means the same as `plain`, unless `theirs` has no style of its own.
///
/// It reads and writes each text a fixed number of times, so its cost is linear.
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
