//! Changing when steps start and how long they take.

use std::sync::Arc;

use lissom::{Placed, Play, Step, StepId, StepKind, Time};

use super::insert::overlay;
use super::pace::{resize_motion, scale_motion};
use super::structure::{Group, delete};
use super::tree::{change_step, locate, placed, replace, replan, step_mut, wait};
use crate::draft::Draft;
use crate::plan::{Plan, is_mark};
use crate::refusal::{Edited, Refusal};

/// What the steps after a changed one do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Later {
    /// They ripple.
    Follow,
    /// They keep their times, by trading time with a wait.
    Stay,
}

/// How a played animation takes another length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    /// It runs faster or slower.
    Speed,
    /// It is cut short or repeats.
    Trim,
}

/// Gives a step another length. A group scales all that is in it.
pub fn stretch_step(draft: &mut Draft, id: StepId, length: Time, how: Stretch, later: Later) -> Edited {
    let own = placed(draft, id)?;
    resize(draft, own, length, how)?;
    // The step after a wait has to move, so it is the ones after that which stay.
    let next = sibling_after(draft.plan, own).filter(|_| matches!(*own.step.kind, StepKind::Wait(_)));
    hold(draft, next.unwrap_or(own), later)
}

/// Moves a step in time by changing the wait before it. Pushing one play into another fades it in.
pub fn slide_step(draft: &mut Draft, id: StepId, by: Time, later: Later) -> Edited {
    let own = placed(draft, id)?;
    let is_pinned = own.parent.is_some_and(|up| Group::is_pin(draft.plan, up));
    if by != Time::ZERO
        && is_mark(&own.step.kind)
        && own.node.is_none()
        && (later == Later::Stay || is_pinned)
    {
        return repin(draft, own, (own.start + by).max(Time::ZERO));
    }
    delay(draft, own, by.max(earliest(draft.plan, own)))?;
    hold(draft, own, later)
}

/// Moves a step's start and leaves its end, and all that follows, in place.
pub fn move_start(draft: &mut Draft, id: StepId, by: Time, how: Stretch) -> Edited {
    let own = placed(draft, id)?;
    if let StepKind::Sound(sound) = &*own.step.kind {
        let by = by.max(-sound.from).max(-own.start).min(sound.to.map_or(Time::MAX, |to| to - sound.from));
        let mut trimmed = own.clone();
        trimmed.step.kind =
            Arc::new(StepKind::Sound(lissom::Sound { from: sound.from + by, ..sound.clone() }));
        return if by == Time::ZERO { Ok(()) } else { repin(draft, &trimmed, own.start + by) };
    }
    let mut by = by.max(earliest(draft.plan, own)).min(own.end - own.start);
    match &*own.step.kind {
        StepKind::Play(play) if how == Stretch::Trim => {
            by = by.max(-play.skip.scaled(play.speed.abs().recip()));
            let skip = (play.skip + by.scaled(play.speed.abs())).max(Time::ZERO);
            let over = play.over.map(|over| (over - by).max(Time::ZERO));
            change_step(draft, id, |kind| *kind = StepKind::Play(Play { skip, over, ..play.clone() }))?;
        }
        _ => resize(draft, own, own.end - own.start - by, how)?,
    }
    delay(draft, own, by)?;
    // Rounding a speed can leave the end a few ticks off.
    hold(draft, own, Later::Stay)
}

/// Sets the time between a cascade's starts.
pub fn stagger_cascade(draft: &mut Draft, id: StepId, every: Time, later: Later) -> Edited {
    change_step(draft, id, |kind| {
        if let StepKind::Cascade(cascade) = kind {
            cascade.every = every.max(Time::ZERO);
        }
    })?;
    hold(draft, placed(draft, id)?, later)
}

