//! Copying keys as text, and pasting them onto the same or other tracks.
//!
//! The text is a small document with one clip, so it can be read, pasted into another editor, or saved as a file.

use std::sync::Arc;

use lissom::{Clip, Event, Key, Motion, Name, Node, Scene, Target, Time, Track};

use super::numbers::{map_key, scaled};
use super::rewrite::{each, merge};
use super::rotation::{align, go_on_the_short_way, is_rotation, opposed};
use super::tracks::{can_split, component, split_components};
use super::{CurveId, Indices, KeySelection, width};

/// The selected keys and events as a clip that starts at 0. Some curves of a vector become a track each.
pub fn extract(clip: &Clip, selection: &KeySelection) -> Clip {
    let start = selection.span(clip).unwrap_or_default().0;
    let mut copied = Clip::new();
    for (target, track) in &clip.tracks {
        let Some(selected) = selection.track(target) else { continue };
        let mut track = Track::clone(track);
        if is_rotation(target) {
            align(&mut track);
        }
        let take = |indices: &Indices| {
            let keys = each(&track.keys, indices).map(|(_, key)| Key { time: key.time - start, ..key });
            match indices.len() == track.keys.len() {
                true => Track::new(keys).extrapolate(track.before, track.after),
                false => Track::new(keys),
            }
        };
        if can_split(target, &track) && !selected.is_whole(width(&track)) {
            copied.tracks.extend(selected.parts().map(|(part, own)| component(target, &take(own), part)));
        } else {
            copied.tracks.push((target.clone(), Arc::new(take(&selected.keys()))));
        }
    }
    let events = selection.events.iter().filter_map(|index| clip.events.get(index));
    copied.events =
        events.map(|event| Event { time: event.time - start, name: event.name.clone() }).collect();
    copied
}

/// The clipboard text for keys that were extracted from one of `scene`'s clips.
pub fn to_text(scene: &Scene, copied: Clip) -> String {
    let is_used = |node: &&Node| copied.tracks.iter().any(|(target, _)| target.node == node.name);
    let alone = |node: &Node| Node { parent: None, origin: None, ..node.clone() };
    let mut nodes: Vec<_> = scene.nodes.iter().filter(is_used).map(alone).collect();
    // A constraint's weight can be keyed, and a constraint needs the nodes around it.
    if nodes.iter().any(|node| node.reach.is_some() || node.aim.is_some()) {
        nodes = scene.nodes.iter().map(|node| Node { origin: None, ..node.clone() }).collect();
    }
    lissom_formats::to_ron(&Scene::new(nodes).with("keys", copied).into())
}

/// The first clip in clipboard text.
pub fn from_text(text: &str) -> Option<Clip> {
    let document = lissom_formats::from_ron(text).ok()?;
    document.scene.animations.iter().find_map(|source| match &source.motion {
        Motion::Clip(clip) => Some(Clip::clone(clip)),
        _ => None,
    })
}

/// Aims copied keys at other tracks: at `curves` in order if one curve was copied or as many, or else at `node`
/// if they all came from one node.
pub fn redirect(copied: &mut Clip, clip: &Clip, curves: &[CurveId], node: Option<&Name>) {
    let count = copied.tracks.iter().map(|(_, track)| width(track)).sum::<usize>();
    let mut targets =
        copied.tracks.iter().map(|(target, _)| target).chain(curves.iter().map(|curve| &curve.target));
    if (count == curves.len() || (count == 1 && !curves.is_empty())) && !targets.any(is_rotation) {
        let parts = copied
            .tracks
            .iter()
            .flat_map(|(target, track)| (0..width(track)).map(move |part| component(target, track, part).1));
        let goal = |curve: &CurveId| match clip.find(&curve.target).is_some_and(|track| width(track) > 1) {
            true => curve.target.clone().with_component(curve.part as u16),
            false => curve.target.clone(),
        };
        copied.tracks = curves.iter().map(goal).zip(parts.cycle()).collect();
    } else if let Some(node) = node
        && copied.tracks.windows(2).all(|pair| pair[0].0.node == pair[1].0.node)
    {
        copied.tracks.iter_mut().for_each(|(target, _)| target.node = node.clone());
    }
}

/// Adds copied keys and events from `start` on. Returns them, and how many keys at the same times they replaced.
pub fn paste(clip: &mut Clip, copied: &Clip, start: Time) -> (KeySelection, usize) {
    let (start, mut copied) = (start.max(Time::ZERO), copied.clone());
    let (mut pasted, mut replaced) = (KeySelection::default(), 0);
    // Where one side has a vector track and the other its components, both get components.
    for (target, _) in copied.tracks.clone() {
        let unlike = |own: &Target| own.overlaps(&target) && *own != target;
        if clip.tracks.iter().any(|(own, _)| unlike(own)) {
            let side = if target.component.is_some() { &mut *clip } else { &mut copied };
            split_components(side, &Target { component: None, ..target }, &mut KeySelection::default());
        }
    }
    for (target, source) in &copied.tracks {
        if clip.find(target).is_none() {
            clip.tracks
                .push((target.clone(), Track::default().extrapolate(source.before, source.after).into()));
        }
        let (Some(track), mut source) = (clip.find_mut(target), Track::clone(source)) else { continue };
        let mut sign = 1.0;
        if is_rotation(target) {
            align(track);
            align(&mut source);
            let time = start + source.keys.time(0).unwrap_or_default();
            let neighbour = track.keys.get(track.keys.count_before(time).saturating_sub(1));
            if neighbour.zip(source.keys.get(0)).is_some_and(|(a, b)| opposed(&a.value, &b.value)) {
                sign = -1.0;
            }
        }
        let keys = source.keys.iter().map(|mut key| {
            map_key(&mut key, |value| scaled(value, sign));
            Key { time: key.time + start, ..key }
        });
        let (placed, count) = merge(&mut track.keys, keys);
        replaced += count;
        if is_rotation(target) {
            placed.last().inspect(|last| go_on_the_short_way(track, **last));
        }
        for run in placed.into_iter().collect::<Indices>().runs() {
            (0..width(track))
                .for_each(|part| pasted.insert(&CurveId::new(target.clone(), part), run.clone()));
        }
    }
    pasted.events.insert(clip.events.len()..clip.events.len() + copied.events.len());
    clip.events.extend(copied.events.into_iter().map(|event| Event { time: event.time + start, ..event }));
    (pasted, replaced)
}
