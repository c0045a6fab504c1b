//! What keying a property means in a timeline: a tween that arrives at the playhead.

use lissom::{Ease, Goal, Placed, Step, StepId, StepKind, Target, Time, Tween, Value};

use super::drivers::{is_other_driver, precedence, tween_of};
use super::insert::{TWEEN_LENGTH, overlay};
use super::split::tween_halves;
use super::tree::{change_step, gap, group_of, placed, replace, replan};
use crate::draft::Draft;
use crate::keys::is_rotation;
use crate::plan::{Plan, with_new_ids};
use crate::refusal::{Edited, Refusal};

/// The unmuted tweens that share a number with `target`, in the order of the file.
fn tweens<'a>(plan: &'a Plan, target: &Target) -> impl Iterator<Item = (&'a Placed, &'a Tween)> {
    plan.steps.iter().filter_map(move |own| Some((own, tween_of(own, target)?)))
}

/// The tween of `target` that arrives at `time`.
pub(crate) fn tween_ending_at<'a>(plan: &'a Plan, target: &Target, time: Time) -> Option<&'a Placed> {
    tweens(plan, target).map(|(own, _)| own).filter(|own| own.end == time).last()
}

/// Makes `target` show `value` at the playhead. Nothing moves in time.
///
/// A tween that ends there gets a new goal, and one that runs there is split first. Otherwise a new one arrives there.
pub(crate) fn tween_to(draft: &mut Draft, target: &Target, value: &[f32]) -> Edited {
    // One edit may set several properties, and each must see the steps made for those before.
    let plan = replan(draft)?;
    draft.with_plan(&plan, |draft| {
        let time = draft.time;
        let earlier = tweens(&plan, target).filter(|(own, tween)| {
            own.start < time || (own.start == time && (own.end == time || tween.from.is_some()))
        });
        let tween = earlier.max_by_key(|(own, _)| own.start);
        let others = plan.steps.iter().filter(|own| own.start <= time && is_other_driver(draft, own, target));
        let order = |own: &Placed| precedence(&plan, own);
        let other = others
            .max_by_key(|own| own.start)
            .filter(|other| tween.is_none_or(|(own, _)| order(own) < order(other)));
        if let Some(other) = other {
            return take_over(draft, other, target, value);
        }
        match tween {
            // It is every node's in its cascade, so it stays as it is.
            Some((own, tween)) if own.end >= time && tween.target.node != target.node => {
                take_over(draft, own, target, value)
            }
            Some((own, tween)) if own.end >= time => {
                if tween.target.component.is_none() || target.component.is_some() {
                    return update(draft, own, tween, target, value);
                }
                let parts =
                    (0..).zip(value).map(|(part, number)| (target.clone().with_component(part), *number));
                parts.into_iter().try_for_each(|(part, number)| tween_to(draft, &part, &[number]))
            }
            last => {
                let free = last.map_or(Time::ZERO, |(own, _)| own.end);
                add(draft, (time - TWEEN_LENGTH).max(free), target, value)
            }
        }
    })
}

/// Adds a tween that starts no earlier than `other` and comes later in the file, so that it wins.
fn take_over(draft: &mut Draft, other: &Placed, target: &Target, value: &[f32]) -> Edited {
    let (plan, time) = (draft.plan, draft.time);
    if other.start < time {
        let free = if other.end <= time { other.end } else { other.start + Time::TICK };
        return add(draft, (time - TWEEN_LENGTH).max(free), target, value);
    }
    let around = plan.position(other.step.id).into_iter().flat_map(|own| plan.lineage(own));
    let anchor = around.map(|own| &plan.steps[own]).find(|own| own.node.is_none()).unwrap_or(other);
    let tween = with_new_ids(Tween::to(target.clone(), value, Time::ZERO));
    let lane = group_of(StepKind::Sequence(gap(time - anchor.start).into_iter().chain([tween]).collect()));
    replace(draft, anchor, vec![group_of(StepKind::Parallel(vec![anchor.step.clone(), lane]))])
}

