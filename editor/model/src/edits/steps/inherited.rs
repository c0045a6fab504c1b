//! What a step starts from: the timeline as it stands when that step begins, without wiggles.

use lissom::{Compiler, EACH_NODE, Library, Placed, Step, StepKind, Target, Timeline, Value};

use super::structure::rename_node;
use crate::draft::Draft;
use crate::refusal::Edited;

/// Compiles the open timeline as it would be were `own` the last step to start, and no other a wiggle. With
/// `is_included` off, it is left out too.
pub fn up_to(draft: &Draft, own: &Placed, is_included: bool) -> Edited<Library> {
    let place = (own.start, draft.plan.position(own.step.id).unwrap_or_default());
    let lane = |(position, other): (usize, &Placed)| {
        let mut kind = StepKind::clone(&other.step.kind);
        let drives = matches!(kind, StepKind::Play(_)) || kind.node().is_some();
        let is_before =
            (other.start, position) < place && !other.is_muted && !matches!(kind, StepKind::Wiggle(_));
        if let Some(node) = &other.node {
            rename_node(&mut kind, EACH_NODE, node);
        }
        let is_kept = drives && (is_before || (is_included && position == place.1));
        is_kept.then(|| Step::from(Timeline::new().wait(other.start).then(kind)))
    };
    let lanes = Timeline { steps: draft.plan.steps.iter().enumerate().filter_map(lane).collect() };
    let mut scene = draft.scene().clone();
    if let Some(motion) = scene.motion_mut(&draft.animation()?) {
        *motion = Timeline::new().parallel(lanes.wait(own.end)).into();
    }
    Ok(Compiler::default().compile(&scene)?)
}

/// The value that a step inherits.
pub fn start_value(draft: &Draft, own: &Placed, target: &Target) -> Edited<Value> {
    let library = up_to(draft, own, false)?;
    Ok(library.animation(&draft.animation()?)?.value(library.rig().channel(target)?, own.start))
}
