//! Lays spans on lanes, in the order that they start, so that each step can read where it starts from.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::playback::Playback;
use super::spans::{Kind, Span, Tables};
use super::{Lane, TimelineBody, is_worth_sampling_whole};
use crate::body::{Cost, Query};
use crate::clock::Clock;
use crate::inputs::Inputs;
use crate::marks::MarkTable;
use crate::mixing::Cover;
use crate::number::Jet;
use crate::physics::Tremor;
use crate::search::TimeIndex;
use crate::{Channel, Derivatives, Ease, Error, Rig, Time, Value, check, limits, quat};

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

impl Growing {
    fn new(slots: Vec<u32>) -> Self {
        let spans = alloc::vec![Span::new(Time::MIN, Kind::Rest)];
        Self { slots, spans, needs_cover: false, sample_cost: 1, value_cost: 1, latest_cost: 1 }
    }
}

pub(super) struct Builder<'a> {
    rig: &'a Rig,
    /// Those that wiggles add come last.
    lanes: Vec<Growing>,
    places: Vec<(u32, u32, u32)>,
    wiggled: Vec<(u32, u32, u32)>,
    /// By their first slot and their width: the lanes that wiggles add to, and when each is free again.
    voices: BTreeMap<(u32, usize), Vec<(usize, Time)>>,
    pub tables: Tables,
    /// The step of each of the tables' plays.
    play_steps: Vec<usize>,
    /// By their spelling.
    eases: BTreeMap<alloc::string::String, u32>,
    last_ease: Option<(Ease, u32)>,
    /// Each span's start and lane, in order.
    starts: Vec<(Time, u32)>,
}

impl<'a> Builder<'a> {
    pub fn new(rig: &'a Rig, lanes: &[Vec<u32>]) -> Self {
        let mut places = Vec::new();
        for (lane, slots) in (0..).zip(lanes) {
            places.extend(slots.iter().zip(0..).map(|(slot, place)| (*slot, lane, place)));
        }
        places.sort_unstable();
        Self {
            rig,
            lanes: lanes.iter().cloned().map(Growing::new).collect(),
            places,
            wiggled: Vec::new(),
            voices: BTreeMap::new(),
            play_steps: Vec::new(),
            tables: Tables::default(),
            eases: BTreeMap::new(),
            last_ease: None,
            starts: Vec::new(),
        }
    }

    pub fn add_play(&mut self, step: usize, playback: Playback, lanes: &[usize]) -> Result<(), Error> {
        let span = Span::new(playback.start, Kind::Play(self.tables.plays.len() as u32));
        self.tables.plays.push(Arc::new(playback));
        self.play_steps.push(step);
        lanes.iter().try_for_each(|lane| self.push(*lane, span))
    }

    /// Each play, by its step.
    pub fn played(&self) -> BTreeMap<usize, &Arc<Playback>> {
        self.play_steps.iter().copied().zip(&self.tables.plays).collect()
    }

    /// Gives each of the `lanes` of `channel` a span, made from which component each of its slots is.
    pub fn push_each(
        &mut self,
        channel: Channel,
        lanes: &[usize],
        mut make: impl FnMut(&mut Tables, [usize; 4]) -> Span,
    ) -> Result<(), Error> {
        lanes.iter().try_for_each(|lane| {
            let slots = &self.lanes[*lane].slots;
            let components = core::array::from_fn(|place| match slots.get(place) {
                _ if channel.is_rotation() => place,
                Some(slot) => channel.component_of(*slot),
                None => 0,
            });
            let span = make(&mut self.tables, components);
            self.push(*lane, span)
        })
    }

    /// Adds a wiggle's span to a lane of `slots` that no other wiggle is using.
    pub fn push_wiggle(&mut self, slots: &[u32], span: Span, tremor: Tremor) -> Result<(), Error> {
        let voices = self.voices.entry((slots[0], slots.len())).or_default();
        let voice = voices.iter().position(|(_, free)| *free <= span.start).unwrap_or(voices.len());
        check::limit(voice + 1, limits::OVERLAPPING_FADES, "wiggles under way at once on one target")?;
        if voice == voices.len() {
            let lane = self.lanes.len();
            voices.push((lane, span.start));
            self.wiggled.extend(slots.iter().zip(0..).map(|(slot, place)| (*slot, lane as u32, place)));
            self.lanes.push(Growing::new(slots.to_vec()));
        }
        voices[voice].1 = span.start + tremor.length;
        let lane = voices[voice].0;
        self.lanes[lane].sample_cost = self.lanes[lane].sample_cost.max(tremor.octaves.into());
        self.tables.tremors.push(tremor);
        self.push(lane, Span { kind: Kind::Wiggle(self.tables.tremors.len() as u32 - 1), ..span })
    }

