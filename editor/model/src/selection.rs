//! What is open and what is selected. It lives outside the document, so changing it never dirties a file.

use std::collections::BTreeSet;

use lissom::{Clip, Library, Motion, Name, Scene, StepId};

use crate::keys::KeySelection;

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
}

impl Selection {
    /// Opens another animation, or the rest pose.
    pub fn open(&mut self, animation: Option<Name>) {
        if self.animation != animation {
            *self = Self { animation, nodes: std::mem::take(&mut self.nodes), ..Self::default() };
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
        let name = self.animation.as_ref()?;
        let source = scene.animations.iter().find(|source| source.name == *name)?;
        match &source.motion {
            Motion::Clip(clip) => Some((&source.name, clip)),
            Motion::Timeline(_) | Motion::Blend(_) => None,
        }
    }

    /// Forgets whatever is no longer there.
    pub(crate) fn prune(&mut self, scene: &Scene, library: &Library) {
        if self.motion(scene).is_none() {
            self.open(None);
        }
        self.nodes.retain(|node| library.rig().node(node).is_ok());
        match self.clip(scene) {
            Some((_, clip)) => self.keys.retain_valid(clip),
            None => self.keys.clear(),
        }
    }
}
