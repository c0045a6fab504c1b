//! Turns a timeline's steps into spans, in the order that they start, so that each can read where it starts from.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::drivers::{Action, Driver, Resolved};
use super::lanes::partition;
use super::schedule::Schedule;
use super::spans::{Kind, Span, Tables};
use super::{KEPT_POSES, Lane, TimelineBody, is_worth_sampling_whole};
use crate::body::{Cost, Facts};
use crate::clock::Clock;
use crate::color::Gradient;
use crate::inputs::Inputs;
use crate::marks::MarkTable;
use crate::mixing::Cover;
use crate::pose::Plane;
use crate::search::TimeIndex;
use crate::{
    Animation, Channel, Ease, Error, Goal, Name, Rig, Time, Timeline, Tween, Value, check, limits, quat,
};

pub(crate) fn compile(name: &Name, timeline: &Timeline, inputs: &mut Inputs<'_>) -> Result<Animation, Error> {
    let schedule = Schedule::new(timeline, inputs.find)?;
    inputs.spend(4 * schedule.steps.len() as u64)?;
    let Resolved { mut drivers, footprints, cues, labels, warnings, .. } = Resolved::new(&schedule, inputs)?;
    let (lanes, parts) = partition(&footprints);
    drivers.sort_by_key(|driver| driver.start);

    let mut builder = Builder::new(inputs.rig, lanes);
    for driver in &drivers {
        builder
            .add(driver, &parts[driver.footprint], inputs)
            .map_err(|error| schedule.locate(driver.step, error))?;
    }
    let (marks, mark_totals, instant) = cues.finish();
    let cost = Cost {
        sample: builder
            .lanes
            .iter()
            .fold(inputs.rig.layout.rows as u64, |sum, lane| sum.saturating_add(lane.sample_cost)),
        value: builder.lanes.iter().map(|lane| lane.value_cost).max().unwrap_or(1),
        instant,
        marks: mark_totals,
    };
    let body = builder.finish(marks);
    let most = |measure: fn(&Facts) -> usize| {
        body.tables.plays.iter().map(|play| measure(play.animation.facts())).max()
    };
    let facts = Facts {
        kind: "Timeline",
        native_length: schedule.length,
        driven: body.places.iter().map(|(slot, ..)| *slot).collect(),
        spare: most(|facts| facts.spare).map_or(0, |spare| spare + KEPT_POSES),
        nesting: most(|facts| facts.nesting).map_or(0, |nesting| nesting + 1),
        cost,
        bytes: bytes(&body),
        labels,
        warnings,
        ..Facts::default()
    };
    Ok(Animation::new(name, inputs.rig, facts, body))
}

struct Growing {
    slots: Vec<u32>,
    spans: Vec<Span>,
    needs_cover: bool,
    /// The most that it ever costs.
    sample_cost: u64,
    value_cost: u64,
    /// What a value costs at the latest span's start.
    latest_cost: u64,
}

struct Builder<'a> {
    rig: &'a Rig,
    lanes: Vec<Growing>,
    places: Vec<(u32, u32, u32)>,
    tables: Tables,
    /// By their spelling.
    eases: BTreeMap<alloc::string::String, u32>,
    last_ease: Option<(Ease, u32)>,
    /// Each span's start and lane, in order.
    starts: Vec<(Time, u32)>,
}

impl<'a> Builder<'a> {
    fn new(rig: &'a Rig, lanes: Vec<Vec<u32>>) -> Self {
        let mut places = Vec::new();
        for (lane, slots) in (0..).zip(&lanes) {
            places.extend(slots.iter().zip(0..).map(|(slot, place)| (*slot, lane, place)));
        }
        places.sort_unstable();
        let growing = |slots| {
            let spans = alloc::vec![Span::new(Time::MIN, Kind::Rest)];
            Growing { slots, spans, needs_cover: false, sample_cost: 1, value_cost: 1, latest_cost: 1 }
        };
        let lanes = lanes.into_iter().map(growing).collect();
        Self {
            rig,
            lanes,
            places,
            tables: Tables::default(),
            eases: BTreeMap::new(),
            last_ease: None,
            starts: Vec::new(),
        }
    }

    fn add(&mut self, driver: &Driver<'_>, lanes: &[usize], inputs: &mut Inputs<'_>) -> Result<(), Error> {
        inputs.spend(4 * lanes.len() as u64)?;
        match &driver.action {
            Action::Tween(tween, channel) => self.add_tween(driver.start, tween, *channel, lanes, inputs),
            Action::Play(playback) => {
                self.tables.plays.push(playback.clone());
                let span = Span::new(driver.start, Kind::Play(self.tables.plays.len() as u32 - 1));
                lanes.iter().try_for_each(|lane| self.push(*lane, span))
            }
        }
    }

