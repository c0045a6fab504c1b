//! Finds the comments in a file, and what each one describes.

use lissom::Target;

use super::syntax::{Group, Item, Remark, may_have_comments, remarks};
use crate::comments::{Comment, Notes, Part, Side};

pub fn collect(text: &str) -> Notes {
    if !may_have_comments(text) {
        return Notes::default();
    }
    let root = Item::root(text);
    let mut notes = of_item(&Item { before: "", after: "", ..root }, false);
    let (same_line, below) = root.after.split_at(line_end(root.after));
    notes.own.splice(..0, comments(root.before, Side::Above));
    notes.own.extend(comments(same_line, Side::After).chain(comments(below, Side::Below)));
    notes
}

/// Where the comments that start on the first line end.
fn line_end(text: &str) -> usize {
    let first_below = remarks(text).find(|remark| remark.before.contains('\n'));
    first_below.and_then(|remark| text.substr_range(remark.before)).map_or(text.len(), |range| range.start)
}

fn of_item(item: &Item, holds_tracks: bool) -> Notes {
    let place = |remark: Remark| {
        let is_inline = remark.text.starts_with("/*") && !remark.after.contains('\n');
        comment(&remark, if is_inline { Side::Before } else { Side::Above })
    };
    let mut notes = Notes { own: remarks(item.before).map(place).collect(), ..Notes::default() };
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
    notes.own.extend(comments(group.closing, Side::Closing).chain(comments(group.tail, Side::Closing)));
    for (index, item) in group.items.iter().enumerate() {
        let inner = of_item(item, item.name() == "tracks");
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
}

fn comments(text: &str, side: Side) -> impl Iterator<Item = Comment> {
    remarks(text).map(move |remark| comment(&remark, side))
}

fn comment(remark: &Remark, side: Side) -> Comment {
    Comment { text: remark.text.into(), side, is_set_apart: remark.before.matches('\n').count() > 1 }
}
