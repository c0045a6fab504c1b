//! Edits of whole tracks, and deleting keys.

use std::sync::Arc;

use lissom::{Clip, Target, Track, Value};

use super::numbers::{map_key, map_slopes, resized};
use super::rewrite::rewrite;
use super::rotation::is_rotation;
use super::{CurveId, KeySelection, OpenTrack, Rotations, TrackSelection, width};

/// Removes the selected keys and events, and any track that is left with no keys.
pub fn delete(clip: &mut Clip, selection: &KeySelection) {
    for (mut open, selected) in OpenTrack::selected(clip, selection, Rotations::Quaternions) {
        rewrite(&mut open.track.keys, &selected.keys(), Vec::new());
        open.save(clip);
    }
    clip.tracks.retain(|(_, track)| !track.keys.is_empty());
    let mut indices = 0..;
    clip.events.retain(|_| indices.next().is_some_and(|index| !selection.events.contains(index)));
}

/// Whether the track has several curves that could each be a track.
pub fn can_split(target: &Target, track: &Track) -> bool {
    !is_rotation(target) && width(track) > 1
}

/// One curve of a vector track, as a track on that component.
pub(super) fn component(target: &Target, track: &Track, part: usize) -> (Target, Arc<Track>) {
    let keys = track.keys.iter().map(|mut key| {
        map_key(&mut key, |value| value[part].into());
        key
    });
    (
        target.clone().with_component(part as u16),
        Arc::new(Track::new(keys).extrapolate(track.before, track.after)),
    )
}

/// The track with as many curves as `rest` has numbers. New ones stay at those.
pub(crate) fn resize_track(track: &Track, rest: &[f32]) -> Track {
    let still = Value::splat(0.0, rest.len());
    let keys = track.keys.iter().map(|mut key| {
        key.value = resized(&key.value, rest);
        map_slopes(&mut key, |slope| resized(slope, &still));
        key
    });
    Track::new(keys).extrapolate(track.before, track.after)
}

/// Gives each curve of a vector track its own track, so that its keys have their own times and weights.
pub fn split_components(clip: &mut Clip, target: &Target, selection: &mut KeySelection) {
    let splits = |(own, track): &(Target, Arc<Track>)| own == target && can_split(own, track);
    let Some(position) = clip.tracks.iter().position(splits) else { return };
    let track = clip.tracks[position].1.clone();
    clip.tracks.splice(position..=position, (0..width(&track)).map(|part| component(target, &track, part)));
    for (part, indices) in selection.track(target).cloned().unwrap_or_default().parts() {
        let curve = CurveId::new(target.clone().with_component(part as u16), 0);
        indices.runs().for_each(|run| selection.insert(&curve, run));
    }
    selection.retain_curves(|curve| curve.target != *target);
}

/// Splits each vector track that has a key selected on only some of its curves, so that an edit of whole keys leaves
/// the other curves alone.
pub fn isolate(clip: &mut Clip, selection: &mut KeySelection) {
    let is_partial = |(target, selected): &(&Target, &TrackSelection)| {
        clip.find(target).is_some_and(|track| can_split(target, track) && !selected.is_whole(width(track)))
    };
    let partial: Vec<_> = selection.tracks().filter(is_partial).map(|(target, _)| target.clone()).collect();
    partial.iter().for_each(|target| split_components(clip, target, selection));
}
