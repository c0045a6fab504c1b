//! The compiled animation that games sample.

use alloc::sync::Arc;
use core::fmt;

use crate::body::{Body, Context, Facts, Query};
use crate::clock::Clock;
use crate::laps::Laps;
use crate::marks::{Mark, MarkKind, Passage, Search, Stretch};
use crate::names::NameId;
use crate::number::Jet;
use crate::parameters::Dials;
use crate::root::{Ground, Root, RootMotion, Tracker};
use crate::timing::Timing;
use crate::{
    Cause, Channel, Derivatives, Error, Name, Parameter, Parameters, Pose, Rig, Sound, Time, Value, quat,
};

/// A compiled clip, timeline or blend: a pure function of time. Clones share it, and it may be shared by threads.
///
/// It starts at 0 and holds its first and last values outside its length. Nothing here allocates, except
/// [`value`](Self::value) for a channel of more than four numbers.
#[derive(Clone)]
pub struct Animation(Arc<Compiled<dyn Body>>);

/// In one allocation, since a crowd's first touch of each animation is a cache miss.
struct Compiled<B: ?Sized> {
    name: Name,
    id: NameId,
    rig: Arc<Rig>,
    facts: Facts,
    body: B,
}

/// An event that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fired<'a> {
    /// When, in the time of the animation that was asked.
    pub time: Time,
    /// Its name.
    pub name: &'a str,
}

/// The start of a sound that was passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue<'a> {
    /// When, in the time of the animation that was asked.
    pub time: Time,
    /// What to play.
    pub sound: &'a Sound,
    /// How fast the timeline that holds the sound runs, through every `Play` around it. Where that is negative,
    /// the sound lies before `time`, backwards.
    pub speed: f64,
}

impl<'a> Fired<'a> {
    pub(crate) fn of(time: Time, mark: &'a Mark) -> Option<Self> {
        let Mark::Event(name) = mark else { return None };
        Some(Self { time, name })
    }
}

impl<'a> Cue<'a> {
    pub(crate) fn of(time: Time, mark: &'a Mark, speed: f64) -> Option<Self> {
        let Mark::Sound(sound) = mark else { return None };
        Some(Self { time, sound, speed })
    }
}

impl Animation {
    pub(crate) fn new(name: &Name, rig: &Arc<Rig>, mut facts: Facts, body: impl Body + 'static) -> Self {
        facts.planes = rig.layout.planes_of(&facts.driven);
        facts.bytes += size_of::<Facts>() + size_of_val(&body) + size_of_val(&facts.driven[..]);
        Self(Arc::new(Compiled { name: name.clone(), id: NameId::of(name), rig: rig.clone(), facts, body }))
    }

    /// Its name in the library.
    pub fn name(&self) -> &Name {
        &self.0.name
    }

