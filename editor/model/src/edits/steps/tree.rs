//! Finding steps, and the lists that hold them, in a draft.

use std::sync::Arc;

use lissom::{Motion, Placed, Step, StepId, StepKind, Time};

use crate::draft::Draft;
use crate::plan::{Plan, new_id, with_new_ids};
use crate::refusal::{Edited, Refusal};

/// A place between steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// `None` is the timeline itself.
    pub group: Option<StepId>,
    /// How many of its steps come before.
    pub index: usize,
}

impl Slot {
    pub fn before(plan: &Plan, placed: &Placed) -> Self {
        Self { group: placed.parent.map(|group| plan.steps[group].step.id), index: placed.index }
    }

    pub fn after(plan: &Plan, placed: &Placed) -> Self {
        Self { index: placed.index + 1, ..Self::before(plan, placed) }
    }
}

/// What kind of step it is, as files spell it.
pub fn step_name(kind: &StepKind) -> &'static str {
    match kind {
        StepKind::Tween(_) => "Tween",
        StepKind::Wait(_) => "Wait",
        StepKind::Until(_) => "Until",
        StepKind::Label(_) => "Label",
        StepKind::Event(_) => "Event",
        StepKind::Sound(_) => "Sound",
        StepKind::Play(_) => "Play",
        StepKind::Sequence(_) => "Sequence",
        StepKind::Parallel(_) => "Parallel",
        StepKind::Cascade(_) => "Cascade",
        StepKind::Throw(_) => "Throw",
        StepKind::Spring(_) => "Spring",
        StepKind::Float(_) => "Float",
        StepKind::Wiggle(_) => "Wiggle",
        StepKind::Follow(_) => "Follow",
    }
}

/// Changes what one step does.
pub fn change_step(draft: &mut Draft, id: StepId, change: impl FnOnce(&mut StepKind)) -> Edited {
    step_mut(draft, id).map(|step| change(step.kind_mut()))
}

pub(super) fn placed<'a>(draft: &Draft<'a>, id: StepId) -> Edited<&'a Placed> {
    draft.plan.get(id).ok_or_else(gone)
}

/// The selected steps that are not inside another selected step, in the order of the file.
pub(super) fn selected<'a>(draft: &Draft<'a>) -> Edited<Vec<&'a Placed>> {
    let found = outermost(draft.plan, &draft.selection.steps);
    if found.is_empty() { Err(Refusal::new("Select a step first")) } else { Ok(found) }
}

pub(super) fn outermost<'a>(plan: &'a Plan, ids: &std::collections::BTreeSet<StepId>) -> Vec<&'a Placed> {
    let is_outermost =
        |own: &usize| !plan.lineage(*own).skip(1).any(|up| ids.contains(&plan.steps[up].step.id));
    let mut positions: Vec<_> = ids.iter().filter_map(|id| plan.position(*id)).filter(is_outermost).collect();
    positions.sort_unstable();
    positions.into_iter().map(|position| &plan.steps[position]).collect()
}

/// The steps of a group, or of the timeline. It follows ids, so earlier changes to the lists on the way are fine.
pub(super) fn list_mut<'a>(draft: &'a mut Draft, group: Option<StepId>) -> Edited<&'a mut Vec<Step>> {
    let plan = draft.plan;
    let position = group.map(|id| plan.position(id).ok_or_else(gone)).transpose()?;
    let way: Vec<_> = position.into_iter().flat_map(|own| plan.lineage(own)).collect();
    let Motion::Timeline(timeline) = draft.motion_mut()? else {
        return Err(Refusal::new("Open a timeline first"));
    };
    way.into_iter().rev().try_fold(&mut Arc::make_mut(timeline).steps, |list, position| {
        let index = index_of(list, &plan.steps[position]).ok_or_else(gone)?;
        list[index].kind_mut().children_mut().ok_or_else(gone)
    })
}

/// The list that holds a step, and its index there now.
pub(super) fn locate<'a>(draft: &'a mut Draft, id: StepId) -> Edited<(&'a mut Vec<Step>, usize)> {
    let placed = placed(draft, id)?;
    let list = list_mut(draft, Slot::before(draft.plan, placed).group)?;
    let index = index_of(list, placed).ok_or_else(gone)?;
    Ok((list, index))
}

pub(super) fn step_mut<'a>(draft: &'a mut Draft, id: StepId) -> Edited<&'a mut Step> {
    locate(draft, id).map(|(list, index)| &mut list[index])
}

/// Puts `steps` where one step was, as a sequence if its neighbours do not run one after another.
pub(super) fn replace(draft: &mut Draft, placed: &Placed, mut steps: Vec<Step>) -> Edited {
    if steps.len() > 1 && !draft.plan.is_sequential(placed.parent) {
        steps = vec![group_of(StepKind::Sequence(steps))];
    }
    locate(draft, placed.step.id).map(|(list, index)| drop(list.splice(index..=index, steps)))
}

/// A new group whose steps keep their ids.
pub(super) fn group_of(kind: StepKind) -> Step {
    Step { id: new_id(), ..kind.into() }
}

pub(super) fn wait(length: Time) -> Step {
    with_new_ids(StepKind::Wait(length))
}

/// A wait, unless it would take no time.
pub(super) fn gap(length: Time) -> Option<Step> {
    (length != Time::ZERO).then(|| wait(length))
}

fn index_of(list: &[Step], placed: &Placed) -> Option<usize> {
    let is_it = |step: &Step| step.id == placed.step.id;
    list.get(placed.index).is_some_and(is_it).then_some(placed.index).or_else(|| list.iter().position(is_it))
}

fn gone() -> Refusal {
    Refusal::new("That step is no longer there")
}

/// The plan of the draft as it is now.
pub(crate) fn replan(draft: &Draft) -> Edited<Plan> {
    match draft.selection.motion(draft.scene()) {
        Some(Motion::Timeline(timeline)) => Ok(Plan::new(draft.library.schedule(timeline)?)),
        _ => Err(Refusal::new("Open a timeline first")),
    }
}
