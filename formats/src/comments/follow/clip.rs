//! Tracks, keys and events.

use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use lissom::{Clip, Key, Keys, Time};

use super::list::{by_index, field, rearrange};
use crate::comments::{Notes, Part};
use crate::matching::Matching;

pub fn follow(notes: &mut Notes, old: &Clip, new: &Clip) {
    if let Some(notes) = field(notes, "tracks") {
        let (old, new) = (&old.tracks, &new.tracks);
        let matching = Matching::new(old.len(), new.len())
            .by(old, new, |(target, _)| target)
            .by(old, new, |(target, _)| (&target.node, &target.property))
            .in_place();
        rearrange(
            notes,
            [old, new],
            &matching,
            |(target, _), _| Part::key(target),
            |(target, _)| format!("track `{target}`"),
            |notes, (_, old), (_, new)| {
                let notes =
                    field(notes, "keys").filter(|own| !own.within.is_empty() && !Arc::ptr_eq(old, new));
                notes.into_iter().for_each(|notes| keys(notes, &old.keys, &new.keys));
            },
        );
    }
    if let Some(notes) = field(notes, "events") {
        let (old, new) = (&old.events, &new.events);
        let matching = Matching::new(old.len(), new.len())
            .by(old, new, |event| (event.time, &event.name))
            .by(old, new, |event| &event.name)
            .by(old, new, |event| event.time);
        let subject = |event: &lissom::Event| format!("event `{}`", event.name);
        rearrange(notes, [old, new], &matching, by_index, subject, |_, _, _| ());
    }
}

/// Keys have no names, so they are known by whatever the change left alone.
fn keys(notes: &mut Notes, old: &Keys, new: &Keys) {
    let [old, new] = &[old, new].map(|keys| keys.iter().map(Mark::of).collect::<Vec<_>>());
    let (time, value) = (|key: &Mark| key.time, |key: &Mark| key.value);
    let has_same_values = old.iter().map(value).eq(new.iter().map(value));
    let is_reversed = !has_same_values && old.iter().map(value).eq(new.iter().rev().map(value));
    let shifts =
        old.iter().zip(new).map(|(old, new)| new.time - old.time).filter(|shift| *shift != Time::ZERO);
    let first_shift = shifts.clone().next();
    if (has_same_values && shifts.clone().all(|shift| Some(shift) == first_shift))
        || (old.len() == new.len() && first_shift.is_none() && !is_reversed)
    {
        return;
    }
    let mut matching = Matching::new(old.len(), new.len()).by(old, new, |key| key);
    // One key that passes others of the same values can look like a change to all of them.
    let has_several_changes = matching.fates.iter().filter(|fate| fate.is_none()).count() > 1;
    if has_several_changes && has_same_values {
        return;
    } else if has_several_changes && is_reversed {
        matching.fates = (0..new.len()).rev().map(Some).collect();
    } else {
        matching = matching.by(old, new, value).by(old, new, time).in_order();
    }
    rearrange(notes, [old, new], &matching, by_index, |key| format!("key at {} s", key.time), |_, _, _| ());
}

/// What a key is known by.
#[derive(PartialEq, Eq, Hash)]
struct Mark {
    time: Time,
    /// A hash of its numbers.
    value: u64,
}

impl Mark {
    fn of(key: Key) -> Self {
        let mut hasher = DefaultHasher::new();
        key.value.iter().for_each(|number| hasher.write_u32(number.to_bits()));
        Self { time: key.time, value: hasher.finish() }
    }
}
