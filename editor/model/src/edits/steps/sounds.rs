//! Bringing sound files in, and replacing them.

use std::path::{Path, PathBuf};

use lissom::{Motion, Sound, StepId, StepKind, Time, Timeline};

use super::insert::{insert_steps, pin_step};
use super::ripple::ripple_after;
use super::timing::Later;
use super::tree::{Slot, change_step, placed, replan};
use crate::draft::Draft;
use crate::edits::animations::{add_animation, add_timeline, has_only_the_first_clip};
use crate::plan::with_new_ids;
use crate::refusal::Edited;

/// Starts each file at the playhead, or once for each node if a cascade over nodes is selected; nothing moves. Only
/// timelines hold sounds, so any other open animation gets a new timeline that plays it.
pub fn add_sounds(draft: &mut Draft, paths: &[PathBuf]) -> Edited {
    match draft.animation() {
        _ if matches!(draft.motion_mut(), Ok(Motion::Timeline(_))) => {}
        Ok(played) if !has_only_the_first_clip(draft) => {
            let steps = vec![with_new_ids(lissom::Play::new(played.clone()))];
            add_animation(draft, &format!("{played} with sound"), Timeline { steps })?;
        }
        _ => add_timeline(draft)?,
    }
    if let Some(slot) = slot_for_each_node(draft) {
        let sounds: Vec<_> =
            paths.iter().map(|path| Sound::new(draft.document.reference(path)).into()).collect();
        return insert_steps(draft, slot, sounds);
    }
    paths.iter().try_for_each(|path| {
        let (plan, sound) = (replan(draft)?, Sound::new(draft.document.reference(path)));
        draft.with_plan(&plan, |draft| pin_step(draft, draft.time, sound))
    })
}

/// At the start of the selected cascade over nodes, or of the selected step in one.
fn slot_for_each_node(draft: &Draft) -> Option<Slot> {
    let own = draft.plan.get(*draft.selection.steps.first()?)?;
    match &*own.step.kind {
        StepKind::Cascade(cascade) if !cascade.nodes.is_empty() => {
            Some(Slot { group: Some(own.step.id), index: 0 })
        }
        _ => own.node.is_some().then(|| Slot::before(draft.plan, own)),
    }
}

/// Makes one Sound step play the whole of another file, with the same gain and fades. `lengths` are how long it was
/// heard and will be; whatever comes after it moves by the difference, unless `later` steps stay.
pub fn replace_sound(draft: &mut Draft, id: StepId, path: &Path, lengths: [Time; 2], later: Later) -> Edited {
    let (own, file, [old, new]) = (placed(draft, id)?, draft.document.reference(path), lengths);
    change_step(draft, id, |kind| {
        if let StepKind::Sound(sound) = kind {
            (sound.file, sound.from, sound.to) = (file, Time::ZERO, None);
        }
    })?;
    // One in a cascade over nodes has no single end.
    if later == Later::Stay || own.node.is_some() || old == Time::ZERO {
        return Ok(());
    }
    ripple_after(draft, (own.start, own.start + old), new - old)
}
