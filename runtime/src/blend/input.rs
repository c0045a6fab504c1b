//! One animation inside a blend, at the blend's phase.

use alloc::vec::Vec;

use super::sync::Warp;
use crate::body::{PHASE_LAP, Query};
use crate::clock::Clock;
use crate::laps::{Laps, Position};
use crate::marks::{Lapped, Marked, Stretch, Warped};
use crate::parameters::Dials;
use crate::pose::Frame;
use crate::root::{Ground, Tracker};
use crate::timing::Native;
use crate::{Animation, Parameters, Time};

/// With more breaks than this, an input keeps no list of them, so that memory stays in step with the file.
const MOST_NOTED: usize = 64;

pub(super) struct Input {
    pub animation: Animation,
    warp: Warp,
    /// Two laps if it starts part of the way through.
    laps: Laps,
    is_phased: bool,
    at_breaks: Vec<f64>,
}

impl Input {
    pub fn new(animation: Animation, warp: Warp) -> Self {
        let (start, length) = (warp.start(), animation.facts().native_length);
        let laps =
            Laps::endless(length, false).between(start.ticks().into(), (start + length).ticks().into());
        Self { is_phased: animation.facts().is_phased, animation, warp, laps, at_breaks: Vec::new() }
    }

    #[inline]
    fn position(&self, phase: Time) -> (Time, f64) {
        let (position, slope) = self.warp.at(phase.ticks() as f64);
        (Time::from_fractional_ticks(position), slope)
    }

    /// Whether it is on its second lap at `phase`, and where.
    #[inline(always)]
    fn place(&self, phase: Time) -> (bool, Time) {
        let (position, length) = (self.position(phase).0, self.laps.length);
        let is_second = self.laps.last > 0 && position >= length;
        (is_second, (if is_second { position - length } else { position }).clamp(Time::ZERO, length))
    }

    #[inline]
    pub fn sample(&self, dials: &dyn Dials, phase: Time, out: &mut Frame, spare: &mut [Frame]) {
        let at = self.place(phase).1;
        self.animation.body().sample(self.animation.context(dials), at, out, spare);
    }

    pub fn query<N: Query>(&self, dials: &dyn Dials, slot: u32, clock: Clock) -> [N; 4] {
        let (at, slope) = (self.place(clock.time).1, self.position(clock.time).1);
        self.animation.query(dials, slot, clock.inner(at, slope as f32))
    }

    #[inline(always)]
    fn ticks_at(&self, dials: &dyn Dials, native: Time) -> f64 {
        match self.is_phased && native != Time::ZERO {
            true => self.animation.body().ticks_at(dials, native),
            false => native.ticks() as f64,
        }
    }

    /// In ticks.
    #[inline(always)]
    pub fn length(&self, dials: &dyn Dials) -> f64 {
        self.ticks_at(dials, self.laps.length)
    }

    /// The input's own time in ticks from phase 0 to a `phase` before the end.
    pub fn ticks_until(&self, dials: &dyn Dials, phase: Time) -> f64 {
        let (is_second, at) = self.place(phase);
        let whole_lap = if is_second { self.length(dials) } else { 0.0 };
        whole_lap + self.ticks_at(dials, at) - self.ticks_at(dials, self.warp.start())
    }

    /// The same at one of the blend's inner `breaks`.
    #[inline(always)]
    pub fn ticks_at_break(&self, dials: &dyn Dials, breaks: &[Time], index: usize) -> f64 {
        self.at_breaks.get(index).copied().unwrap_or_else(|| self.ticks_until(dials, breaks[index]))
    }

    /// Works that out beforehand, where no parameter can change it.
    pub fn note_breaks(&mut self, breaks: &[Time]) {
        if !self.is_phased && (3..=MOST_NOTED).contains(&breaks.len()) {
            self.at_breaks =
                breaks.iter().map(|phase| self.ticks_until(Parameters::DEFAULTS, *phase)).collect();
        }
    }

    /// The phases at which that changes pace.
    pub fn breaks(&self) -> impl Iterator<Item = Time> {
        let own = &self.animation.facts().phase_breaks;
        let positions = own.iter().flat_map(|at| [*at, *at + self.laps.length]).map(|at| at.ticks() as f64);
        self.warp.breaks(positions)
    }

    /// The root's movement from phase 0 to `phase`.
    pub fn travel_until(&self, dials: &dyn Dials, root: Tracker<'_>, phase: Time) -> Ground {
        let within = |from, to| self.animation.travel(dials, root, from, to);
        let [from, to] = [self.warp.start(), self.position(phase).0].map(|at| at.ticks().into());
        Ground::along(&self.laps, from, to, within)
    }

    /// Its marks, by phase.
    pub fn marks<'a>(&'a self, dials: &dyn Dials) -> impl Marked<'a> {
        let start = Position::from(self.warp.start().ticks());
        let reached = move |phase: Position| match phase {
            ..0 => self.laps.before(start),
            _ if phase >= PHASE_LAP.ticks().into() => start + Position::from(self.laps.length.ticks()),
            _ => self.warp.at(phase as f64 + 0.5).0 as Position,
        };
        let inner = Lapped { inner: Native { body: self.animation.body(), dials }, laps: self.laps };
        Warped { inner, domain: Stretch::new(0, PHASE_LAP.ticks()), reached, speed: 1.0 }
    }
}
