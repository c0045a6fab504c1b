//! Compiled clips.
//!
//! A sample copies the rows that stay at rest, then has each `part` write its share: a `sheet` of tracks with the
//! same key times, `strands` with their own, constant rows, or a loose curve. `pack` decides what goes where.

mod bake;
mod body;
mod pack;
mod part;
mod scatter;
mod sheet;
mod stored;
mod strands;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub(crate) use self::body::PackedClip;
pub use self::pack::Packing;
use self::part::Part;
use crate::curve::Form;
use crate::error::Within;
use crate::{Cause, Channel, Clip, Curve, Error, Rig, Spot};

/// Compiles each track with `make`, which is given the track's index, the form that its target asks for, and an earlier
/// curve that is likely to have the same knots.
pub(crate) fn curves(
    rig: &Rig,
    clip: &Clip,
    mut make: impl FnMut(usize, Form, Option<&Curve>) -> Result<Arc<Curve>, Error>,
) -> Result<Vec<(Channel, Arc<Curve>)>, Error> {
    let spot = |index: usize| move || Spot::Track(index, clip.tracks[index].0.clone());
    let mut curves: Vec<(Channel, Arc<Curve>)> = Vec::with_capacity(clip.tracks.len());
    let mut drivers = Vec::with_capacity(clip.tracks.len());
    let mut latest_by_count = BTreeMap::new();
    for (index, (target, track)) in clip.tracks.iter().enumerate() {
        let channel = rig.resolve(target).within(spot(index))?;
        let form = Form { width: channel.width(), is_rotation: channel.is_rotation() };
        let neighbour = latest_by_count.insert(track.keys.len(), index).map(|other| &*curves[other].1);
        curves.push((channel, make(index, form, neighbour).within(spot(index))?));
        drivers.extend(channel.lanes().map(|slot| (slot, index)));
    }
    drivers.sort_unstable();
    match drivers.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(Cause::OverlappingTracks(clip.tracks[pair[0].1].0.clone())).within(spot(pair[1].1)),
        None => Ok(curves),
    }
}

/// A clip in the form that is quickest to sample.
pub(crate) fn packed(rig: &Rig, clip: &Clip, packing: Packing) -> Result<PackedClip, Error> {
    let curves = whole_curves(rig, clip)?;
    Ok(assemble(clip, &curves, pack::parts(rig, &curves, packing)))
}

/// A clip that has been checked, and is never to be sampled.
pub(crate) fn hollow(rig: &Rig, clip: &Clip) -> Result<PackedClip, Error> {
    Ok(assemble(clip, &whole_curves(rig, clip)?, Vec::new()))
}

fn whole_curves(rig: &Rig, clip: &Clip) -> Result<Vec<(Channel, Arc<Curve>)>, Error> {
    curves(rig, clip, |index, form, neighbour| {
        Curve::whole(&clip.tracks[index].1, form, false, neighbour).map(Arc::new)
    })
}

/// A clip with every curve left as it is, which is quickest to compile.
pub(crate) fn loose(clip: &Clip, curves: &[(Channel, Arc<Curve>)]) -> PackedClip {
    assemble(
        clip,
        curves,
        curves.iter().map(|(channel, curve)| Part::Loose(*channel, curve.clone())).collect(),
    )
}

fn assemble(clip: &Clip, curves: &[(Channel, Arc<Curve>)], parts: Vec<Part>) -> PackedClip {
    let mut driven: Vec<u32> = curves.iter().flat_map(|(channel, _)| channel.lanes()).collect();
    driven.sort_unstable();
    let keys = clip.tracks.iter().map(|(_, track)| track.keys.len()).sum();
    PackedClip { length: clip.duration(), keys, events: clip.events.clone(), driven, parts }
}
