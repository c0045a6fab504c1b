//! How much memory one version of a scene holds that another does not share.

use std::collections::HashMap;
use std::sync::Arc;

use lissom::{Blend, Clip, Keys, Motion, Scene, Step, StepKind, Track};

/// An estimate that counts everything which grows with the document.
pub(crate) fn bytes_apart(own: &Scene, other: &Scene) -> usize {
    let nodes = if Arc::ptr_eq(&own.nodes, &other.nodes) { 0 } else { size_of_val(&own.nodes[..]) };
    let motions = own.animations.iter().enumerate().map(|(index, source)| {
        let in_place = other.animations.get(index);
        let twin = match in_place.filter(|twin| twin.name == source.name) {
            Some(twin) => Some(&twin.motion),
            None => other.motion(&source.name).or(in_place.map(|renamed| &renamed.motion)),
        };
        motion_bytes(&source.motion, twin)
    });
    nodes + size_of_val(&own.animations[..]) + motions.sum::<usize>()
}

fn motion_bytes(own: &Motion, other: Option<&Motion>) -> usize {
    match (own, other) {
        (Motion::Clip(own), Some(Motion::Clip(other))) if Arc::ptr_eq(own, other) => 0,
        (Motion::Clip(own), Some(Motion::Clip(other))) => clip_bytes(own, other),
        (Motion::Clip(own), _) => clip_bytes(own, &Clip::new()),
        (Motion::Timeline(own), Some(Motion::Timeline(other))) if Arc::ptr_eq(own, other) => 0,
        (Motion::Timeline(own), Some(Motion::Timeline(other))) => steps_bytes(&own.steps, &other.steps),
        (Motion::Timeline(own), _) => steps_bytes(&own.steps, &[]),
        (Motion::Blend(_), _) => size_of::<Blend>(),
    }
}

fn clip_bytes(own: &Clip, other: &Clip) -> usize {
    let none = Keys::default();
    let tracks = own.tracks.iter().enumerate().map(|(index, (target, track))| {
        let in_place = other.tracks.get(index).map(|(_, twin)| twin);
        if in_place.is_some_and(|twin| Arc::ptr_eq(twin, track)) {
            return 0;
        }
        size_of::<Track>() + track.keys.bytes_apart_from(other.find(target).map_or(&none, |twin| &twin.keys))
    });
    size_of_val(&own.tracks[..]) + size_of_val(&own.events[..]) + tracks.sum::<usize>()
}

fn steps_bytes(own: &[Step], other: &[Step]) -> usize {
    let twins: HashMap<_, _> = other.iter().map(|step| (step.id, &step.kind)).collect();
    let changed = own.iter().map(|step| match twins.get(&step.id) {
        Some(twin) if Arc::ptr_eq(twin, &step.kind) => 0,
        twin => {
            let twins = twin.and_then(|twin| twin.children()).unwrap_or_default();
            size_of::<StepKind>() + step.kind.children().map_or(0, |steps| steps_bytes(steps, twins))
        }
    });
    size_of_val(own) + changed.sum::<usize>()
}
