//! Works out when each step starts. This is the whole of rippling: no step stores its start.

use alloc::vec::Vec;

use super::pacing::Pacing;
use crate::error::Within;
use crate::inputs::{self, Find};
use crate::{
    Cascade, Cause, EACH_NODE, Ease, Error, Name, Order, Spot, Step, StepKind, Time, Timeline, check, limits,
};

/// When every step of a timeline runs. Get one from [`Library::schedule`](crate::Library::schedule).
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// In the order of the file, each group before its steps. The steps of a cascade over nodes come once for each.
    pub steps: Vec<Placed>,
    /// When the latest step ends.
    pub length: Time,
}

/// A step with its times.
#[derive(Clone, Debug)]
pub struct Placed {
    /// The step itself.
    pub step: Step,
    /// Its group's place in [`Schedule::steps`].
    pub parent: Option<usize>,
    /// Its place in its group, or in the timeline.
    pub index: usize,
    /// How many groups are around it.
    pub depth: usize,
    /// When it starts.
    pub start: Time,
    /// When it ends, which for a negative `Wait` is before it starts.
    pub end: Time,
    /// What `*` stands for here.
    pub node: Option<Name>,
    /// Whether it, or a group around it, is muted.
    pub is_muted: bool,
}

impl Placed {
    /// Whether it is an `Until` that the steps before it have overrun.
    pub fn is_overrun(&self) -> bool {
        matches!(*self.step.kind, StepKind::Until(time) if time < self.start)
    }

    /// A node's name in this step, with `*` replaced.
    pub fn resolve<'a>(&'a self, node: &'a Name) -> &'a Name {
        self.node.as_ref().filter(|_| **node == *EACH_NODE).unwrap_or(node)
    }
}

impl Schedule {
    pub(crate) fn new(timeline: &Timeline, find: Find<'_>) -> Result<Self, Error> {
        let mut scheduler = Scheduler { find, steps: Vec::new() };
        let length = scheduler.sequence(&timeline.steps, None, Time::ZERO, None)?;
        Ok(Self { steps: scheduler.steps, length })
    }

    /// Adds the way to the step at `index` to an error.
    pub(super) fn locate(&self, index: usize, error: impl Into<Error>) -> Error {
        let path = core::iter::successors(Some(index), |index| self.steps[*index].parent);
        path.fold(error.into(), |error, index| error.within(Spot::Step(self.steps[index].index)))
    }
}

struct Scheduler<'a> {
    find: Find<'a>,
    steps: Vec<Placed>,
}

impl Scheduler<'_> {
    /// Returns when the latest step ends, as do the others.
    fn sequence(
        &mut self,
        steps: &[Step],
        parent: Option<usize>,
        start: Time,
        node: Option<&Name>,
    ) -> Result<Time, Error> {
        let (mut next, mut latest) = (start, start);
        for (index, step) in steps.iter().enumerate() {
            next = self.place(step, parent, index, next, node).within(|| Spot::Step(index))?;
            latest = latest.max(next);
        }
        Ok(latest)
    }

    fn staggered(
        &mut self,
        steps: &[Step],
        parent: usize,
        starts: impl Iterator<Item = Time>,
        node: Option<&Name>,
    ) -> Result<Time, Error> {
        let mut latest = self.steps[parent].start;
        for (index, (step, start)) in steps.iter().zip(starts).enumerate() {
            latest =
                latest.max(self.place(step, Some(parent), index, start, node).within(|| Spot::Step(index))?);
        }
        Ok(latest)
    }

    fn cascade(&mut self, cascade: &Cascade, own: usize, node: Option<&Name>) -> Result<Time, Error> {
        check::time(cascade.every.abs()).field("every")?;
        check::ease(cascade.ease).field("ease")?;
        let start = self.steps[own].start;
        let starts = cascade.offsets().into_iter().map(|offset| start + offset);
        if cascade.nodes.is_empty() {
            return self.staggered(&cascade.steps, own, starts, node);
        }
        if cascade.steps.is_empty() {
            return Ok(start);
        }
        let mut members = cascade.nodes.iter().zip(starts);
        members.try_fold(start, |latest, (node, start)| {
            Ok(latest.max(self.sequence(&cascade.steps, Some(own), start, Some(node))?))
        })
    }

    fn place(
        &mut self,
        step: &Step,
        parent: Option<usize>,
        index: usize,
        start: Time,
        node: Option<&Name>,
    ) -> Result<Time, Error> {
        if start < Time::ZERO {
            return Err(Cause::StartsBeforeZero(start).into());
        }
        let (own, group) = (self.steps.len(), parent.map(|parent| &self.steps[parent]));
        let (depth, is_muted) =
            group.map_or((0, step.muted), |group| (group.depth + 1, group.is_muted || step.muted));
        check::limit(own + 1, limits::STEPS, "steps")?;
        check::limit(depth, limits::STEP_DEPTH, "levels of steps within steps")?;
        self.steps.push(Placed {
            step: step.clone(),
            parent,
            index,
            depth,
            start,
            end: start,
            node: node.cloned(),
            is_muted,
        });
        let end = match &*step.kind {
            StepKind::Label(_) | StepKind::Event(_) | StepKind::Sound(_) => start,
            StepKind::Wait(length) => start + check::time(length.abs()).map(|()| *length)?,
            StepKind::Until(time) => start.max(check::time(*time).map(|()| *time)?),
            StepKind::Tween(tween) => start + check::time(tween.over).map(|()| tween.over).field("over")?,
            StepKind::Play(play) => {
                let animation = inputs::animation(self.find, &play.animation).field("animation")?;
                start + Pacing::new(play, &animation)?.length.max(play.fade)
            }
            StepKind::Sequence(steps) => self.sequence(steps, Some(own), start, node)?,
            StepKind::Parallel(steps) => self.staggered(steps, own, core::iter::repeat(start), node)?,
            StepKind::Cascade(cascade) => self.cascade(cascade, own, node)?,
        };
        check::time(end.max(Time::ZERO))?;
        self.steps[own].end = end;
        Ok(end)
    }
}

impl Cascade {
    /// When each member starts, from the start of the cascade: one for each node, or else for each step.
    ///
    /// ```
    /// use lissom::{Cascade, Order, Time, Tween};
    /// let cards = Cascade::each(1.0, ["a", "b", "c"], Tween::to("*/opacity", 1.0, 0.5)).order(Order::Center);
    /// assert_eq!(cards.offsets(), [Time::SECOND, Time::ZERO, Time::SECOND]);
    /// ```
    pub fn offsets(&self) -> Vec<Time> {
        let count = if self.nodes.is_empty() { self.steps.len() } else { self.nodes.len() } as i64;
        let ranks: Vec<i64> = match self.order {
            Order::Forward => (0..count).collect(),
            Order::Backward => (0..count).rev().collect(),
            Order::Center => (0..count).map(|index| (2 * index - (count - 1)).abs() / 2).collect(),
            Order::Shuffle(seed) => {
                let mut ranks: Vec<i64> = (0..count).collect();
                ranks.sort_by_key(|rank| crate::noise::hash(seed, *rank));
                ranks
            }
        };
        let last = ranks.iter().copied().max().unwrap_or(0);
        let offset = |rank: i64| match self.ease {
            Ease::Linear => self.every * rank,
            ease => (self.every * last).scaled(ease.at(rank as f32 / last.max(1) as f32).into()),
        };
        ranks.into_iter().map(offset).collect()
    }
}
