//! Keeps a blend's inputs in step by the events that they share, such as footfalls.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::body::PHASE_LAP;
use crate::clock::Clock;
use crate::marks::{Mark, MarkKind, Passage, Search, Stretch};
use crate::pose::Plane;
use crate::{Animation, Name, Parameters, Time, quat};

/// An animation with more events than this is no cycle to keep in step with.
const MOST_EVENTS: usize = 256;

/// Maps a blend's phase to a position in one input, which may run on into a second lap. It is linear between knots.
#[derive(Clone, Debug)]
pub(super) struct Warp {
    /// `(phase, position)`, from phase 0 to a whole lap. Phases rise, and positions never fall.
    knots: Vec<(f64, f64)>,
    /// From each knot to the next.
    slopes: Vec<f64>,
}

impl Warp {
    fn even(length: Time) -> Self {
        Self::new(alloc::vec![(0.0, 0.0), (PHASE_LAP.ticks() as f64, length.ticks() as f64)])
    }

    fn new(knots: Vec<(f64, f64)>) -> Self {
        Self {
            slopes: knots.windows(2).map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0)).collect(),
            knots,
        }
    }

    /// The position at a phase, and its slope.
    #[inline]
    pub fn at(&self, phase: f64) -> (f64, f64) {
        let inner = &self.knots[1..self.knots.len() - 1];
        let index = inner.partition_point(|(knot, _)| *knot <= phase);
        let ((from, start), slope) = (self.knots[index], self.slopes[index]);
        (start + (phase - from) * slope, slope)
    }

    /// The position at phase 0.
    pub fn start(&self) -> Time {
        Time::from_ticks(self.knots[0].1 as i64)
    }

    /// The phases at which the input's time changes pace, given the positions at which its own pace does.
    pub fn breaks(&self, own: impl Iterator<Item = f64>) -> impl Iterator<Item = Time> {
        let phase_of = |position: f64| {
            let pair = self.knots.windows(2).find(|pair| pair[0].1 < position && position < pair[1].1)?;
            Some(pair[0].0 + (position - pair[0].1) / (pair[1].1 - pair[0].1) * (pair[1].0 - pair[0].0))
        };
        let inner = self.knots[1..self.knots.len() - 1].iter().map(|(phase, _)| *phase);
        inner.chain(own.filter_map(phase_of)).map(Time::from_fractional_ticks)
    }
}

/// One warp for each input, in the same order, which decides ties; and the events that are then in step.
///
/// The inputs that have the most widely shared event are kept in step by every event that they all have, if those
/// come in the same order. Loops with two or more such events may start anywhere in that order.
pub(super) fn warps(inputs: &[Animation]) -> (Vec<Warp>, Vec<(Name, Time)>) {
    let mut warps: Vec<_> = inputs.iter().map(|input| Warp::even(input.facts().native_length)).collect();
    let mut events: Vec<_> = inputs.iter().map(events_of).collect();
    let mut havers: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (input, (name, _)) in
        events.iter().enumerate().flat_map(|(input, own)| own.iter().map(move |event| (input, event)))
    {
        let list = havers.entry(name).or_default();
        list.extend(Some(input).filter(|input| list.last() != Some(input)));
    }
    let Some(group) = havers.values().rev().max_by_key(|list| list.len()).filter(|list| list.len() > 1)
    else {
        return (warps, Vec::new());
    };
    for input in group {
        events[*input]
            .retain(|(name, _)| group.iter().all(|other| havers[name].binary_search(other).is_ok()));
    }
    let leader = &events[group[0]];
    let is_cyclic = leader.len() > 1 && group.iter().all(|input| is_loop(&inputs[*input]));
    let matched: Vec<_> = group
        .iter()
        .filter_map(|input| Some((*input, shares(leader, &events[*input], is_cyclic)?)))
        .collect();
    let mean_phase = |knot: usize| {
        let mean =
            matched.iter().map(|(_, shares)| shares[knot] - shares[0]).sum::<f64>() / matched.len() as f64;
        libm::round(mean * PHASE_LAP.ticks() as f64)
    };
    let phases: Vec<f64> = (0..leader.len() + 2).map(mean_phase).collect();
    let beats = leader
        .iter()
        .zip(&phases[1..])
        .map(|((name, _), phase)| (Name::from(*name), Time::from_ticks(*phase as i64)));
    let is_even = |shares: &[f64]| shares.iter().zip(&matched[0].1).all(|(a, b)| (a - b).abs() < 1e-9);
    if matched.iter().all(|(_, shares)| is_even(shares)) {
        return (warps, beats.collect());
    }
    for (input, shares) in &matched {
        let length = inputs[*input].facts().native_length.ticks() as f64;
        let start = libm::round(shares[0] * length);
        let mut knots: Vec<_> =
            phases.iter().zip(shares).map(|(phase, share)| (*phase, libm::round(share * length))).collect();
        knots.retain(|(phase, _)| *phase < PHASE_LAP.ticks() as f64);
        knots.dedup_by_key(|(phase, _)| *phase);
        knots.push((PHASE_LAP.ticks() as f64, start + length));
        warps[*input] = Warp::new(knots);
    }
    (warps, beats.collect())
}

