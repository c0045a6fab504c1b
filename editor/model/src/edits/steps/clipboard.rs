//! Steps as text: a whole document that holds them, with the animations that they play.

use lissom::{Blend, LayerMode, Motion, Name, Scene, Step, StepKind, Time, Timeline};
use lissom_formats::Document;

use super::insert::add_steps;
use super::structure::renamed;
use super::tree::outermost;
use crate::draft::Draft;
use crate::plan::Plan;
use crate::refusal::{Edited, Refusal};
use crate::selection::Selection;

const COPIED: &str = "copied steps";

/// The selected steps, for the clipboard.
pub fn copied_steps(document: &Document, plan: &Plan, selection: &Selection) -> String {
    let copied = outermost(plan, &selection.steps);
    // A first wait, which pasting drops, lets the document compile even if the steps begin by going back.
    let lead = copied.iter().fold(Time::ZERO, |sum, own| sum + (own.start - own.end).max(Time::ZERO));
    let timeline = copied.iter().fold(Timeline::new().wait(lead), |timeline, own| match &own.node {
        Some(node) => {
            timeline.then(renamed(std::slice::from_ref(&own.step), lissom::EACH_NODE, node).remove(0))
        }
        None => timeline.then(own.step.clone()),
    });
    let mut scene =
        Scene { nodes: document.scene.nodes.clone(), animations: Vec::new() }.with(COPIED, timeline);
    bring_used(&mut scene, &document.scene);
    lissom_formats::to_ron(&Document { scene, comments: Default::default(), ..document.clone() })
}

/// Adds copied steps as [`add_step`](super::add_step) does, and any animation they play that the document lacks.
pub fn paste_steps(draft: &mut Draft, text: &str) -> Edited {
    let copied = lissom_formats::from_ron(text).map(|document| document.scene).unwrap_or_default();
    let Some(Motion::Timeline(timeline)) = copied.motion(COPIED) else {
        return Err(Refusal::new("The clipboard holds no steps"));
    };
    add_steps(draft, timeline.steps.iter().skip(1).cloned().collect())?;
    bring_used(&mut draft.document.scene, &copied);
    Ok(())
}

/// Copies from `source` whatever the animations of `scene` use and it lacks.
fn bring_used(scene: &mut Scene, source: &Scene) {
    let mut index = 0;
    while let Some(user) = scene.animations.get(index) {
        for name in used(&user.motion) {
            if let (None, Some(motion)) = (scene.motion(&name), source.motion(&name)) {
                *scene = std::mem::take(scene).with(name, motion.clone());
            }
        }
        index += 1;
    }
}

/// The animations that one plays or blends.
fn used(motion: &Motion) -> Vec<Name> {
    match motion {
        Motion::Clip(_) => Vec::new(),
        Motion::Timeline(timeline) => played(&timeline.steps),
        Motion::Blend(blend) => match &**blend {
            Blend::Mix(inputs) => inputs.iter().map(|input| input.animation.clone()).collect(),
            Blend::Space { points, .. } => points.iter().map(|point| point.animation.clone()).collect(),
            Blend::Layers { base, layers } => {
                let references = layers.iter().filter_map(|layer| match &layer.mode {
                    LayerMode::AddFrom(name) => Some(name),
                    LayerMode::Override | LayerMode::Add => None,
                });
                layers.iter().map(|layer| &layer.animation).chain(references).chain([base]).cloned().collect()
            }
        },
    }
}

fn played(steps: &[Step]) -> Vec<Name> {
    let of = |step: &Step| match &*step.kind {
        StepKind::Play(play) => vec![play.animation.clone()],
        kind => played(kind.children().unwrap_or_default()),
    };
    steps.iter().flat_map(of).collect()
}
