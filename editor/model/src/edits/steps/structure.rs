//! Moving, grouping, copying and deleting steps.

use std::collections::BTreeSet;

use lissom::{Cascade, EACH_NODE, Name, Step, StepId, StepKind, Time};

use super::insert::insert_steps;
use super::tree::{Slot, change_step, group_of, list_mut, locate, outermost, selected, step_mut};
use crate::draft::Draft;
use crate::plan::{Plan, is_gap, is_mark, with_new_ids};
use crate::refusal::{Edited, Refusal};

const STAGGER: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Sequence,
    Parallel,
    Cascade,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Sequence, Self::Parallel, Self::Cascade];

    /// Which kind of group a step is, if any.
    pub fn of(kind: &StepKind) -> Option<Self> {
        match kind {
            StepKind::Sequence(_) => Some(Self::Sequence),
            StepKind::Parallel(_) => Some(Self::Parallel),
            StepKind::Cascade(_) => Some(Self::Cascade),
            _ => None,
        }
    }

    pub fn around(self, steps: Vec<Step>) -> StepKind {
        match self {
            Self::Sequence => StepKind::Sequence(steps),
            Self::Parallel => StepKind::Parallel(steps),
            Self::Cascade => StepKind::Cascade(Cascade::new(STAGGER, steps)),
        }
    }

    /// Whether a step is a sequence that only holds labels, events or sounds at some way into a parallel group.
    pub fn is_pin(plan: &Plan, position: usize) -> bool {
        let placed = &plan.steps[position];
        let is_beside =
            placed.parent.is_some_and(|up| matches!(*plan.steps[up].step.kind, StepKind::Parallel(_)));
        let StepKind::Sequence(steps) = &*placed.step.kind else { return false };
        is_beside
            && steps.iter().all(|step| is_mark(&step.kind) || is_gap(&step.kind))
            && steps.last().is_some_and(|step| is_mark(&step.kind))
    }
}

/// Moves the selected steps to a slot, which counts them as still being where they are.
pub fn move_steps(draft: &mut Draft, slot: Slot) -> Edited {
    let (plan, moved) = (draft.plan, selected(draft)?);
    let around =
        slot.group.and_then(|group| plan.position(group)).into_iter().flat_map(|own| plan.lineage(own));
    if around.into_iter().any(|own| draft.selection.steps.contains(&plan.steps[own].step.id)) {
        return Err(Refusal::new("A group cannot go inside itself"));
    }
    let starts = moved.iter().map(|own| Slot::before(plan, own));
    let index = slot.index - starts.filter(|own| own.group == slot.group && own.index < slot.index).count();
    remove(draft, &moved.iter().map(|own| own.step.id).collect())?;
    let list = list_mut(draft, slot.group)?;
    let index = index.min(list.len());
    list.splice(index..index, moved.iter().map(|own| own.step.clone()));
    Ok(())
}

/// Deletes the selected steps, and what follows closes up.
pub fn delete_steps(draft: &mut Draft) -> Edited {
    selected(draft)?;
    let ids = std::mem::take(&mut draft.selection.steps);
    delete(draft, ids)
}

/// Also takes away what was only there to hold a deleted label, event or sound at its time.
pub(super) fn delete(draft: &mut Draft, mut ids: BTreeSet<StepId>) -> Edited {
    let plan = draft.plan;
    let pins: BTreeSet<_> = ids.iter().filter_map(|id| plan.get(*id)?.parent).collect();
    let is_lost = |own: usize| ids.contains(&plan.steps[own].step.id) || is_gap(&plan.steps[own].step.kind);
    let pins: Vec<_> = pins
        .into_iter()
        .filter(|pin| Group::is_pin(plan, *pin) && plan.children(Some(*pin)).all(is_lost))
        .collect();
    ids.extend(pins.iter().map(|pin| plan.steps[*pin].step.id));
    remove(draft, &ids)?;
    let holders: BTreeSet<_> = pins.iter().filter_map(|pin| plan.steps[*pin].parent).collect();
    for holder in holders.into_iter().rev() {
        if let Ok(step) = step_mut(draft, plan.steps[holder].step.id)
            && let Some([only]) = step.kind.children()
        {
            *step = Step { muted: step.muted || only.muted, ..only.clone() };
        }
    }
    Ok(())
}

fn remove(draft: &mut Draft, ids: &BTreeSet<StepId>) -> Edited {
    let plan = draft.plan;
    let groups: BTreeSet<_> =
        outermost(plan, ids).into_iter().map(|own| Slot::before(plan, own).group).collect();
    groups
        .into_iter()
        .try_for_each(|group| list_mut(draft, group).map(|list| list.retain(|step| !ids.contains(&step.id))))
}

/// Puts copies after the selected steps, and selects them.
pub fn duplicate_steps(draft: &mut Draft) -> Edited {
    let originals = selected(draft)?;
    let slot = Slot::after(draft.plan, originals[originals.len() - 1]);
    insert_steps(draft, slot, originals.into_iter().map(|own| own.step.clone()))
}

