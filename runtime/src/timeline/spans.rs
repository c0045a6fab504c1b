//! What drives each channel when.
//!
//! Slots that every step treats alike form a *lane*, which has one list of spans: each says what shows from its
//! start until the next one's, with its starting value already resolved.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::playback::Playback;
use super::progress::{eased, is_running};
use crate::body::Query;
use crate::clock::Clock;
use crate::color::Gradient;
use crate::mixing::mix_value;
use crate::number::{Scalar, four, lerp};
use crate::physics::{Flight, Oscillator, Route, Tremor, seconds_since};
use crate::{Ease, Rig, Time, quat};

/// A cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Span {
    pub start: Time,
    /// The next span's start.
    pub until: Time,
    /// A tween's ends, for each of its lane's slots or for its one rotation.
    pub from: [f32; 4],
    pub to: [f32; 4],
    pub ticks: f32,
    pub ease: u32,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Every lane begins with one.
    Rest,
    Numbers,
    Rotation,
    /// An index into the gradients, and which colour channel each of the lane's slots is.
    Color(u32, [u8; 3]),
    Play(u32),
    /// An index into the flights, and which axis each of the lane's slots is.
    Throw(u32, [u8; 3]),
    /// An index into the springs, and whether it turns a rotation.
    Spring(u32, bool),
    /// An index into the routes, and which axis each of the lane's slots is. Its ends are shares of the route.
    Follow(u32, [u8; 3]),
    /// The rotation that goes with it.
    Facing(u32),
    /// An index into the tremors. It is added to its slots, by the amounts in `to`.
    Wiggle(u32),
}

const _: () = assert!(size_of::<Span>() == 64);

impl Kind {
    #[inline(always)]
    pub fn is_rotation(self) -> bool {
        matches!(self, Self::Rotation | Self::Spring(_, true) | Self::Facing(_))
    }
}

impl Span {
    pub fn new(start: Time, kind: Kind) -> Self {
        Self { start, until: Time::MAX, from: [0.0; 4], to: [0.0; 4], ticks: 0.0, ease: 0, kind }
    }
}

/// What spans refer to.
#[derive(Debug, Default)]
pub(super) struct Tables {
    pub eases: Vec<Ease>,
    pub gradients: Vec<Gradient>,
    pub plays: Vec<Arc<Playback>>,
    pub flights: Vec<Flight>,
    /// Each with the kicks of its lane's slots.
    pub springs: Vec<(Oscillator, [f32; 4])>,
    pub routes: Vec<Route>,
    pub tremors: Vec<Tremor>,
}

impl Tables {
    /// A tween's values for its lane's slots, or its rotation. It ends on exactly its goal.
    #[inline(always)]
    pub fn tween<N: Scalar>(&self, span: &Span, clock: Clock) -> [N; 4] {
        let (from, to) = (span.from.map(N::from), span.to.map(N::from));
        match (eased::<N>(&self.eases[span.ease as usize], clock, span.start, span.ticks), span.kind) {
            (None, _) => to,
            (Some(share), Kind::Numbers) => four!(index => lerp(from[index], to[index], share)),
            (Some(share), _) => self.curved_tween(span, share),
        }
    }

    #[inline(never)]
    fn curved_tween<N: Scalar>(&self, span: &Span, share: N) -> [N; 4] {
        match span.kind {
            Kind::Color(..) if share.value() == 0.0 && !N::HAS_DERIVATIVES => span.from.map(N::from),
            Kind::Color(gradient, [a, b, c]) => {
                let [a, b, c] =
                    [a, b, c].map(|channel| self.gradients[gradient as usize].channel(channel.into(), share));
                [a, b, c, c]
            }
            _ => quat::nlerp(span.from.map(N::from), span.to.map(N::from), share),
        }
    }

