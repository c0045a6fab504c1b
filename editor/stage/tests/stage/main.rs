//! What the stage draws and exports. Tests that need a graphics driver or ffmpeg pass with a notice without one.

mod export;
mod flat_shapes;
mod models;
mod snapshots;
mod support;
mod video;
