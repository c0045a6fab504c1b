//! Follows pairs of shapes through time.
//!
//! Time is cut into short stretches. A pair is clear over one if its gaps at the two ends add up to more than it can
//! have moved; otherwise the stretch is halved, down to a tick. So a pass is found however fast it is.

use std::collections::HashSet;

use lissom::{Name, Node, NodeId, Pose, Rig, Time, World};

use super::hull::{Hull, is_solid};
use crate::refusal::{Edited, Refusal};

const STRETCH: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 240);
/// Motion is measured along two chords. This many times that covers one sharp turn anywhere in the stretch.
const SAFETY: f64 = 4.0;
/// Shapes part at this many times the gap that they touch at, so that resting does not chatter.
const PARTING: f64 = 3.0;
/// The most shapes posed and pairs tested in one search.
const WORK: usize = 20_000_000;

/// The shapes of a scene that take part, and which are tested against which.
pub(super) struct Cast<'a> {
    pub nodes: Vec<(NodeId, &'a Node)>,
    /// Places in `nodes`. The first is a subject.
    pub pairs: Vec<[usize; 2]>,
}

impl<'a> Cast<'a> {
    /// Pairs each of `subjects`, and the shapes under it, with every other shape. With none, all shapes are subjects.
    /// A subject with no shape on or under it is a point.
    pub fn new(nodes: &'a [Node], rig: &Rig, subjects: &[Name]) -> Edited<Self> {
        let subjects = subjects.iter().map(|name| rig.node(name)).collect::<Result<HashSet<_>, _>>()?;
        let mut cast: Vec<_> = rig.nodes().zip(nodes).filter(|(_, node)| is_solid(node)).collect();
        let holders: HashSet<_> = cast.iter().flat_map(|(id, _)| rig.lineage(*id)).collect();
        cast.extend(rig.nodes().zip(nodes).filter(|(id, _)| subjects.contains(id) && !holders.contains(id)));
        let owner = |id: NodeId| {
            if subjects.is_empty() { Some(id) } else { rig.lineage(id).find(|up| subjects.contains(up)) }
        };
        let (mut first, others): (Vec<_>, Vec<_>) =
            cast.into_iter().partition(|(id, _)| owner(*id).is_some());
        let count = first.len();
        first.extend(others);
        if count * first.len() > WORK / 20 {
            return Err(too_much());
        }
        let owners: Vec<_> = first.iter().map(|(id, _)| owner(*id)).collect();
        let pairs = (0..count).flat_map(|own| (own + 1..first.len()).map(move |other| [own, other]));
        let pairs: Vec<_> = pairs.filter(|[own, other]| owners[*own] != owners[*other]).collect();
        if pairs.is_empty() {
            return Err(Refusal::new("There is no other convex shape to touch"));
        }
        Ok(Self { nodes: first, pairs })
    }
}

fn too_much() -> Refusal {
    Refusal::new("That is too much to search for contacts; choose fewer nodes or a shorter animation")
}

/// Every hull of a cast at one time.
pub(super) struct Moment {
    time: Time,
    pub hulls: Vec<Hull>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub time: Time,
    /// A place in the cast's pairs.
    pub pair: usize,
    pub is_touch: bool,
}

/// How near shapes come before they touch.
#[derive(Clone, Copy)]
pub(super) struct Closeness {
    /// A gap that does not count.
    pub margin: f64,
    /// Of the usual tolerance beyond that.
    pub share: f64,
}