fn add(draft: &mut Draft, start: Time, target: &Target, value: &[f32]) -> Edited {
    // The whole property, so that moving x and then y makes one tween; unless its components go their own ways.
    let whole = Target { component: None, ..target.clone() };
    let is_shared = tweens(draft.plan, &whole)
        .any(|(own, tween)| tween.target.component.is_some() || (own.end > start && own.start <= draft.time));
    let is_played =
        draft.plan.steps.iter().any(|own| {
            matches!(*own.step.kind, StepKind::Play(_)) && own.start <= draft.time && own.end > start
        });
    let mut all = draft.value(&whole)?;
    let (target, goal) = if is_shared || is_played || all.len() > 4 {
        (target.clone(), value.into())
    } else {
        write(&mut all, target, value);
        (whole, all)
    };
    let mut step = with_new_ids(Tween::to(target, goal, Time::ZERO));

    overlay(draft, start, draft.time, |length| {
        if let StepKind::Tween(tween) = step.kind_mut() {
            tween.over = length;
        }
        step
    })
}

/// `tween` drives all of `target`, and runs at the playhead.
fn update(draft: &mut Draft, own: &Placed, tween: &Tween, target: &Target, value: &[f32]) -> Edited {
    let part =
        Target { component: target.component.filter(|_| tween.target.component.is_none()), ..target.clone() };
    let (mut first, second) = if own.start < draft.time && draft.time < own.end {
        let [first, second] = tween_halves(draft, own, tween)?;
        (first, Some(with_new_ids(second)))
    } else {
        (tween.clone(), None)
    };
    match (&mut first.from, &mut first.goal) {
        (Some(from), _) if own.start == draft.time && own.end > draft.time => write(from, &part, value),
        (_, Goal::To(to)) => write(to, &part, value),
        (_, Goal::By(by)) if !is_rotation(target) => {
            let shown = draft.value(target)?;
            let numbers = by.iter_mut().skip(part.component.unwrap_or(0).into());
            numbers.zip(value.iter().zip(shown.iter())).for_each(|(by, (new, old))| *by += new - old);
        }
        (_, goal) => *goal = Goal::To(value.into()),
    }
    let first = Step { kind: StepKind::Tween(first).into(), ..own.step.clone() };
    replace(draft, own, [first].into_iter().chain(second).collect())
}

/// Writes `value` over the numbers of a whole property that `target` names.
fn write(whole: &mut Value, target: &Target, value: &[f32]) {
    whole.iter_mut().skip(target.component.unwrap_or(0).into()).zip(value).for_each(|(own, new)| *own = *new);
}

/// Turns the tweens of `target` that arrive at the playhead into waits, so that nothing moves in time.
pub(crate) fn remove_tween(draft: &mut Draft, target: &Target) -> Edited {
    let time = draft.time;
    silence(draft, target, |own| own.end == time)
}

/// Turns every tween of `target` into a wait.
pub(crate) fn remove_tweens(draft: &mut Draft, target: &Target) -> Edited {
    silence(draft, target, |_| true)
}

fn silence(draft: &mut Draft, target: &Target, is_wanted: impl Fn(&Placed) -> bool) -> Edited {
    let mut found = tweens(draft.plan, target).filter(|(own, _)| is_wanted(own));
    found.try_for_each(|(own, tween)| {
        if tween.target.node != target.node {
            return Err(Refusal::new(
                "That tween moves every node of its cascade, so change it in the timeline",
            ));
        }
        change_step(draft, own.step.id, |kind| *kind = StepKind::Wait(tween.over))
    })
}

/// Points a tween at something else. On another property it starts out going to the value shown now.
pub fn retarget_tween(draft: &mut Draft, id: StepId, target: Target) -> Edited {
    let own = placed(draft, id)?;
    let shown = draft.value(&Target { node: own.resolve(&target.node).clone(), ..target.clone() })?;
    change_step(draft, id, |kind| {
        let Some(old) = kind.target_mut().map(|own| std::mem::replace(own, target.clone())) else { return };
        match kind {
            _ if (old.property, old.component) == (target.property, target.component) => {}
            StepKind::Tween(tween) => (tween.from, tween.goal) = (None, Goal::To(shown)),
            StepKind::Spring(spring) => spring.to = shown,
            StepKind::Wiggle(wiggle) => wiggle.amount = wiggle.amount[0].into(),
            _ => {}
        }
    })
}

/// Gives each selected tween this ease.
pub fn ease_tweens(draft: &mut Draft, ease: Ease) -> Edited {
    draft.selection.steps.clone().into_iter().try_for_each(|id| {
        change_step(draft, id, |kind| {
            if let StepKind::Tween(tween) = kind {
                tween.ease = ease;
            }
        })
    })
}
