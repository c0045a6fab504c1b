//! Moving, scaling, reversing and flipping the selected keys and events.

use lissom::{Clip, FrameRate, Key, Tangent, Time, Track};

use super::numbers::{largest, map_slopes, scaled};
use super::rewrite::{each, rewrite};
use super::{CurveId, Indices, KeySelection, OpenTrack, Rotations, TrackSelection};

/// A change of times: scaling about `pivot`, then shifting. A negative scale reverses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeMap {
    /// The time that scaling leaves alone.
    pub pivot: Time,
    /// How many times longer things become.
    pub scale: f64,
    /// How much later.
    pub shift: Time,
    /// Puts each key on a frame, on the tracks where that leaves no two keys on the same one.
    pub snap: Option<FrameRate>,
}

impl TimeMap {
    /// Changes nothing.
    pub const SAME: Self = Self::shift(Time::ZERO);

    /// Only moves.
    pub const fn shift(shift: Time) -> Self {
        Self { pivot: Time::ZERO, scale: 1.0, shift, snap: None }
    }

    /// Only scales.
    pub fn scale(pivot: Time, scale: f64) -> Self {
        Self { pivot, scale, ..Self::SAME }
    }

    /// Where `time` goes, before snapping.
    pub fn apply(&self, time: Time) -> Time {
        self.pivot + (time - self.pivot).scaled(self.scale) + self.shift
    }
}

/// A change of shown values: `scale` times the value, plus `shift`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueMap {
    /// Negative flips.
    pub scale: f64,
    /// Added after scaling.
    pub shift: f64,
}

impl ValueMap {
    /// Changes nothing.
    pub const SAME: Self = Self::shift(0.0);

    /// Only moves.
    pub const fn shift(shift: f64) -> Self {
        Self { scale: 1.0, shift }
    }

    /// Scales about the value `pivot`.
    pub fn scale(pivot: f64, scale: f64) -> Self {
        Self { scale, shift: pivot * (1.0 - scale) }
    }
}

/// The selection, gathered once so that each frame of a drag costs only what it moves.
#[derive(Clone, Debug)]
pub struct Grab {
    tracks: Vec<GrabbedTrack>,
    events: Indices,
    span: (Time, Time),
}

#[derive(Clone, Debug)]
struct GrabbedTrack {
    open: OpenTrack,
    selected: TrackSelection,
    moved: Indices,
    keys: Vec<GrabbedKey>,
}

#[derive(Clone, Debug)]
struct GrabbedKey {
    index: usize,
    key: Key,
    /// How much of the change it takes on each curve: 1 where it is selected, and less under a soft falloff.
    shares: lissom::Value,
}

impl Grab {
    /// Takes hold of what is selected, and more weakly of the keys within `falloff` of it on the same curves.
    pub fn new(clip: &Clip, selection: &KeySelection, rotations: Rotations, falloff: Time) -> Self {
        let grab = |(open, selected): (OpenTrack, &TrackSelection)| {
            let (keys, parts) = (&open.track.keys, open.parts());
            let reach = |run: std::ops::Range<usize>| {
                let (first, last) = (keys.time(run.start)?, keys.time(run.end - 1)?);
                Some(if falloff > Time::ZERO { keys.between(first - falloff, last + falloff) } else { run })
            };
            let moved: Indices = selected.keys().runs().filter_map(reach).collect();
            let grabbed = each(keys, &moved).map(|(index, key)| {
                let mut shares = lissom::Value::splat(0.0, parts);
                for (part, indices) in selected.parts().filter(|(part, _)| *part < parts) {
                    shares[part] = share(&open.track, indices, index, key.time, falloff);
                }
                GrabbedKey { index, key, shares }
            });
            GrabbedTrack { keys: grabbed.collect(), selected: selected.clone(), moved, open }
        };
        Self {
            tracks: OpenTrack::selected(clip, selection, rotations).into_iter().map(grab).collect(),
            events: selection.events.clone(),
            span: selection.span(clip).unwrap_or_default(),
        }
    }

    /// Halfway between a curve's first and last selected key, so that scaling about it leaves equal ends in place.
    pub fn middle(&self, curve: &CurveId) -> f64 {
        let ends = |GrabbedTrack { open, selected, .. }: &GrabbedTrack| {
            let (_, indices) = selected.parts().find(|(part, _)| *part == curve.part)?;
            let value = |index: Option<usize>| open.value(index?)?.get(curve.part).copied().map(f64::from);
            Some(0.5 * (value(indices.first())? + value(indices.last())?))
        };
        self.tracks.iter().find(|grabbed| grabbed.open.target == curve.target).and_then(ends).unwrap_or(0.0)
    }

    /// Changes `clip`, which is as it was at the grab, and returns the same keys in their new places.
    ///
    /// Nothing goes before 0 and no key is lost: one that lands on another makes a jump with it.
    pub fn apply(
        &self,
        clip: &mut Clip,
        time: TimeMap,
        value: impl Fn(&CurveId) -> ValueMap,
    ) -> KeySelection {
        let earliest = time.apply(self.span.0).min(time.apply(self.span.1));
        let time = TimeMap { shift: time.shift - earliest.min(Time::ZERO), ..time };
        let mut selection = KeySelection::default();
        for grabbed in &self.tracks {
            grabbed.apply(clip, time, &value, &mut selection);
        }
        for index in self.events.iter() {
            if let Some(event) = clip.events.get_mut(index) {
                let moved = time.apply(event.time);
                event.time = time.snap.map_or(moved, |rate| rate.snap(moved));
            }
        }
        selection.events = self.events.clone();
        selection
    }
}

