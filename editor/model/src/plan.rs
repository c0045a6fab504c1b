//! A timeline's schedule, with its steps looked up by id, and the ids themselves.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lissom::{Motion, Placed, Scene, Schedule, Step, StepId, StepKind};

/// When each step runs. A position is an index into [`steps`](Self::steps).
#[derive(Debug, Default)]
pub struct Plan {
    /// In the order of the file, each group before its steps; those of a cascade over nodes come once for each.
    pub steps: Vec<Placed>,
    /// Where each step comes first.
    firsts: HashMap<StepId, usize>,
    /// For each position, the one after its last descendant.
    ends: Vec<usize>,
}

impl Plan {
    pub fn new(schedule: Schedule) -> Self {
        let steps = schedule.steps;
        let firsts = steps.iter().enumerate().rev().map(|(position, own)| (own.step.id, position)).collect();
        let mut ends: Vec<_> = (1..=steps.len()).collect();
        for (position, placed) in steps.iter().enumerate().rev() {
            if let Some(parent) = placed.parent {
                ends[parent] = ends[parent].max(ends[position]);
            }
        }
        Self { steps, firsts, ends }
    }

    pub fn position(&self, id: StepId) -> Option<usize> {
        self.firsts.get(&id).copied()
    }

    pub fn get(&self, id: StepId) -> Option<&Placed> {
        self.position(id).map(|position| &self.steps[position])
    }

    /// Where a step of another version of the timeline is in this one.
    pub fn twin(&self, other: &Self, position: usize) -> Option<&Placed> {
        let id = other.steps[position].step.id;
        // The members of a cascade over nodes lie at the same distances from the first.
        let twin = self.steps.get(self.position(id)? + position - other.position(id)?);
        twin.filter(|twin| twin.step.id == id)
    }

    /// The positions of a group's steps, or of the timeline's own.
    pub fn children(&self, group: Option<usize>) -> impl Iterator<Item = usize> + '_ {
        let (first, end) = group.map_or((0, self.steps.len()), |group| (group + 1, self.ends[group]));
        let within = move |position: usize| (position < end).then_some(position);
        std::iter::successors(within(first), move |position| within(self.ends[*position]))
    }

    /// The positions of everything inside a group.
    pub fn descendants(&self, group: usize) -> std::ops::Range<usize> {
        group + 1..self.ends[group]
    }

    /// A position, then its group's, and so on outwards.
    pub fn lineage(&self, position: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(position), |own| self.steps[*own].parent)
    }

    /// Whether each step of this group, or of the timeline, starts when the one before ends.
    pub fn is_sequential(&self, group: Option<usize>) -> bool {
        group.is_none_or(|group| match &*self.steps[group].step.kind {
            StepKind::Cascade(cascade) => !cascade.nodes.is_empty(),
            kind => matches!(kind, StepKind::Sequence(_)),
        })
    }
}

/// Whether a step takes no time: a label, an event or a sound.
pub fn is_mark(kind: &StepKind) -> bool {
    matches!(kind, StepKind::Label(_) | StepKind::Event(_) | StepKind::Sound(_))
}

/// Whether a step only passes time.
pub fn is_gap(kind: &StepKind) -> bool {
    matches!(kind, StepKind::Wait(_) | StepKind::Until(_))
}

/// Every step of `scene`'s timelines, groups and what is in them alike.
pub(crate) fn all_steps(scene: &Scene) -> impl Iterator<Item = &Step> {
    scene.animations.iter().flat_map(|source| steps_of(&source.motion))
}

/// The same for one animation.
pub(crate) fn steps_of(motion: &Motion) -> impl Iterator<Item = &Step> {
    let mut waiting: Vec<&Step> =
        if let Motion::Timeline(timeline) = motion { timeline.steps.iter().collect() } else { Vec::new() };
    std::iter::from_fn(move || {
        waiting.pop().inspect(|step| waiting.extend(step.kind.children().unwrap_or_default()))
    })
}

pub(crate) fn new_id() -> StepId {
    static LATEST: AtomicU64 = AtomicU64::new(0);
    StepId(LATEST.fetch_add(1, Ordering::Relaxed) + 1)
}

/// The same step with new ids throughout.
pub(crate) fn with_new_ids(step: impl Into<Step>) -> Step {
    let mut step = Step { id: new_id(), ..step.into() };
    if step.kind.children().is_some() {
        let children = step.kind_mut().children_mut().into_iter().flatten();
        children.for_each(|child| *child = with_new_ids(child.clone()));
    }
    step
}

/// Gives an id to each step that has none.
pub(crate) fn identify(scene: &mut Scene) {
    for source in &mut scene.animations {
        if let Motion::Timeline(timeline) = &mut source.motion
            && timeline.steps.iter().any(lacks_id)
        {
            identify_steps(&mut Arc::make_mut(timeline).steps);
        }
    }
}

fn lacks_id(step: &Step) -> bool {
    step.id == StepId::default() || step.kind.children().is_some_and(|steps| steps.iter().any(lacks_id))
}

fn identify_steps(steps: &mut [Step]) {
    for step in steps.iter_mut().filter(|step| lacks_id(step)) {
        if step.id == StepId::default() {
            step.id = new_id();
        }
        step.kind_mut().children_mut().into_iter().for_each(|steps| identify_steps(steps));
    }
}
