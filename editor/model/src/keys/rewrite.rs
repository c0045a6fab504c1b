//! Many changes to a list of keys at once, copying only the chunks near them.

use lissom::{Key, Keys};

use super::Indices;

/// Changes this close together share one splice, since each splice copies a whole chunk.
const NEARBY: usize = 256;

/// Takes out the `removed` keys and puts each `added` one before the key that had its index. `added` is in order.
///
/// Returns where the added keys now are.
pub(super) fn rewrite(keys: &mut Keys, removed: &Indices, added: Vec<(usize, Key)>) -> Vec<usize> {
    let changes = removed.runs().chain(added.iter().map(|(slot, _)| *slot..*slot));
    let spans: Indices = changes.map(|span| span.start..span.end + NEARBY).collect();
    let (original, mut placed) = (keys.clone(), Vec::with_capacity(added.len()));
    let mut added = added.into_iter().peekable();
    for span in spans.runs().map(|span| span.start..span.end - NEARBY) {
        let start = span.start + keys.len() - original.len();
        let (mut old, mut new) = (original.range(span.clone()), Vec::new());
        for index in span.start..=span.end {
            while let Some((_, key)) = added.next_if(|(slot, _)| *slot == index) {
                placed.push(start + new.len());
                new.push(key);
            }
            new.extend(old.next().filter(|_| !removed.contains(index)));
        }
        keys.splice(start..start + span.len(), new);
    }
    placed
}

/// The keys at `indices`, each with its index.
pub(super) fn each<'a>(keys: &'a Keys, indices: &'a Indices) -> impl Iterator<Item = (usize, Key)> + 'a {
    indices.runs().flat_map(|run| run.clone().zip(keys.range(run)))
}

/// Changes the keys at `indices`, which must stay in order.
pub(super) fn update_each(keys: &mut Keys, indices: &Indices, mut change: impl FnMut(usize, &mut Key)) {
    let mut changed: Vec<_> = each(keys, indices).collect();
    changed.iter_mut().for_each(|(index, key)| change(*index, key));
    rewrite(keys, indices, changed);
}

/// Adds `added`, which are in order, in place of any keys at the same times.
///
/// Returns where they now are, and how many keys they replaced.
pub(super) fn merge(keys: &mut Keys, added: impl IntoIterator<Item = Key>) -> (Vec<usize>, usize) {
    let mut replaced = Indices::default();
    let slot = |key: Key| {
        let same_time = keys.between(key.time, key.time);
        replaced.insert(same_time.clone());
        (same_time.start, key)
    };
    let added = added.into_iter().map(slot).collect();
    (rewrite(keys, &replaced, added), replaced.len())
}
