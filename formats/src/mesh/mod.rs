//! What a model looks like: meshes, skins, materials and images, as plain data in no particular file format.
//!
//! A document holds only nodes and animation. Each imported node's [`lissom::Origin`] names a node of a model
//! file, and [`load`] reads what is drawn there.

#[cfg(feature = "fbx")]
mod from_fbx;
mod from_gltf;
mod json;
mod material;
mod primitive;
pub mod solids;

use std::path::{Path, PathBuf};

use crate::{Error, Warning};

/// The most vertices in one primitive.
pub const MAX_VERTICES: usize = 4_000_000;
/// The most triangles in one primitive.
pub const MAX_TRIANGLES: usize = 10_000_000;
/// The most morph targets times vertices in one primitive.
pub const MAX_MORPHED_VERTICES: usize = 8_000_000;

/// Everything that a model file draws.
#[derive(Clone, Debug, Default)]
pub struct Meshes {
    /// The nodes that carry a mesh.
    pub parts: Vec<Part>,
    /// Each mesh is one or more primitives. Parts may share a mesh.
    pub meshes: Vec<Vec<Primitive>>,
    /// See [`Part::skin`].
    pub skins: Vec<Skin>,
    /// See [`Texture::image`].
    pub images: Vec<Image>,
    /// What was left out.
    pub warnings: Vec<Warning>,
}

/// A mesh on a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The node's index in the model.
    pub node: u32,
    /// An index into [`Meshes::meshes`].
    pub mesh: usize,
    /// An index into [`Meshes::skins`]. A skinned mesh follows its joints and not its own node.
    pub skin: Option<usize>,
}

/// The joints that bend a mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin {
    /// Each joint's node index in the model, and the column-major matrix from the mesh into that joint.
    pub joints: Vec<(u32, [f32; 16])>,
}

/// Triangles of one material.
#[derive(Clone, Debug, Default)]
pub struct Primitive {
    /// Its shape.
    pub mesh: Mesh,
    /// Its surface.
    pub material: Material,
}

/// Triangles whose fronts wind anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Their corners.
    pub vertices: Vec<Vertex>,
    /// Three indices of vertices for each triangle.
    pub indices: Vec<u32>,
    /// For each morph target, how it changes each vertex's position and normal.
    pub morphs: Vec<Vec<[[f32; 3]; 2]>>,
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In the mesh's own space.
    pub position: [f32; 3],
    /// Zero where each triangle is shaded flat.
    pub normal: [f32; 3],
    /// Where it lies in the material's texture, from the top left.
    pub uv: [f32; 2],
    /// Linear red, green and blue, and alpha.
    pub color: [f32; 4],
    /// Indices into [`Skin::joints`].
    pub joints: [u16; 4],
    /// The share of each joint, heaviest first. They sum to 1.
    pub weights: [f32; 4],
}

impl Vertex {
    /// A white vertex that follows the first joint.
    pub fn new(position: impl Into<[f32; 3]>, normal: impl Into<[f32; 3]>) -> Self {
        let (position, normal) = (position.into(), normal.into());
        Self {
            position,
            normal,
            uv: [0.0; 2],
            color: [1.0; 4],
            joints: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        }
    }
}

/// How a surface looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear red, green and blue, and alpha.
    pub color: [f32; 4],
    /// Multiplies the colour.
    pub texture: Option<Texture>,
    /// Linear light that it gives off.
    pub emissive: [f32; 3],
    /// From 0, polished, to 1, matt.
    pub roughness: f32,
    /// What alpha means.
    pub alpha: Alpha,
    /// Whether the backs of triangles are seen.
    pub double_sided: bool,
    /// Whether it shows its colour whatever the light.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: [1.0; 4],
            texture: None,
            emissive: [0.0; 3],
            roughness: 0.55,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// There is a hole wherever alpha is below this.
    Mask(f32),
    /// What is behind shows through.
    Blend,
}

/// An image on a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    /// An index into [`Meshes::images`].
    pub image: usize,
    /// How it is read.
    pub sampling: Sampling,
}

/// How an image is read between and beyond its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether enlarged pixels stay square.
    pub nearest: bool,
}

/// What lies beyond an image's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The edge itself.
    #[default]
    Clamp,
    /// The image again.
    Repeat,
    /// Its mirror image.
    Mirror,
}

/// An image that has not been decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Image {
    /// The bytes of an image file, kept inside the model.
    Embedded(Vec<u8>),
    /// A path relative to the model's folder. The file may be missing.
    File(PathBuf),
}

/// The image files that the model at `path` names, as paths from its folder. They may be missing.
pub fn image_files(path: &Path) -> Result<Vec<String>, Error> {
    let files = match crate::disk::extension(path).as_str() {
        #[cfg(feature = "fbx")]
        "fbx" => from_fbx::image_files(path),
        _ => from_gltf::image_files(path),
    };
    files.map_err(|error| error.in_file(path))
}

/// Reads what the model file at `path` draws.
pub fn load(path: &Path) -> Result<Meshes, Error> {
    let meshes = match crate::disk::extension(path).as_str() {
        #[cfg(feature = "fbx")]
        "fbx" => from_fbx::read(path),
        _ => from_gltf::read(path),
    };
    meshes.map_err(|error| error.in_file(path))
}