/// The shares of its lap at which an input starts, has each of the leader's events, and ends.
fn shares(leader: &[(&str, f64)], own: &[(&str, f64)], is_cyclic: bool) -> Option<Vec<f64>> {
    let count = leader.len();
    let event = |index: usize| (own[index % count].0, own[index % count].1 + (index / count) as f64);
    let fits = |shift: &usize| {
        own.len() == count && leader.iter().zip(*shift..).all(|((name, _), index)| *name == event(index).0)
    };
    let gap = |shift: &usize| libm::remainder(event(*shift).1 - leader[0].1, 1.0).abs();
    let shift =
        (0..if is_cyclic { count } else { 1 }).filter(fits).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let inner: Vec<f64> = (shift..shift + count).map(|index| event(index).1).collect();
    // A loop starts as far through the stretch from its last event round to its first as the leader does.
    let seam = |first: f64, last: f64| first + 1.0 - last;
    let lead = leader[0].1 / seam(leader[0].1, leader[count - 1].1).max(f64::MIN_POSITIVE);
    let start = if is_cyclic { inner[0] - lead * seam(inner[0], inner[count - 1]) } else { 0.0 };
    let lap = libm::floor(start + 1e-12);
    Some([start].into_iter().chain(inner).chain([start + 1.0]).map(|share| (share - lap).max(0.0)).collect())
}

/// Each event's name and share of the lap.
fn events_of(input: &Animation) -> Vec<(&str, f64)> {
    let (length, timing) = (input.facts().native_length, input.timing(Parameters::DEFAULTS));
    if !input.facts().beats.is_empty() {
        let share = |phase: &Time| phase.ticks() as f64 / length.ticks() as f64;
        return input.facts().beats.iter().map(|(name, phase)| (&**name, share(phase))).collect();
    }
    let mut passage =
        Passage::new(Stretch::new(0, length.ticks()), Search { kind: MarkKind::Event, forwards: true });
    let events: Vec<_> = core::iter::from_fn(|| passage.next(&timing.native))
        .take(if timing.length > Time::ZERO { MOST_EVENTS + 1 } else { 0 })
        .filter_map(|(position, hit)| match hit.mark {
            Mark::Event(name) => Some((&**name, position as f64 / length.ticks() as f64)),
            Mark::Sound(_) => None,
        })
        .collect();
    if events.len() > MOST_EVENTS { Vec::new() } else { events }
}

/// Whether it ends as it starts. A root may have travelled and turned, so one node may differ where others move too.
fn is_loop(input: &Animation) -> bool {
    let (rig, facts) = (input.rig(), input.facts());
    let is_open = |slot: &&u32| {
        let [start, end] = [Time::ZERO, facts.native_length]
            .map(|at| input.query::<f32>(Parameters::DEFAULTS, **slot, Clock::at(at)));
        match rig.layout.plane_of(**slot) {
            Plane::Rotation => quat::dot(start, end).abs() < 0.999,
            Plane::Angles => libm::remainderf(end[0] - start[0], 360.0).abs() > 5.0,
            _ => (end[0] - start[0]).abs() > 0.02 * start[0].abs().max(1.0),
        }
    };
    let mut open = facts.driven.iter().filter(is_open).map(|slot| rig.owner(*slot));
    open.next().is_none_or(|root| {
        open.all(|node| node == root) && facts.driven.iter().any(|slot| rig.owner(*slot) != root)
    })
}
