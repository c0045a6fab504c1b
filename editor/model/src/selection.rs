//! What is open and what is selected. It lives outside the document, so changing it never dirties a file.

use std::collections::BTreeSet;

use lissom::{Clip, Library, Motion, Name, Placed, Scene, StepId, StepKind};

use crate::keys::KeySelection;
use crate::plan::Plan;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The open animation. With none, the rest pose is shown and edited.
    pub animation: Option<Name>,
    /// In the order picked; the inspector shows the last.
    pub nodes: Vec<Name>,
    /// Of the clip being edited.
    pub keys: KeySelection,
    /// Of the open timeline.
    pub steps: BTreeSet<StepId>,
    /// The step of the open timeline whose clip is being edited where it plays.
    pub inside: Option<Inside>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inside {
    pub step: StepId,
    pub clip: Name,
}

impl Selection {
    /// Opens another animation, or the rest pose.
    pub fn open(&mut self, animation: Option<Name>) {
        if self.animation != animation {
            *self = Self { animation, nodes: std::mem::take(&mut self.nodes), ..Self::default() };
        }
    }

    /// Edits what a step plays: in place if it is a clip that runs forwards on its own nodes, and otherwise by itself.
    pub fn enter(&mut self, scene: &Scene, placed: &Placed) {
        let StepKind::Play(play) = &*placed.step.kind else { return };
        match clip_in_place(scene, placed) {
            Some(clip) => {
                self.keys.clear();
                self.inside = Some(Inside { step: placed.step.id, clip: clip.clone() });
            }
            None => self.open(Some(play.animation.clone())),
        }
    }

    /// The node picked last.
    pub fn active_node(&self) -> Option<&Name> {
        self.nodes.last()
    }

    /// Selects only `node`, or with `toggle` adds it to or takes it from the others.
    pub fn pick_node(&mut self, node: Name, toggle: bool) {
        let was_selected = self.nodes.contains(&node);
        self.nodes.retain(|own| toggle && *own != node);
        if !(toggle && was_selected) {
            self.nodes.push(node);
        }
    }

    /// What the open animation is.
    pub fn motion<'a>(&self, scene: &'a Scene) -> Option<&'a Motion> {
        scene.motion(self.animation.as_ref()?)
    }

    /// The clip being edited, with its name.
    pub fn clip<'a>(&self, scene: &'a Scene) -> Option<(&'a Name, &'a Clip)> {
        let name = self.inside.as_ref().map(|inside| &inside.clip).or(self.animation.as_ref())?;
        let source = scene.animations.iter().find(|source| source.name == *name)?;
        match &source.motion {
            Motion::Clip(clip) => Some((&source.name, clip)),
            Motion::Timeline(_) | Motion::Blend(_) => None,
        }
    }

    /// Forgets whatever is no longer there.
    pub(crate) fn prune(&mut self, scene: &Scene, library: &Library, plan: &Plan) {
        if self.motion(scene).is_none() {
            self.open(None);
        }
        self.steps.retain(|id| plan.get(*id).is_some());
        self.inside = self.inside.take().and_then(|Inside { step, .. }| {
            Some(Inside { step, clip: clip_in_place(scene, plan.get(step)?)?.clone() })
        });
        self.nodes.retain(|node| library.rig().node(node).is_ok());
        match self.clip(scene) {
            Some((_, clip)) => self.keys.retain_valid(clip),
            None => self.keys.clear(),
        }
    }
}

fn clip_in_place<'a>(scene: &Scene, placed: &'a Placed) -> Option<&'a Name> {
    let StepKind::Play(play) = &*placed.step.kind else { return None };
    let is_clip = matches!(scene.motion(&play.animation), Some(Motion::Clip(_)));
    (is_clip && play.speed > 0.0 && play.on.is_none()).then_some(&play.animation)
}