/// 1 on a selected key, easing to 0 at `falloff` from the nearest.
fn share(track: &Track, selected: &Indices, index: usize, time: Time, falloff: Time) -> f32 {
    if selected.contains(index) {
        return 1.0;
    }
    let nearby = track.keys.between(time - falloff, time + falloff);
    let ends = selected.within(nearby).flat_map(|run| [run.start, run.end - 1]);
    let nearest = ends.filter_map(|end| Some((track.keys.time(end)? - time).abs())).min();
    let far = nearest.filter(|_| falloff > Time::ZERO).map_or(1.0, |gap| gap.seconds() / falloff.seconds());
    1.0 - lissom::Ease::default().at(far as f32)
}

impl GrabbedTrack {
    fn apply(
        &self,
        clip: &mut Clip,
        time: TimeMap,
        value: &impl Fn(&CurveId) -> ValueMap,
        selection: &mut KeySelection,
    ) {
        let curves: Vec<_> =
            (0..self.open.parts()).map(|part| CurveId::new(self.open.target.clone(), part)).collect();
        let maps: Vec<_> = curves.iter().map(value).collect();
        let mut moved: Vec<_> =
            self.keys.iter().map(|own| (own.index, self.moved_key(own, time, &maps))).collect();
        if time.scale < 0.0 {
            reverse(&mut moved);
        }
        moved.sort_by_key(|(_, key)| key.time);
        if let Some(rate) = time.snap {
            snap_unless_crowded(&mut moved, rate);
        }

        let mut open = self.open.clone();
        let (origins, mut floor): (Vec<_>, _) = (moved.iter().map(|(index, _)| *index).collect(), 0);
        for (index, key) in &mut moved {
            // A key that lands on another stays on the side that it came from.
            let same_time = open.track.keys.between(key.time, key.time);
            floor = floor.max((*index).clamp(same_time.start, same_time.end));
            *index = floor;
        }
        let placed = rewrite(&mut open.track.keys, &self.moved, moved);
        open.save(clip);
        for (part, selected) in self.selected.parts() {
            let kept = origins.iter().zip(&placed).filter(|(origin, _)| selected.contains(**origin));
            let (kept, curve): (Indices, _) =
                (kept.map(|(_, index)| *index).collect(), CurveId::new(self.open.target.clone(), part));
            kept.runs().for_each(|run| selection.insert(&curve, run));
        }
    }

    fn moved_key(&self, grabbed: &GrabbedKey, time: TimeMap, maps: &[ValueMap]) -> Key {
        let mut key = grabbed.key.clone();
        let partly = |share: f32, scale: f64| 1.0 + f64::from(share) * (scale - 1.0);
        if maps.iter().any(|map| *map != ValueMap::SAME) {
            let parts = || maps.iter().zip(grabbed.shares.iter().copied());
            self.open.lens.edit(&mut key, |shown| {
                for (number, (map, share)) in shown.value.iter_mut().zip(parts()) {
                    let moved = f64::from(*number) * partly(share, map.scale) + f64::from(share) * map.shift;
                    *number = moved as f32;
                }
                map_slopes(shown, |slope| {
                    let scale = |(slope, (map, share)): (&f32, (&ValueMap, f32))| {
                        slope * partly(share, map.scale) as f32 + 0.0
                    };
                    slope.iter().zip(parts()).map(scale).collect()
                });
            });
        }
        let share = largest(&grabbed.shares);
        key.time = (key.time + (time.apply(key.time) - key.time).scaled(share.into())).max(Time::ZERO);
        let stretch = partly(share, time.scale);
        if stretch != 1.0 && stretch != 0.0 {
            map_slopes(&mut key, |slope| scaled(slope, 1.0 / stretch));
        }
        key
    }
}

/// Turns the keys around: each one's sides swap, and each segment keeps its kind.
fn reverse(keys: &mut [(usize, Key)]) {
    let mut kinds: Vec<_> = keys.iter().map(|(_, key)| key.interpolation).collect();
    kinds.rotate_right(1.min(keys.len()));
    for ((_, key), kind) in keys.iter_mut().zip(kinds) {
        key.interpolation = kind;
        key.weights.reverse();
        if let Tangent::Broken(arriving, leaving) = &mut key.tangent {
            std::mem::swap(arriving, leaving);
        }
    }
    keys.reverse();
}

fn snap_unless_crowded(keys: &mut [(usize, Key)], rate: FrameRate) {
    let collide = |a: Time, b: Time| a != b && rate.snap(a) == rate.snap(b);
    if !keys.windows(2).any(|pair| collide(pair[0].1.time, pair[1].1.time)) {
        keys.iter_mut().for_each(|(_, key)| key.time = rate.snap(key.time));
    }
}

/// Delays each selected track by `every` more than the one before it, in the order of `nodes`.
///
/// Where several nodes are selected, each node's tracks move together.
pub fn stagger(
    clip: &mut Clip,
    selection: &KeySelection,
    nodes: &[lissom::Node],
    every: Time,
) -> KeySelection {
    let mut targets: Vec<_> = selection.tracks().map(|(target, _)| target).collect();
    targets.sort_by_cached_key(|target| nodes.iter().position(|node| node.name == target.node));
    let is_one_node = targets.windows(2).all(|pair| pair[0].node == pair[1].node);
    let mut staggered = KeySelection::default();
    for (place, group) in (0..).zip(targets.chunk_by(|a, b| !is_one_node && a.node == b.node)) {
        let mut part = selection.clone();
        part.retain_curves(|curve| group.contains(&&curve.target));
        part.events = Indices::default();
        let grab = Grab::new(clip, &part, Rotations::Quaternions, Time::ZERO);
        staggered.add(&grab.apply(clip, TimeMap::shift(every * place), |_| ValueMap::SAME));
    }
    staggered.events = selection.events.clone();
    staggered
}
