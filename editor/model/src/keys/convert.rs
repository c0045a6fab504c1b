//! Turning a node's quaternion track into `angles` tracks, and back.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use lissom::{Clip, Extrapolation, Node, Property, Target, Time, Track, Value};

use super::numbers::{numbers, sampled, vector};
use super::rotation::{angles_near, from_angles, is_rotation, quaternion, signed_like};
use super::slopes::compile;
use super::trace::follow;
use super::tracks::component;

/// Whether the target is a node's `rotation` or its `angles`.
fn turns(target: &Target) -> bool {
    matches!(target.property, Property::Rotation | Property::Angles)
}

/// Replaces the node's `rotation` and `angles` tracks with tracks of one of the two, so that the node turns as
/// before to within `tolerance` degrees. The other property is left at rest.
pub fn convert_rotation(clip: &mut Clip, node: &Node, to: &Property, tolerance: f32) {
    let is_source = |target: &Target| target.node == node.name && turns(target);
    let sources: Vec<_> = clip.tracks.iter().filter(|(target, _)| is_source(target)).cloned().collect();
    let Some(position) = clip.tracks.iter().position(|(target, _)| is_source(target)) else { return };
    let curves: Vec<_> = sources
        .iter()
        .filter_map(|(target, track)| Some((target, compile(track, is_rotation(target))?)))
        .collect();
    let angles = |value: &[f32]| from_angles(vector(value).truncate());
    let whole_turn = |time: Time| {
        let (mut rotation, mut degrees) = (node.rotation, node.angles);
        for (target, curve) in &curves {
            let numbers = if is_rotation(target) { &mut rotation[..] } else { &mut degrees[..] };
            let driven = numbers.iter_mut().skip(target.component.unwrap_or(0).into());
            driven.zip(sampled(curve, time).iter()).for_each(|(own, number)| *own = *number);
        }
        quaternion(&rotation) * angles(&degrees)
    };

    let to_quaternion = *to == Property::Rotation;
    let mut wanted = |time: Time, near: &Value| match to_quaternion {
        true => signed_like(whole_turn(time) * angles(&node.angles).conjugate(), near),
        false => {
            let near: DVec3 = vector(near).truncate();
            numbers(angles_near(quaternion(&node.rotation).conjugate() * whole_turn(time), near))
        }
    };
    let turn = |value: &Value| -> DQuat { if to_quaternion { quaternion(value) } else { angles(value) } };
    let error = |a: &Value, b: &Value| {
        let between = turn(a).conjugate() * turn(b);
        (2.0 * between.xyz().length().atan2(between.w.abs())).to_degrees() as f32 / tolerance.max(1e-3)
    };

    let (times, (before, after)) = key_times(&sources, clip.duration());
    let keys = follow(&mut wanted, &error, to_quaternion, &times, &[0.0, 0.0, 0.0, 1.0].into());
    let track = Track::new(keys).extrapolate(before, after);
    let target = Target::new(node.name.clone(), to.clone());
    let converted = match to_quaternion {
        true => vec![(target, Arc::new(track))],
        false => (0..3).map(|part| component(&target, &track, part)).collect(),
    };
    clip.tracks.retain(|(target, _)| !is_source(target));
    clip.tracks.splice(position..position, converted);
}

/// The times that the new track has keys at, and what it does outside them. Where the old tracks do not repeat
/// together, it covers the whole clip instead.
pub(super) fn key_times(
    tracks: &[(Target, Arc<Track>)],
    duration: Time,
) -> (Vec<Time>, (Extrapolation, Extrapolation)) {
    let mut times: Vec<_> =
        tracks.iter().flat_map(|(_, track)| track.keys.iter().map(|key| key.time)).collect();
    let form = |track: &Track| (track.keys.time(0), track.keys.last_time(), track.before, track.after);
    let (_, _, before, after) = form(&tracks[0].1);
    let is_bounded = |mode| !matches!(mode, Extrapolation::Linear | Extrapolation::Offset);
    let holds = |track: &Track| [track.before, track.after] == [Extrapolation::Hold; 2];
    let carries_over = tracks.iter().all(|(_, track)| holds(track))
        || (tracks.iter().all(|(_, track)| form(track) == form(&tracks[0].1))
            && is_bounded(before)
            && is_bounded(after));
    if !carries_over {
        times.extend([Time::ZERO, duration]);
    }
    times.sort_unstable();
    times.dedup();
    (times, if carries_over { (before, after) } else { Default::default() })
}