fn resize(draft: &mut Draft, own: &Placed, length: Time, how: Stretch) -> Edited {
    let old = own.end - own.start;
    let length = if matches!(*own.step.kind, StepKind::Wait(_)) { length } else { length.max(Time::ZERO) };
    let is_scalable = old > Time::ZERO && length > Time::ZERO;
    let is_still =
        |play: &Play| draft.library.animation(&play.animation).is_ok_and(|own| own.duration() == Time::ZERO);
    let mut kind = StepKind::clone(&own.step.kind);
    let is_resized = resize_motion(&mut kind, length);
    match &mut kind {
        StepKind::Sound(sound) => sound.to = Some(sound.from + length),
        _ if length == old || is_resized => {}
        StepKind::Tween(tween) => tween.over = length,
        StepKind::Wait(own) => *own = length,
        StepKind::Until(time) => *time = own.start + length,
        StepKind::Play(play) if is_still(play) && play.over.is_none() && play.fade == old => {
            play.fade = length
        }
        StepKind::Play(play) if how == Stretch::Trim || old == Time::ZERO || is_still(play) => {
            (play.over, play.fade) = (Some(length), play.fade.min(length));
        }
        StepKind::Play(play) if is_scalable => {
            let fade = play.fade.min(length);
            scale_play(play, length.seconds() / old.seconds());
            (play.over, play.fade) = (play.over.map(|_| length), fade);
        }
        kind if is_scalable => scale(kind, own.start, length.seconds() / old.seconds()),
        _ => return Err(Refusal::new("That step cannot be scaled to or from no length")),
    }
    change_step(draft, own.step.id, |own| *own = kind)
}

/// Scales every length in a step, about the time `origin`.
fn scale(kind: &mut StepKind, origin: Time, factor: f64) {
    match kind {
        StepKind::Tween(tween) => tween.over = tween.over.scaled(factor),
        StepKind::Wait(length) => *length = length.scaled(factor),
        StepKind::Until(time) if *time > origin => *time = origin + (*time - origin).scaled(factor),
        StepKind::Play(play) => scale_play(play, factor),
        StepKind::Cascade(cascade) => cascade.every = cascade.every.scaled(factor),
        _ => scale_motion(kind, factor),
    }
    kind.children_mut().into_iter().flatten().for_each(|step| scale(step.kind_mut(), origin, factor));
}

fn scale_play(play: &mut Play, factor: f64) {
    // Twelve digits keep 2/3 from being saved as 0.6666666666666667 and are still far finer than a tick.
    play.speed = (play.speed / factor * 1e12).round() / 1e12;
    let tweens = play.tweens.iter_mut().flat_map(|tween| [&mut tween.at, &mut tween.over]);
    tweens.chain(&mut play.over).chain([&mut play.fade]).for_each(|time| *time = time.scaled(factor));
}

/// How far back a step can slide, as a negative time: to the start of its group.
fn earliest(plan: &Plan, own: &Placed) -> Time {
    let floor = own.parent.map_or(Time::ZERO, |up| plan.steps[up].start);
    if plan.is_sequential(own.parent) { (floor - own.start).min(Time::ZERO) } else { Time::ZERO }
}

pub(super) fn delay(draft: &mut Draft, own: &Placed, by: Time) -> Edited {
    if by == Time::ZERO {
        return Ok(());
    }
    if !draft.plan.is_sequential(own.parent) {
        let step = step_mut(draft, own.step.id)?.clone();
        return replace(draft, own, vec![wait(by), step]);
    }
    locate(draft, own.step.id).map(|(list, index)| shift(list, index, by))
}

