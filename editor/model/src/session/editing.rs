//! Edits, drags and undo: the only code that writes the document.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lissom::{Library, Motion, Pose, Time};
use lissom_formats::Document;

use super::Session;
use crate::draft::Draft;
use crate::history::Snapshot;
use crate::placement::Placement;
use crate::plan::{Plan, identify};
use crate::refusal::Edited;
use crate::selection::Selection;

/// An edit under way, with all that it starts from each time.
pub(super) struct Drag {
    name: String,
    before: Snapshot,
    library: Library,
    plan: Arc<Plan>,
    pose: Pose,
    time: Time,
    placement: Placement,
}

pub(super) fn fresh_version() -> u64 {
    static LATEST: AtomicU64 = AtomicU64::new(0);
    LATEST.fetch_add(1, Ordering::Relaxed) + 1
}

/// Readies a document that comes from outside.
pub(super) fn take_in(document: &mut Document) {
    identify(&mut document.scene);
    document.follow_comments();
}

impl Session {
    /// Makes one undo step called `name`, unless the edit fails or changes nothing.
    pub fn edit(&mut self, name: &str, edit: impl FnOnce(&mut Draft) -> Edited) -> Edited {
        self.end_drag();
        let outcome = self.drag(name, edit);
        self.end_drag();
        outcome
    }

    /// Applies `edit` to the state as it was at the first call since the last drag ended. If it fails, the result
    /// of the last call that succeeded stays.
    pub fn drag(&mut self, name: &str, edit: impl FnOnce(&mut Draft) -> Edited) -> Edited {
        let mut drag = self.drag.take().unwrap_or_else(|| Drag {
            name: String::new(),
            before: self.present.clone(),
            library: self.library.clone(),
            plan: self.plan.clone(),
            pose: self.pose().clone(),
            time: self.time(),
            placement: self.placement(),
        });
        name.clone_into(&mut drag.name);
        let Snapshot { document, selection, pending, .. } = drag.before.clone();
        let Drag { library, plan, pose, time, placement, .. } = &drag;
        let (time, placement, auto_key) = (*time, *placement, self.auto_key);
        let mut draft =
            Draft { document, selection, pending, library, plan, time, placement, auto_key, pose };
        let outcome = edit(&mut draft).and_then(|()| self.adopt(draft, &drag.before));
        self.drag = Some(drag);
        outcome
    }

    /// Makes the drag one undo step.
    pub fn end_drag(&mut self) {
        let Some(Drag { name, before, .. }) = self.drag.take() else { return };
        if before.version != self.present.version {
            self.present.document.follow_comments();
        }
        if before.version != self.present.version || before.pending != self.present.pending {
            self.history.record(name, before, &self.present);
        }
    }

    /// Puts back what was there before the drag.
    pub fn cancel_drag(&mut self) {
        if let Some(drag) = self.drag.take() {
            self.travel(|session| session.present = drag.before);
        }
    }

    /// The document as it was at the press, while a drag is under way.
    pub fn before_drag(&self) -> Option<&Document> {
        self.drag.as_ref().map(|drag| &drag.before.document)
    }

    /// During a drag, it only cancels the drag.
    pub fn undo(&mut self) {
        if self.drag.is_some() {
            return self.cancel_drag();
        }
        self.travel(|session| session.history.undo(&mut session.present));
    }

    pub fn redo(&mut self) {
        self.end_drag();
        self.travel(|session| session.history.redo(&mut session.present));
    }

    /// Caps the memory that history may hold, from the next edit on.
    pub fn limit_history(&mut self, bytes: usize) {
        self.history.limit = bytes;
    }

    /// Changes the selection, which is no undo step.
    pub fn select(&mut self, change: impl FnOnce(&mut Selection)) {
        let was_open = self.selection().animation.clone();
        change(&mut self.present.selection);
        self.settle(was_open);
    }

    fn adopt(&mut self, draft: Draft, before: &Snapshot) -> Edited {
        let Draft { mut document, selection, pending, .. } = draft;
        identify(&mut document.scene);
        let was_open = self.selection().animation.clone();
        if document != self.present.document {
            self.library = self.compiler.compile(&document.scene)?;
            // Back at the start, the steps must have their old ids too, which equality ignores.
            (self.present.document, self.present.version) = if document == before.document {
                (before.document.clone(), before.version)
            } else {
                (document, fresh_version())
            };
        }
        (self.present.selection, self.present.pending) = (selection, pending);
        self.settle(was_open);
        Ok(())
    }

    /// Lets `go` put an earlier or later snapshot in place.
    pub(super) fn travel<T>(&mut self, go: impl FnOnce(&mut Self) -> T) {
        let was_open = self.selection().animation.clone();
        go(self);
        let library = self.compiler.compile(&self.present.document.scene);
        self.library = library.expect("a snapshot compiled when it was made");
        self.settle(was_open);
    }

    /// Brings everything outside the document into line with it.
    fn settle(&mut self, was_open: Option<lissom::Name>) {
        let wanted = Some((self.revision(), self.selection().animation.clone()));
        if self.planned != wanted {
            let schedule = match self.motion() {
                Some(Motion::Timeline(timeline)) => self.library.schedule(timeline).unwrap_or_default(),
                _ => lissom::Schedule::default(),
            };
            (self.plan, self.planned) = (Arc::new(Plan::new(schedule)), wanted);
        }
        let Snapshot { document, selection, pending, .. } = &mut self.present;
        selection.prune(&document.scene, &self.library, &self.plan);
        pending.changes.retain(|change| {
            let channel = self.library.rig().channel(change.target.clone());
            channel.is_ok_and(|channel| channel.width() == change.value.len())
                && document.scene.motion(&change.animation).is_some()
        });
        self.refresh_parameters();
        if was_open != self.selection().animation {
            self.enter_animation();
        }
        self.refresh_pose();
    }
}
