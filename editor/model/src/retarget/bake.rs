//! Sampling the one skeleton to key the other.

use glam::{Affine3A, Quat, Vec3};
use lissom::{
    Clip, Event, Interpolation, Key, Library, Motion, NodeId, Pose, Property, Scene, Target, Time, Track,
};
use lissom_formats::Progress;

use super::Retargeting;
use super::fitting::{Fit, position, rotation};
use crate::refusal::{Edited, Refusal};

/// Keys are never farther apart than this, because joints that were keyed apart now move as one.
const WIDEST_GAP: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 24);
const FILLING_GAP: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 60);

impl Retargeting {
    /// The clip that moves the joints in the map.
    pub fn bake(&self, scene: &Scene, library: &Library, progress: &Progress) -> Edited<Clip> {
        let (fit, animation) = (self.fit(library)?, library.animation(&self.animation)?);
        let most_times = lissom_formats::limits::KEYS / (2 * fit.links.len());
        if (animation.duration().ticks() / FILLING_GAP.ticks()) as usize > most_times {
            return Err(Refusal::new(format!("`{}` is too long to retarget", self.animation)));
        }
        let (rig, times) = (library.rig(), times(scene.motion(&self.animation), animation.duration()));
        let (rest, mut source, mut goal) = (library.rest_pose(), library.rest_pose(), library.rest_pose());
        let footing = footing(&fit, &rest, &times, |time, pose| animation.sample(time, pose));
        let mut keys = vec![[Vec::<Key>::new(), Vec::new()]; fit.links.len()];
        for (index, time) in times.iter().enumerate() {
            progress.step(index, times.len())?;
            animation.sample(*time, &mut source);
            for (link, [turns, places]) in fit.links.iter().zip(&mut keys) {
                let (node, parent) = (link.goal, rig.parent(link.goal));
                let above = parent.map_or(Quat::IDENTITY, |parent| rotation(&goal, parent));
                let turn = above.conjugate() * fit.facing * rotation(&source, link.source) * link.offset;
                goal.set_rotation(node, turn.normalize().into());
                turns.extend(key(&goal, node, &Property::Rotation, *time));
                if link.travels {
                    let moved =
                        fit.facing * (position(&source, link.source) - position(&fit.reference, link.source));
                    let shift = if fit.hips.is_none_or(|hips| hips == node) { footing } else { Vec3::ZERO };
                    let space = parent.map_or(Affine3A::IDENTITY, |parent| goal.world_matrix(parent).into());
                    let place = position(&rest, node) + moved * fit.scale + shift;
                    goal.set_translation(node, space.inverse().transform_point3(place).into());
                    places.extend(key(&goal, node, &Property::Translation, *time));
                }
            }
        }
        let mut clip = Clip::new().length(animation.duration());
        for (link, keys) in fit.links.iter().zip(keys) {
            for (property, keys) in [Property::Rotation, Property::Translation].into_iter().zip(keys) {
                if !keys.is_empty() {
                    clip = clip.track(Target::new(rig.name(link.goal).clone(), property), thinned(keys));
                }
            }
        }
        let events = animation.events(-Time::TICK, animation.duration());
        clip.events.extend(events.map(|event| Event { time: event.time, name: event.name.into() }));
        Ok(clip)
    }
}

/// A clip's own key times, so that a capture keeps its frames, with any wide gaps filled.
fn times(motion: Option<&Motion>, duration: Time) -> Vec<Time> {
    let mut keyed = std::collections::BTreeSet::from([Time::ZERO, duration]);
    if let Some(Motion::Clip(clip)) = motion {
        let all = clip
            .tracks
            .iter()
            .flat_map(|(_, track)| (0..track.keys.len()).filter_map(|key| track.keys.time(key)));
        keyed.extend(all.filter(|time| *time < duration));
    }
    let mut times = vec![Time::ZERO];
    for next in keyed.into_iter().skip(1) {
        let (last, gap) = (times[times.len() - 1], next - times[times.len() - 1]);
        let steps = if gap > WIDEST_GAP { (gap.ticks() - 1) / FILLING_GAP.ticks() + 1 } else { 1 };
        times.extend((1..steps).map(|step| last + gap.scaled(step as f64 / steps as f64)).chain([next]));
    }
    times
}

/// What to add to the hips' position. A capture's rest pose hangs from the origin instead of standing on the floor, so
/// there the feet are brought to the goal's floor, and the first frame to the goal's place.
fn footing(fit: &Fit, rest: &Pose, times: &[Time], sample: impl Fn(Time, &mut Pose)) -> Vec3 {
    let Some(hips) =
        fit.links.iter().find(|link| Some(link.goal) == fit.hips).filter(|_| !fit.feet.is_empty())
    else {
        return Vec3::ZERO;
    };
    let seen = |pose: &Pose, node| fit.facing * position(pose, node) * fit.scale;
    let lowest =
        |pose: &Pose| fit.feet.iter().map(|(_, foot)| seen(pose, *foot).y).fold(f32::INFINITY, f32::min);
    let (hung, sole) = (seen(&fit.reference, hips.source), lowest(&fit.reference));
    if sole.abs() < 0.2 * (hung.y - sole) {
        return Vec3::ZERO;
    }
    let mut pose = rest.clone();
    let some = times.iter().step_by(times.len().div_ceil(400));
    let mut heights: Vec<_> = some.map(|time| (sample(*time, &mut pose), lowest(&pose)).1).collect();
    heights.sort_by(f32::total_cmp);
    let floor = fit.feet.iter().map(|(foot, _)| position(rest, *foot).y).fold(f32::INFINITY, f32::min);
    sample(Time::ZERO, &mut pose);
    let lift = floor - heights[heights.len() / 10] + hung.y - position(rest, hips.goal).y;
    (hung - seen(&pose, hips.source)).with_y(lift)
}

fn key(pose: &Pose, node: NodeId, property: &Property, time: Time) -> Option<Key> {
    Some(Key::new(time, pose.get(pose.rig().property(node, property)?)).interpolation(Interpolation::Linear))
}

/// A joint that never moves needs one key.
fn thinned(mut keys: Vec<Key>) -> Track {
    let is_still = |key: &Key| key.value.iter().zip(keys[0].value.iter()).all(|(a, b)| (a - b).abs() < 1e-6);
    if keys.iter().all(is_still) {
        keys.truncate(1);
    }
    Track::new(keys)
}
