//! From a `Play` step's own time to the time of the animation that it plays.

use alloc::vec::Vec;

use super::steering::{Steered, Steering};
use crate::body::{PHASE_LAP, Query};
use crate::clock::Clock;
use crate::error::Within;
use crate::laps::{Laps, Position};
use crate::marks::{Lapped, Marked, Stretch, Warped};
use crate::root::{Ground, Tracker};
use crate::{Animation, Error, Play, Time, check, limits};

/// The phase of a blend whose parameters move is integrated by the midpoint rule, in this many legs between each
/// start or end of a tween and the next.
const LEGS_PER_MOVE: i64 = 256;

/// Times here count from the start of the step.
#[derive(Clone, Debug)]
pub(super) struct Pacing {
    /// How long the animation runs.
    pub length: Time,
    /// Positive.
    pub speed: f64,
    pub steering: Steering,
    /// Of plain time; or, where there are legs, of phase.
    laps: Laps,
    /// Where along the laps the run starts and ends.
    ends: [Position; 2],
    /// For a blend whose parameters move: when each leg starts and where, and lastly the end.
    legs: Vec<(Time, Position)>,
}

impl Pacing {
    /// Enough to know the length. A step with tweens needs [`integrate`](Self::integrate) before it is sampled.
    pub fn new(play: &Play, animation: &Animation) -> Result<Self, Error> {
        let speed = play.speed.abs();
        check::require(
            (1.0 / limits::SPEED..=limits::SPEED).contains(&speed),
            "a speed cannot be zero, and its size lies from 1e-6 to 1e6",
        )
        .field("speed")?;
        check::require(play.repeat > 0, "it must play at least once").field("repeat")?;
        let times = [
            ("from", Some(play.from)),
            ("to", play.to),
            ("skip", Some(play.skip)),
            ("over", play.over),
            ("fade", Some(play.fade)),
        ];
        times.into_iter().try_for_each(|(field, time)| time.map_or(Ok(()), check::time).field(field))?;
        check::require(play.to.is_none_or(|to| to >= play.from), "it is before `from`").field("to")?;
        if !play.tweens.is_empty() {
            check::require(
                play.over.is_some(),
                "a Play that tweens parameters must state its length with `over`",
            )
            .and(check::require(
                play.from == Time::ZERO && play.to.is_none(),
                "a Play that tweens parameters cannot be trimmed",
            ))
            .field("tweens")?;
        }
        let steering = Steering::new(play, animation)?;
        // A trim that an edit has left beyond the animation's end shrinks with it.
        let whole = animation.timing(&steering.at(Time::ZERO)).length;
        let from = play.from.min(whole);
        let lap = play.to.unwrap_or(whole).min(whole) - from;
        let laps = Laps { from, backwards: play.speed < 0.0, ..Laps::endless(lap, play.ping_pong) };
        let skip = Position::from(play.skip.ticks());
        let ends = match play.over {
            _ if lap == Time::ZERO => [0, 0],
            Some(over) => [skip, skip + Position::from(over.scaled(speed).ticks())],
            None => [skip.min(laps.start_of(play.repeat.into())), laps.start_of(play.repeat.into())],
        };
        let run = Time::from_ticks((ends[1] - ends[0]).min(i64::MAX.into()) as i64);
        let length = play.over.unwrap_or(if speed == 1.0 {
            run
        } else {
            Time::from_fractional_ticks((ends[1] - ends[0]) as f64 / speed)
        });
        check::time(length)?;
        // With all of it skipped, it holds the end of the last lap rather than the start of another.
        let laps = laps.between(ends[0] - Position::from(run == Time::ZERO && skip > 0), ends[1]);
        Ok(Self { length, speed, steering, laps, ends, legs: Vec::new() })
    }

    /// How many legs [`integrate`](Self::integrate) makes at most.
    pub fn leg_count(play: &Play) -> u64 {
        2 * play.tweens.len() as u64 * LEGS_PER_MOVE as u64
    }

    /// Finds the phase at the start of each leg, so that any time is still sampled directly.
    pub fn integrate(&mut self, play: &Play, animation: &Animation) {
        if play.tweens.is_empty() || self.length == Time::ZERO {
            return;
        }
        let moves: Vec<_> = play.tweens.iter().map(|tween| tween.at..tween.at + tween.over).collect();
        let mut corners: Vec<Time> =
            moves.iter().flat_map(|span| [span.start, span.end]).filter(|at| *at < self.length).collect();
        corners.extend([Time::ZERO, self.length]);
        corners.sort_unstable();
        corners.dedup();
        let mut starts: Vec<Time> = Vec::new();
        for pair in corners.windows(2) {
            let count = if moves.iter().any(|span| span.contains(&pair[0])) { LEGS_PER_MOVE } else { 1 };
            starts.extend(
                (0..count).map(|leg| pair[0] + (pair[1] - pair[0]).scaled(leg as f64 / count as f64)),
            );
        }
        starts.push(self.length);
        starts.dedup();
        self.laps = Laps { backwards: self.laps.backwards, ..Laps::endless(PHASE_LAP, play.ping_pong) };
        let first = animation
            .timing(&self.steering.at(Time::ZERO))
            .advance(&self.laps, 0, play.skip.ticks() as f64)
            .0;
        self.legs = starts.into_iter().map(|start| (start, first)).collect();
        for leg in 1..self.legs.len() {
            self.legs[leg].1 = self.within_leg(animation, leg - 1, self.legs[leg].0, 0.0).0;
        }
        self.ends = [first, self.legs[self.legs.len() - 1].1];
        self.laps = self.laps.between(self.ends[0], self.ends[1]);
    }

