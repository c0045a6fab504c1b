//! Keeps timelines in time when a deletion changes how long some of their steps take.

use std::sync::Arc;

use lissom::{Cascade, Library, Motion, Scene, Step, StepKind, Time};

use crate::draft::Draft;
use crate::plan::{Plan, is_gap};

/// Follows each step that no longer takes as long as it did `before` with a wait for the difference; a play that has
/// grown is cut short instead. `library` has the lengths that animations have now.
pub(super) fn keep_times(draft: &mut Draft, before: &Scene, library: &Library) {
    for source in &mut draft.document.scene.animations {
        let Motion::Timeline(timeline) = &mut source.motion else { continue };
        let Some(Motion::Timeline(old)) = before.motion(&source.name) else { continue };
        let (Ok(old), Ok(new)) = (draft.library.schedule(old), library.schedule(timeline)) else { continue };
        let plans = [old, new].map(Plan::new);
        let lengths = |step: &Step| {
            let [old, new] = plans.each_ref().map(|plan| plan.get(step.id).map(|own| own.end - own.start));
            // A played timeline is padded itself.
            let plays_timeline = matches!(&*step.kind, StepKind::Play(play)
                if matches!(before.motion(&play.animation), Some(Motion::Timeline(_))));
            old.zip(new).filter(|(old, new)| old != new && !is_gap(&step.kind) && !plays_timeline)
        };
        if plans[1].steps.iter().any(|own| lengths(&own.step).is_some()) {
            pad(&mut Arc::make_mut(timeline).steps, true, &lengths);
        }
    }
}

/// `lengths` gives the old and the new one of each step that has changed.
fn pad(steps: &mut Vec<Step>, is_sequential: bool, lengths: &impl Fn(&Step) -> Option<(Time, Time)>) {
    for mut step in std::mem::take(steps) {
        let is_over_nodes = matches!(&*step.kind, StepKind::Cascade(cascade) if !cascade.nodes.is_empty());
        let wait = match (lengths(&step), step.kind_mut()) {
            (_, StepKind::Sequence(inner)) => {
                pad(inner, true, lengths);
                None
            }
            (_, StepKind::Parallel(inner) | StepKind::Cascade(Cascade { steps: inner, .. }))
                if !is_over_nodes =>
            {
                pad(inner, false, lengths);
                None
            }
            (Some((old, new)), StepKind::Play(play)) if new > old => {
                play.over = Some(old);
                None
            }
            (changed, _) => changed.map(|(old, new)| Step::from(StepKind::Wait(old - new))),
        };
        match wait {
            Some(wait) if !is_sequential => steps.push(StepKind::Sequence(vec![step, wait]).into()),
            wait => steps.extend([step].into_iter().chain(wait)),
        }
    }
}
