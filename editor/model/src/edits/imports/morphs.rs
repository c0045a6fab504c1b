//! Keeps the animation of morph targets when a revised model has more or fewer. They are known only by their places.

use std::collections::HashMap;
use std::sync::Arc;

use lissom::{Goal, Motion, Name, Property, StepKind, Target, Value};

use crate::draft::Draft;
use crate::edits::references::{change_steps, follow_targets};
use crate::keys::{resize_track, resized};

/// `rests` has the new rest weights of each node whose number of them has changed. New ones stay at rest.
pub(super) fn resize_morphs(draft: &mut Draft, rests: &HashMap<Name, Vec<f32>>) {
    if rests.is_empty() {
        return;
    }
    let rest = |target: &Target| rests.get(&target.node).filter(|_| target.property == Property::Weights);
    follow_targets(draft, &|target| {
        let is_gone = rest(target).is_some_and(|rest| rest.len() <= target.component.map_or(0, usize::from));
        (!is_gone).then(|| target.clone())
    });
    let rest_of_whole = |target: &Target| rest(target).filter(|_| target.component.is_none());
    for source in &mut draft.document.scene.animations {
        if let Motion::Clip(clip) = &mut source.motion
            && clip.tracks.iter().any(|(target, _)| rest_of_whole(target).is_some())
        {
            for (target, track) in &mut Arc::make_mut(clip).tracks {
                rest_of_whole(target).inspect(|rest| *track = resize_track(track, rest).into());
            }
        }
    }
    change_steps(draft, &|kind, _| {
        let (rest, mut kind) = (rest_of_whole(kind.target()?)?, kind.clone());
        let still = Value::splat(0.0, rest.len());
        match &mut kind {
            StepKind::Tween(tween) => {
                tween.from = tween.from.as_ref().map(|from| resized(from, rest));
                tween.goal = match &tween.goal {
                    Goal::To(to) => Goal::To(resized(to, rest)),
                    Goal::By(by) => Goal::By(resized(by, &still)),
                };
            }
            StepKind::Spring(spring) => spring.to = resized(&spring.to, rest),
            StepKind::Wiggle(wiggle) if wiggle.amount.len() > 1 => {
                wiggle.amount = resized(&wiggle.amount, &still)
            }
            _ => {}
        }
        Some(kind)
    });
}
