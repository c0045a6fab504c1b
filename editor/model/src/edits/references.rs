//! Keeps references in step when a node, property or animation is renamed or deleted.
//!
//! Each function takes a `fate` that gives what a reference becomes, or `None` if what it names is gone. Whatever
//! is unaffected stays shared with the original.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use lissom::{Blend, LayerMode, Motion, Name, Play, Scene, Step, StepKind, Target, Time, Timeline};

use crate::blends::parameter_names;
use crate::draft::Draft;
use crate::plan::Plan;

/// Follows nodes through parents, constraints, tracks, steps, masks and the selection.
pub(super) fn follow_nodes(draft: &mut Draft, fate: &impl Fn(&Name) -> Option<Name>) {
    for node in Arc::make_mut(&mut draft.document.scene.nodes) {
        node.parent = node.parent.as_ref().and_then(fate);
        node.aim.take_if(|aim| !follow(&mut aim.target, fate));
        node.reach.take_if(|reach| {
            reach.pole = reach.pole.as_ref().and_then(fate);
            !follow(&mut reach.target, fate)
        });
    }
    // Every lost step goes in one pass, while the lengths of springs and throws are still what they were.
    change_steps(draft, &|kind, length| match kind {
        StepKind::Play(play) => match play.on.as_ref().map(fate)? {
            Some(on) => Some(StepKind::Play(Play { on: Some(on), ..play.clone() })),
            None => Some(StepKind::Wait(length())),
        },
        StepKind::Cascade(cascade) if !cascade.nodes.is_empty() => {
            let mut cascade = cascade.clone();
            cascade.nodes.retain_mut(|node| follow(node, fate));
            let is_empty = cascade.nodes.is_empty();
            Some(if is_empty { StepKind::Wait(length()) } else { StepKind::Cascade(cascade) })
        }
        StepKind::Throw(_) | StepKind::Float(_) | StepKind::Follow(_) => {
            let mut moved = kind.clone();
            let has_path =
                if let StepKind::Follow(own) = &mut moved { follow(&mut own.path, fate) } else { true };
            let is_kept = has_path && moved.node_mut().is_some_and(|node| follow(node, fate));
            Some(if is_kept { moved } else { StepKind::Wait(length()) })
        }
        _ => kind.node().filter(|node| fate(node).is_none()).map(|_| StepKind::Wait(length())),
    });
    follow_targets(draft, &|target| Some(Target { node: fate(&target.node)?, ..target.clone() }));
    change_blends(&mut draft.document.scene, |blend| {
        if let Blend::Layers { layers, .. } = blend {
            let masks = layers.iter_mut().filter_map(|layer| layer.mask.as_mut());
            masks.for_each(|mask| mask.retain_mut(|(node, _)| follow(node, fate)));
        }
    });
    draft.document.imports.iter_mut().for_each(|import| follow_imported(&mut import.nodes, fate));
    draft.selection.nodes.retain_mut(|node| follow(node, fate));
}

/// Follows targets through tracks, tweens and pending changes. A lost tween leaves a wait, so nothing ripples.
pub(super) fn follow_targets(draft: &mut Draft, fate: &impl Fn(&Target) -> Option<Target>) {
    for source in &mut draft.document.scene.animations {
        if let Motion::Clip(clip) = &mut source.motion
            && clip.tracks.iter().any(|(target, _)| fate(target).as_ref() != Some(target))
        {
            let duration = clip.duration();
            let clip = Arc::make_mut(clip);
            clip.tracks.retain_mut(|(target, _)| follow(target, fate));
            // Its events, and the timelines that play it, rely on its length.
            if clip.duration() != duration {
                clip.length = Some(duration);
            }
        }
    }
    change_steps(draft, &|kind, length| {
        let Some(target) = fate(kind.target()?) else { return Some(StepKind::Wait(length())) };
        let mut kind = kind.clone();
        *kind.target_mut()? = target;
        Some(kind)
    });
    draft.pending.changes.retain_mut(|change| follow(&mut change.target, fate));
}

/// Drops whatever drives a property that its node no longer has, or has with another width.
pub(super) fn drop_stale_targets(draft: &mut Draft) {
    let library = draft.library;
    let nodes = draft.document.scene.nodes.clone();
    let mut present = HashSet::new();
    for node in nodes.iter().filter(|node| library.rig().node(&node.name).is_ok()) {
        let widths = node.rest_values().into_iter().map(|(property, rest)| (property, rest.len()));
        present.extend(widths.map(|(property, width)| (node.name.clone(), property, width)));
    }
    follow_targets(draft, &|target| {
        let whole = Target { component: None, ..target.clone() };
        let Ok(channel) = library.rig().channel(whole.clone()) else { return Some(target.clone()) };
        present.contains(&(whole.node, whole.property, channel.width())).then(|| target.clone())
    });
}

