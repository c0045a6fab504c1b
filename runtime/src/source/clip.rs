use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Key, Keys, Name, Target};
use crate::Time;

/// What a curve does outside its keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Extrapolation {
    /// Keeps the end value.
    #[default]
    Hold,
    /// Carries on along the end slope.
    Linear,
    /// Repeats.
    Loop,
    /// Repeats, every other lap backwards.
    PingPong,
    /// Repeats, each lap starting where the one before ended.
    Offset,
}

/// The keys of one curve, in order of time. Two keys at one time make a jump.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// At least one.
    pub keys: Keys,
    /// Before the first key.
    pub before: Extrapolation,
    /// After the last key.
    pub after: Extrapolation,
}

impl Track {
    /// A track that holds its end values.
    pub fn new(keys: impl IntoIterator<Item = Key>) -> Self {
        Self { keys: keys.into_iter().collect(), ..Self::default() }
    }

    /// The same track, doing something else outside its keys.
    #[must_use]
    pub fn extrapolate(self, before: Extrapolation, after: Extrapolation) -> Self {
        Self { before, after, ..self }
    }
}

/// A named instant in a clip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// Zero or later.
    pub time: Time,
    /// Need not be unique.
    pub name: Name,
}

/// Curves on properties, with events. A single pose is a clip of length zero.
///
/// ```
/// use lissom::{Clip, Key, Time, Track};
/// let hop = Clip::new()
///     .track("ball/translation.y", Track::new([Key::new(0.0, 0.0).slope(4.0), Key::new(1.0, 0.0).slope(-4.0)]))
///     .event(1.0, "land");
/// assert_eq!(hop.duration(), Time::SECOND);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// No two targets overlap.
    pub tracks: Vec<(Target, Arc<Track>)>,
    /// In any order; those at one time fire in the order listed.
    pub events: Vec<Event>,
    /// The length, where it is not the last key's time.
    pub length: Option<Time>,
}

impl Clip {
    /// A clip that drives nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a track.
    #[must_use]
    pub fn track(mut self, target: impl Into<Target>, track: Track) -> Self {
        self.tracks.push((target.into(), Arc::new(track)));
        self
    }

    /// Adds an event.
    #[must_use]
    pub fn event(mut self, time: impl Into<Time>, name: impl Into<Name>) -> Self {
        self.events.push(Event { time: time.into(), name: name.into() });
        self
    }

    /// States the length.
    #[must_use]
    pub fn length(self, length: impl Into<Time>) -> Self {
        Self { length: Some(length.into()), ..self }
    }

    /// The stated length, or else the last key's time.
    pub fn duration(&self) -> Time {
        let last_key = || self.tracks.iter().filter_map(|(_, track)| track.keys.last_time()).max();
        self.length.or_else(last_key).unwrap_or_default()
    }

    /// The track on exactly this target.
    pub fn find(&self, target: &Target) -> Option<&Arc<Track>> {
        self.tracks.iter().find(|(own, _)| own == target).map(|(_, track)| track)
    }

    /// The track on exactly this target, to change.
    pub fn find_mut(&mut self, target: &Target) -> Option<&mut Track> {
        self.tracks.iter_mut().find(|(own, _)| own == target).map(|(_, track)| Arc::make_mut(track))
    }
}
