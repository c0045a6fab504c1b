//! Turns a motion step into a clip of editable keys, which plays in its place.

use lissom::{
    AnimationSource, Channel, Clip, Compiler, Placed, Play, Property, StepKind, Target, Time, Value,
};

use crate::draft::Draft;
use crate::edits::{change_step, step_name, unique_name, up_to};
use crate::keys;
use crate::refusal::{Edited, Refusal};

/// The keys stay within this share of the motion's range.
const TOLERANCE: f32 = 1e-3;
/// Times at which a range is measured, and a baked wiggle is compared with what it was.
const PROBES: i64 = 512;

pub fn is_motion(kind: &StepKind) -> bool {
    use StepKind::{Float, Follow, Spring, Throw, Wiggle};
    matches!(kind, Throw(_) | Spring(_) | Float(_) | Wiggle(_) | Follow(_))
}

/// The selected motion step, which must stand for one motion only.
pub fn selected_motion<'a>(draft: &Draft<'a>) -> Edited<&'a Placed> {
    let mut selected = draft.selection.steps.iter().filter_map(|id| draft.plan.get(*id));
    let own = selected.find(|own| is_motion(&own.step.kind));
    let own = own.ok_or_else(|| Refusal::new("Select a throw, spring, float, wiggle or follow first"))?;
    match own.node {
        Some(_) => {
            Err(Refusal::new("It moves differently for each node of its cascade, so unwrap that first"))
        }
        None => Ok(own),
    }
}

fn targets(kind: &StepKind) -> Vec<Target> {
    let whole = |property| kind.node().map(|node| Target::new(node.clone(), property));
    match kind {
        StepKind::Float(float) => vec![float.spring().target],
        StepKind::Follow(follow) if follow.face.is_some() => {
            [Property::Translation, Property::Rotation].into_iter().filter_map(whole).collect()
        }
        _ => kind.target().cloned().or(whole(Property::Translation)).into_iter().collect(),
    }
}

/// Bakes the selected motion step. Its keys are as few as keep within 0.1% of its range, with one at each impact.
pub fn bake_step(draft: &mut Draft) -> Edited {
    let (own, open) = (selected_motion(draft)?, draft.animation()?);
    let (kind, length, library) = (&*own.step.kind, own.end - own.start, up_to(draft, own, true)?);
    let alone = library.animation(&open)?;
    let (mut clip, mut tolerances) = (Clip::new(), Vec::new());
    for target in targets(kind) {
        let channel = library.rig().channel(&target)?;
        let value = |time: Time| alone.value(channel, own.start + time);
        let mut breaks = match kind {
            StepKind::Throw(throw) => throw.flight(value(Time::ZERO).to_array())?.impacts().collect(),
            _ => Vec::new(),
        };
        breaks.push(length);
        let tolerance = tolerance(channel, &value, length);
        clip = clip.track(target, keys::trace(&value, &breaks, tolerance, channel.is_rotation()));
        tolerances.push((channel, tolerance));
    }
    let wanted = format!("{} {}", kind.node().map_or("", |node| node), step_name(kind).to_lowercase());
    let name = unique_name(&wanted, |name| draft.scene().motion(name).is_some());
    draft.document.scene.animations.push(AnimationSource { name: name.clone(), motion: clip.into() });
    change_step(draft, own.step.id, |kind| *kind = StepKind::Play(Play::new(name)))?;
    match kind {
        StepKind::Wiggle(_) => check_unchanged(draft, own, tolerances[0]),
        _ => Ok(()),
    }
}

fn probes(length: Time) -> impl Iterator<Item = Time> {
    (0..=PROBES).map(move |probe| length.scaled(probe as f64 / PROBES as f64))
}

fn tolerance(channel: Channel, value: &dyn Fn(Time) -> Value, length: Time) -> f32 {
    if channel.is_rotation() {
        return TOLERANCE;
    }
    let values: Vec<_> = probes(length).map(value).collect();
    let of_component = |component: usize| {
        let numbers = values.iter().map(|value| value[component]);
        let (low, high) =
            numbers.fold((f32::MAX, f32::MIN), |(low, high), own| (low.min(own), high.max(own)));
        // Never finer than the numbers themselves.
        (TOLERANCE * (high - low)).max(64.0 * f32::EPSILON * high.abs().max(low.abs()))
    };
    (0..channel.width()).map(of_component).fold(1e-9, f32::max)
}

/// Keys replace a value where a wiggle adds to it, which differs if another step takes over or outlasts it.
fn check_unchanged(draft: &Draft, own: &Placed, (channel, tolerance): (Channel, f32)) -> Edited {
    let (open, baked) = (draft.animation()?, Compiler::default().compile(draft.scene())?);
    let (before, after) = (draft.library.animation(&open)?, baked.animation(&open)?);
    let mut times = probes(own.end - own.start).chain(probes(before.duration() - own.start));
    let is_same = times.all(|time| {
        let [old, new] = [before, after].map(|animation| animation.value(channel, own.start + time));
        old.iter().zip(new.iter()).all(|(old, new)| (old - new).abs() <= 4.0 * tolerance)
    });
    let reason =
        "Keys cannot add to a step that starts during this wiggle or outlasts it; split that step first";
    is_same.then_some(()).ok_or_else(|| Refusal::new(reason))
}
