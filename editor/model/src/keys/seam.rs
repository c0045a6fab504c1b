//! The seam of a loop: closing it, and keeping it closed while one end is edited.

use std::sync::Arc;

use lissom::{Clip, Extrapolation, Interpolation, Key, Tangent, Track, Value};

use super::numbers::{map_slopes, nearly, scaled, vector};
use super::rewrite::update_each;
use super::rotation::{is_rotation, opposed, quaternion, signed_like};
use super::slopes::{Side, in_effect, written};
use super::{CurveId, OpenTrack, Rotations};

fn ends(track: &Track) -> Option<[Key; 2]> {
    let (first, last) = (track.keys.get(0)?, track.keys.get(track.keys.len() - 1)?);
    (first.time < last.time).then_some([first, last])
}

fn climbs(track: &Track) -> bool {
    [track.before, track.after].contains(&Extrapolation::Offset)
}

/// Makes each of `curves` end with the value and slope that it starts with, spreading the gap over all its keys.
///
/// A track that repeats by `Offset` keeps its rise, and only has its slopes matched.
pub fn close_seam(clip: &mut Clip, curves: &[CurveId], rotations: Rotations) {
    for of_track in curves.chunk_by(|a, b| a.target == b.target) {
        let Some(mut open) = OpenTrack::new(clip, &of_track[0].target, rotations) else { continue };
        let Some([first, last]) = ends(&open.track) else { continue };
        let (count, lens, length) =
            (open.track.keys.len(), open.lens.clone(), (last.time - first.time).seconds());
        let [start, end] = [&first, &last].map(|key| lens.value(key.time, &key.value));
        let parts: Vec<_> =
            of_track.iter().map(|curve| curve.part).filter(|part| *part < start.len()).collect();
        // A rotation that has made whole turns is back where it began.
        let is_flipped = matches!(lens, super::Lens::Quaternion) && opposed(&start, &end);
        let sign = if is_flipped { -1.0 } else { 1.0 };
        let goal = |part: usize| match lens {
            _ if climbs(&open.track) || !parts.contains(&part) => end[part],
            super::Lens::Angles(_) => start[part] + ((end[part] - start[part]) / 360.0).round() * 360.0,
            _ => start[part] * sign,
        };
        let goal: Value = (0..start.len()).map(goal).collect();
        let gap: Value = goal.iter().zip(end.iter()).map(|(goal, end)| goal - end).collect();
        let plus = |value: &Value, share: f64| {
            value.iter().zip(scaled(&gap, share).iter()).map(|(own, gap)| own + gap).collect::<Value>()
        };
        update_each(&mut open.track.keys, &(0..count).into(), |index, key| {
            lens.edit(key, |shown| {
                let share = (shown.time - first.time).seconds() / length;
                shown.value = if index + 1 == count { goal.clone() } else { plus(&shown.value, share) };
                map_slopes(shown, |slope| plus(slope, 1.0 / length));
            });
        });
        match_slopes(&mut open, &parts, sign);
        open.save(clip);
    }
}

/// Gives both ends the mean of the slope that leaves the first key and the one that arrives at the last.
fn match_slopes(OpenTrack { track, lens, .. }: &mut OpenTrack, parts: &[usize], sign: f32) {
    let (Some(keys), last) = (ends(track), track.keys.len() - 1) else { return };
    let places = [(0, Side::Leaving), (last, Side::Arriving)];
    let slopes =
        places.map(|(index, side)| in_effect(track, index, lens.is_rotation())[side as usize].clone());
    let [leaving, arriving] = [0, 1].map(|end| lens.slope(&keys[end], &slopes[end]));
    if leaving.len() != arriving.len() || leaving.is_empty() {
        return;
    }
    for (end, (index, side)) in places.into_iter().enumerate() {
        let mean = |part: usize| 0.5 * (leaving[part] + sign * arriving[part]) * [1.0, sign][end];
        let slope = parts
            .iter()
            .fold(slopes[end].clone(), |slope, part| lens.with_slope(&keys[end], &slope, *part, mean(*part)));
        if side.interpolation(track, index) == Some(Interpolation::Hermite) && !nearly(&slope, &slopes[end]) {
            track.keys.update(index, |key| key.tangent = Tangent::Slope(slope));
        }
    }
}

/// Where an edit changed one end of a track whose seam was closed, gives the other end the same value and slope.
pub fn follow_ends(before: &Clip, after: &mut Clip) {
    for ((target, old), (own, new)) in before.tracks.iter().zip(&mut after.tracks) {
        if target == own
            && !Arc::ptr_eq(old, new)
            && let Some((index, key)) = following_end(old, new, is_rotation(target))
        {
            Arc::make_mut(new).keys.update(index, |own| *own = key);
        }
    }
}

fn following_end(old: &Track, new: &Track, is_rotation: bool) -> Option<(usize, Key)> {
    let (was, now, last) = (ends(old)?, ends(new)?, new.keys.len() - 1);
    let same = |a: &Value, b: &Value| match is_rotation {
        true => vector(a).distance(vector(&signed_like(quaternion(b), a))) < 1e-4,
        false => nearly(a, b),
    };
    let changed = |end: &usize| {
        !same(&was[*end].value, &now[*end].value)
            || (was[*end].tangent != now[*end].tangent
                && !opposed_rotation(&was[*end], &now[*end], is_rotation))
    };
    let [edited] = [0, 1].into_iter().filter(changed).collect::<Vec<_>>()[..] else { return None };
    let was_crossed = old.keys.time([1, last - 1][edited]) == Some(now[edited].time);
    if old.keys.len() != new.keys.len() || was_crossed || !(climbs(old) || same(&was[0].value, &was[1].value))
    {
        return None;
    }
    let (leader, mut follower) = (&now[edited], now[1 - edited].clone());
    let sign = if opposed_rotation(leader, &follower, is_rotation) { -1.0 } else { 1.0 };
    if !climbs(old) {
        follower.value = scaled(&leader.value, sign);
    }
    follower.tangent = match leader.tangent.written() {
        _ if leader.tangent == was[edited].tangent => follower.tangent,
        Some((arriving, leaving)) => written([0, 1].map(|_| scaled([leaving, arriving][edited], sign))),
        None => leader.tangent.clone(),
    };
    Some(([last, 0][edited], follower))
}

fn opposed_rotation(a: &Key, b: &Key, is_rotation: bool) -> bool {
    is_rotation && opposed(&a.value, &b.value)
}
