//! A short cut for the straight, plain keys of a capture, whose numbers are checked where they lie and not copied.
//!
//! It gives the spline that `window` and `segments` would, and leaves to them any keys that are faulty or need changing.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::segments::{even_turn, without_negative_zeros};
use super::window::{are_sound_times, exact_dot};
use super::{Bends, Content, Form, Knots, Spline};
use crate::source::{Chunk, Columns, are_same_times, turn_gently};
use crate::{Interpolation, Track};

/// `neighbour` is part of another track, whose knots are shared if they are the same.
pub(super) fn content(
    track: &Track,
    form: Form,
    keys: Range<usize>,
    neighbour: Option<&Content>,
) -> Option<Content> {
    track.keys.get(keys.start).filter(|key| key.interpolation != Interpolation::Hermite)?;
    let Columns { times, numbers, width, interpolation } =
        track.keys.columns(keys.clone()).filter(|columns| columns.width == form.width)?;
    let is_stepped = interpolation == Interpolation::Step;
    let known = neighbour.and_then(|other| Some((&other.spline.knots, other.linear_times.as_ref()?)));
    let (knots, times) = match known.filter(|(_, known)| !is_stepped && are_same_times(known, &times)) {
        Some((knots, known)) => (knots.clone(), known.clone()),
        None if are_sound_times(&times) => (Arc::new(Knots::new(times.to_vec(), |_| is_stepped)), times),
        None => return None,
    };
    let (mut bends, mut has_negative_zero, mut end) = (Bends::new(width, Vec::new()), false, 0);
    for (chunk, own) in track.keys.pieces(keys).filter(|(_, own)| !own.is_empty()) {
        let Chunk::Plain(_, survey) = chunk else { return None };
        if !survey.is_moderate || (form.is_rotation && !survey.is_unit) {
            return None;
        }
        (has_negative_zero, end) = (has_negative_zero || survey.has_negative_zero, end + own.len());
        if form.is_rotation {
            // The turn from its last key was not surveyed.
            let start = end - if survey.is_gentle { 1 } else { own.len() };
            bend_fast_turns(numbers.as_chunks().0, start..end, &knots, &mut bends)?;
        }
    }
    let values = if has_negative_zero { without_negative_zeros(&numbers) } else { numbers };
    let spline = Spline { knots, width, values, bends: bends.finish(times.len()), paces: Vec::new() };
    Some(Content { linear_times: (!is_stepped).then_some(times), ..spline.into() })
}

/// `None` unless the rotations of `keys` are each in the hemisphere of the next.
fn bend_fast_turns(
    rotations: &[[f32; 4]],
    keys: Range<usize>,
    knots: &Knots,
    bends: &mut Bends,
) -> Option<()> {
    /// Fast turns are few, so they are looked for among this many keys at a time.
    const STRETCH: usize = 32;
    for start in keys.clone().step_by(STRETCH) {
        let end = keys.end.min(start + STRETCH);
        if turn_gently(&rotations[start..rotations.len().min(end + 1)]) {
            continue;
        }
        for (at, from) in (start..end).zip(&rotations[start..]) {
            let to = rotations.get(at + 1).unwrap_or(from);
            if exact_dot(from, to) < 0.0 {
                return None;
            }
            if let Some(turn) = even_turn(from, to).filter(|_| knots.rates[at] != 0.0) {
                let bent = turn.into_iter().enumerate().filter(|(_, bend)| *bend != [0.0; 2]);
                bent.for_each(|(component, bend)| bends.set(at, component, bend));
            }
        }
    }
    Some(())
}
