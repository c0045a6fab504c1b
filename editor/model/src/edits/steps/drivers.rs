//! Which steps decide what a property shows. Of two that drive it, the one that started last does.

use lissom::{Placed, StepKind, Target, Time, Tween};

use crate::draft::Draft;
use crate::plan::Plan;

/// Orders steps as they take over from one another.
pub(super) fn precedence(plan: &Plan, own: &Placed) -> (Time, Option<usize>) {
    (own.start, plan.position(own.step.id))
}

/// The step's tween, if it is an unmuted one that shares a number with `target`.
pub(super) fn tween_of<'a>(own: &'a Placed, target: &Target) -> Option<&'a Tween> {
    match &*own.step.kind {
        StepKind::Tween(tween) if !own.is_muted && tween.target.property == target.property => {
            resolved(own, tween).overlaps(target).then_some(tween)
        }
        _ => None,
    }
}

fn resolved(own: &Placed, tween: &Tween) -> Target {
    Target { node: own.resolve(&tween.target.node).clone(), ..tween.target.clone() }
}

/// Whether a play or a motion step decides what `target` shows from its start on.
pub(super) fn is_other_driver(draft: &Draft, own: &Placed, target: &Target) -> bool {
    let (kind, rig) = (&*own.step.kind, draft.library.rig());
    let node = kind.node().map(|node| own.resolve(node));
    !own.is_muted
        && match kind {
            StepKind::Tween(_) | StepKind::Wiggle(_) => false,
            StepKind::Play(play) => match node.and_then(|node| rig.node(node).ok()) {
                Some(top) => rig.node(&target.node).is_ok_and(|node| rig.lineage(node).any(|up| up == top)),
                None => {
                    let played =
                        draft.library.animation(&play.animation).ok().zip(rig.channel(target.clone()).ok());
                    played.is_some_and(|(animation, channel)| animation.drives(channel))
                }
            },
            _ => {
                node == Some(&target.node) && kind.target().is_none_or(|own| own.property == target.property)
            }
        }
}

/// Whether another step has taken over any of what `own` drives by the playhead.
pub(super) fn is_overtaken(draft: &Draft, own: &Placed) -> bool {
    let (plan, rig) = (draft.plan, draft.library.rig());
    let drives = |step: &Placed, target: &Target| {
        tween_of(step, target).is_some() || is_other_driver(draft, step, target)
    };
    let competes = |other: &Placed| {
        let both = |target: Target| drives(own, &target) && drives(other, &target);
        match (&*own.step.kind, &*other.step.kind) {
            (StepKind::Tween(tween), _) => both(resolved(own, tween)),
            (_, StepKind::Tween(tween)) => both(resolved(other, tween)),
            (StepKind::Play(_), kind) if matches!(kind, StepKind::Play(_)) || kind.node().is_some() => {
                let targets =
                    |node| rig.properties(node).map(move |(own, _)| Target::new(rig.name(node).clone(), own));
                rig.nodes().flat_map(targets).any(both)
            }
            _ => false,
        }
    };
    let is_later =
        |other: &&Placed| other.start <= draft.time && precedence(plan, other) > precedence(plan, own);
    plan.steps.iter().filter(is_later).any(competes)
}
