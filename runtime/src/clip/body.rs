//! Samples a clip from its parts.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::part::{Output, Part};
use crate::body::{Body, Context, Cost, Facts, Query, queries};
use crate::clock::Clock;
use crate::error::Within;
use crate::laps::Position;
use crate::marks::{Hit, Mark, MarkKind, MarkTable, Marked, Search, Stretch};
use crate::parameters::Dials;
use crate::pose::{Frame, Planes};
use crate::root::{Ground, Tracker};
use crate::simd::LANES;
use crate::{Animation, Cause, Error, Event, Name, Rig, Spot, Time, check};

/// A clip with its curves packed: what a baked file holds.
pub(crate) struct PackedClip {
    pub length: Time,
    pub keys: usize,
    pub events: Vec<Event>,
    /// Sorted. A rotation goes by its first slot.
    pub driven: Vec<u32>,
    /// In the order that they write. One that writes a whole row comes before any that writes a slot of it.
    pub parts: Vec<Part>,
}

/// Which part has the values of a slot, or of a row.
#[derive(Clone, Copy, Debug)]
struct Source {
    key: u32,
    part: u32,
    place: u32,
}

struct ClipBody {
    /// Unlike an address, never used again after the clip is dropped.
    id: usize,
    /// How many of the first parts do not change with time.
    constant_parts: usize,
    planes: Planes,
    /// The rows of those planes that no part writes whole, which start from rest.
    rest: Vec<Range<u32>>,
    parts: Vec<Part>,
    by_slot: Vec<Source>,
    by_row: Vec<Source>,
    events: MarkTable,
}

impl PackedClip {
    pub fn into_animation(self, name: &Name, rig: &Arc<Rig>) -> Result<Animation, Error> {
        let Self { length, keys, mut events, driven, parts } = self;
        check::time(length).field("length")?;
        let mut warnings = Vec::new();
        for (index, event) in events.iter().enumerate() {
            check::time(event.time).within(|| Spot::Event(index))?;
            if event.time > length {
                warnings
                    .push(Error::from(Cause::EventPastEnd(event.time, length)).within(Spot::Event(index)));
            }
        }
        let cost = Cost {
            sample: (driven.len() + rig.layout.rows) as u64,
            value: 1,
            instant: 1,
            marks: [events.len() as u64, 0],
        };
        let mut table = MarkTable::default();
        events.sort_by_key(|event| event.time);
        events.into_iter().for_each(|event| table.push(event.time, Mark::Event(event.name)));
        let body = ClipBody::new(rig, rig.layout.planes_of(&driven), parts, table.finish());
        let facts = Facts {
            kind: "Clip",
            native_length: length,
            cost,
            driven,
            keys,
            bytes: body.bytes(),
            warnings,
            ..Facts::default()
        };
        Ok(Animation::new(name, rig, facts, body))
    }
}

impl ClipBody {
    fn new(rig: &Rig, planes: Planes, parts: Vec<Part>, events: MarkTable) -> Self {
        let (mut by_slot, mut by_row, mut whole) = (Vec::new(), Vec::new(), Vec::new());
        for (part, output) in (0..)
            .zip(&parts)
            .flat_map(|(index, part)| part.outputs().into_iter().map(move |output| (index, output)))
        {
            match output {
                Output::Slot { slot, place, .. } => by_slot.push(Source { key: slot, part, place }),
                Output::Rows { row, count, place } => {
                    by_row.push(Source { key: row, part, place });
                    whole.extend(row..row + count);
                }
            }
        }
        [&mut by_slot, &mut by_row]
            .into_iter()
            .for_each(|sources| sources.sort_unstable_by_key(|source| source.key));
        whole.sort_unstable();
        let mut rest = Vec::new();
        for rows in planes.iter().map(|plane| rig.layout.rows_of(plane)) {
            let (mut start, end) = (rows.start as u32, rows.end as u32);
            for whole in whole.iter().copied().filter(|row| rows.contains(&(*row as usize))).chain([end]) {
                rest.extend(Some(start..whole).filter(|run| !run.is_empty()));
                start = whole + 1;
            }
        }
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let constant_parts = parts.iter().take_while(|part| matches!(part, Part::Fills(..))).count();
        Self { id, constant_parts, planes, rest, parts, by_slot, by_row, events }
    }

    #[inline(never)]
    fn write_constants(&self, rig: &Rig, out: &mut Frame) {
        out.rest_except(rig, self.planes);
        for run in &self.rest {
            let run = run.start as usize..run.end as usize;
            out.rows[run.clone()].copy_from_slice(&rig.rest[run]);
        }
        self.parts[..self.constant_parts].iter().for_each(|part| part.sample(Clock::at(Time::ZERO), out));
        out.clip = Some(self.id);
    }

    fn query<N: Query>(&self, context: Context<'_>, slot: u32, clock: Clock) -> [N; 4] {
        let find = |sources: &[Source], key: u32, lane: u32| {
            let source = sources[sources.binary_search_by_key(&key, |source| source.key).ok()?];
            Some((source.part as usize, (source.place + lane) as usize))
        };
        match find(&self.by_slot, slot, 0)
            .or_else(|| find(&self.by_row, slot / LANES as u32, slot % LANES as u32))
        {
            Some((part, place)) => self.parts[part].query(context.rig, place, clock),
            None => N::rest(context.rig, slot),
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.rest[..])
            + size_of_val(&self.by_slot[..])
            + size_of_val(&self.by_row[..])
            + self.parts.iter().map(Part::bytes).sum::<usize>()
            + self.events.bytes()
    }
}

impl Body for ClipBody {
    fn sample(&self, context: Context<'_>, at: Time, out: &mut Frame, _: &mut [Frame]) {
        if out.clip != Some(self.id) {
            self.write_constants(context.rig, out);
        }
        for part in &self.parts[self.constant_parts..] {
            part.sample(Clock::at(at), out);
        }
    }

    queries!();

    fn travel(&self, context: Context<'_>, root: Tracker<'_>, from: Time, to: Time) -> Ground {
        root.travel(context.rig, self.planes, from, to, |slot, at| self.query(context, slot, Clock::at(at)))
    }

    fn nearest_mark(&self, _: &dyn Dials, stretch: Stretch, search: Search) -> Option<Position> {
        (search.kind == MarkKind::Event).then(|| (&self.events).nearest(stretch, search))?
    }

    fn nth_mark(
        &self,
        _: &dyn Dials,
        position: Position,
        search: Search,
        skip: &mut usize,
    ) -> Option<Hit<'_>> {
        (search.kind == MarkKind::Event).then(|| (&self.events).nth(position, search, skip))?
    }
}
