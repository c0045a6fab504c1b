//! Which keys and events of the open clip are selected.

use std::collections::BTreeMap;
use std::ops::Range;

use lissom::{Clip, Name, Target, Time, Track};

use super::Indices;

/// How many numbers each of a track's keys has.
pub fn width(track: &Track) -> usize {
    track.keys.get(0).map_or(0, |key| key.value.len())
}

/// One curve on screen: a track, and which of its numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CurveId {
    /// The track's target.
    pub target: Target,
    /// 0 for a track of single numbers, whatever component it drives.
    pub part: usize,
}

impl CurveId {
    /// The curve of one of a track's numbers.
    pub fn new(target: impl Into<Target>, part: usize) -> Self {
        Self { target: target.into(), part }
    }

    /// The same curve as a part of its whole property: a name that splitting a track does not change.
    pub fn of_property(&self) -> Self {
        let whole = Target { component: None, ..self.target.clone() };
        Self::new(whole, self.target.component.map_or(self.part, usize::from))
    }
}

/// The selected keys of one track. A vector's key may be selected on only some of its curves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TrackSelection {
    /// None is empty.
    parts: BTreeMap<usize, Indices>,
}

impl TrackSelection {
    /// Each curve that has selected keys.
    pub fn parts(&self) -> impl Iterator<Item = (usize, &Indices)> {
        self.parts.iter().map(|(part, indices)| (*part, indices))
    }

    /// The curves on which the key at `index` is selected.
    pub fn parts_at(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        self.parts().filter(move |(_, indices)| indices.contains(index)).map(|(part, _)| part)
    }

    /// Whether the same keys are selected on all of a track's `width` curves.
    pub fn is_whole(&self, width: usize) -> bool {
        self.parts.len() == width && self.parts.values().all(|own| Some(own) == self.parts.values().next())
    }

    /// The keys that are selected on any curve.
    pub fn keys(&self) -> Indices {
        self.parts.values().flat_map(Indices::runs).collect()
    }
}

/// Selected keys and events, by index. An edit that renumbers them returns the selection that follows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeySelection {
    /// None is empty.
    tracks: BTreeMap<Target, TrackSelection>,
    /// Indices into the clip's events.
    pub events: Indices,
}

impl KeySelection {
    /// These keys of one curve.
    pub fn of(curve: &CurveId, keys: Range<usize>) -> Self {
        let mut selection = Self::default();
        selection.insert(curve, keys);
        selection
    }

    /// These events.
    pub fn of_events(events: Indices) -> Self {
        Self { events, ..Self::default() }
    }

    /// Whether no key and no event is selected.
    pub fn is_empty(&self) -> bool {
        self.tracks.is_empty() && self.events.is_empty()
    }

    /// Selects nothing.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Each track that has selected keys.
    pub fn tracks(&self) -> impl ExactSizeIterator<Item = (&Target, &TrackSelection)> {
        self.tracks.iter()
    }

    /// The selected keys of one track.
    pub fn track(&self, target: &Target) -> Option<&TrackSelection> {
        self.tracks.get(target)
    }

    /// Each curve that has selected keys.
    pub fn curves(&self) -> impl Iterator<Item = (CurveId, &Indices)> {
        self.tracks().flat_map(|(target, track)| {
            track.parts().map(|(part, indices)| (CurveId::new(target.clone(), part), indices))
        })
    }

    /// The selected keys of one curve.
    pub fn curve(&self, curve: &CurveId) -> Option<&Indices> {
        self.tracks.get(&curve.target)?.parts.get(&curve.part)
    }

    /// Whether a key is selected on this curve.
    pub fn contains(&self, curve: &CurveId, index: usize) -> bool {
        self.curve(curve).is_some_and(|indices| indices.contains(index))
    }

    /// How many keys are selected, counting a vector's key once.
    pub fn key_count(&self) -> usize {
        self.tracks.values().map(|track| track.keys().len()).sum()
    }

    /// The memory that it holds, roughly.
    pub fn bytes(&self) -> usize {
        let runs = self.curves().map(|(_, indices)| indices.runs().count()).sum::<usize>();
        self.tracks.len() * size_of::<(Target, TrackSelection)>() + runs * size_of::<Range<usize>>()
    }

    /// Selects these keys too.
    pub fn insert(&mut self, curve: &CurveId, keys: Range<usize>) {
        if !keys.is_empty() {
            let track = self.tracks.entry(curve.target.clone()).or_default();
            track.parts.entry(curve.part).or_default().insert(keys);
        }
    }

    /// Deselects these keys.
    pub fn remove(&mut self, curve: &CurveId, keys: Range<usize>) {
        let Some(track) = self.tracks.get_mut(&curve.target) else { return };
        track.parts.entry(curve.part).or_default().remove(keys);
        track.parts.retain(|_, indices| !indices.is_empty());
        if track.parts.is_empty() {
            self.tracks.remove(&curve.target);
        }
    }

    /// Selects what `other` does too.
    pub fn add(&mut self, other: &Self) {
        for (curve, indices) in other.curves() {
            indices.runs().for_each(|run| self.insert(&curve, run));
        }
        other.events.runs().for_each(|run| self.events.insert(run));
    }

    /// Deselects what `other` selects.
    pub fn subtract(&mut self, other: &Self) {
        for (curve, indices) in other.curves() {
            indices.runs().for_each(|run| self.remove(&curve, run));
        }
        other.events.runs().for_each(|run| self.events.remove(run));
    }

    /// Whether everything in `other` is selected.
    pub fn includes(&self, other: &Self) -> bool {
        let mut rest = other.clone();
        rest.subtract(self);
        rest.is_empty()
    }

    /// Keeps only the keys of the curves that `keep` accepts.
    pub fn retain_curves(&mut self, keep: impl Fn(&CurveId) -> bool) {
        self.tracks.retain(|target, track| {
            track.parts.retain(|part, _| keep(&CurveId::new(target.clone(), *part)));
            !track.parts.is_empty()
        });
    }

    /// Forgets keys and events that `clip` does not have.
    pub fn retain_valid(&mut self, clip: &Clip) {
        self.events.remove(clip.events.len()..usize::MAX);
        self.tracks.retain(|target, selected| {
            let Some(track) = clip.find(target) else { return false };
            let width = width(track);
            selected.parts.retain(|part, indices| {
                indices.remove(track.keys.len()..usize::MAX);
                *part < width && !indices.is_empty()
            });
            !selected.parts.is_empty()
        });
    }

    /// Follows a node to its new name.
    pub fn rename_node(&mut self, old: &str, new: &Name) {
        let follow = |target: Target| {
            if *target.node == *old { Target { node: new.clone(), ..target } } else { target }
        };
        let tracks = std::mem::take(&mut self.tracks);
        self.tracks = tracks.into_iter().map(|(target, track)| (follow(target), track)).collect();
    }

    /// The earliest and the latest time of anything selected.
    pub fn span(&self, clip: &Clip) -> Option<(Time, Time)> {
        let keys = self.tracks().filter_map(|(target, selected)| Some((clip.find(target)?, selected)));
        let ends = keys.flat_map(|(track, selected)| {
            let ends = selected.parts().flat_map(|(_, indices)| [indices.first(), indices.last()]);
            ends.filter_map(|index| track.keys.time(index?))
        });
        let events = self.events.iter().filter_map(|index| Some(clip.events.get(index)?.time));
        ends.chain(events).map(|time| (time, time)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
