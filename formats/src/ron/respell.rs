//! Keeps a person's layout and spellings wherever the data has not changed.
//!
//! It merges three texts: the file as they wrote it, as Lissom would have written that, and as Lissom writes it now.

use std::borrow::Cow;

use super::syntax::{Group, Item, ends_in_line_comment, remarks};
use crate::matching::Matching;

#[derive(Clone, Copy)]
struct Versions<T> {
    theirs: T,
    was: T,
    now: T,
}

/// `now`, spelt like `theirs` where it equals `was`. Values nested deeper than `depth` are kept whole or not at all.
///
/// What one part of a file means can depend on another, as a key does on its track, so check the result.
pub fn respell(theirs: &str, was: &str, now: &str, depth: usize) -> String {
    let [theirs, was, now] = [theirs, was, now].map(Item::root);
    let (item, value) = merge_item(Versions { theirs, was, now }, depth);
    [item.before, &value, item.after].concat()
}

fn merge_value(Versions { theirs, was, now }: Versions<&str>, depth: usize) -> Cow<'_, str> {
    if was == now {
        return theirs.into();
    }
    let merged = || {
        let depth = depth.checked_sub(1)?;
        let (theirs, was, now) = (&Group::of(theirs)?, &Group::of(was)?, &Group::of(now)?);
        let groups = Versions { theirs, was, now };
        let items = match [theirs, was, now].map(Group::is_record) {
            _ if was.head != now.head => return None,
            [true, true, true] => merge_fields(groups, depth),
            [false, false, _] if theirs.items.len() == was.items.len() => merge_list(groups, depth),
            _ => return None,
        };
        Some(join(groups, items))
    };
    merged().map_or(now.into(), Cow::Owned)
}

/// Their text for something around a value, unless the comments in it have changed.
fn merge_around(Versions { theirs, was, now }: Versions<&str>) -> &str {
    let words = |text| remarks(text).map(|remark| remark.text);
    if words(was).eq(words(now)) { theirs } else { now }
}

/// An item, and the value to write in place of its own.
type Merged<'a> = (Item<'a>, Cow<'a, str>);

fn merge_item(items: Versions<Item<'_>>, depth: usize) -> Merged<'_> {
    let item = Item {
        before: merge_around(items.map(|item| item.before)),
        label: if items.was.label == items.now.label { items.theirs.label } else { items.now.label },
        value: "",
        after: merge_around(items.map(|item| item.after)),
    };
    (item, merge_value(items.map(|item| item.value), depth))
}

/// In their order, with the defaults that they spelt out, and without what they left to a default.
fn merge_fields<'a>(groups: Versions<&Group<'a>>, depth: usize) -> Vec<Merged<'a>> {
    let find =
        |group: &Group<'a>, item: &Item| group.items.iter().copied().find(|own| own.name() == item.name());
    let kept = groups.theirs.items.iter().filter_map(|&theirs| {
        match (find(groups.was, &theirs), find(groups.now, &theirs)) {
            (Some(was), Some(now)) => Some(merge_item(Versions { theirs, was, now }, depth)),
            (Some(_), None) => None,
            (None, now) => Some((theirs, now.unwrap_or(theirs).value.into())),
        }
    });
    let added = groups.now.items.iter().filter(|now| {
        find(groups.theirs, now).is_none() && find(groups.was, now).is_none_or(|was| was.value != now.value)
    });
    kept.chain(added.map(|now| (*now, now.value.into()))).collect()
}

fn merge_list<'a>(groups: Versions<&Group<'a>>, depth: usize) -> Vec<Merged<'a>> {
    let (was, now) = (&groups.was.items, &groups.now.items);
    let is_same =
        |a: &Item, b: &Item| (a.before, a.label, a.value, a.after) == (b.before, b.label, b.value, b.after);
    let matching = Matching::from_ends(was, now, is_same).by(was, now, |item| (item.label, item.value)).by(
        was,
        now,
        |item| item.label,
    );
    let merge = |(&now, origin): (&Item<'a>, Option<usize>)| match origin {
        Some(from) => merge_item(Versions { theirs: groups.theirs.items[from], was: was[from], now }, depth),
        None => (now, now.value.into()),
    };
    now.iter().zip(matching.in_order().origins()).map(merge).collect()
}

/// Spaces and commas are mended for items that have come, gone or moved.
fn join(groups: Versions<&Group>, items: Vec<Merged>) -> String {
    let theirs = groups.theirs;
    let is_blank = |text: &str| text.trim().is_empty();
    let line_start = |item: &Item<'_>| item.before.rfind('\n').map(|at| item.before[at..].to_owned());
    let indent = theirs.items.first().and_then(line_start).filter(|text| is_blank(text));
    let opening = merge_around(groups.map(|group| group.opening));
    let any_line_start = theirs.items.iter().filter_map(line_start).find(|text| is_blank(text));
    // Nothing may follow a `//` comment on its line.
    let separate = |text: &mut String, ending: &str, gap: &str| {
        if ends_in_line_comment(ending) && !gap.trim_start_matches([' ', '\t']).starts_with('\n') {
            text.extend([any_line_start.as_deref().unwrap_or("\n"), gap.trim_start()]);
        } else {
            text.push_str(gap);
        }
    };
    let (mut text, mut ending) = ([theirs.head, opening].concat(), opening);
    for (index, (item, value)) in items.iter().enumerate() {
        let is_theirs = |own: &Item| std::ptr::eq(own.before, item.before);
        let has_stayed = theirs.items.get(index).is_some_and(is_theirs);
        let was_first = theirs.items.first().is_some_and(is_theirs);
        let is_ours = !theirs.holds(item.before);
        let gap = match &indent {
            _ if has_stayed || !is_blank(item.before) => item.before,
            Some(indent) if index == 0 || is_ours => indent,
            None if index == 0 && !theirs.items.is_empty() && is_blank(opening) => "",
            None if index > 0 && (is_ours || was_first) && !theirs.items.is_empty() => " ",
            _ => item.before,
        };
        separate(&mut text, std::mem::replace(&mut ending, item.after), gap);
        let needs_comma = index + 1 < items.len() || theirs.items.last().is_some_and(Item::has_comma);
        let after = match (needs_comma, item.has_comma()) {
            // After the comma, a block comment could pass for the next item's.
            (true, false) if !is_blank(item.after) && !ends_in_line_comment(item.after) => {
                [item.after.trim_end(), ","]
            }
            (true, false) => [",", item.after],
            (false, true) if item.after == "," && !theirs.items.is_empty() => ["", ""],
            _ => ["", item.after],
        };
        text.extend([item.label, value].into_iter().chain(after));
    }
    separate(&mut text, ending, merge_around(groups.map(|group| group.closing)));
    text + theirs.tail
}

impl<T> Versions<T> {
    fn map<U>(self, part: impl Fn(T) -> U) -> Versions<U> {
        Versions { theirs: part(self.theirs), was: part(self.was), now: part(self.now) }
    }
}