/// Mutes the selected steps, or unmutes them if all are muted.
pub fn mute_steps(draft: &mut Draft) -> Edited {
    let steps = selected(draft)?;
    let muted = !steps.iter().all(|own| own.step.muted);
    steps.into_iter().try_for_each(|own| step_mut(draft, own.step.id).map(|step| step.muted = muted))
}

/// Gathers the selected steps in a new group where the first of them is, and selects it.
pub fn wrap_steps(draft: &mut Draft, group: Group) -> Edited {
    let members = selected(draft)?;
    let wrapper = group_of(group.around(members.iter().map(|own| own.step.clone()).collect()));
    remove(draft, &members[1..].iter().map(|own| own.step.id).collect())?;
    draft.selection.steps = [wrapper.id].into();
    step_mut(draft, members[0].step.id).map(|first| *first = wrapper)
}

/// Makes a group another kind of group.
pub fn regroup_step(draft: &mut Draft, id: StepId, group: Group) -> Edited {
    change_step(draft, id, |kind| {
        if let Some(steps) = members(kind).filter(|_| Group::of(kind) != Some(group)) {
            *kind = group.around(steps);
        }
    })
}

/// A group's steps. A cascade over nodes gives one for each node, which is a sequence if it has several.
fn members(kind: &StepKind) -> Option<Vec<Step>> {
    let StepKind::Cascade(cascade @ Cascade { nodes, .. }) = kind else {
        return kind.children().map(<[Step]>::to_vec);
    };
    if nodes.is_empty() {
        return Some(cascade.steps.clone());
    }
    let member = |(place, node): (u64, &Name)| {
        let mut steps = renamed(&cascade.steps, EACH_NODE, node);
        reseed(&mut steps, place);
        with_new_ids(if steps.len() == 1 { steps.remove(0) } else { StepKind::Sequence(steps).into() })
    };
    Some((0..).zip(nodes).map(member).collect())
}

/// A cascade gives each node its own noise, and outside one only the seed does.
fn reseed(steps: &mut [Step], by: u64) {
    for step in steps {
        match step.kind_mut() {
            StepKind::Wiggle(wiggle) => wiggle.seed = wiggle.seed.wrapping_add(by),
            kind => kind.children_mut().into_iter().for_each(|steps| reseed(steps, by)),
        }
    }
}

/// Replaces each selected group by its steps, and selects those.
pub fn unwrap_steps(draft: &mut Draft) -> Edited {
    let groups = selected(draft)?;
    draft.selection.steps.clear();
    for group in groups.into_iter().rev() {
        let mut steps =
            members(&group.step.kind).ok_or_else(|| Refusal::new("Only a group can be unwrapped"))?;
        steps.iter_mut().for_each(|step| step.muted |= group.step.muted);
        draft.selection.steps.extend(steps.iter().map(|step| step.id));
        locate(draft, group.step.id).map(|(list, index)| drop(list.splice(index..=index, steps)))?;
    }
    Ok(())
}

/// Makes a cascade run its steps once for each of `nodes`, in place of the node that its first step moves. With no
/// nodes it starts each step once again, on the first of the nodes that it had.
pub fn cascade_over(draft: &mut Draft, id: StepId, nodes: Vec<Name>) -> Edited {
    change_step(draft, id, |kind| {
        let StepKind::Cascade(cascade) = kind else { return };
        match (cascade.nodes.first(), first_node(&cascade.steps)) {
            (Some(first), _) if nodes.is_empty() => cascade.steps = renamed(&cascade.steps, EACH_NODE, first),
            (None, first) if !nodes.is_empty() => {
                cascade.steps =
                    renamed(&cascade.steps, first.as_deref().unwrap_or(EACH_NODE), &EACH_NODE.into());
            }
            _ => {}
        }
        cascade.nodes = nodes;
    })
}

fn first_node(steps: &[Step]) -> Option<Name> {
    steps.iter().find_map(|step| step.kind.node().cloned().or_else(|| first_node(step.kind.children()?)))
}

/// The steps with the node `old` replaced. A play that names no node takes `*`, so that it runs on each.
pub(super) fn renamed(steps: &[Step], old: &str, new: &Name) -> Vec<Step> {
    let rename = |step: &Step| {
        let mut step = step.clone();
        match step.kind_mut() {
            kind if kind.node().is_some() => rename_node(kind, old, new),
            StepKind::Play(play) if play.on.is_none() && **new == *EACH_NODE => {
                play.on = Some(new.clone());
            }
            // Its `*` is its own.
            StepKind::Cascade(inner) if !inner.nodes.is_empty() => {}
            kind => kind.children_mut().into_iter().for_each(|steps| *steps = renamed(steps, old, new)),
        }
        step
    };
    steps.iter().map(rename).collect()
}

/// Replaces the node `old` in one step, as what it moves or as the path that it follows.
pub(super) fn rename_node(kind: &mut StepKind, old: &str, new: &Name) {
    let rename = |node: &mut Name| {
        if **node == *old {
            *node = new.clone();
        }
    };
    kind.node_mut().into_iter().for_each(rename);
    if let StepKind::Follow(follow) = kind {
        rename(&mut follow.path);
    }
}
