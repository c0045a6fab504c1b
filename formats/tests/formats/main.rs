//! Tests of reading and writing, through the crate's public items.

mod as_saved;
mod baked;
#[cfg(feature = "bvh")]
mod bvh;
mod comments;
mod csv;
#[cfg(feature = "fbx")]
mod fbx;
mod fuzz;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(all(feature = "fbx", feature = "bvh"))]
mod progress;
#[cfg(feature = "reduce")]
mod reduce;
mod ron_errors;
mod ron_round_trip;
mod ron_version1;
mod saving;
mod support;
#[cfg(feature = "watch")]
mod watching;
