//! Inserting, removing and stretching a span of time across a whole clip.

use std::sync::Arc;

use lissom::{Clip, Key, Time};

use super::insert::{key_like_neighbours, value_near};
use super::numbers::{map_slopes, scaled};
use super::rotation::is_rotation;
use super::slopes::written;

/// Gives the span from `from` to `to` a new `length`, and moves every later key and event by the difference.
///
/// An empty span inserts time after whatever is at that instant. A length of zero removes the span with the keys and
/// events strictly inside it; returns how many of those went.
pub fn ripple(clip: &mut Clip, from: Time, to: Time, length: Time) -> usize {
    let (old, length) = (to - from, length.max(Time::ZERO));
    if old < Time::ZERO || old == length {
        return 0;
    }
    let stretch = length.seconds() / old.seconds();
    let moved = |time: Time| match time {
        _ if time <= from => time,
        _ if time >= to => time - old + length,
        _ => from + (time - from).scaled(stretch),
    };
    let is_cut = |time: Time| length == Time::ZERO && from < time && time < to;
    let mut removed = clip.events.len();
    clip.events.retain(|event| !is_cut(event.time));
    removed -= clip.events.len();
    clip.events.iter_mut().for_each(|event| event.time = moved(event.time));
    clip.length = clip.length.map(moved);

    for (target, track) in &mut clip.tracks {
        let (start, count) = (track.keys.count_before(from), track.keys.len());
        if start == count {
            continue;
        }
        let mut later: Vec<Key> = track.keys.range(start..count).filter(|key| !is_cut(key.time)).collect();
        for key in &mut later {
            if old > Time::ZERO && length > Time::ZERO {
                stretch_slopes(key, from, to, stretch);
            }
            key.time = moved(key.time);
        }
        // Where the two ends of a removed span meet, only the first and the last key count, each for its own side.
        let met = later.iter().take_while(|key| key.time == from).count();
        if length == Time::ZERO && met > 1 {
            let (first, last) = (&later[0], &later[met - 1]);
            let is_needed = *first != Key { interpolation: first.interpolation, ..last.clone() };
            later.drain(usize::from(is_needed)..met - 1);
        }
        if start == 0 && later.is_empty() {
            let value = value_near(track, from, is_rotation(target));
            later.push(key_like_neighbours(track, from, value));
        }
        removed += count - start - later.len();
        Arc::make_mut(track).keys.splice(start..count, later);
    }
    removed
}

/// Scales the written slopes that face into the span, so that its shape is only stretched.
fn stretch_slopes(key: &mut Key, from: Time, to: Time, stretch: f64) {
    if from < key.time && key.time < to {
        map_slopes(key, |slope| scaled(slope, 1.0 / stretch));
    } else if let Some((arriving, leaving)) = key.tangent.written().filter(|_| key.time <= to) {
        let mut slopes = [arriving.clone(), leaving.clone()];
        let inner = usize::from(key.time == from);
        slopes[inner] = scaled(&slopes[inner], 1.0 / stretch);
        key.tangent = written(slopes);
    }
}
