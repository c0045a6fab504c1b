//! Compiled clips.
//!
//! A sample copies the rows that stay at rest or are constant, then computes the rest from `sheet`s, sixteen nodes
//! at a time, and from loose curves. `pack` decides what goes where.

mod pack;
mod sheet;

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Simd, dispatch};

use self::sheet::Sheet;
use crate::body::{Body, Context, Cost, Facts, Query, queries};
use crate::clock::Clock;
use crate::curve::Form;
use crate::error::Within;
use crate::laps::Position;
use crate::marks::{Hit, Mark, MarkKind, MarkTable, Marked, Search, Stretch};
use crate::parameters::Dials;
use crate::pose::{Frame, Planes, Rig};
use crate::simd::{Row, Slots};
use crate::{Animation, Cause, Channel, Clip, Curve, Error, Name, Spot, Time, check};

/// Where one slot's values are kept.
#[derive(Clone, Copy, Debug)]
enum Source {
    Constant([f32; 4]),
    Sheet { index: u32, column: u32 },
    Loose { index: u32, component: u16 },
}

#[derive(Debug)]
struct Loose {
    channel: Channel,
    curve: Arc<Curve>,
}

#[derive(Debug, Default)]
struct Layout {
    /// The rows that `fills` are copied to.
    filled: Vec<u32>,
    fills: Vec<Row>,
    sheets: Vec<Sheet>,
    loose: Vec<Loose>,
    sources: Vec<(u32, Source)>,
    /// The rows that a fill or a sheet writes in full.
    whole_rows: BTreeSet<u32>,
}

struct ClipBody {
    planes: Planes,
    /// The rows of those planes that start from rest.
    rest: Vec<Range<u32>>,
    layout: Layout,
    events: MarkTable,
}

/// Compiles each track with `make`, which is given the track's index and the form that its target asks for.
pub(crate) fn curves(
    rig: &Rig,
    clip: &Clip,
    mut make: impl FnMut(usize, Form) -> Result<Arc<Curve>, Error>,
) -> Result<Vec<(Channel, Arc<Curve>)>, Error> {
    let spot = |index: usize| move || Spot::Track(index, clip.tracks[index].0.clone());
    let mut curves = Vec::with_capacity(clip.tracks.len());
    let mut drivers = Vec::with_capacity(clip.tracks.len());
    for (index, (target, _)) in clip.tracks.iter().enumerate() {
        let channel = rig.resolve(target).within(spot(index))?;
        let form = Form { width: channel.width(), is_rotation: channel.is_rotation() };
        curves.push((channel, make(index, form).within(spot(index))?));
        drivers.extend(channel.lanes().map(|slot| (slot, index)));
    }
    drivers.sort_unstable();
    match drivers.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(Cause::OverlappingTracks(clip.tracks[pair[0].1].0.clone())).within(spot(pair[1].1)),
        None => Ok(curves),
    }
}

/// `pack` asks for the layout that is quickest to sample rather than quickest to compile.
pub(crate) fn compile(
    name: &Name,
    rig: &Arc<Rig>,
    clip: &Clip,
    curves: &[(Channel, Arc<Curve>)],
    pack: bool,
) -> Result<Animation, Error> {
    let length = clip.duration();
    check::time(length).field("length")?;
    let (events, warnings) = event_table(clip, length)?;
    let mut layout = if pack { pack::packed(rig, curves) } else { pack::loose(curves) };
    layout.sources.sort_by_key(|(slot, _)| *slot);
    layout.sources.dedup_by_key(|(slot, _)| *slot);
    let driven: Vec<u32> = layout.sources.iter().map(|(slot, _)| *slot).collect();
    let planes = rig.layout.planes_of(&driven);
    let whole_rows = core::mem::take(&mut layout.whole_rows);
    let mut rest: Vec<Range<u32>> = Vec::new();
    for rows in planes.iter().map(|plane| rig.layout.rows_of(plane)) {
        let (mut start, end) = (rows.start as u32, rows.end as u32);
        for whole in whole_rows.range(start..end).copied().chain([end]) {
            rest.extend(Some(start..whole).filter(|run| !run.is_empty()));
            start = whole + 1;
        }
    }
    let body = ClipBody { planes, rest, layout, events };
    let event_count = clip.events.len() as u64;
    let facts = Facts {
        kind: "Clip",
        native_length: length,
        cost: Cost {
            sample: (driven.len() + rig.layout.rows) as u64,
            value: 1,
            instant: 1,
            marks: [event_count, 0],
        },
        driven,
        keys: clip.tracks.iter().map(|(_, track)| track.keys.len()).sum(),
        bytes: body.bytes(),
        warnings,
        ..Facts::default()
    };
    Ok(Animation::new(name, rig, facts, body))
}

