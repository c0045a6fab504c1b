//! Compiled timelines.
//!
//! The `agenda` gives each step its start, and `drivers` resolves its names. A `sweep` through time has `laying` turn
//! each into `spans`, which the `builder` keeps on `lanes` of slots, and `cues` lists their events and sounds. A sample
//! finds each lane's span from a page of them, so it never walks the tree and costs about the same however many steps
//! there are. A played animation is a `playback`: its `pacing` maps time, its `steering` moves a blend's parameters,
//! and `retarget` puts it on other nodes. Wiggles have lanes of their own, which are added to the rest. Root
//! motion is in `travel`.

mod agenda;
mod build;
mod builder;
mod cues;
mod drivers;
mod lanes;
mod laying;
mod pacing;
mod playback;
mod progress;
mod retarget;
mod routes;
mod schedule;
mod spans;
mod steering;
mod sweep;
mod travel;

use alloc::vec::Vec;
use core::ops::Range;

pub(crate) use self::build::{compile, schedule};
pub use self::schedule::{Placed, Schedule};
use self::spans::{Kind, Span, Tables};
use crate::body::{Body, Context, Query, queries};
use crate::clock::Clock;
use crate::laps::Position;
use crate::marks::{Hit, MarkTable, Marked, Search, Stretch};
use crate::mixing::{Cover, mix_value};
use crate::parameters::Dials;
use crate::pose::{Frame, Planes};
use crate::root::{Ground, Tracker};
use crate::search::TimeIndex;
use crate::simd::Slots;
use crate::{Animation, Rig, Time};

/// Played animations whose whole poses are kept during a sample: enough for a crossfade.
const KEPT_POSES: usize = 2;

struct TimelineBody {
    planes: Planes,
    lanes: Vec<Lane>,
    /// The slots of all lanes, lane after lane.
    slots: Vec<u32>,
    /// Each slot with its lane and its place there, sorted.
    places: Vec<(u32, u32, u32)>,
    /// The same for the lanes of wiggles, of which a slot may have several.
    wiggled: Vec<(u32, u32, u32)>,
    /// The spans of all lanes, lane after lane.
    spans: Vec<Span>,
    /// When each page starts. Fewer spans start within a page than there are lanes.
    pages: TimeIndex,
    /// For each page, each lane's span at its start.
    page_spans: Vec<u32>,
    /// For each lane that a whole played pose is ever laid over, its slots.
    covers: Vec<Cover>,
    tables: Tables,
    marks: [MarkTable; 2],
}

#[derive(Clone, Debug)]
struct Lane {
    slots: Range<u32>,
    cover: Option<u32>,
}

/// Whether sampling all of a played animation is quicker than asking it for so many slots.
fn is_worth_sampling_whole(animation: &Animation, slots: usize) -> bool {
    let cost = animation.facts().cost;
    slots >= 4 && cost.value.saturating_mul(32 * slots as u64) >= cost.sample
}

/// The played poses that lie in the first frames of working space.
struct Kept<'a> {
    plays: [Option<u32>; KEPT_POSES],
    next: usize,
    /// The play that was sampled straight into the result.
    ground: Option<u32>,
    spare: &'a mut [Frame],
}

impl TimelineBody {
    #[inline(always)]
    fn page(&self, time: Time) -> &[u32] {
        &self.page_spans[self.pages.find(time) * self.lanes.len()..][..self.lanes.len()]
    }

    /// The spans up to a lane's latest at `time`, which is `first` or soon after it.
    #[inline(always)]
    fn until(&self, first: u32, time: Time) -> &[Span] {
        let mut latest = first as usize;
        while self.spans[latest].until <= time {
            latest += 1;
        }
        &self.spans[..=latest]
    }

    #[inline(always)]
    fn slots(&self, lane: &Lane) -> &[u32] {
        &self.slots[lane.slots.start as usize..lane.slots.end as usize]
    }

    #[inline(always)]
    fn write(&self, lane: &Lane, values: [f32; 4], is_rotation: bool, out: &mut Frame) {
        let slots = self.slots(lane);
        if is_rotation {
            out.rows.set_quaternion(slots[0], values);
        } else {
            slots.iter().zip(values).for_each(|(slot, value)| out.rows.set_number(*slot, value));
        }
    }

    #[inline(never)]
    fn write_motion(&self, lane: &Lane, span: &Span, at: Time, out: &mut Frame) {
        self.write(lane, self.tables.values(span, Clock::at(at)), span.kind.is_rotation(), out);
    }

    #[inline(never)]
    fn add_wiggle(&self, lane: &Lane, span: &Span, at: Time, out: &mut Frame) {
        let Some(noise) = self.tables.wiggle::<f32>(span, Clock::at(at)) else { return };
        for (slot, noise) in self.slots(lane).iter().zip(noise) {
            let sum = out.rows.number(*slot) + noise;
            out.rows.set_number(*slot, sum);
        }
    }

