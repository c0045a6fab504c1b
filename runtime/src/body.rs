//! What clips, timelines and blends each provide, so that any can sit inside any other.
//!
//! A body works in its *native* time. For a clip or a timeline that is plain time. For a blend it is the phase,
//! as ticks of a lap of fixed length, because a blend's length in seconds depends on its parameters.

use alloc::vec::Vec;

use crate::clock::Clock;
use crate::laps::Position;
use crate::marks::{Hit, Search, Stretch};
use crate::names::NameId;
use crate::number::{Jet, Scalar};
use crate::parameters::Dials;
use crate::pose::{Frame, Planes, Rig};
use crate::root::{Ground, Tracker};
use crate::{Error, Name, Parameter, Time, limits};

/// The native length of every blend.
pub(crate) const PHASE_LAP: Time = Time::from_ticks(1 << 44);

/// What everything but `sample` is told besides the time.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub rig: &'a Rig,
    pub dials: &'a dyn Dials,
}

pub(crate) trait Body: Send + Sync {
    /// Writes the whole pose. `at` lies within the native length, and `spare` has [`Facts::spare`] frames.
    fn sample(&self, context: Context<'_>, at: Time, out: &mut Frame, spare: &mut [Frame]);

    /// One slot's number in the first element, or the rotation that starts at it, with the bits of `sample`.
    fn value(&self, context: Context<'_>, slot: u32, clock: Clock) -> [f32; 4];

    /// The same with derivatives.
    fn jet(&self, context: Context<'_>, slot: u32, clock: Clock) -> [Jet; 4];

    fn nearest_mark(&self, dials: &dyn Dials, stretch: Stretch, search: Search) -> Option<Position>;

    fn nth_mark(
        &self,
        dials: &dyn Dials,
        position: Position,
        search: Search,
        skip: &mut usize,
    ) -> Option<Hit<'_>>;

    /// How far `root` goes between two native times, the earlier first.
    fn travel(&self, context: Context<'_>, root: Tracker<'_>, from: Time, to: Time) -> Ground;

    /// The time in ticks at a native time. Only blends are asked.
    fn ticks_at(&self, _: &dyn Dials, native: Time) -> f64 {
        native.ticks() as f64
    }

    /// The inverse of [`ticks_at`](Self::ticks_at), and its slope, given the whole `length` in ticks.
    fn native_at(&self, _: &dyn Dials, ticks: f64, _length: f64) -> (f64, f64) {
        (ticks, 1.0)
    }
}

/// A kind of number that a body can be asked for.
pub(crate) trait Query: Scalar {
    fn ask(body: &dyn Body, context: Context<'_>, slot: u32, clock: Clock) -> [Self; 4];
    fn dial(dials: &dyn Dials, id: NameId) -> Option<Self>;

    /// A slot's rest value, in the form of [`Body::value`].
    fn rest(rig: &Rig, slot: u32) -> [Self; 4] {
        rig.layout.read(&rig.rest, slot).map(Self::from)
    }
}

impl Query for f32 {
    #[inline]
    fn ask(body: &dyn Body, context: Context<'_>, slot: u32, clock: Clock) -> [Self; 4] {
        body.value(context, slot, clock)
    }

    #[inline]
    fn dial(dials: &dyn Dials, id: NameId) -> Option<Self> {
        dials.value(id)
    }
}

impl Query for Jet {
    fn ask(body: &dyn Body, context: Context<'_>, slot: u32, clock: Clock) -> [Self; 4] {
        body.jet(context, slot, clock)
    }

    fn dial(dials: &dyn Dials, id: NameId) -> Option<Self> {
        dials.jet(id)
    }
}

/// Implements [`Body::value`] and [`Body::jet`] with a method `query` that is generic over [`Query`].
macro_rules! queries {
    () => {
        fn value(&self, context: Context<'_>, slot: u32, clock: Clock) -> [f32; 4] {
            self.query(context, slot, clock)
        }

        fn jet(&self, context: Context<'_>, slot: u32, clock: Clock) -> [$crate::number::Jet; 4] {
            self.query(context, slot, clock)
        }
    };
}

pub(crate) use queries;

/// What compiling learns about an animation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// `Clip`, `Timeline` or `Blend`.
    pub kind: &'static str,
    /// Whether its native time is a phase.
    pub is_phased: bool,
    pub native_length: Time,
    /// The phases at which a blend's pace changes. Between them, phase and time are in proportion.
    pub phase_breaks: Vec<Time>,
    /// The events that keep a blend's inputs in step, with their phases, which no parameter changes.
    pub beats: Vec<(Name, Time)>,
    /// The slots that it ever drives, sorted. A rotation goes by its first.
    pub driven: Vec<u32>,
    pub planes: Planes,
    /// How many frames of working space a sample needs.
    pub spare: usize,
    /// How many levels of animation lie inside it.
    pub nesting: usize,
    pub cost: Cost,
    pub keys: usize,
    pub bytes: usize,
    pub parameters: Vec<Parameter>,
    pub labels: Vec<(Name, Time)>,
    pub warnings: Vec<Error>,
}

/// Upper bounds, in the units of [`limits::WORK`]. They saturate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// Of a whole pose.
    pub sample: u64,
    /// Of one value.
    pub value: u64,
    /// Of listing the marks at one tick.
    pub instant: u64,
    /// Of listing all marks of each [`MarkKind`](crate::marks::MarkKind); zero if there are none.
    pub marks: [u64; 2],
}

impl Cost {
    pub fn is_within_limit(&self) -> bool {
        self.sample.max(self.value).max(self.instant) <= limits::WORK
    }
}
