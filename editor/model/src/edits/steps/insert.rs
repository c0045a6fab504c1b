//! Adding steps: between others so that the rest ripples, or at an exact time so that nothing moves.

use std::collections::HashSet;

use lissom::{Name, Placed, Play, Property, Step, StepId, StepKind, Target, Time, Tween};

use super::tree::{Slot, change_step, gap, group_of, list_mut, locate, outermost, replace, replan, step_mut};
use crate::draft::Draft;
use crate::edits::names::{typed_name, unique_name};
use crate::plan::{Plan, is_gap, is_mark, with_new_ids};
use crate::refusal::{Edited, Refusal};

/// The length of a new tween.
pub(super) const TWEEN_LENGTH: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 2);

/// Puts copies of `steps` in a slot and selects them.
pub fn insert_steps(draft: &mut Draft, slot: Slot, steps: impl IntoIterator<Item = Step>) -> Edited {
    let steps: Vec<_> = steps.into_iter().map(with_new_ids).collect();
    draft.selection.steps = steps.iter().map(|step| step.id).collect();
    let list = list_mut(draft, slot.group)?;
    let index = slot.index.min(list.len());
    list.splice(index..index, steps);
    Ok(())
}

/// Adds a step after the selected ones, or else at the playhead, and selects it. What follows moves to make room.
pub fn add_step(draft: &mut Draft, step: impl Into<Step>) -> Edited {
    add_steps(draft, vec![step.into()])
}

pub(super) fn add_steps(draft: &mut Draft, steps: Vec<Step>) -> Edited {
    let (plan, time) = (draft.plan, draft.time);
    if let Some(last) = outermost(plan, &draft.selection.steps).last() {
        return insert_steps(draft, Slot::after(plan, last), steps);
    }
    if let [step] = &steps[..]
        && is_mark(&step.kind)
    {
        return pin_step(draft, time, step.clone());
    }
    let steps: Vec<_> = steps.into_iter().map(with_new_ids).collect();
    draft.selection.steps = steps.iter().map(|step| step.id).collect();
    let Some(host) = host(plan, None, |own| own.end > time) else { return append(draft, time, steps) };
    let own = host.step.clone();
    // A step cannot be cut into, so the new ones go to its nearer end.
    if time <= host.start || (!is_gap(&own.kind) && time - host.start < host.end - time) {
        // The sounds that start with a step move with it.
        let (list, index) = locate(draft, own.id)?;
        let marks = list[..index].iter().rposition(|step| !is_mark(&step.kind)).map_or(0, |other| other + 1);
        let sound = (marks..index).find(|at| matches!(*list[*at].kind, StepKind::Sound(_)));
        let index = sound.unwrap_or(index);
        list.splice(index..index, steps);
        return Ok(());
    }
    let arranged = match *host.step.kind {
        StepKind::Wait(_) | StepKind::Until(_) => within_gap(host, time, time, steps),
        _ => [own].into_iter().chain(steps).collect(),
    };
    replace(draft, host, arranged)
}

/// Adds a label, event or sound at exactly `time` and selects it. Nothing moves.
pub fn pin_step(draft: &mut Draft, time: Time, step: impl Into<Step>) -> Edited {
    let step = with_new_ids(step);
    draft.selection.steps = [step.id].into();
    overlay(draft, time, time, |_| step)
}

/// Adds a step that ends at `end` and starts at `start`, or later if the step running at `end` does. `make` gets its
/// length. Nothing moves: it takes its time from a wait, or runs beside the step that is there.
pub(super) fn overlay(draft: &mut Draft, start: Time, end: Time, make: impl FnOnce(Time) -> Step) -> Edited {
    let plan = draft.plan;
    let is_reached =
        |own: &Placed| if start == end { own.end > end } else { own.end >= end && own.start < end };
    let Some(host) = host(plan, None, is_reached) else {
        let start = start.max(last_end(plan).min(end));
        return append(draft, start, vec![make(end - start)]);
    };
    let start = start.max(host.start).min(end);
    let step = make(end - start);
    if end == host.start {
        return locate(draft, host.step.id).map(|(list, index)| list.insert(index, step));
    }
    let lane = || match gap(start - host.start) {
        Some(lead) => group_of(StepKind::Sequence(vec![lead, step.clone()])),
        None => step.clone(),
    };
    match *host.step.kind {
        StepKind::Wait(_) | StepKind::Until(_) => {
            replace(draft, host, within_gap(host, start, end, vec![step]))
        }
        StepKind::Parallel(_) if !host.is_muted => {
            step_mut(draft, host.step.id)?
                .kind_mut()
                .children_mut()
                .into_iter()
                .for_each(|list| list.push(lane()));
            Ok(())
        }
        _ => replace(draft, host, vec![group_of(StepKind::Parallel(vec![host.step.clone(), lane()]))]),
    }
}

