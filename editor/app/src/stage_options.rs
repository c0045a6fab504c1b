//! The stage's switches and the choices for export: the part of the [`View`](crate::view::View) that is theirs.

use lissom::FrameRate;
use lissom_stage::export::{DEFAULT_SIZE, Settings};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
    /// Moves the end of a limb by bending the two joints above it.
    Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StageOptions {
    pub tool: Tool,
    /// Whether handles follow the node's own axes.
    pub local: bool,
    pub ghosts: bool,
    pub paths: bool,
    /// Of velocity and acceleration.
    pub arrows: bool,
    pub grid: bool,
    /// This and the next two are chosen afresh for each document.
    #[serde(skip)]
    pub bones: bool,
    /// Square on to the xy plane.
    #[serde(skip)]
    pub flat: bool,
    /// Sees what a render would.
    #[serde(skip)]
    pub output: bool,
}

impl Default for StageOptions {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            local: false,
            ghosts: false,
            paths: true,
            arrows: false,
            grid: true,
            bones: true,
            flat: false,
            output: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportKind {
    #[default]
    Mp4,
    WebM,
    Gif,
    Frames,
    Sheet,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportOptions {
    pub kind: ExportKind,
    /// Also the shape of the output frame on the stage.
    pub size: [u32; 2],
    /// The document's own, unless another has been chosen.
    #[serde(skip)]
    pub rate: Option<FrameRate>,
    /// An export that the stage has yet to start.
    #[serde(skip)]
    pub request: Option<Settings>,
    #[serde(skip)]
    pub is_running: bool,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { kind: ExportKind::default(), size: DEFAULT_SIZE, rate: None, request: None, is_running: false }
    }
}
