//! Setting and removing the key of a property at a time, and finding keys by time.

use std::sync::Arc;

use lissom::{Clip, Key, Property, Target, Time, Track, Value};

use super::insert::{insert_key, key_like_neighbours, value_near};
use super::numbers::nearly;
use super::rotation::{align, is_rotation, quaternion, signed_like};
use super::{CurveId, KeySelection, OpenTrack, Rotations};

/// What a clip has for a property at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyState {
    /// No track.
    Still,
    /// A track, with no key at this time.
    Animated,
    /// A key.
    Keyed,
}

/// Whether any track that overlaps `target` has a key at `time`.
pub fn key_state(clip: &Clip, target: &Target, time: Time) -> KeyState {
    let state = |track: &Track| match track.keys.between(time, time).len() {
        0 => KeyState::Animated,
        _ => KeyState::Keyed,
    };
    let tracks = clip.tracks.iter().filter(|(own, _)| own.overlaps(target));
    tracks.map(|(_, track)| state(track)).max().unwrap_or(KeyState::Still)
}

/// Keys `value`, which is as wide as `target`, on whichever tracks drive it.
///
/// A key that is already there keeps its handles, and a value that the curve already has leaves its shape alone.
/// A translation, angles or scale that is not yet driven gets a track for each axis, so that each has its own timing.
pub fn set_key(clip: &mut Clip, target: &Target, time: Time, value: &[f32]) {
    let time = time.max(Time::ZERO);
    let whole = Target { component: None, ..target.clone() };
    if let Some(track) = clip.find_mut(target) {
        set_on_track(track, time, value.into(), is_rotation(target));
    } else if let Some((component, track)) = target.component.zip(clip.find_mut(&whole)) {
        let mut all = value_near(track, time, false);
        all.iter_mut().skip(component.into()).zip(value).for_each(|(own, number)| *own = *number);
        set_on_track(track, time, all, false);
    } else if target.component.is_none()
        && (matches!(target.property, Property::Translation | Property::Angles | Property::Scale)
            || key_state(clip, target, time) != KeyState::Still)
    {
        for (component, number) in (0..).zip(value) {
            set_key(clip, &target.clone().with_component(component), time, &[*number]);
        }
    } else {
        clip.tracks.push((target.clone(), Arc::new(Track::new([Key::new(time, value)]))));
    }
}

fn set_on_track(track: &mut Track, time: Time, value: Value, is_rotation: bool) {
    let like = |near: &Value| if is_rotation { signed_like(quaternion(&value), near) } else { value.clone() };
    let present = track.keys.between(time, time);
    if !present.is_empty() {
        return track.keys.update(present.end - 1, |key| {
            let value = like(&key.value);
            if !(is_rotation && nearly(&value, &key.value)) {
                key.value = value;
            }
        });
    }
    let on_curve = value_near(track, time, is_rotation);
    if nearly(&on_curve, &like(&on_curve)) {
        if is_rotation {
            align(track);
        }
        insert_key(track, time, is_rotation);
    } else if let Some(neighbour) = track.keys.get(present.start.saturating_sub(1)) {
        track.keys.insert_in_order(key_like_neighbours(track, time, like(&neighbour.value)));
    }
}

/// Removes the keys at `time` from the tracks that overlap `target`, and any track that this leaves empty.
pub fn remove_key(clip: &mut Clip, target: &Target, time: Time) {
    for (_, track) in clip.tracks.iter_mut().filter(|(own, _)| own.overlaps(target)) {
        let present = track.keys.between(time, time);
        if !present.is_empty() {
            Arc::make_mut(track).keys.splice(present, []);
        }
    }
    clip.tracks.retain(|(_, track)| !track.keys.is_empty());
}

/// Puts a key on each of `curves` at `time` without changing their shapes, and returns those keys.
pub fn insert_keys(clip: &mut Clip, curves: &[CurveId], time: Time) -> KeySelection {
    let mut inserted = KeySelection::default();
    for of_track in curves.chunk_by(|a, b| a.target == b.target) {
        let Some(mut open) = OpenTrack::new(clip, &of_track[0].target, Rotations::Quaternions) else {
            continue;
        };
        let Some(index) = insert_key(&mut open.track, time.max(Time::ZERO), open.lens.is_rotation()) else {
            continue;
        };
        of_track.iter().for_each(|curve| inserted.insert(curve, index..index + 1));
        open.save(clip);
    }
    inserted
}

/// Makes one curve pass through the shown `value` at `time`, and returns the key. The track's other curves keep
/// their shapes.
pub fn add_key(
    clip: &mut Clip,
    curve: &CurveId,
    time: Time,
    value: f32,
    rotations: Rotations,
) -> KeySelection {
    let time = time.max(Time::ZERO);
    let Some(mut open) = OpenTrack::new(clip, &curve.target, rotations) else {
        return KeySelection::default();
    };
    if open.parts() == 1 {
        set_on_track(&mut open.track, time, value.into(), false);
    } else if let Some(index) = insert_key(&mut open.track, time, open.lens.is_rotation()) {
        let set =
            |shown: &mut Key| shown.value.iter_mut().skip(curve.part).take(1).for_each(|own| *own = value);
        open.track.keys.update(index, |key| open.lens.edit(key, set));
    }
    let end = open.track.keys.between(time, time).end;
    open.save(clip);
    KeySelection::of(curve, end.saturating_sub(1)..end)
}

/// The time of the first key after `time`, among the tracks that `wanted` accepts.
pub fn key_after(clip: &Clip, time: Time, wanted: impl Fn(&Target) -> bool) -> Option<Time> {
    let tracks = clip.tracks.iter().filter(|(target, _)| wanted(target));
    tracks.filter_map(|(_, track)| track.keys.time(track.keys.count_before(time + Time::TICK))).min()
}

/// The time of the last key before `time`, among the tracks that `wanted` accepts.
pub fn key_before(clip: &Clip, time: Time, wanted: impl Fn(&Target) -> bool) -> Option<Time> {
    let tracks = clip.tracks.iter().filter(|(target, _)| wanted(target));
    tracks.filter_map(|(_, track)| track.keys.time(track.keys.count_before(time).checked_sub(1)?)).max()
}
