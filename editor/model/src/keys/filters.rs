//! Setting values, pushing keys towards their neighbours, smoothing and resampling.

use lissom::{Clip, FrameRate, Interpolation, Key, Time};

use super::insert::{key_like_neighbours, velocity};
use super::numbers::{map_slopes, sampled};
use super::rewrite::{rewrite, update_each};
use super::slopes::{Side, compile, written};
use super::{CurveId, Indices, KeySelection, OpenTrack, Rotations};

/// Gives each selected key this shown value, and keeps its handles.
pub fn set_values(clip: &mut Clip, selection: &KeySelection, value: f32, rotations: Rotations) {
    for (mut open, selected) in OpenTrack::selected(clip, selection, rotations) {
        let parts = open.parts();
        update_each(&mut open.track.keys, &selected.keys(), |index, key| {
            let chosen = selected.parts_at(index).filter(|part| *part < parts);
            open.lens.edit(key, |shown| chosen.for_each(|part| shown.value[part] = value));
        });
        open.save(clip);
    }
}

/// Moves each selected key's value towards the unselected key after it, or before it for a negative `amount`.
/// At ±1 it arrives.
pub fn push(clip: &mut Clip, selection: &KeySelection, amount: f32, rotations: Rotations) {
    for (mut open, selected) in OpenTrack::selected(clip, selection, rotations) {
        let before = open.clone();
        update_each(&mut open.track.keys, &selected.keys(), |index, key| {
            before.lens.edit(key, |shown| {
                for (part, indices) in selected.parts() {
                    let Some(run) = indices.run_at(index) else { continue };
                    let neighbour =
                        before.value(if amount < 0.0 { run.start.wrapping_sub(1) } else { run.end });
                    if let Some((neighbour, own)) = neighbour.zip(shown.value.get_mut(part)) {
                        *own = *own * (1.0 - amount.abs()) + neighbour[part] * amount.abs();
                    }
                }
            });
        });
        open.save(clip);
    }
}

/// Moves each key that has selected keys on both sides halfway to the line between them.
///
/// The filter is symmetric, so nothing shifts in time; a straight run and the ends of the range stay as they are.
pub fn smooth(clip: &mut Clip, selection: &KeySelection, rotations: Rotations) {
    for (mut open, selected) in OpenTrack::selected(clip, selection, rotations) {
        let before = open.clone();
        let point = |index: usize| before.track.keys.time(index).zip(before.value(index));
        update_each(&mut open.track.keys, &selected.keys(), |index, key| {
            let Some(((start, first), (end, last))) = point(index.wrapping_sub(1)).zip(point(index + 1))
            else {
                return;
            };
            if start == key.time || key.time == end {
                return;
            }
            let span = (end - start).seconds();
            let share = ((key.time - start).seconds() / span) as f32;
            let is_inner = |indices: &Indices| {
                indices.run_at(index).is_some_and(|run| run.start < index && index + 1 < run.end)
            };
            before.lens.edit(key, |shown| {
                for (part, _) in selected.parts().filter(|(part, own)| *part < first.len() && is_inner(own)) {
                    let rise = last[part] - first[part];
                    shown.value[part] += 0.5 * (first[part] + share * rise - shown.value[part]);
                    map_slopes(shown, |slope| {
                        let mut slope = slope.clone();
                        slope[part] += 0.5 * (rise / span as f32 - slope[part]);
                        slope
                    });
                }
            });
        });
        open.save(clip);
    }
}

/// How many keys resampling the selection would make at most.
pub fn resampled_count(clip: &Clip, selection: &KeySelection, rate: FrameRate, every: u32) -> i64 {
    let frames = selection.span(clip).map_or(0, |(from, to)| rate.frame(to - from));
    (frames / i64::from(every.max(1)) + 2).saturating_mul(selection.tracks().len() as i64)
}

/// Replaces the keys between each track's first and last selected key with one on the curve `every` so many frames.
///
/// Returns the new range of keys, and how many were replaced.
pub fn resample(
    clip: &mut Clip,
    selection: &KeySelection,
    rate: FrameRate,
    every: u32,
) -> (KeySelection, usize) {
    let (mut resampled, mut replaced) = (KeySelection::default(), 0);
    for (mut open, selected) in OpenTrack::selected(clip, selection, Rotations::Quaternions) {
        let (chosen, before, is_rotation) = (selected.keys(), open.track.clone(), open.lens.is_rotation());
        let Some((first, last)) = chosen.first().zip(chosen.last()) else { continue };
        let Some((from, to)) = before.keys.time(first).zip(before.keys.time(last)) else { continue };
        let Some(curve) = compile(&before, is_rotation) else { continue };
        let sample = |time: Time| {
            let mut key = key_like_neighbours(&before, time, sampled(&curve, time));
            if key.interpolation == Interpolation::Hermite {
                key.tangent = written(Side::BOTH.map(|side| velocity(&curve, time, side)));
            }
            (first + 1, key)
        };
        let frames =
            (rate.frame(from)..).step_by(every.max(1) as usize).skip(1).map(|frame| rate.time(frame));
        let added: Vec<_> = frames.take_while(|time| *time < to).map(sample).collect();
        let (inner, end) = (Indices::from(first + 1..last), first + added.len() + usize::from(last > first));
        replaced += inner.len();
        rewrite(&mut open.track.keys, &inner, added);
        for (index, was, side) in [(first, first, Side::Leaving), (end, last, Side::Arriving)] {
            if side.interpolation(&before, was) == Some(Interpolation::Hermite) && first < last {
                open.track.keys.update(index, |key| {
                    key.tangent = written(before.slopes(was, is_rotation));
                    key.weights[side as usize] = Key::PLAIN_WEIGHTS[0];
                });
            }
        }
        for (part, _) in selected.parts() {
            resampled.insert(&CurveId::new(open.target.clone(), part), first..end + 1);
        }
        open.save(clip);
    }
    (resampled, replaced)
}
