//! When each step runs, as editors see it.

use alloc::vec::Vec;

use crate::{Cascade, EACH_NODE, Ease, Error, Name, Order, Spot, Step, StepKind, Time};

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
    /// That node's place in its cascade, or else 0.
    pub member: usize,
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
    /// Adds the way to the step at `index` to an error.
    pub(super) fn locate(&self, index: usize, error: impl Into<Error>) -> Error {
        let path = core::iter::successors(Some(index), |index| self.steps[*index].parent);
        path.fold(error.into(), |error, index| error.within(Spot::Step(self.steps[index].index)))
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
