//! What every importer needs: unique names, a frame grid, all cores, and rotation keys that keep their sign.

#[cfg(feature = "gltf")]
mod grid;
mod names;
mod signs;
mod spread;

#[cfg(feature = "gltf")]
pub use grid::Grid;
pub use names::unique_names;
pub use signs::make_signs_continuous;
pub use spread::spread;
