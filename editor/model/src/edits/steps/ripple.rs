//! Making or taking away time at one instant, across every group of a timeline.

use lissom::{Placed, StepKind, Time};

use super::timing::delay;
use super::tree::{change_step, replan};
use crate::draft::Draft;
use crate::plan::is_gap;
use crate::refusal::Edited;

/// Moves everything after a stretch of time by exactly `by`, and nothing else.
///
/// A step that starts within the stretch and reaches its end counts as after it, since it was built to arrive there.
pub(super) fn ripple_after(draft: &mut Draft, (start, end): (Time, Time), by: Time) -> Edited {
    let before = draft.plan;
    let is_later = |own: &Placed| own.start >= end || (own.start > start && own.end >= end);
    let (mut now, mut position) = (replan(draft)?, 0);
    while let Some(old) = before.steps.get(position) {
        let inside = before.descendants(position);
        let is_whole = match *old.step.kind {
            StepKind::Sequence(_) => false,
            StepKind::Parallel(_) => {
                let mut moving = before.steps[inside.clone()].iter().filter(|own| !is_gap(&own.step.kind));
                moving.all(is_later) && is_later(old)
            }
            _ => true,
        };
        position = if is_whole { inside.end } else { position + 1 };
        let Some(own) = now.get(old.step.id).filter(|_| is_whole) else { continue };
        let is_last = old.parent.is_none() && position == before.steps.len();
        let wanted = |time: Time, moves: bool| if moves { (time + by).max(Time::ZERO) } else { time };
        let late = wanted(old.start, is_later(old)) - own.start;
        let respelt = match *old.step.kind {
            StepKind::Until(time) if time >= end => Some(StepKind::Until(wanted(time, true))),
            // It only says how long the timeline lasts.
            StepKind::Wait(_) if is_last => Some(StepKind::Wait(wanted(old.end, old.end >= end) - own.start)),
            ref kind if is_gap(kind) || late == Time::ZERO => continue,
            _ => None,
        };
        draft.with_plan(&now, |draft| match respelt {
            Some(kind) => change_step(draft, own.step.id, |old| *old = kind),
            None => delay(draft, own, late),
        })?;
        now = replan(draft)?;
    }
    Ok(())
}