    #[inline(never)]
    fn write_plays(
        &self,
        rig: &Rig,
        lane: &Lane,
        spans: &[Span],
        at: Time,
        out: &mut Frame,
        kept: &mut Kept<'_>,
    ) {
        let (clock, slots) = (Clock::at(at), self.slots(lane));
        for span in self.tables.showing::<f32>(spans, clock) {
            let index = match span.kind {
                Kind::Play(index) if kept.ground == Some(index) => continue,
                Kind::Play(index) => index,
                Kind::Rest => continue,
                _ => {
                    self.write_motion(lane, span, at, out);
                    continue;
                }
            };
            let play = &self.tables.plays[index as usize];
            let weight = play.fading(clock).unwrap_or(1.0);
            let mut place = kept.plays.iter().position(|own| *own == Some(index));
            if place.is_none()
                && play.retarget.is_none()
                && is_worth_sampling_whole(&play.animation, slots.len())
            {
                let (frames, spare) = kept.spare.split_at_mut(KEPT_POSES);
                play.sample(at, &mut frames[kept.next], spare);
                (place, kept.plays[kept.next]) = (Some(kept.next), Some(index));
                kept.next = (kept.next + 1) % KEPT_POSES;
            }
            let mut mix_slots = |read: &dyn Fn(u32) -> [f32; 4]| {
                for slot in slots.iter().copied() {
                    let below = rig.layout.read(&out.rows, slot);
                    let value = if weight < 1.0 {
                        mix_value(rig.layout.is_rotation(slot), below, read(slot), weight)
                    } else {
                        read(slot)
                    };
                    rig.layout.write(&mut out.rows, slot, value);
                }
            };
            match (place.map(|place| &kept.spare[place]), lane.cover) {
                (Some(frame), Some(cover)) => self.covers[cover as usize].apply(out, frame, None, weight),
                (Some(frame), None) => mix_slots(&|slot| rig.layout.read(&frame.rows, slot)),
                (None, _) => mix_slots(&play.reader(clock)),
            }
        }
    }

    /// The play at full weight on the first lane, if it drives nothing else. Its own pose is then where the
    /// timeline's starts, in place of rest. Also whether that is all there is to it.
    #[inline(always)]
    fn ground(&self, page: &[u32], at: Time) -> Option<(u32, bool)> {
        let lane = self.lanes.first().filter(|lane| lane.cover.is_some())?;
        let showing = self.tables.showing::<f32>(self.until(page[0], at), Clock::at(at));
        let Kind::Play(index) = showing[0].kind else { return None };
        let play = &self.tables.plays[index as usize];
        let slots = play.animation.facts().driven.len();
        (play.retarget.is_none()
            && slots == lane.slots.len()
            && is_worth_sampling_whole(&play.animation, slots))
        .then_some((index, showing.len() == 1 && self.lanes.len() == 1))
    }

    /// The spans up to the latest of a slot's lane, and the slot's place in the lane.
    fn find(&self, slot: u32, time: Time) -> Option<(&[Span], usize)> {
        let (_, lane, place) =
            self.places[self.places.binary_search_by_key(&slot, |(slot, ..)| *slot).ok()?];
        Some((self.until(self.page(time)[lane as usize], time), place as usize))
    }

    fn query<N: Query>(&self, context: Context<'_>, slot: u32, clock: Clock) -> [N; 4] {
        let value = match self.find(slot, clock.side::<N>()) {
            Some((spans, place)) => self.tables.query(context.rig, spans, (slot, place), clock),
            None => N::rest(context.rig, slot),
        };
        if self.wiggled.is_empty() { value } else { self.with_wiggles(value, slot, clock) }
    }

    #[inline(never)]
    fn with_wiggles<N: Query>(&self, value: [N; 4], slot: u32, clock: Clock) -> [N; 4] {
        let (time, first) = (clock.side::<N>(), self.wiggled.partition_point(|(own, ..)| *own < slot));
        self.wiggled[first..].iter().take_while(|(own, ..)| *own == slot).fold(
            value,
            |value, (_, lane, place)| {
                let latest = self.until(self.page(time)[*lane as usize], time).last();
                let noise = latest.and_then(|span| self.tables.wiggle::<N>(span, clock));
                noise.map_or(value, |noise| [value[0] + noise[*place as usize]; 4])
            },
        )
    }
}

impl Body for TimelineBody {
    fn sample(&self, context: Context<'_>, at: Time, out: &mut Frame, spare: &mut [Frame]) {
        let page = self.page(at);
        let ground = self.ground(page, at);
        match ground {
            Some((play, true)) => return self.tables.plays[play as usize].sample(at, out, spare),
            Some((play, false)) => self.tables.plays[play as usize].sample(at, out, spare),
            None => out.rest_except(context.rig, Planes::default()),
        }
        out.touch(self.planes);
        let mut kept =
            Kept { plays: [None; KEPT_POSES], next: 0, ground: ground.map(|(play, _)| play), spare };
        for (lane, first) in self.lanes.iter().zip(page) {
            let spans = self.until(*first, at);
            let latest = &spans[spans.len() - 1];
            match latest.kind {
                Kind::Rest => {}
                Kind::Play(_) => self.write_plays(context.rig, lane, spans, at, out, &mut kept),
                Kind::Numbers | Kind::Rotation | Kind::Color(..) => {
                    self.write(
                        lane,
                        self.tables.tween(latest, Clock::at(at)),
                        latest.kind == Kind::Rotation,
                        out,
                    );
                }
                Kind::Wiggle(_) => self.add_wiggle(lane, latest, at, out),
                _ => self.write_motion(lane, latest, at, out),
            }
        }
    }

    queries!();

    fn nearest_mark(&self, _: &dyn Dials, stretch: Stretch, search: Search) -> Option<Position> {
        (&self.marks[search.kind as usize]).nearest(stretch, search)
    }

    fn nth_mark(
        &self,
        _: &dyn Dials,
        position: Position,
        search: Search,
        skip: &mut usize,
    ) -> Option<Hit<'_>> {
        (&self.marks[search.kind as usize]).nth(position, search, skip)
    }

    fn travel(&self, context: Context<'_>, root: Tracker<'_>, from: Time, to: Time) -> Ground {
        self.root_travel(context, root, from, to)
    }
}
