//! Finds the comments in a file, and what each one describes.

use std::mem::replace;

use lissom::Target;

use super::syntax::{Group, Item, Remark, may_have_comments, remarks};
use crate::comments::{Comment, Notes, Part, Side};

pub fn collect(text: &str) -> Notes {
    if !may_have_comments(text) {
        return Notes::default();
    }
    let root = Item::root(text);
    let mut notes = of_item(&Item { before: "", after: "", ..root }, false);
    let (same_line, below) = split_at_line_end(root.after);
    notes.own.splice(..0, comments(root.before, Side::Above));
    notes.own.extend(comments(same_line, Side::After).chain(comments(below, Side::Below)));
    notes
}

/// Splits off the comments that cannot be written on the first line: nothing may follow a `//` there.
fn split_at_line_end(text: &str) -> (&str, &str) {
    let mut is_ended = false;
    let first_below = remarks(text)
        .find(|remark| replace(&mut is_ended, remark.text.starts_with("//")) || remark.before.contains('\n'));
    let range = first_below.and_then(|remark| text.substr_range(remark.before));
    text.split_at(range.map_or(text.len(), |range| range.start))
}

/// Splits after the last comment that ends a line.
fn split_at_line_start(text: &str) -> (&str, &str) {
    let last_above = remarks(text).filter(|remark| remark.after.contains('\n')).last();
    text.split_at(last_above.and_then(|remark| text.substr_range(remark.after)).map_or(0, |range| range.end))
}

fn of_item(item: &Item, holds_tracks: bool) -> Notes {
    let (above, before) = split_at_line_start(item.before);
    let mut notes = Notes::default();
    notes.own.extend(comments(above, Side::Above).chain(comments(before, Side::Before)));
    notes.own.extend(comments(item.label, Side::Above));
    if may_have_comments(item.value) {
        match Group::of(item.value) {
            Some(group) => add_group(&mut notes, &group, holds_tracks),
            None => notes.own.extend(comments(item.value, Side::Above)),
        }
    }
    notes.own.extend(comments(item.after, Side::After));
    notes
}

fn add_group(notes: &mut Notes, group: &Group, holds_tracks: bool) {
    notes.own.extend(comments(group.head, Side::Above).chain(comments(group.opening, Side::Opening)));
    // Where commas start the lines, a comment above an item comes before the comma of the item before.
    let mut between = "";
    for (index, item) in group.items.iter().enumerate() {
        let (after, below) = split_at_line_end(item.after);
        let mut inner = of_item(&Item { after, ..*item }, item.name() == "tracks");
        inner.own.splice(..0, comments(replace(&mut between, below), Side::Above));
        if inner.is_empty() {
            continue;
        }
        let part = match (item.name(), ron::from_str::<String>(item.name())) {
            ("", _) => Part::Index(index),
            // A component has several names.
            (_, Ok(key)) if holds_tracks => key.parse::<Target>().map_or(Part::key(&key), Part::key),
            (_, Ok(key)) => Part::key(key),
            (field, Err(_)) => Part::field(field),
        };
        notes.within.entry(part).or_default().absorb(inner);
    }
    notes.own.extend(
        [between, group.closing, group.tail].into_iter().flat_map(|text| comments(text, Side::Closing)),
    );
}

fn comments(text: &str, side: Side) -> impl Iterator<Item = Comment> {
    remarks(text).map(move |Remark { before, text, .. }| Comment {
        text: text.into(),
        side,
        is_set_apart: before.matches('\n').count() > 1,
    })
}
