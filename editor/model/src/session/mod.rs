//! The one owner of the document, with everything that is derived from it.
//!
//! This file reads; `editing` changes the document, `preview` the time and pose, and `file`, `save` and
//! `reload` the disk.

mod aside;
mod editing;
mod file;
mod preview;
mod reload;
mod rooting;
mod save;

use std::sync::Arc;

pub use aside::Aside;
pub(crate) use file::Origin;
use lissom::{Animation, Clip, Compiler, FrameRate, Library, Motion, Name, Placed, Scene, Time};
use lissom_formats::Document;
pub use reload::{DiskChange, DiskWatch, Revision};
pub use rooting::Rooting;
pub use save::{Save, Saved, Unsaved};

use crate::history::{History, Snapshot};
use crate::pending::Pending;
use crate::placement::Placement;
use crate::plan::Plan;
use crate::refusal::Edited;
use crate::selection::Selection;
use crate::transport::Transport;

pub struct Session {
    present: Snapshot,
    history: History,
    drag: Option<editing::Drag>,
    compiler: Compiler,
    library: Library,
    plan: Arc<Plan>,
    /// The revision and the animation that `plan` is of.
    planned: Option<(u64, Option<Name>)>,
    transport: Transport,
    preview: preview::Preview,
    file: file::File,
    /// Whether a changed property is keyed at once, or left pending.
    pub auto_key: bool,
}

/// An empty, untitled document.
impl Default for Session {
    fn default() -> Self {
        Self::new(Document::default()).expect("an empty document compiles")
    }
}

impl Session {
    /// An untitled session with the document's first animation open.
    pub fn new(mut document: Document) -> Edited<Self> {
        editing::take_in(&mut document);
        let mut compiler = Compiler::default();
        let library = compiler.compile(&document.scene)?;
        let animation = document.scene.animations.first().map(|source| source.name.clone());
        let selection = Selection { animation, ..Selection::default() };
        let version = editing::fresh_version();
        let mut session = Self {
            present: Snapshot { document, selection, pending: Pending::default(), version },
            history: History::default(),
            drag: None,
            compiler,
            preview: preview::Preview::new(&library),
            library,
            plan: Arc::default(),
            planned: None,
            transport: Transport::default(),
            file: file::File::untitled(version),
            auto_key: true,
        };
        session.select(|_| ());
        Ok(session)
    }

    pub fn document(&self) -> &Document {
        &self.present.document
    }

    pub fn scene(&self) -> &Scene {
        &self.present.document.scene
    }

    pub fn frame_rate(&self) -> FrameRate {
        self.present.document.frame_rate
    }

    /// Differs whenever the document does, even between sessions, so caches can be keyed on it.
    pub fn revision(&self) -> u64 {
        self.present.version
    }

    /// The document, compiled.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Holds each track's curve.
    pub fn compiler(&self) -> &Compiler {
        &self.compiler
    }

    pub fn selection(&self) -> &Selection {
        &self.present.selection
    }

    pub fn pending(&self) -> &Pending {
        &self.present.pending
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The open animation, compiled.
    pub fn animation(&self) -> Option<&Animation> {
        self.library.animation(self.selection().animation.as_ref()?).ok()
    }

    /// The open animation, as authored.
    pub fn motion(&self) -> Option<&Motion> {
        self.selection().motion(self.scene())
    }

    /// The clip being edited, with its name.
    pub fn clip(&self) -> Option<(&Name, &Clip)> {
        self.selection().clip(self.scene())
    }

    /// Where the clip being edited lies on the time axis.
    pub fn placement(&self) -> Placement {
        let inside = self.selection().inside.as_ref().and_then(|inside| self.plan.get(inside.step));
        inside.map_or_else(Placement::default, Placement::of)
    }

    /// When the open timeline's steps run. It is empty while something else is open.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// The first of the selected steps.
    pub fn selected_step(&self) -> Option<&Placed> {
        let first = self.selection().steps.iter().filter_map(|id| self.plan.position(*id)).min();
        first.map(|position| &self.plan.steps[position])
    }

    /// The playhead in the time of the clip being edited.
    pub fn clip_time(&self) -> Time {
        self.placement().local(self.time())
    }
}
