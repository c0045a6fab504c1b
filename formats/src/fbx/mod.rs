//! FBX, read by `ufbx`, which folds pivots and pre-rotations into each node's translation, rotation and scale.

pub mod morphs;
mod takes;

use std::path::Path;

use lissom::{Node, Origin, Scene};
use ufbx::{
    AllocatorOpts, GeometryTransformHandling, InheritModeHandling, LoadOpts, SceneRoot, Transform, Vec3,
};

use crate::import::unique_names;
use crate::{Document, Error, Progress, Warning, limits, rate_from_decimal};

fn allocator() -> AllocatorOpts {
    AllocatorOpts { memory_limit: limits::FILE_BYTES as usize, ..AllocatorOpts::default() }
}

/// The options decide which helper nodes there are, so nodes and meshes must be read with the same ones.
pub fn open(bytes: &[u8]) -> Result<SceneRoot, Error> {
    let options = LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: ufbx::FileFormat::Fbx,
        geometry_transform_handling: GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: InheritModeHandling::Compensate,
        geometry_transform_helper_name: "geometry".into(),
        scale_helper_name: "scale".into(),
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        node_depth_limit: 1024,
        ..LoadOpts::default()
    };
    // A text editor may have put these before the first comment, by which ufbx knows the format.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    if bytes.starts_with(b";") && !bytes.contains(&b'\n') {
        return Err(Error::new("all of it is one comment, since no line ends with LF or CRLF"));
    }
    ufbx::load_memory(bytes, options).map_err(failure)
}

fn failure(error: ufbx::Error) -> Error {
    Error::new(format!("it cannot be read as FBX: {}", error.description.to_lowercase()))
}

pub fn vector(vector: Vec3) -> [f32; 3] {
    [vector.x, vector.y, vector.z].map(|number| number as f32 + 0.0)
}

fn rotation(Transform { rotation, .. }: &Transform) -> [f32; 4] {
    [rotation.x, rotation.y, rotation.z, rotation.w].map(|number| number as f32 + 0.0)
}

/// Every node but the file's unnamed root.
pub fn nodes(scene: &ufbx::Scene) -> impl Iterator<Item = &ufbx::Node> + Clone {
    (0..scene.nodes.len()).map(|index| &scene.nodes[index]).filter(|node| !node.is_root)
}

/// A helper holds the part of its parent's transform that children do not inherit, and is named after it.
fn wanted_name(node: &ufbx::Node) -> String {
    match node.parent.as_deref().filter(|_| node.is_scale_helper || node.is_geometry_transform_helper) {
        Some(parent) => format!("{}_{}", parent.element.name, node.element.name),
        None => node.element.name.to_string(),
    }
}

/// The nodes and takes of the file at `path`, and what was left out.
pub fn import(bytes: &[u8], path: &Path, progress: &Progress) -> Result<(Document, Vec<Warning>), Error> {
    let scene = open(bytes)?;
    let mut warnings: Vec<_> =
        scene.metadata.warnings.iter().map(|own| Warning::new(&own.description)).collect();
    let wanted: Vec<_> = scene.nodes.iter().map(|node| wanted_name(node)).collect();
    let names = unique_names(wanted.iter().map(|name| Some(name.as_str())), "node");
    let name = |node: &ufbx::Node| names[node.element.typed_id as usize].clone();
    let nodes = nodes(&scene).map(|node| Node {
        parent: node.parent.as_deref().filter(|parent| !parent.is_root).map(name),
        translation: vector(node.local_transform.translation),
        rotation: rotation(&node.local_transform),
        scale: vector(node.local_transform.scale),
        weights: morphs::weights(node, |channel| channel.weight),
        origin: Some(Origin { model: 0, node: node.element.typed_id }),
        ..Node::new(name(node))
    });
    let frame_rate = rate_from_decimal(scene.settings.frames_per_second).unwrap_or_default();
    let animations = takes::read(&scene, &names, frame_rate, &mut warnings, &progress.part(0.2, 1.0))?;
    Ok((Document::of_model(Scene { animations, ..Scene::new(nodes) }, frame_rate, path), warnings))
}