/// The first step for which `is_reached` holds, looking into sequences.
fn host(plan: &Plan, group: Option<usize>, is_reached: impl Fn(&Placed) -> bool) -> Option<&Placed> {
    let position = plan.children(group).find(|position| is_reached(&plan.steps[*position]))?;
    let placed = &plan.steps[position];
    let is_open = matches!(*placed.step.kind, StepKind::Sequence(_)) && !placed.is_muted;
    if is_open { host(plan, Some(position), is_reached).or(Some(placed)) } else { Some(placed) }
}

/// What a wait becomes when `steps` take its time from `start` to `end`.
fn within_gap(host: &Placed, start: Time, end: Time, steps: Vec<Step>) -> Vec<Step> {
    let rest = if matches!(*host.step.kind, StepKind::Until(_)) {
        Some(host.step.clone())
    } else {
        gap(host.end - end)
    };
    gap(start - host.start).into_iter().chain(steps).chain(rest).collect()
}

/// Where a step added after all the others would start.
fn last_end(plan: &Plan) -> Time {
    plan.children(None).last().map_or(Time::ZERO, |last| plan.steps[last].end)
}

fn append(draft: &mut Draft, time: Time, steps: Vec<Step>) -> Edited {
    let lead = gap(time - last_end(draft.plan));
    list_mut(draft, None).map(|list| list.extend(lead.into_iter().chain(steps)))
}

/// Adds a label at the playhead, with the next free name.
pub fn add_label(draft: &mut Draft) -> Edited {
    let labels = draft.plan.steps.iter().filter_map(|own| match &*own.step.kind {
        StepKind::Label(name) => Some(&**name),
        _ => None,
    });
    let labels: HashSet<_> = labels.collect();
    pin_step(draft, draft.time, StepKind::Label(unique_name("label1", |name| labels.contains(name))))
}

/// Adds an event at the playhead.
pub fn add_event(draft: &mut Draft) -> Edited {
    pin_step(draft, draft.time, StepKind::Event("event".into()))
}

/// Adds a tween that moves the active node, or else the first, one unit along x.
pub fn add_tween(draft: &mut Draft) -> Edited {
    let node = draft.selection.active_node().or(draft.scene().nodes.first().map(|node| &node.name));
    let node = node.ok_or_else(|| Refusal::new("A tween moves a node, so add one first"))?;
    let target = Target::new(node.clone(), Property::Translation);
    let mut goal = draft.value(&target)?;
    goal[0] += 1.0;
    add_step(draft, Tween::to(target, goal, TWEEN_LENGTH))
}

/// Adds a step that plays `animation`. One with no length, such as a pose, is faded in.
pub fn add_play(draft: &mut Draft, animation: &Name) -> Edited {
    let is_still = draft.library.animation(animation)?.duration() == Time::ZERO;
    add_step(draft, Play::new(animation.clone()).fade(if is_still { TWEEN_LENGTH } else { Time::ZERO }))
}

/// Adds an `Until` that pins the next step to the time that it has now, so that a ripple stops there.
pub fn add_until(draft: &mut Draft) -> Edited {
    add_step(draft, StepKind::Until(Time::ZERO))?;
    let plan = replan(draft)?;
    let Some(own) = draft.selection.steps.first().and_then(|id| plan.get(*id)) else { return Ok(()) };
    draft.with_plan(&plan, |draft| {
        let (list, index) = locate(draft, own.step.id)?;
        // It takes the place of the waits on either side, since it absorbs only as much as it waits.
        let wait_at = |index: usize| match *list.get(index)?.kind {
            StepKind::Wait(length) if length > Time::ZERO => Some(length),
            _ => None,
        };
        let (before, after) = (index.checked_sub(1).and_then(wait_at), wait_at(index + 1));
        let until =
            Step { kind: StepKind::Until(own.start + after.unwrap_or_default()).into(), ..own.step.clone() };
        list.splice(index - usize::from(before.is_some())..=index + usize::from(after.is_some()), [until]);
        Ok(())
    })
}

/// Renames a label or an event.
pub fn rename_step(draft: &mut Draft, id: StepId, typed: &str) -> Edited {
    let new = typed_name("a step", "", typed, |_| false)?;
    change_step(draft, id, |kind| {
        if let StepKind::Label(name) | StepKind::Event(name) = kind {
            *name = new;
        }
    })
}