pub(super) struct Search<'a> {
    cast: &'a Cast<'a>,
    sample: &'a dyn Fn(Time, &mut Pose),
    /// Added to the gap at which shapes touch.
    margin: f64,
    pub pose: Pose,
    pub world: World,
    now: Moment,
    /// For each pair, the gap at which it touches, and whether it does now.
    states: Vec<(f64, bool)>,
    work: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        cast: &'a Cast,
        sample: &'a dyn Fn(Time, &mut Pose),
        pose: Pose,
        start: Time,
        Closeness { margin, share }: Closeness,
    ) -> Self {
        let now = Moment { time: start, hulls: Vec::new() };
        let mut search =
            Self { cast, sample, margin, pose, world: World::default(), now, states: Vec::new(), work: 0 };
        search.now = search.moment(start);
        let state = |pair: &[usize; 2]| {
            let [own, other] = pair.map(|place| &search.now.hulls[place]);
            let tolerance = share * own.tolerance(other);
            (tolerance, own.gap(other) - margin <= PARTING * tolerance)
        };
        search.states = cast.pairs.iter().map(state).collect();
        search
    }

    pub fn touching(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(|pair| self.states[*pair].1)
    }

    pub fn moment(&mut self, time: Time) -> Moment {
        (self.sample)(time, &mut self.pose);
        self.world.update(&self.pose);
        self.work += 4 * self.cast.nodes.len() + self.pose.rig().len() / 4;
        let hulls = self.cast.nodes.iter().map(|(id, node)| Hull::new(*id, node, &self.pose, &self.world));
        Moment { time, hulls: hulls.collect() }
    }

    /// Goes on by one stretch, and gives its changes in order; `None` once at `end`.
    pub fn advance(&mut self, end: Time) -> Edited<Option<Vec<Change>>> {
        if self.now.time >= end {
            return Ok(None);
        }
        let next = self.moment((self.now.time + STRETCH).min(end));
        let from = std::mem::replace(&mut self.now, Moment { time: next.time, hulls: Vec::new() });
        let mut changes = Vec::new();
        self.scan([&from, &next], (0..self.states.len()).collect(), &mut changes)?;
        self.now = next;
        Ok(Some(changes))
    }

    fn scan(&mut self, [from, to]: [&Moment; 2], mut pairs: Vec<usize>, changes: &mut Vec<Change>) -> Edited {
        self.work += pairs.len() / 4;
        if self.work > WORK {
            return Err(too_much());
        }
        if to.time - from.time <= Time::TICK {
            pairs.retain(|pair| self.has_changed(*pair, to));
            for pair in pairs {
                self.states[pair].1 ^= true;
                changes.push(Change { time: to.time, pair, is_touch: self.states[pair].1 });
            }
            return Ok(());
        }
        let middle = self.moment(from.time + Time::from_ticks((to.time - from.time).ticks() / 2));
        pairs.retain(|pair| self.may_change(*pair, [from, &middle, to]));
        if !pairs.is_empty() {
            self.scan([from, &middle], pairs.clone(), changes)?;
            self.scan([&middle, to], pairs, changes)?;
        }
        Ok(())
    }

    fn measure(&self, pair: usize, moment: &Moment, how: fn(&Hull, &Hull) -> f64) -> f64 {
        let [own, other] = self.cast.pairs[pair];
        how(&moment.hulls[own], &moment.hulls[other]) - self.margin
    }

    fn has_changed(&self, pair: usize, moment: &Moment) -> bool {
        let ((tolerance, is_touching), gap) = (self.states[pair], self.measure(pair, moment, Hull::gap));
        if is_touching { gap > PARTING * tolerance } else { gap <= tolerance }
    }

    fn may_change(&self, pair: usize, [from, middle, to]: [&Moment; 3]) -> bool {
        let chord = |early: &Moment, late: &Moment| {
            let [own, other] =
                self.cast.pairs[pair].map(|place| early.hulls[place].travel(&late.hulls[place]));
            own.0.distance(other.0) + own.1 + other.1
        };
        let ((tolerance, is_touching), reach) =
            (self.states[pair], SAFETY * (chord(from, middle) + chord(middle, to)));
        if reach == 0.0 || is_touching {
            return reach > 0.0 && (self.has_changed(pair, to) || self.has_changed(pair, middle));
        }
        let is_clear = |how| {
            let (early, late) = (self.measure(pair, from, how), self.measure(pair, to, how));
            late > tolerance && early + late - tolerance > reach
        };
        !is_clear(Hull::clearance) && !is_clear(Hull::gap)
    }
}