/// Makes the steps from `index` on start later, through the wait before them.
fn shift(list: &mut Vec<Step>, mut index: usize, mut by: Time) {
    // Going back, a wait that lies behind labels and sounds is used up before anything overlaps.
    let behind = list[..index].iter().rposition(|step| !is_mark(&step.kind)).filter(|own| own + 1 < index);
    if let Some(behind) = behind.filter(|_| by < Time::ZERO)
        && let StepKind::Wait(spare) = *list[behind].kind
        && spare > Time::ZERO
    {
        let (taken, count) = (by.max(-spare), list.len());
        shift(list, behind + 1, taken);
        (index, by) = (index + list.len() - count, by - taken);
    }
    let old = match index.checked_sub(1).map(|before| list[before].kind_mut()) {
        _ if by == Time::ZERO => return,
        Some(StepKind::Until(time)) => return *time = (*time + by).max(Time::ZERO),
        Some(StepKind::Wait(length)) => std::mem::replace(length, *length + by),
        _ => {
            list.insert(index, wait(by));
            index += 1;
            Time::ZERO
        }
    };
    crossfade(list, index, -old, -(old + by));
    if old + by == Time::ZERO {
        list.remove(index - 1);
    }
}

/// Keeps the fade of the play at `index` equal to its overlap with the play before its wait.
fn crossfade(list: &mut [Step], index: usize, old_overlap: Time, overlap: Time) {
    let before = list[..index - 1].iter().rfind(|step| !is_mark(&step.kind));
    if before.is_some_and(|step| matches!(*step.kind, StepKind::Play(_)))
        && let Some(step) = list[index..].iter_mut().find(|step| !is_mark(&step.kind))
        && let StepKind::Play(play) = step.kind_mut()
        && (overlap > Time::ZERO || play.fade == old_overlap)
    {
        play.fade = overlap.max(Time::ZERO);
    }
}

fn sibling_after<'a>(plan: &'a Plan, own: &Placed) -> Option<&'a Placed> {
    let mut siblings = plan.children(own.parent).map(|position| &plan.steps[position]);
    siblings.find(|other| other.index == own.index + 1).filter(|_| plan.is_sequential(own.parent))
}

/// Brings what comes after a changed step back to where it was, in its own list and in each list around that.
fn hold(draft: &mut Draft, changed: &Placed, later: Later) -> Edited {
    let before = draft.plan;
    let position = before.position(changed.step.id).filter(|_| later == Later::Stay);
    for own in position.into_iter().flat_map(|position| before.lineage(position)) {
        let Some(next) = sibling_after(before, &before.steps[own]) else { continue };
        let Some(now) = replan(draft)?.get(next.step.id).cloned() else { continue };
        let (list, index) = locate(draft, next.step.id)?;
        match *next.step.kind {
            StepKind::Until(_) => {}
            StepKind::Wait(_) => shift(list, index + 1, next.end - now.end),
            _ => shift(list, index, next.start - now.start),
        }
    }
    Ok(())
}

/// Takes a label, event or sound out and puts it in again at `time`.
fn repin(draft: &mut Draft, own: &Placed, time: Time) -> Edited {
    let (document, before) = (draft.document.clone(), draft.plan);
    delete(draft, [own.step.id].into())?;
    let now = replan(draft)?;
    let has_moved = |old: &Placed| {
        old.member == 0
            && now.get(old.step.id).is_some_and(|new| (new.start, new.end) != (old.start, old.end))
    };
    if before.steps.iter().any(has_moved) {
        // Its place in a cascade, or the wait that leads to it, holds other steps back, so that must stay.
        draft.document = document;
        let keeps_place = !before.is_sequential(own.parent);
        replace(draft, own, keeps_place.then(|| wait(Time::ZERO)).into_iter().collect())?;
    }
    // Two waits that it lay between become one.
    if let Some(next) = sibling_after(draft.plan, own)
        && let StepKind::Wait(length) = *next.step.kind
        && let Ok((list, index @ 1..)) = locate(draft, next.step.id)
        && matches!(*list[index - 1].kind, StepKind::Wait(_))
    {
        list.remove(index);
        shift(list, index, length);
    }
    let plan = replan(draft)?;
    draft.with_plan(&plan, |draft| {
        overlay(draft, time, time, |_| Step { muted: own.is_muted, ..own.step.clone() })
    })
}
