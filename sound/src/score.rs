//! The sound of a whole animation, as a function of time.

use std::collections::BTreeMap;
use std::sync::Arc;

use kira::Frame;
use lissom::{Animation, Parameters, Time};

use crate::{Status, Voice};

/// How many voices a search passes over at a time.
const GROUP: usize = 64;

/// An animation's cues with their recordings. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score(Arc<Written>);

#[derive(Debug, Default, PartialEq)]
struct Written {
    /// With their spans, in order of starting.
    voices: Vec<((Time, Time), Voice)>,
    /// When the last of each [`GROUP`] of them stops.
    group_ends: Vec<Time>,
    problems: Vec<String>,
}

impl Score {
    /// The most cues in a score, counting each repeat. Later ones are silent, and that is one of its problems.
    pub const MOST_CUES: usize = 100_000;

    /// Gathers the cues of `animation` and of all that it plays. `find` is asked once for each file that they name,
    /// as the document spells it; the cues of a file that is not ready are silent.
    pub fn new(animation: &Animation, parameters: &Parameters, mut find: impl FnMut(&str) -> Status) -> Self {
        let mut files = BTreeMap::new();
        let mut cues = animation.sounds_with(-Time::TICK, animation.duration_with(parameters), parameters);
        let mut voices = Vec::new();
        for cue in cues.by_ref().take(Self::MOST_CUES) {
            let status = files.entry(&*cue.sound.file).or_insert_with(|| find(&cue.sound.file));
            let voice = status.recording().map(|recording| Voice::new(cue, recording.clone()));
            voices.extend(voice.map(|voice| (voice.span(), voice)).filter(|((start, end), _)| start < end));
        }
        voices.sort_by_key(|((start, _), _)| *start);
        let last_end = |group: &[((Time, Time), Voice)]| group.iter().map(|((_, end), _)| *end).max();
        let group_ends = voices.chunks(GROUP).filter_map(last_end).collect();
        let mut problems: Vec<_> = files.iter().filter_map(|(file, status)| status.problem(file)).collect();
        problems.extend(cues.next().map(|cue| {
            format!("only the first {} sounds are played, up to {} s", Self::MOST_CUES, cue.time)
        }));
        Self(Arc::new(Written { voices, group_ends, problems }))
    }

    /// Whether there is nothing to hear.
    pub fn is_silent(&self) -> bool {
        self.0.voices.is_empty()
    }

    /// When the last sound stops, which may be after the animation's end.
    pub fn end(&self) -> Time {
        self.0.group_ends.iter().copied().max().unwrap_or_default()
    }

    /// A sentence for each file that is missing or broken.
    pub fn problems(&self) -> &[String] {
        &self.0.problems
    }

    /// The voices that sound at some time from `from` to `to`, in order of starting.
    pub fn voices(&self, from: Time, to: Time) -> impl Iterator<Item = &Voice> {
        let Written { voices, group_ends, .. } = &*self.0;
        let started = &voices[..voices.partition_point(|((start, _), _)| *start <= to)];
        let groups = started.chunks(GROUP).zip(group_ends).filter(move |(_, end)| **end >= from);
        groups.flat_map(|(group, _)| group).filter(move |((_, end), _)| *end >= from).map(|(_, voice)| voice)
    }

    /// Whether one is a clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Writes the sound at each of `times`, which rise or fall, from no more than `most_voices`.
    pub(crate) fn read(&self, times: &[Time], out: &mut [Frame], most_voices: usize) {
        out.fill(Frame::ZERO);
        if let Some((&a, &b)) = times.first().zip(times.last()) {
            self.voices(a.min(b), a.max(b)).take(most_voices).for_each(|voice| voice.add(times, out));
        }
    }
}

/// How many frames a score is read at a time.
pub(crate) const BLOCK: usize = 128;
