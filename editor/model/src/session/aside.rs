//! An edit that is made and compiled on another thread, so that taking it over costs the window next to nothing.

use std::sync::Arc;

use lissom::{Compiler, Library, Pose, Time};

use super::Session;
use crate::draft::Draft;
use crate::history::Snapshot;
use crate::placement::Placement;
use crate::plan::{Plan, identify};
use crate::refusal::{Edited, Refusal};

/// A copy of all that an edit needs. It shares the session's data, so it is quick to make.
pub struct Aside {
    state: Snapshot,
    compiler: Compiler,
    library: Library,
    plan: Arc<Plan>,
    pose: Pose,
    time: Time,
    placement: Placement,
    auto_key: bool,
}

impl Aside {
    /// Makes the edit and compiles it, for [`Session::take_over`]. Gives what `edit` does too.
    pub fn edit<T>(mut self, edit: impl FnOnce(&mut Draft) -> Edited<T>) -> Edited<(Self, T)> {
        let Snapshot { document, selection, pending, version } = self.state.clone();
        let Self { ref library, ref plan, ref pose, time, placement, auto_key, .. } = self;
        let mut draft =
            Draft { document, selection, pending, library, plan, time, placement, auto_key, pose };
        let result = edit(&mut draft)?;
        let Draft { mut document, selection, pending, .. } = draft;
        identify(&mut document.scene);
        self.compiler.compile(&document.scene)?;
        self.state = Snapshot { document, selection, pending, version };
        Ok((self, result))
    }
}

impl Session {
    /// The start of an edit on another thread.
    pub fn aside(&self) -> Aside {
        Aside {
            state: self.present.clone(),
            compiler: self.compiler.clone(),
            library: self.library.clone(),
            plan: self.plan.clone(),
            pose: self.pose().clone(),
            time: self.time(),
            placement: self.placement(),
            auto_key: self.auto_key,
        }
    }

    /// Makes what was done aside one undo step called `name`, unless the document has changed since.
    pub fn take_over(&mut self, name: &str, Aside { state, compiler, .. }: Aside) -> Edited {
        if state.version != self.revision() {
            return Err(Refusal::new("The document changed meanwhile, so this was not applied"));
        }
        self.compiler = compiler;
        self.edit(name, |draft| {
            (draft.document, draft.selection, draft.pending) =
                (state.document, state.selection, state.pending);
            Ok(())
        })
    }
}
