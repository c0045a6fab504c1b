//! Finding and adding a clip's events. They move, scale, copy and go with the keys that are selected beside them.

use lissom::{Clip, Event, Time};

use super::{Indices, KeySelection};

/// The events from `from` to `to`, both included.
pub fn events_between(clip: &Clip, from: Time, to: Time) -> Indices {
    (0..clip.events.len()).filter(|index| (from..=to).contains(&clip.events[*index].time)).collect()
}

/// Adds an event, and returns a selection of it alone.
pub fn add_event(clip: &mut Clip, event: Event) -> KeySelection {
    clip.events.push(event);
    KeySelection::of_events((clip.events.len() - 1..clip.events.len()).into())
}
