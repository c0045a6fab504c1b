//! Steps as text: a whole document that holds them, with the animations that they play.

use std::collections::HashMap;
use std::path::Path;

use lissom::{Motion, Placed, Scene, Time, Timeline};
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
    let reach_back = |own: &&Placed| {
        let inside = plan.position(own.step.id).map_or(0..0, |position| plan.descendants(position));
        let times = plan.steps[inside].iter().chain([*own]).flat_map(|step| [step.start, step.end]);
        own.start - times.min().unwrap_or(own.start)
    };
    let lead = copied.iter().map(reach_back).fold(Time::ZERO, |sum, own| sum + own);
    let timeline = copied.iter().fold(Timeline::new().wait(lead), |timeline, own| match &own.node {
        Some(node) => {
            timeline.then(renamed(std::slice::from_ref(&own.step), lissom::EACH_NODE, node).remove(0))
        }
        None => timeline.then(own.step.clone()),
    });
    let mut scene =
        Scene { nodes: document.scene.nodes.clone(), animations: Vec::new() }.with(COPIED, timeline);
    bring_used(&mut scene, &document.scene);
    let mut copied = Document { scene, models: document.models.clone(), ..Document::default() };
    // Text has no folder, so its paths are whole.
    if document.folder.is_some() {
        copied.change_files(&mut |file| *file = Document::default().reference(&document.resolve(file)));
    }
    lissom_formats::to_ron(&copied)
}

/// Adds copied steps as [`add_step`](super::add_step) does, and any animation they play that the document lacks.
pub fn paste_steps(draft: &mut Draft, text: &str) -> Edited {
    let (mut copied, here) = (lissom_formats::from_ron(text).unwrap_or_default(), &draft.document);
    let spellings: HashMap<_, _> =
        here.files().into_iter().map(|file| (here.reference(&here.resolve(&file)), file)).collect();
    copied.change_files(&mut |file| {
        if Path::new(&**file).is_absolute() {
            let reference = here.reference(Path::new(&**file));
            *file = spellings.get(&reference).cloned().unwrap_or(reference);
        }
    });
    let copied = copied.scene;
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
        for name in user.motion.uses() {
            if let (None, Some(motion)) = (scene.motion(&name), source.motion(&name)) {
                *scene = std::mem::take(scene).with(name, motion.clone());
            }
        }
        index += 1;
    }
}