/// Follows animations through steps and blends, with the parameters that are named after them.
pub(super) fn follow_animations(draft: &mut Draft, fate: &impl Fn(&Name) -> Option<Name>) {
    let scene = &mut draft.document.scene;
    let mut axes = HashSet::new();
    change_blends(scene, |blend| match blend {
        Blend::Mix(inputs) => inputs.retain_mut(|input| follow(&mut input.animation, fate)),
        Blend::Space { axes: own, points } => {
            axes.extend(own.iter().cloned());
            points.retain_mut(|point| follow(&mut point.animation, fate));
        }
        Blend::Layers { base, layers } => {
            layers.retain_mut(|layer| {
                if let LayerMode::AddFrom(reference) = &layer.mode {
                    layer.mode = fate(reference).map_or(LayerMode::Add, LayerMode::AddFrom);
                }
                follow(&mut layer.animation, fate)
            });
            if !follow(base, fate) && !layers.is_empty() {
                *base = layers.remove(0).animation;
            }
        }
    });
    let parameter = |name: &Name| if axes.contains(name) { Some(name.clone()) } else { fate(name) };
    change_steps(draft, &|kind, length| {
        let StepKind::Play(play) = kind else { return None };
        let mut play = play.clone();
        play.set.retain_mut(|(name, _)| follow(name, &parameter));
        play.tweens.retain_mut(|tween| follow(&mut tween.parameter, &parameter));
        let is_kept = follow(&mut play.animation, fate);
        Some(if is_kept { StepKind::Play(play) } else { StepKind::Wait(length()) })
    });
    draft.pending.changes.retain_mut(|change| follow(&mut change.animation, fate));
    draft.document.imports.iter_mut().for_each(|import| follow_imported(&mut import.animations, fate));
    draft.selection.animation = draft.selection.animation.as_ref().and_then(fate);
}

/// Keeps what timelines set and tween in step with their blends' parameters, one of which may have been `renamed`.
pub(super) fn follow_parameters(draft: &mut Draft, renamed: Option<(&Name, &Name)>) {
    let scene = draft.scene().clone();
    change_steps(draft, &|kind, _| {
        let StepKind::Play(play) = kind else { return None };
        let (known, mut kept) = (parameter_names(&scene, &play.animation), play.clone());
        let is_steered = |name: &Name| {
            play.set.iter().any(|(own, _)| own == name)
                || play.tweens.iter().any(|own| own.parameter == *name)
        };
        let fate = |name: &Name| {
            let new = renamed.filter(|(old, new)| *old == name && !is_steered(new)).map(|(_, new)| new);
            known.get(name).or_else(|| known.get(new?)).cloned()
        };
        kept.set.retain_mut(|(name, _)| follow(name, &fate));
        kept.tweens.retain_mut(|tween| follow(&mut tween.parameter, &fate));
        Some(StepKind::Play(kept))
    });
}

/// What is deleted stays on record, so that importing again does not bring it back.
fn follow_imported(entries: &mut [lissom_formats::Imported], fate: &impl Fn(&Name) -> Option<Name>) {
    for entry in entries {
        fate(entry.current()).into_iter().for_each(|name| entry.rename(name));
    }
}

/// Returns whether the reference lives on.
fn follow<T>(reference: &mut T, fate: &impl Fn(&T) -> Option<T>) -> bool {
    fate(reference).map(|new| *reference = new).is_some()
}

pub(super) fn change_blends(scene: &mut Scene, mut change: impl FnMut(&mut Blend)) {
    for source in &mut scene.animations {
        if let Motion::Blend(blend) = &mut source.motion {
            let mut changed = Blend::clone(blend);
            change(&mut changed);
            if changed != **blend {
                *blend = Arc::new(changed);
            }
        }
    }
}

/// Gives what a step becomes, if it changes. It can ask how long the step took.
type Change<'a> = &'a dyn Fn(&StepKind, &dyn Fn() -> Time) -> Option<StepKind>;

/// Replaces each step for which `change` gives another.
pub(super) fn change_steps(draft: &mut Draft, change: Change) {
    for source in &mut draft.document.scene.animations {
        let Motion::Timeline(timeline) = &mut source.motion else { continue };
        // A spring's length depends on the steps before it, so it is looked up in the whole timeline's plan.
        let plan = LazyCell::new(|| draft.library.schedule(timeline).map(Plan::new).unwrap_or_default());
        let length = |step: &Step| match plan.get(step.id) {
            Some(placed) => placed.end - placed.start,
            None => draft.library.schedule(&Timeline::new().then(step.clone())).unwrap_or_default().length,
        };
        let changed = changed_steps(&timeline.steps, change, &length);
        drop(plan);
        if let Some(steps) = changed {
            *timeline = Arc::new(Timeline { steps });
        }
    }
}

fn changed_steps(steps: &[Step], change: Change, length: &dyn Fn(&Step) -> Time) -> Option<Vec<Step>> {
    let mut changed: Option<Vec<Step>> = None;
    for (index, step) in steps.iter().enumerate() {
        let mut kind = change(&step.kind, &|| length(step)).filter(|kind| *kind != *step.kind);
        let children = kind.as_ref().unwrap_or(&step.kind).children();
        if let Some(children) = children.and_then(|children| changed_steps(children, change, length))
            && let Some(own) = kind.get_or_insert_with(|| StepKind::clone(&step.kind)).children_mut()
        {
            *own = children;
        }
        if let Some(kind) = kind {
            changed.get_or_insert_with(|| steps.to_vec())[index].kind = Arc::new(kind);
        }
    }
    changed
}