    /// The parameters that set a leg's pace and pick its heaviest input.
    fn leg_dials(&self, leg: usize) -> Steered<'_> {
        let middle =
            self.legs.get(leg..leg + 2).map_or(0, |pair| pair[0].0.ticks().midpoint(pair[1].0.ticks()));
        self.steering.at(Time::from_ticks(middle))
    }

    /// The position at `elapsed` and a fraction of a tick, and its slope.
    fn within_leg(&self, animation: &Animation, leg: usize, elapsed: Time, fraction: f64) -> (Position, f64) {
        let (start, from) = self.legs[leg];
        let ticks = ((elapsed - start).ticks() as f64 + fraction) * self.speed;
        animation.timing(&self.leg_dials(leg)).advance(&self.laps, from, ticks)
    }

    fn leg_at(&self, elapsed: Time) -> usize {
        self.legs
            .get(1..self.legs.len().max(1) - 1)
            .map_or(0, |inner| inner.partition_point(|(start, _)| *start <= elapsed))
    }

    /// Time is scaled and rounded once, whatever the lap.
    #[inline]
    fn position(&self, animation: &Animation, elapsed: Time) -> (Position, f64) {
        let (position, slope) = match self.legs.is_empty() {
            true => (self.ends[0] + Position::from(elapsed.scaled(self.speed).ticks()), 1.0),
            false => self.within_leg(animation, self.leg_at(elapsed), elapsed.min(self.length), 0.0),
        };
        (if elapsed >= self.length { self.ends[1] } else { position.min(self.ends[1]) }, slope)
    }

    /// The parameters at `clock`, and the animation's own clock, in its native time.
    #[inline]
    pub fn inner<N: Query>(&self, animation: &Animation, clock: Clock) -> (Steered<'_>, Clock) {
        let is_running = clock.side::<N>() < self.length;
        let clock =
            if is_running { clock } else { Clock { time: self.length, rate: 0.0, from_before: false } };
        let (position, slope) = self.position(animation, clock.time);
        // Just before a seam is the end of the earlier lap.
        let lap = self.laps.split(position - Position::from(N::HAS_DERIVATIVES && clock.from_before)).0;
        let along = Time::from_ticks(
            (position - self.laps.start_of(lap)).clamp(0, self.laps.length.ticks().into()) as i64,
        );
        let speed = if self.laps.is_backwards(lap) { -self.speed } else { self.speed } * slope;
        let (dials, inner) =
            (Steered(&self.steering, clock), clock.inner(self.laps.local(lap, along), speed as f32));
        let inner = if self.laps.length == Time::ZERO { Clock { rate: 0.0, ..inner } } else { inner };
        (dials, if self.legs.is_empty() { animation.timing(&dials).clock(inner) } else { inner })
    }

    /// How many laps it touches.
    pub fn lap_count(&self) -> u64 {
        (self.laps.last - self.laps.first + 1).try_into().unwrap_or(u64::MAX)
    }

    /// The stretches of time in which its marks come from one input.
    pub fn mark_spans(&self) -> Vec<Stretch> {
        if self.legs.is_empty() {
            return alloc::vec![Stretch::new(0, self.length.ticks())];
        }
        let span = |pair: &[(Time, Position)]| {
            Stretch::new(pair[0].0.ticks() + i64::from(pair[0].0 > Time::ZERO), pair[1].0.ticks())
        };
        self.legs.windows(2).map(span).collect()
    }

    /// Runs `ask` on the marks in one of those stretches.
    pub fn with_marks<'a, T>(
        &self,
        animation: &'a Animation,
        leg: usize,
        ask: impl FnOnce(&dyn Marked<'a>) -> T,
    ) -> T {
        let dials = self.leg_dials(leg);
        let timing = animation.timing(&dials);
        let [(start, from), (end, to)] = match self.legs.get(leg..leg + 2) {
            Some(pair) => [pair[0], pair[1]],
            None => [(Time::ZERO, self.ends[0]), (self.length, self.ends[1])],
        };
        let reached = |elapsed: Position| match Time::from_ticks(elapsed as i64) {
            elapsed if elapsed < Time::ZERO => self.laps.before(from),
            elapsed if elapsed >= end => to,
            elapsed if elapsed <= start && leg > 0 => from,
            elapsed if !self.legs.is_empty() => self.within_leg(animation, leg, elapsed, 0.5).0.min(to),
            _ if self.speed == 1.0 => to.min(from + elapsed),
            _ => to.min(from + ((elapsed as f64 + 0.5) * self.speed) as Position),
        };
        let inner: &dyn Marked<'a> = if self.legs.is_empty() { &timing } else { &timing.native };
        let domain = Stretch::new(start.ticks(), end.ticks());
        ask(&Warped { inner: Lapped { inner, laps: self.laps }, domain, reached, speed: self.speed })
    }

    /// The root's movement between two times, the earlier first.
    pub fn travel(&self, animation: &Animation, root: Tracker<'_>, from: Time, to: Time) -> Ground {
        (self.leg_at(from)..=self.leg_at(to)).fold(Ground::default(), |before, leg| {
            let dials = self.leg_dials(leg);
            let timing = animation.timing(&dials);
            let native = |local: Time| if self.legs.is_empty() { timing.native_at(local).0 } else { local };
            let (from, to) = self
                .legs
                .get(leg..leg + 2)
                .map_or((from, to), |pair| (from.max(pair[0].0), to.min(pair[1].0)));
            let [from, to] = [from, to].map(|elapsed| self.position(animation, elapsed).0);
            before.then(Ground::along(&self.laps, from, to, |from, to| {
                animation.travel(&dials, root, native(from), native(to))
            }))
        })
    }
}
