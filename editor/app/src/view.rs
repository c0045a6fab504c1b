//! How the document is looked at: plain state that panels and commands share, outside undo.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lissom::Time;
use lissom_model::Session;
use serde::{Deserialize, Serialize};

use crate::axis::TimeAxis;
use crate::blend_view::{BlendView, shown_blend};
use crate::key_view::KeyView;
use crate::stage_options::{ExportOptions, StageOptions};

/// A part of the window. Some commands apply only to the one under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Region {
    Animations,
    Nodes,
    Inspector,
    Stage,
    Timeline,
    Curves,
    DopeSheet,
    Blend,
    Lens,
}

impl Region {
    /// Those that share the lower area.
    pub const TABS: [Self; 4] = [Self::Curves, Self::DopeSheet, Self::Blend, Self::Lens];

    pub fn title(self) -> &'static str {
        match self {
            Self::Animations => "Animations",
            Self::Nodes => "Nodes",
            Self::Inspector => "Inspector",
            Self::Stage => "Stage",
            Self::Timeline => "Timeline",
            Self::Curves => "Curves",
            Self::DopeSheet => "Dope sheet",
            Self::Blend => "Blend",
            Self::Lens => "Rotation lens",
        }
    }
}

/// It is remembered between runs, except for the fields that serde skips.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The lower area's tab.
    pub tab: Region,
    /// Whether drags in time, and taps during playback, land on frames.
    pub snap: bool,
    /// Whether later steps follow a dragged one.
    pub ripple: bool,
    pub time: TimeAxis,
    pub keys: KeyView,
    pub stage: StageOptions,
    pub export: ExportOptions,
    /// Whether playback and scrubbing are silent.
    pub mute: bool,
    /// Whether moving the playhead by hand is heard.
    pub scrub_sound: bool,
    #[serde(skip)]
    pub blend: BlendView,
    /// Latest first.
    pub recent: Vec<PathBuf>,
    /// The keys of each command whose shortcuts the user changed, by its id.
    pub shortcuts: BTreeMap<String, String>,
    /// The width of the left column, which the lower panels' lists share.
    #[serde(skip)]
    pub list_width: f32,
    /// The region that the pointer is in, or was in last.
    #[serde(skip)]
    pub pointed: Option<Region>,
    /// Counts the documents opened, so that a panel can tell when to frame afresh.
    #[serde(skip)]
    pub opened: u64,
}

impl Default for View {
    fn default() -> Self {
        Self {
            tab: Region::Curves,
            snap: true,
            ripple: true,
            time: TimeAxis::default(),
            keys: KeyView::default(),
            stage: StageOptions::default(),
            export: ExportOptions::default(),
            mute: false,
            scrub_sound: true,
            blend: BlendView::default(),
            recent: Vec::new(),
            shortcuts: BTreeMap::new(),
            list_width: 240.0,
            pointed: None,
            opened: 0,
        }
    }
}

impl View {
    /// Where a tap of a key puts something. While playing, the playhead is between frames by chance, so it snaps.
    pub fn tapped_time(&self, session: &Session) -> Time {
        let snaps = self.snap && session.transport().playing().is_some();
        if snaps { session.frame_rate().snap(session.time()) } else { session.time() }
    }

    /// The same in the time of the clip being edited.
    pub fn tapped_clip_time(&self, session: &Session) -> Time {
        session.placement().local(self.tapped_time(session))
    }

    /// Brings the blend panel up when a blend is opened, and puts it away afterwards.
    pub(crate) fn follow_blend(&mut self, session: &Session) {
        let shown = shown_blend(session).map(|(name, _)| name.clone());
        if shown != self.blend.shown {
            match (&shown, self.tab) {
                (_, Region::Lens) => {}
                (Some(_), _) => self.tab = Region::Blend,
                (None, Region::Blend) => self.tab = Region::Curves,
                (None, _) => {}
            }
            (self.blend.shown, self.blend.input) = (shown, None);
        }
        self.blend.is_painting &= self.blend.layer(session).is_some();
    }
}