fn event_table(clip: &Clip, length: Time) -> Result<(MarkTable, Vec<Error>), Error> {
    let mut warnings = Vec::new();
    for (index, event) in clip.events.iter().enumerate() {
        check::time(event.time).within(|| Spot::Event(index))?;
        if event.time > length {
            warnings.push(Error::from(Cause::EventPastEnd(event.time, length)).within(Spot::Event(index)));
        }
    }
    let (mut events, mut table) = (clip.events.clone(), MarkTable::default());
    events.sort_by_key(|event| event.time);
    events.into_iter().for_each(|event| table.push(event.time, Mark::Event(event.name)));
    Ok((table.finish(), warnings))
}

impl ClipBody {
    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, rig: &Rig, clock: Clock, out: &mut [Row]) {
        for run in &self.rest {
            let run = run.start as usize..run.end as usize;
            out[run.clone()].copy_from_slice(&rig.rest[run]);
        }
        for (row, fill) in self.layout.filled.iter().zip(&self.layout.fills) {
            out[*row as usize] = *fill;
        }
        for sheet in &self.layout.sheets {
            sheet.sample(simd, clock, out);
        }
    }

    fn query<N: Query>(&self, context: Context<'_>, slot: u32, clock: Clock) -> [N; 4] {
        let Layout { sources, sheets, loose, .. } = &self.layout;
        match sources.binary_search_by_key(&slot, |(slot, _)| *slot).map(|at| sources[at].1) {
            Err(_) => N::rest(context.rig, slot),
            Ok(Source::Constant(value)) => value.map(N::from),
            Ok(Source::Sheet { index, column }) => sheets[index as usize].query(column, clock),
            Ok(Source::Loose { index, component }) => match &loose[index as usize] {
                Loose { channel, curve } if channel.is_rotation() => curve.quaternion(clock),
                Loose { curve, .. } => [curve.number(component.into(), clock); 4],
            },
        }
    }

    fn bytes(&self) -> usize {
        let Layout { filled, fills, sheets, loose, sources, .. } = &self.layout;
        size_of_val(&self.rest[..])
            + size_of_val(&filled[..])
            + size_of_val(&fills[..])
            + size_of_val(&sources[..])
            + sheets.iter().map(Sheet::bytes).sum::<usize>()
            + loose.iter().map(|loose| size_of::<Loose>() + loose.curve.bytes()).sum::<usize>()
            + self.events.bytes()
    }
}

impl Body for ClipBody {
    fn sample(&self, context: Context<'_>, at: Time, out: &mut Frame, _: &mut [Frame]) {
        let clock = Clock::at(at);
        out.rest_except(context.rig, self.planes);
        dispatch!(out.simd.0, simd => self.write(simd, context.rig, clock, &mut out.rows));
        for Loose { channel, curve } in &self.layout.loose {
            if channel.is_rotation() {
                out.rows.set_quaternion(channel.first, curve.quaternion(clock));
            } else {
                channel
                    .slots()
                    .enumerate()
                    .for_each(|(component, slot)| out.rows.set_number(slot, curve.number(component, clock)));
            }
        }
    }

    queries!();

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
