//! Giving the selected segments the pace of an ease.

use lissom::{Clip, Ease, Interpolation, Key, Time, Value};

use super::numbers::{largest, scaled};
use super::rewrite::rewrite;
use super::rotation::{quaternion, signed_like};
use super::slopes::{chord, in_effect, written};
use super::trace::{distance, follow};
use super::{CurveId, Indices, KeySelection, OpenTrack, Rotations};

/// How closely an ease that is no cubic is followed, as a share of the segment's rise.
const TOLERANCE: f32 = 0.002;

/// Eases each segment between two selected keys, and the one after a key that is selected alone.
///
/// A cubic ease only sets handles; any other adds keys between them. Returns the selection with those keys.
pub fn apply_ease(clip: &mut Clip, selection: &KeySelection, ease: Ease) -> KeySelection {
    let mut eased = KeySelection::of_events(selection.events.clone());
    for (mut open, selected) in OpenTrack::selected(clip, selection, Rotations::Quaternions) {
        let (track, is_rotation) = (&open.track, open.lens.is_rotation());
        let reach = |run: std::ops::Range<usize>| run.start..run.end.max(run.start + 2).min(track.keys.len());
        let chosen = selected.keys();
        let (mut removed, mut added) = (Indices::default(), Vec::new());
        for run in chosen.runs().map(reach) {
            let mut keys: Vec<Key> = Vec::new();
            for (index, mut key) in run.clone().zip(track.keys.range(run.clone())) {
                if ease != Ease::Linear {
                    key.tangent = written(in_effect(track, index, is_rotation));
                }
                let start = keys.pop_if(|start| start.time < key.time);
                keys.extend(start.map_or(vec![key.clone()], |start| segment(start, key, ease, is_rotation)));
            }
            added.extend(keys.into_iter().map(|key| (run.start, key)));
            removed.insert(run);
        }
        let placed: Indices = rewrite(&mut open.track.keys, &removed, added).into_iter().collect();
        for (part, _) in selected.parts() {
            placed.runs().for_each(|run| eased.insert(&CurveId::new(open.target.clone(), part), run));
        }
        open.save(clip);
    }
    eased
}

/// The keys from `start` to `end`, whose outer sides stay as they are.
fn segment(mut start: Key, mut end: Key, ease: Ease, is_rotation: bool) -> Vec<Key> {
    if ease == Ease::Linear {
        return vec![start.interpolation(Interpolation::Linear), end];
    }
    let mut inner = match cubic_handles(ease) {
        Some([(leaving, first), (arriving, last)]) => {
            let handle = |key: &Key, other: &Key, slope: f32| {
                Key::new(key.time, key.value.clone())
                    .slope(scaled(&chord(key, other, is_rotation), slope.into()))
            };
            vec![
                handle(&start, &end, leaving).weights(0.0, first),
                handle(&end, &start, arriving).weights(last, 0.0),
            ]
        }
        None => fitted(&start, &end, ease, is_rotation),
    };
    let (last, outer) =
        (inner.len() - 1, |key: &Key| key.tangent.written().map(|(a, b)| [a.clone(), b.clone()]));
    for (key, fitted, side) in [(&mut start, &inner[0], 1), (&mut end, &inner[last], 0)] {
        if let Some((mut slopes, wanted)) = outer(key).zip(outer(fitted)) {
            slopes[side] = wanted[side].clone();
            key.tangent = written(slopes);
        }
        key.weights[side] = fitted.weights[side];
    }
    start.interpolation = inner[0].interpolation;
    (inner[0], inner[last]) = (start, end);
    inner
}

/// The slope and weight of each handle, if the ease is one cubic.
fn cubic_handles(ease: Ease) -> Option<[(f32, f32); 2]> {
    if let Ease::Bezier(x1, y1, x2, y2) = ease {
        let handle = |reach: f32, rise: f32| (rise / reach.clamp(1e-3, 1.0), reach.clamp(1e-3, 1.0));
        return Some([handle(x1, y1), handle(1.0 - x2, 1.0 - y2)]);
    }
    let [leaving, arriving] = [0.0, 1.0].map(|share| ease.derivatives(share).velocity);
    let agrees = |share: f32| (Ease::Hermite(leaving, arriving).at(share) - ease.at(share)).abs() < 1e-5;
    [0.1, 0.3, 0.6, 0.8]
        .into_iter()
        .all(agrees)
        .then(|| [leaving, arriving].map(|slope| (slope, Key::PLAIN_WEIGHTS[0])))
}

fn fitted(start: &Key, end: &Key, ease: Ease, is_rotation: bool) -> Vec<Key> {
    let size = largest(&start.value);
    // Rounding sets a floor, or a segment that barely rises would never fit.
    let tolerance = (TOLERANCE * distance(&start.value, &end.value)).max(1e-5 * size).max(f32::MIN_POSITIVE);
    let mut wanted = |time: Time, near: &Value| {
        let done = ease.at(((time - start.time).seconds() / (end.time - start.time).seconds()) as f32);
        if is_rotation {
            return signed_like(quaternion(&start.value).slerp(quaternion(&end.value), done.into()), near);
        }
        start.value.iter().zip(end.value.iter()).map(|(from, to)| from + (to - from) * done).collect()
    };
    let error = |a: &Value, b: &Value| distance(a, b) / tolerance;
    follow(&mut wanted, &error, is_rotation, &[start.time, end.time], &start.value)
}