    /// What a channel shows at `time`, which no span so far starts after. Wiggles do not count.
    pub fn value(&self, channel: Channel, time: Time, inputs: &mut Inputs<'_>) -> Result<Value, Error> {
        self.read(channel, Clock::at(time), inputs, |numbers: [f32; 4]| numbers)
    }

    /// How fast it changes just before `time`, when it comes to `value`. A rotation's goes with the sign of that.
    pub fn velocity(
        &self,
        channel: Channel,
        value: &Value,
        time: Time,
        inputs: &mut Inputs<'_>,
    ) -> Result<Value, Error> {
        fn signed<N: Query>(channel: Channel, value: &Value, earlier: [N; 4]) -> [N; 4] {
            if channel.is_rotation() {
                quat::towards(earlier, value.to_array().map(N::from))
            } else {
                earlier
            }
        }
        let exact = self.read(channel, Clock::just_before(time), inputs, |jets: [Jet; 4]| {
            signed(channel, value, jets).map(|jet| Derivatives::from(jet).velocity)
        })?;
        if check::numbers(&exact).is_ok() {
            return Ok(exact);
        }
        // An ease that ends vertically has no velocity to hand on, so its mean over the last frame stands in.
        let [early, late] = [Time::from_frames(1, 60), Time::TICK].map(|back| {
            self.read(channel, Clock::at(time - back), inputs, |numbers| signed(channel, value, numbers))
        });
        Ok(early?.iter().zip(late?.iter()).map(|(early, late)| (late - early) * 60.0).collect())
    }

    fn read<N: Query>(
        &self,
        channel: Channel,
        clock: Clock,
        inputs: &mut Inputs<'_>,
        numbers: impl Fn([N; 4]) -> [f32; 4],
    ) -> Result<Value, Error> {
        let ask = |slot: u32| {
            let Ok(index) = self.places.binary_search_by_key(&slot, |(own, ..)| *own) else {
                return Ok(N::rest(self.rig, slot));
            };
            let (_, lane, place) = self.places[index];
            let (lane, side) = (&self.lanes[lane as usize], clock.side::<N>());
            let (spans, cost) = if lane.spans[lane.spans.len() - 1].start <= side {
                (&lane.spans[..], lane.latest_cost)
            } else {
                (&lane.spans[..lane.spans.partition_point(|span| span.start <= side)], lane.value_cost)
            };
            inputs.spend(cost)?;
            Ok::<_, Error>(self.tables.query::<N>(self.rig, spans, (slot, place as usize), clock))
        };
        let mut values = channel.lanes().map(ask);
        if channel.is_rotation() {
            return Ok(values.next().transpose()?.map_or(quat::IDENTITY, numbers).into());
        }
        values.map(|value| Ok(numbers(value?)[0])).collect()
    }

    /// What sampling costs at most.
    pub fn cost(&self) -> Cost {
        let rows = self.rig.layout.rows as u64;
        let mut wiggles: BTreeMap<u32, u64> = BTreeMap::new();
        for (slot, lane, _) in &self.wiggled {
            *wiggles.entry(*slot).or_default() += self.lanes[*lane as usize].sample_cost;
        }
        let value = self.lanes.iter().map(|lane| lane.value_cost).max().unwrap_or(1);
        Cost {
            sample: self.lanes.iter().fold(rows, |sum, lane| sum.saturating_add(lane.sample_cost)),
            value: value.saturating_add(wiggles.into_values().max().unwrap_or(0)),
            ..Cost::default()
        }
    }

    pub fn ease(&mut self, ease: Ease) -> u32 {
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

    pub fn finish(mut self, marks: [MarkTable; 2]) -> TimelineBody {
        let (mut lanes, mut slots, mut spans, mut covers, mut current) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
        self.wiggled.sort_unstable();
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
            wiggled: self.wiggled,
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