    /// `Clip`, `Timeline` or `Blend`.
    pub fn kind_name(&self) -> &'static str {
        self.0.facts.kind
    }

    /// The nodes that it moves.
    pub fn rig(&self) -> &Rig {
        &self.0.rig
    }

    /// Its length; for a blend, with every parameter at its default.
    pub fn duration(&self) -> Time {
        self.duration_with(Parameters::DEFAULTS)
    }

    /// Its length under these parameters.
    pub fn duration_with(&self, parameters: &Parameters) -> Time {
        self.timing(parameters).length
    }

    /// How many keys its own tracks have, counting one for each time.
    pub fn key_count(&self) -> usize {
        self.0.facts.keys
    }

    /// The memory that it takes, without the rig and the animations that it plays or blends.
    pub fn bytes(&self) -> usize {
        self.0.facts.bytes
    }

    /// Whether it ever drives any part of `channel`.
    pub fn drives(&self, channel: Channel) -> bool {
        channel.lanes().any(|slot| self.0.facts.driven.binary_search(&slot).is_ok())
    }

    /// A blend's parameters, then those of the blends inside it. Clips and timelines have none.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.facts.parameters
    }

    /// A timeline's own labels, in order of time.
    pub fn labels(&self) -> &[(Name, Time)] {
        &self.0.facts.labels
    }

    /// The time of the first label called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn label(&self, name: &str) -> Result<Time, Error> {
        let found = self.labels().iter().find(|(own, _)| **own == *name);
        found.map(|(_, time)| *time).ok_or_else(|| Cause::UnknownLabel(name.into()).into())
    }

    /// Writes the whole pose at `time`: what is not driven returns to rest, and constraints are then applied.
    #[inline]
    pub fn sample(&self, time: Time, pose: &mut Pose) {
        self.sample_with(time, Parameters::DEFAULTS, pose);
    }

    /// The same for a blend, whose parameters are taken as constant from time 0.
    #[inline]
    pub fn sample_with(&self, time: Time, parameters: &Parameters, pose: &mut Pose) {
        self.sample_native(self.timing(parameters).native_at(time).0, parameters, pose);
    }

    /// The pose at a `phase` from 0 to 1, which stays put while parameters change the length.
    pub fn sample_phase(&self, phase: f64, parameters: &Parameters, pose: &mut Pose) {
        self.sample_native(self.0.facts.native_length.scaled(phase.clamp(0.0, 1.0)), parameters, pose);
    }

    /// The phase that it has at `time` under these parameters.
    pub fn phase_at(&self, time: Time, parameters: &Parameters) -> f64 {
        let native = self.timing(parameters).native_at(time).0;
        native.ticks() as f64 / self.0.facts.native_length.ticks().max(1) as f64
    }

    /// The time at which it has `phase` under these parameters.
    pub fn time_at(&self, phase: f64, parameters: &Parameters) -> Time {
        self.timing(parameters).time_at(self.0.facts.native_length.scaled(phase.clamp(0.0, 1.0)))
    }

    #[inline]
    pub(crate) fn sample_native(&self, at: Time, dials: &dyn Dials, pose: &mut Pose) {
        pose.prepare(&self.0.rig, self.0.facts.spare);
        self.0.body.sample(self.context(dials), at, &mut pose.frame, &mut pose.spare);
        pose.apply_constraints();
    }

    /// One channel at `time`, with the bits that sampling gives before constraints, and without a pose.
    pub fn value(&self, channel: Channel, time: Time) -> Value {
        self.value_with(channel, time, Parameters::DEFAULTS)
    }

    /// The same under these parameters.
    pub fn value_with(&self, channel: Channel, time: Time, parameters: &Parameters) -> Value {
        let clock = self.timing(parameters).clock(Clock::at(time));
        if channel.is_rotation() {
            return self.query::<f32>(parameters, channel.first, clock).into();
        }
        Value::from_fn(channel.width(), |part| self.query::<f32>(parameters, channel.slot(part), clock)[0])
    }

    /// One component of a channel with its derivatives, through any nesting. At a break they are those just after
    /// it, or at the very end those just before.
    pub fn derivatives(&self, channel: Channel, component: usize, time: Time) -> Derivatives {
        self.derivatives_with(channel, component, time, Parameters::DEFAULTS)
    }

    /// The same under these parameters.
    pub fn derivatives_with(
        &self,
        channel: Channel,
        component: usize,
        time: Time,
        parameters: &Parameters,
    ) -> Derivatives {
        if component >= channel.width() {
            return Derivatives::default();
        }
        let (slot, index) =
            if channel.is_rotation() { (channel.first, component) } else { (channel.slot(component), 0) };
        let clock = self.timing(parameters).clock(Clock::at(time));
        let (value, jets) =
            (self.query::<f32>(parameters, slot, clock), self.query::<Jet>(parameters, slot, clock));
        // At the end of a tween or a fade, a rotation may take the other sign than it arrived with.
        let jets = if channel.is_rotation() { quat::towards(jets, value.map(Jet::from)) } else { jets };
        Derivatives { value: value[index], ..jets[index].into() }
    }

    /// How far `root` travels and turns from one time to another, with the animation looping without end both ways.
    ///
    /// For any other way of looping, or while parameters change, see [`Passed::root_motion`](crate::Passed::root_motion).
    pub fn root_motion(&self, root: &Root, from: Time, to: Time, parameters: &Parameters) -> RootMotion {
        let timing = self.timing(parameters);
        let laps = Laps::endless(timing.length, false);
        let within =
            |from, to| self.travel(parameters, root.into(), timing.native_at(from).0, timing.native_at(to).0);
        Ground::along(&laps, from.ticks().into(), to.ticks().into(), within).into()
    }

    /// Between two native times, the earlier first.
    pub(crate) fn travel(&self, dials: &dyn Dials, root: Tracker<'_>, from: Time, to: Time) -> Ground {
        self.0.body.travel(self.context(dials), root, from, to)
    }

    /// The events passed in moving from `from` to `to`, in the order passed: those in (from, to] going forwards,
    /// and in [to, from) going backwards.
    pub fn events(&self, from: Time, to: Time) -> impl Iterator<Item = Fired<'_>> + Clone {
        self.events_with(from, to, Parameters::DEFAULTS)
    }

    /// The same under these parameters. A blend's events are those of its heaviest input.
    pub fn events_with<'a>(
        &'a self,
        from: Time,
        to: Time,
        parameters: &'a Parameters,
    ) -> impl Iterator<Item = Fired<'a>> + Clone {
        self.marks(MarkKind::Event, from, to, parameters).filter_map(|(time, mark, _)| Fired::of(time, mark))
    }

    /// The sounds whose starts are passed, by the same rule as [`events`](Self::events).
    pub fn sounds(&self, from: Time, to: Time) -> impl Iterator<Item = Cue<'_>> + Clone {
        self.sounds_with(from, to, Parameters::DEFAULTS)
    }

    /// The same under these parameters.
    pub fn sounds_with<'a>(
        &'a self,
        from: Time,
        to: Time,
        parameters: &'a Parameters,
    ) -> impl Iterator<Item = Cue<'a>> + Clone {
        self.marks(MarkKind::Sound, from, to, parameters)
            .filter_map(|(time, mark, speed)| Cue::of(time, mark, speed))
    }

    fn marks<'a>(
        &'a self,
        kind: MarkKind,
        from: Time,
        to: Time,
        parameters: &'a Parameters,
    ) -> impl Iterator<Item = (Time, &'a Mark, f64)> + Clone {
        let timing = self.timing(parameters);
        let stretch = Stretch::passed(from.ticks().into(), to.ticks().into());
        let mut passage = Passage::new(stretch, Search { kind, forwards: from <= to });
        core::iter::from_fn(move || passage.next(&timing))
            .map(|(position, hit)| (Time::from_ticks(position as i64), hit.mark, hit.speed))
    }

    #[inline(always)]
    pub(crate) fn timing<'d>(&self, dials: &'d dyn Dials) -> Timing<'_, 'd> {
        Timing::new(&self.0.body, &self.0.facts, dials)
    }

    /// `clock` is in native time.
    #[inline]
    pub(crate) fn query<N: Query>(&self, dials: &dyn Dials, slot: u32, clock: Clock) -> [N; 4] {
        N::ask(&self.0.body, self.context(dials), slot, clock)
    }

    #[inline(always)]
    pub(crate) fn context<'a>(&'a self, dials: &'a dyn Dials) -> Context<'a> {
        Context { rig: &self.0.rig, dials }
    }

    #[inline(always)]
    pub(crate) fn body(&self) -> &dyn Body {
        &self.0.body
    }

    #[inline(always)]
    pub(crate) fn facts(&self) -> &Facts {
        &self.0.facts
    }

    pub(crate) fn id(&self) -> NameId {
        self.0.id
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({:?}, {:?})", self.kind_name(), self.name(), self.duration())
    }
}
