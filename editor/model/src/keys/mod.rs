//! Edits of a clip's keys, tracks and events.

mod indices;
mod selection;

pub use indices::Indices;
pub use selection::{CurveId, KeySelection, TrackSelection};