    /// The same for any span that replaces its slots' values by itself.
    #[inline(always)]
    pub fn values<N: Scalar>(&self, span: &Span, clock: Clock) -> [N; 4] {
        let pick = |place: [N; 3], axes: [u8; 3]| match axes {
            [0, 1, 2] => [place[0], place[1], place[2], place[2]],
            [a, b, c] => [a, b, c, c].map(|axis| place[usize::from(axis)]),
        };
        match span.kind {
            Kind::Throw(flight, axes) => pick(self.flights[flight as usize].place(span.start, clock), axes),
            Kind::Spring(..) if !is_running::<N>(clock, span.start, span.ticks) => span.to.map(N::from),
            Kind::Spring(spring, is_rotation) => {
                let (oscillator, kick) = self.springs[spring as usize];
                let pulled = oscillator.pull(span.from, kick, span.to, seconds_since(clock, span.start));
                if is_rotation { quat::renormalize(pulled) } else { pulled }
            }
            Kind::Follow(route, axes) => {
                let (share, from_below) = self.along(span, clock);
                pick(self.routes[route as usize].place(share, from_below), axes)
            }
            Kind::Facing(route) => {
                let (share, from_below) = self.along(span, clock);
                self.routes[route as usize].rotation(share, from_below)
            }
            _ => self.tween(span, clock),
        }
    }

    /// Kept apart, so that asking a tween for a value stays small.
    #[inline(never)]
    fn motion<N: Scalar>(&self, span: &Span, place: usize, clock: Clock) -> [N; 4] {
        let values = self.values(span, clock);
        if span.kind.is_rotation() { values } else { [values[place]; 4] }
    }

    /// How far along its route a span is, and whether derivatives come from nearer the route's start.
    #[inline(always)]
    fn along<N: Scalar>(&self, span: &Span, clock: Clock) -> (N, bool) {
        let (from, to) = (span.from[0], span.to[0]);
        let share = eased::<N>(&self.eases[span.ease as usize], clock, span.start, span.ticks);
        (
            share.map_or(to.into(), |share| lerp(from.into(), to.into(), share)),
            clock.from_before != (to < from),
        )
    }

    /// What a span of a wiggles' lane adds to its slots, if anything.
    #[inline(always)]
    pub fn wiggle<N: Scalar>(&self, span: &Span, clock: Clock) -> Option<[N; 4]> {
        let Kind::Wiggle(tremor) = span.kind else { return None };
        let noise = self.tremors[tremor as usize].at::<N>(span.start, clock)?;
        Some(four!(index => noise[index] * span.to[index].into()))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.eases[..])
            + size_of_val(&self.gradients[..])
            + self.plays.iter().map(|play| size_of_val(&**play)).sum::<usize>()
            + self.flights.iter().map(Flight::bytes).sum::<usize>()
            + size_of_val(&self.springs[..])
            + self.routes.iter().map(Route::bytes).sum::<usize>()
            + size_of_val(&self.tremors[..])
    }

    /// The weight of a span that is still fading in.
    #[inline]
    pub fn fading<N: Scalar>(&self, span: &Span, clock: Clock) -> Option<N> {
        let Kind::Play(play) = span.kind else { return None };
        self.plays[play as usize].fading(clock)
    }

    /// The spans that show at `clock`, given those up to the latest: one at full weight, then any fading in over it.
    #[inline]
    pub fn showing<'a, N: Scalar>(&self, spans: &'a [Span], clock: Clock) -> &'a [Span] {
        &spans[spans.iter().rposition(|span| self.fading::<N>(span, clock).is_none()).unwrap_or(0)..]
    }

    /// The value of the slot at `place` in a lane, given the spans up to the latest, in the form of `Body::value`.
    pub fn query<N: Query>(
        &self,
        rig: &Rig,
        spans: &[Span],
        (slot, place): (u32, usize),
        clock: Clock,
    ) -> [N; 4] {
        let own = |span: &Span| match span.kind {
            Kind::Rest => N::rest(rig, slot),
            Kind::Rotation => self.tween(span, clock),
            Kind::Numbers | Kind::Color(..) => [self.tween(span, clock)[place]; 4],
            Kind::Play(play) => self.plays[play as usize].reader(clock)(slot),
            _ => self.motion(span, place, clock),
        };
        let showing = self.showing::<N>(spans, clock);
        showing[1..].iter().fold(own(&showing[0]), |below, span| {
            mix_value(
                rig.layout.is_rotation(slot),
                below,
                own(span),
                self.fading(span, clock).unwrap_or(1.0.into()),
            )
        })
    }
}
