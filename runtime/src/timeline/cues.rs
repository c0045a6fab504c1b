//! A timeline's events and sounds, its own and those of what it plays.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::pacing::Pacing;
use super::playback::{Playback, PlayedMarks};
use super::schedule::Schedule;
use crate::error::Within;
use crate::inputs::Inputs;
use crate::laps::Position;
use crate::marks::{Mark, MarkKind, MarkTable, Nested, Search, Stretch};
use crate::{Error, Sound, StepKind, Time, check};

#[derive(Default)]
pub(super) struct Cues {
    /// By [`MarkKind`], in the order of the file.
    tables: [MarkTable; 2],
    totals: [u64; 2],
    /// The cost of an instant rises and falls by these amounts as played animations come and go.
    changes: Vec<(Position, i128)>,
}

impl Cues {
    /// `played` has the playback of each `Play` that is not muted, by its place in the schedule.
    pub fn new(
        schedule: &Schedule,
        played: BTreeMap<usize, &Arc<Playback>>,
        inputs: &mut Inputs<'_>,
    ) -> Result<Self, Error> {
        let mut cues = Self::default();
        for (index, placed) in schedule.steps.iter().enumerate().filter(|(_, placed)| !placed.is_muted) {
            match &*placed.step.kind {
                StepKind::Event(name) => cues.add(placed.start, Mark::Event(name.clone())),
                StepKind::Sound(sound) => cues.add(placed.start, Mark::Sound(sound.clone())),
                StepKind::Play(_) => {
                    cues.add_played(played[&index], inputs).map_err(|error| schedule.locate(index, error))?;
                }
                _ => {}
            }
        }
        Ok(cues)
    }

    fn add(&mut self, time: Time, mark: Mark) {
        let kind = if matches!(mark, Mark::Event(_)) { MarkKind::Event } else { MarkKind::Sound };
        self.tables[kind as usize].push(time, mark);
        self.totals[kind as usize] = self.totals[kind as usize].saturating_add(1);
    }

    fn add_played(&mut self, playback: &Arc<Playback>, inputs: &mut Inputs<'_>) -> Result<(), Error> {
        let (cost, pacing): (_, &Pacing) = (playback.animation.facts().cost, &playback.pacing);
        for kind in
            [MarkKind::Event, MarkKind::Sound].into_iter().filter(|kind| cost.marks[*kind as usize] > 0)
        {
            let total =
                cost.marks[kind as usize].saturating_add(cost.instant).saturating_mul(pacing.lap_count());
            self.totals[kind as usize] = self.totals[kind as usize].saturating_add(total);
            // One tick out here covers as many as the speed in there, and on a seam two laps.
            let ticks = (libm::ceil(pacing.speed) as u64).saturating_mul(pacing.lap_count().min(2));
            let instant = i128::from(cost.instant.saturating_mul(ticks).min(total));
            for (leg, span) in pacing.mark_spans().into_iter().enumerate() {
                inputs.spend(cost.instant)?;
                let (marks, start) =
                    (PlayedMarks { playback: playback.clone(), leg }, Position::from(playback.start.ticks()));
                // Only where it really has marks, so that a search that enters it never comes out with nothing.
                let end = |forwards| {
                    marks
                        .nearest(Stretch::new(start + span.low, start + span.high), Search { kind, forwards })
                };
                if let Some((first, last)) = end(true).zip(end(false)) {
                    self.changes.extend([(first, instant), (last + 1, -instant)]);
                    let [first, last] = [first, last].map(|end| Time::from_ticks(end as i64));
                    self.tables[kind as usize].push_nested(first, last, Box::new(marks));
                }
            }
        }
        Ok(())
    }

    /// The tables, the cost of listing each, and the cost of listing one instant.
    pub fn finish(mut self) -> ([MarkTable; 2], [u64; 2], u64) {
        self.changes.sort_unstable();
        let (_, most) = self
            .changes
            .iter()
            .fold((0, 0), |(now, most), (_, change)| (now + change, (now + change).max(most)));
        (self.tables.map(MarkTable::finish), self.totals, u64::try_from(most + 1).unwrap_or(u64::MAX))
    }
}

pub(super) fn check_sound(sound: &Sound) -> Result<(), Error> {
    check::require(!sound.file.is_empty(), "a sound needs a file").field("file")?;
    check::require((-200.0..=60.0).contains(&sound.gain), "a gain lies from -200 to 60 decibels")
        .field("gain")?;
    let times = [
        ("from", sound.from),
        ("to", sound.to.unwrap_or_default()),
        ("fade_in", sound.fade_in),
        ("fade_out", sound.fade_out),
    ];
    times.into_iter().try_for_each(|(field, time)| check::time(time).field(field))?;
    check::require(sound.to.is_none_or(|to| to >= sound.from), "it is before `from`").field("to")
}