    fn add_tween(
        &mut self,
        start: Time,
        tween: &Tween,
        channel: Channel,
        lanes: &[usize],
        inputs: &mut Inputs<'_>,
    ) -> Result<(), Error> {
        let unit = |value: &Value| {
            if channel.is_rotation() { quat::renormalize(value.to_array()).into() } else { value.clone() }
        };
        let from = match &tween.from {
            Some(from) => unit(from),
            None => self.value(channel, start, inputs)?,
        };
        let to: Value = match &tween.goal {
            Goal::To(to) => unit(to),
            Goal::By(by) if channel.is_rotation() => {
                unit(&quat::multiply(from.to_array(), unit(by).to_array()).into())
            }
            Goal::By(by) => from.iter().zip(by.iter()).map(|(from, by)| from + by).collect(),
        };
        check::numbers(&from).and(check::numbers(&to))?;
        let is_color = channel.plane == Plane::Color && channel.width() == 3;
        self.tables.gradients.extend(is_color.then(|| Gradient::new(from.to_array(), to.to_array())));
        let timed = Span {
            ticks: tween.over.ticks() as f32,
            ease: self.ease(tween.ease),
            ..Span::new(start, Kind::Numbers)
        };
        lanes.iter().try_for_each(|lane| {
            let slots = &self.lanes[*lane].slots;
            let components: [usize; 4] = core::array::from_fn(|place| match slots.get(place) {
                _ if channel.is_rotation() => place,
                Some(slot) => channel.component_of(*slot),
                None => 0,
            });
            let kind = match channel.is_rotation() {
                true => Kind::Rotation,
                false if is_color => Kind::Color(
                    self.tables.gradients.len() as u32 - 1,
                    [0, 1, 2].map(|place| components[place] as u8),
                ),
                false => Kind::Numbers,
            };
            let [from, to] = [&from, &to].map(|value| components.map(|component| value[component] + 0.0));
            self.push(*lane, Span { from, to, kind, ..timed })
        })
    }

    /// What a channel shows at `time`, which no span so far starts after.
    fn value(&self, channel: Channel, time: Time, inputs: &mut Inputs<'_>) -> Result<Value, Error> {
        let ask = |slot: u32| {
            let (_, lane, place) = self.places[self.places.partition_point(|(own, ..)| *own < slot)];
            let lane = &self.lanes[lane as usize];
            inputs.spend(lane.latest_cost)?;
            Ok::<_, Error>(self.tables.query::<f32>(
                self.rig,
                &lane.spans,
                (slot, place as usize),
                Clock::at(time),
            ))
        };
        let mut values = channel.lanes().map(ask);
        if channel.is_rotation() {
            return Ok(values.next().transpose()?.unwrap_or(quat::IDENTITY).into());
        }
        values.map(|value| Ok(value?[0])).collect()
    }

    fn ease(&mut self, ease: Ease) -> u32 {
        if let Some((_, index)) = self.last_ease.filter(|(last, _)| *last == ease) {
            return index;
        }
        let index = *self.eases.entry(ease.to_string()).or_insert_with(|| {
            self.tables.eases.push(ease);
            self.tables.eases.len() as u32 - 1
        });
        self.last_ease.insert((ease, index)).1
    }

    fn push(&mut self, index: usize, span: Span) -> Result<(), Error> {
        let lane = &mut self.lanes[index];
        lane.spans.last_mut().into_iter().for_each(|last| last.until = span.start);
        lane.spans.push(span);
        self.starts.push((span.start, index as u32));
        let showing = self.tables.showing::<f32>(&lane.spans, Clock::at(span.start));
        check::limit(showing.len() - 1, limits::OVERLAPPING_FADES, "fades under way at once on one channel")?;
        let (mut sample, mut value) = (1_u64, 1_u64);
        for span in showing {
            let Kind::Play(play) = span.kind else { continue };
            let play = &self.tables.plays[play as usize];
            let is_whole =
                play.retarget.is_none() && is_worth_sampling_whole(&play.animation, lane.slots.len());
            let cost = play.animation.facts().cost;
            lane.needs_cover |= is_whole;
            sample = sample.saturating_add(if is_whole {
                cost.sample
            } else {
                cost.value.saturating_mul(lane.slots.len() as u64)
            });
            value = value.saturating_add(cost.value);
        }
        (lane.sample_cost, lane.value_cost, lane.latest_cost) =
            (lane.sample_cost.max(sample), lane.value_cost.max(value), value);
        Ok(())
    }

    fn finish(self, marks: [MarkTable; 2]) -> TimelineBody {
        let (mut lanes, mut slots, mut spans, mut covers, mut current) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
        spans.reserve_exact(self.starts.len() + self.lanes.len());
        for lane in self.lanes {
            covers.extend(
                lane.needs_cover.then(|| Cover::new(self.rig, lane.slots.iter().map(|slot| (*slot, 1.0)))),
            );
            let cover = lane.needs_cover.then(|| covers.len() as u32 - 1);
            lanes.push(Lane { slots: slots.len() as u32..(slots.len() + lane.slots.len()) as u32, cover });
            slots.extend(lane.slots);
            current.push(spans.len() as u32);
            spans.extend(lane.spans);
        }
        // The first page is for before time began, where derivatives may look.
        let (mut times, mut page_spans) = (alloc::vec![-Time::TICK], current.clone());
        for page in self.starts.chunks(lanes.len().div_ceil(PAGES_PER_ROUND).max(1)) {
            page.iter().for_each(|(_, lane)| current[*lane as usize] += 1);
            times.push(page[page.len() - 1].0);
            page_spans.extend(&current);
        }
        let (planes, pages) = (self.rig.layout.planes_of(&slots), TimeIndex::new(times));
        TimelineBody {
            planes,
            lanes,
            slots,
            places: self.places,
            spans,
            pages,
            page_spans,
            covers,
            tables: self.tables,
            marks,
        }
    }
}

/// Pages for each round of as many spans as there are lanes. More take memory, and save steps through the spans.
const PAGES_PER_ROUND: usize = 8;

fn bytes(body: &TimelineBody) -> usize {
    size_of_val(&body.lanes[..])
        + size_of_val(&body.slots[..])
        + size_of_val(&body.places[..])
        + size_of_val(&body.spans[..])
        + size_of_val(&body.page_spans[..])
        + body.pages.bytes()
        + body.covers.iter().map(Cover::bytes).sum::<usize>()
        + size_of_val(&body.tables.eases[..])
        + size_of_val(&body.tables.gradients[..])
        + body.tables.plays.iter().map(|play| size_of_val(&**play)).sum::<usize>()
        + body.marks.iter().map(MarkTable::bytes).sum::<usize>()
}
