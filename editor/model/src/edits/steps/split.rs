//! Cutting steps in two at the playhead, so that they play as before.

use lissom::{Ease, Goal, Placed, Play, Sound, Step, StepKind, Time, Tween, Value};

use super::drivers::is_overtaken;
use super::inherited::start_value;
use super::insert::overlay;
use super::tree::{change_step, replace, replan, selected};
use crate::draft::Draft;
use crate::keys::is_rotation;
use crate::plan::new_id;
use crate::refusal::{Edited, Refusal};

/// Splits the selected steps that run at the playhead, or with none selected every tween, play and wait that does.
/// The second halves are selected.
pub fn split_steps(draft: &mut Draft) -> Edited {
    let (plan, time) = (draft.plan, draft.time);
    let candidates =
        selected(draft).unwrap_or_else(|_| plan.steps.iter().filter(|own| own.end > time).collect());
    let is_cut = |own: &&Placed| {
        let end = match &*own.step.kind {
            StepKind::Sound(sound) => sound.to.map_or(Time::MAX, |to| own.start + to - sound.from),
            StepKind::Tween(_) | StepKind::Wait(_) | StepKind::Play(_) => own.end,
            _ => own.start,
        };
        own.node.is_none() && own.start < time && time < end
    };
    let mut cut: Vec<_> = candidates.into_iter().filter(is_cut).collect();
    if cut.is_empty() {
        return Err(Refusal::new("Put the playhead inside a tween, play, wait or sound to split it"));
    }
    // Its second half would start last, and so take over again.
    cut.retain(|own| !is_overtaken(draft, own));
    if cut.is_empty() {
        return Err(Refusal::new("A later step has taken over from that one here, so it cannot be split"));
    }
    draft.selection.steps.clear();
    let mut sounds = Vec::new();
    for own in cut {
        let [first, second] = halves(draft, own)?;
        let second = Step { id: new_id(), muted: own.step.muted, ..second.into() };
        draft.selection.steps.insert(second.id);
        if matches!(first, StepKind::Sound(_)) {
            change_step(draft, own.step.id, |kind| *kind = first)?;
            sounds.push(second);
        } else {
            replace(draft, own, vec![Step { kind: first.into(), ..own.step.clone() }, second])?;
        }
    }
    sounds.into_iter().try_for_each(|sound| {
        let plan = replan(draft)?;
        draft.with_plan(&plan, |draft| overlay(draft, time, time, |_| sound))
    })
}

fn halves(draft: &Draft, own: &Placed) -> Edited<[StepKind; 2]> {
    let (before, after) = (draft.time - own.start, own.end - draft.time);
    Ok(match &*own.step.kind {
        StepKind::Tween(tween) => tween_halves(draft, own, tween)?.map(StepKind::Tween),
        StepKind::Play(play) if !play.tweens.is_empty() || play.fade > before => {
            return Err(Refusal::new("A play cannot be split during its fade, or if it tweens parameters"));
        }
        StepKind::Play(play) => {
            let skip = play.skip + before.scaled(play.speed.abs());
            let second = Play { skip, over: play.over.map(|_| after), fade: Time::ZERO, ..play.clone() };
            [play.clone().over(before), second].map(StepKind::Play)
        }
        StepKind::Sound(sound) => {
            let first = Sound { to: Some(sound.from + before), fade_out: Time::ZERO, ..sound.clone() };
            [first, Sound { from: sound.from + before, fade_in: Time::ZERO, ..sound.clone() }]
                .map(StepKind::Sound)
        }
        _ => [before, after].map(StepKind::Wait),
    })
}

/// Linear, Hermite and other cubic eases keep their shape exactly; the rest keep their value and slope at the cut.
pub(super) fn tween_halves(draft: &Draft, own: &Placed, tween: &Tween) -> Edited<[Tween; 2]> {
    let before = draft.time - own.start;
    let share = (before.seconds() / tween.over.seconds()) as f32;
    let (gone, slope) = (tween.ease.at(share), |at| tween.ease.derivatives(at).velocity);
    let part = |from: f32, to: f32, rise: f32| match [from, to].map(|at| slope(at) * (to - from) / rise) {
        [leaving, arriving] if tween.ease != Ease::Linear && leaving.abs() + arriving.abs() < 1e3 => {
            Ease::Hermite(leaving, arriving)
        }
        _ => tween.ease,
    };
    let [start, middle, end] = alone(draft, own, tween, [Time::ZERO, before, tween.over])?;
    let [first, second] = match &tween.goal {
        Goal::By(_) if !is_rotation(&tween.target) => {
            let between = |from: &Value, to: &Value| from.iter().zip(to.iter()).map(|(a, b)| b - a).collect();
            [between(&start, &middle), between(&middle, &end)].map(Goal::By)
        }
        Goal::By(_) => [middle, end].map(Goal::To),
        Goal::To(to) => [middle, to.clone()].map(Goal::To),
    };
    Ok([
        Tween { goal: first, over: before, ease: part(0.0, share, gone), ..tween.clone() },
        Tween {
            from: None,
            goal: second,
            over: tween.over - before,
            ease: part(share, 1.0, 1.0 - gone),
            ..tween.clone()
        },
    ])
}

/// The values that a tween has at some times after its start, even if it is muted or another step takes over.
fn alone(draft: &Draft, own: &Placed, tween: &Tween, times: [Time; 3]) -> Edited<[Value; 3]> {
    let channel = draft.library.rig().channel(tween.target.clone())?;
    let is_shaken = |other: &Placed| matches!(&*other.step.kind, StepKind::Wiggle(wiggle) if *other.resolve(&wiggle.target.node) == tween.target.node);
    // A wiggle shows in the value, but no step inherits it. Leaving it out takes compiling again.
    let start = match draft.plan.steps.iter().any(is_shaken) {
        true => start_value(draft, own, &tween.target)?,
        false => draft.library.animation(&draft.animation()?)?.value(channel, own.start),
    };
    let lone = lissom::Timeline::new().then(tween.clone().from(tween.from.clone().unwrap_or(start)));
    let scene = lissom::Scene { nodes: draft.scene().nodes.clone(), animations: Vec::new() };
    let library = scene.with("tween", lone).compile()?;
    let animation = library.animation("tween")?;
    Ok(times.map(|time| animation.value(channel, time)))
}
