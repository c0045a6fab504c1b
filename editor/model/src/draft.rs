//! The copy of the editor's state that an edit works on.

use std::mem::take;
use std::sync::Arc;

use lissom::{Clip, Library, Motion, Name, Node, Scene, Target, Time, Value};
use lissom_formats::Document;

use crate::pending::Pending;
use crate::placement::Placement;
use crate::plan::Plan;
use crate::refusal::{Edited, Refusal};
use crate::selection::Selection;

/// Change the first three fields freely: if the edit fails, or its result does not compile, the draft is dropped.
pub struct Draft<'a> {
    pub document: Document,
    pub selection: Selection,
    pub pending: Pending,
    /// The document as it compiled before this edit.
    pub library: &'a Library,
    /// When the open timeline's steps ran before this edit.
    pub plan: &'a Plan,
    /// The playhead.
    pub time: Time,
    /// Where the clip being edited lies on the time axis.
    pub placement: Placement,
    /// Whether a changed property is keyed at once.
    pub auto_key: bool,
    /// What the stage showed before this edit.
    pub pose: &'a lissom::Pose,
}

impl Draft<'_> {
    pub fn scene(&self) -> &Scene {
        &self.document.scene
    }

    /// The node called `name`, to change.
    pub fn node_mut(&mut self, name: &str) -> Edited<&mut Node> {
        self.document.scene.node_mut(name).ok_or_else(|| Refusal::new(format!("There is no node `{name}`")))
    }

    /// The name of the open animation.
    pub fn animation(&self) -> Edited<Name> {
        self.selection.animation.clone().ok_or_else(|| Refusal::new("Open an animation first"))
    }

    /// The open animation, to change.
    pub fn motion_mut(&mut self) -> Edited<&mut Motion> {
        let name = self.animation()?;
        let motion = self.document.scene.motion_mut(&name);
        motion.ok_or_else(|| Refusal::new(format!("There is no animation `{name}`")))
    }

    /// The clip being edited, to change.
    pub fn clip_mut(&mut self) -> Edited<&mut Clip> {
        self.clip_and_selection().map(|(clip, _)| clip)
    }

    /// The clip being edited and the selection, to change together.
    pub fn clip_and_selection(&mut self) -> Edited<(&mut Clip, &mut Selection)> {
        let name = self.selection.clip(&self.document.scene).map(|(name, _)| name.clone());
        match name.and_then(|name| self.document.scene.motion_mut(&name)) {
            Some(Motion::Clip(clip)) => Ok((Arc::make_mut(clip), &mut self.selection)),
            _ => Err(Refusal::new("Open a clip first")),
        }
    }

    /// The playhead in the time of the clip being edited.
    pub fn clip_time(&self) -> Time {
        self.placement.local(self.time)
    }

    /// Carries on with a plan that was made partway through the edit.
    pub(crate) fn with_plan(&mut self, plan: &Plan, edit: impl FnOnce(&mut Draft) -> Edited) -> Edited {
        let (document, selection, pending) =
            (take(&mut self.document), take(&mut self.selection), take(&mut self.pending));
        let mut inner = Draft { document, selection, pending, plan, ..*self };
        let outcome = edit(&mut inner);
        (self.document, self.selection, self.pending) = (inner.document, inner.selection, inner.pending);
        outcome
    }

    /// The value that `target` showed before this edit.
    pub fn value(&self, target: &Target) -> Edited<Value> {
        Ok(self.pose.get(self.library.rig().channel(target.clone())?))
    }
}
