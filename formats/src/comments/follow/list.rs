//! What all lists and maps share: comments go where their items went.

use std::mem::take;

use lissom::Name;

use crate::comments::{Comment, Notes, Part, Side};
use crate::matching::Matching;

pub fn field<'a>(notes: &'a mut Notes, name: &str) -> Option<&'a mut Notes> {
    notes.within.get_mut(&Part::field(name))
}

/// Gives each item's comments to what it became. Those of an item that is gone go above the next that is not.
pub fn rearrange<T>(
    list: &mut Notes,
    [old, new]: [&[T]; 2],
    matching: &Matching,
    part: impl Fn(&T, usize) -> Part,
    subject: impl Fn(&T) -> String,
    follow_inside: impl Fn(&mut Notes, &T, &T),
) {
    let (mut unplaced, mut orphans) = (take(&mut list.within), Vec::new());
    for (index, (item, fate)) in old.iter().zip(&matching.fates).enumerate() {
        let mut notes = unplaced.remove(&part(item, index)).unwrap_or_default();
        match *fate {
            None if notes.is_empty() => {}
            None => orphans.extend(orphaned(notes, &subject(item))),
            Some(_) if notes.is_empty() && orphans.is_empty() => {}
            Some(to) => {
                follow_inside(&mut notes, item, &new[to]);
                notes.own.splice(..0, orphans.drain(..));
                list.within.insert(part(&new[to], to), notes);
            }
        }
    }
    // These were left by a change of kind, such as from a mix to a space.
    orphans.extend(unplaced.into_values().flat_map(Notes::flatten));
    list.own.splice(..0, orphans.into_iter().map(|comment| Comment { side: Side::Closing, ..comment }));
}

pub fn orphaned(notes: Notes, subject: &str) -> Vec<Comment> {
    notes.flatten().into_iter().map(|comment| comment.orphaned(subject)).collect()
}

pub fn by_index<T>(_: &T, index: usize) -> Part {
    Part::Index(index)
}

/// Pairs items that are known by a name, which a few may share, and are renamed in place.
pub fn by_name<T: PartialEq>([old, new]: [&[T]; 2], name: fn(&T) -> &Name) -> Matching {
    Matching::from_ends(old, new, T::eq).by(old, new, name).in_place()
}

/// A list of such items.
pub fn named<T: PartialEq>(
    list: &mut Notes,
    noun: &str,
    items: [&[T]; 2],
    name: fn(&T) -> &Name,
    follow_inside: impl Fn(&mut Notes, &T, &T),
) {
    let subject = |item: &T| format!("{noun} `{}`", name(item));
    rearrange(list, items, &by_name(items, name), by_index, subject, follow_inside);
}

/// A map whose keys are renamed in place.
pub fn map<V: PartialEq>(map: &mut Notes, noun: &str, entries: [&[(Name, V)]; 2]) {
    matched_map(map, noun, entries, &by_name(entries, |(key, _)| key));
}

pub fn matched_map<V>(map: &mut Notes, noun: &str, entries: [&[(Name, V)]; 2], matching: &Matching) {
    let subject = |(key, _): &(Name, V)| format!("{noun} `{key}`");
    rearrange(map, entries, matching, |(key, _), _| Part::key(key), subject, |_, _, _| ());
}
