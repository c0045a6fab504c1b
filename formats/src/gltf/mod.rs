//! glTF 2.0, as text or GLB.
//!
//! [`Gltf`] opens the container and decodes its accessors, for the importer and for whoever draws the model.
//! Nothing in a file is trusted: every index and range is checked before anything is allocated for it.

mod accessor;
mod bytes;
mod channel;
mod clip;
mod container;
mod json;
mod meshopt;
mod nodes;
mod sampler;
mod tint;
mod uri;

use std::path::Path;

pub use accessor::Elements;
pub use container::Gltf;
pub use json::Whole;
pub(crate) use json::{find, limited};
pub(crate) use uri::local_path;

use crate::{Document, Error, Progress, Warning};

/// Extensions that are understood, or that change nothing that Lissom keeps or draws.
const KNOWN_EXTENSIONS: [&str; 7] = [
    "KHR_animation_pointer",
    "KHR_mesh_quantization",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "KHR_materials_unlit",
    "KHR_materials_pbrSpecularGlossiness",
];

/// The nodes and animations of the file at `path`, and what was left out.
pub(crate) fn import(
    gltf: &Gltf,
    path: &Path,
    progress: &Progress,
) -> Result<(Document, Vec<Warning>), Error> {
    let mut warnings: Vec<_> = (gltf.root.unknown_extensions().into_iter())
        .map(|name| Warning::new(format!("the extension {name} is not supported, and is ignored")))
        .collect();
    let nodes = nodes::read(gltf)?;
    let (animations, frame_rate) = clip::read_all(gltf, &nodes, &mut warnings, progress)?;
    let scene = lissom::Scene { nodes: nodes.into(), animations };
    Ok((Document::of_model(scene, frame_rate, path), warnings))
}
