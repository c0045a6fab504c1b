//! Writes meshes that are not glTF already: those of other models, and solid shapes.

use std::collections::HashMap;

use lissom::Shape;
use serde_json::{Value, json};

use super::builder::{Builder, INDICES, VERTICES};
use super::source::{Drawn, ImageFiles, Source};
use crate::mesh::{Alpha, Image, Material, Mesh, Meshes, Part, Texture, Vertex, Wrap, solids};
use crate::{Error, Warning};

pub fn solid(shape: &Shape, out: &mut Builder) -> Option<Value> {
    let mut primitive = primitive(&solids::of_shape(shape)?, false, out);
    primitive["material"] =
        material(&Material { double_sided: matches!(shape, Shape::Plane { .. }), ..Material::default() });
    Some(json!({"primitives": [primitive]}))
}

fn primitive(mesh: &Mesh, is_skinned: bool, out: &mut Builder) -> Value {
    fn gather<T: Copy, const N: usize>(mesh: &Mesh, field: impl Fn(&Vertex) -> [T; N]) -> Vec<T> {
        mesh.vertices.iter().flat_map(field).collect()
    }
    let mut attributes =
        json!({"POSITION": out.bounded(&gather(mesh, |vertex| vertex.position), 3, VERTICES)});
    let has_normals = mesh.vertices.iter().all(|vertex| vertex.normal != [0.0; 3]);
    if has_normals {
        attributes["NORMAL"] = out.floats(&gather(mesh, |vertex| vertex.normal), 3, VERTICES).into();
    }
    if mesh.vertices.iter().any(|vertex| vertex.uv != [0.0; 2]) {
        attributes["TEXCOORD_0"] = out.floats(&gather(mesh, |vertex| vertex.uv), 2, VERTICES).into();
    }
    if mesh.vertices.iter().any(|vertex| vertex.color != [1.0; 4]) {
        attributes["COLOR_0"] = out.floats(&gather(mesh, |vertex| vertex.color), 4, VERTICES).into();
    }
    if is_skinned {
        attributes["JOINTS_0"] =
            out.accessor(&gather(mesh, |vertex| vertex.joints), 5123, 4, VERTICES).into();
        attributes["WEIGHTS_0"] = out.floats(&gather(mesh, |vertex| vertex.weights), 4, VERTICES).into();
    }
    let mut primitive =
        json!({"attributes": attributes, "indices": out.accessor(&mesh.indices, 5125, 1, INDICES)});
    let target = |changes: &Vec<[[f32; 3]; 2]>| -> Value {
        let names = ["POSITION", "NORMAL"].into_iter().take(1 + usize::from(has_normals)).enumerate();
        let numbers = |part: usize| changes.iter().flat_map(|change| change[part]).collect::<Vec<_>>();
        names.map(|(part, name)| (name, out.bounded(&numbers(part), 3, VERTICES))).collect()
    };
    if !mesh.morphs.is_empty() {
        primitive["targets"] = mesh.morphs.iter().map(target).collect();
    }
    primitive
}

fn material(own: &Material) -> Value {
    let surface =
        json!({"baseColorFactor": own.color, "metallicFactor": 0, "roughnessFactor": own.roughness});
    let mut material = json!({"pbrMetallicRoughness": surface, "emissiveFactor": own.emissive, "doubleSided": own.double_sided});
    match own.alpha {
        Alpha::Opaque => {}
        Alpha::Mask(cutoff) => {
            (material["alphaMode"], material["alphaCutoff"]) = ("MASK".into(), cutoff.into())
        }
        Alpha::Blend => material["alphaMode"] = "BLEND".into(),
    }
    material
}

pub struct MeshWriter {
    meshes: Meshes,
    files: ImageFiles,
    parts: HashMap<u32, Part>,
    /// By the mesh's index, and whether it is skinned.
    written: HashMap<(usize, bool), Value>,
    images: HashMap<usize, Result<usize, Error>>,
}

impl MeshWriter {
    pub fn new(meshes: Meshes, files: ImageFiles) -> Self {
        let parts = meshes.parts.iter().map(|part| (part.node, *part)).collect();
        Self { meshes, files, parts, written: HashMap::new(), images: HashMap::new() }
    }

    fn texture(&mut self, Texture { image, sampling }: Texture, out: &mut Builder) -> Result<usize, Error> {
        let embed = || {
            let embedded = match &self.meshes.images[image] {
                Image::Embedded(bytes) => out.image(bytes),
                Image::File(file) => out.image(&self.files.read(&file.to_string_lossy())?),
            };
            Ok(out.push("images", embedded.ok_or_else(|| Error::new("its image is not a PNG or a JPEG"))?))
        };
        let source = self.images.entry(image).or_insert_with(embed).clone()?;
        let [across, down] = sampling.wrap.map(|wrap| match wrap {
            Wrap::Clamp => 33071,
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
        });
        let sampler = out.share("samplers", json!({"wrapS": across, "wrapT": down}));
        Ok(out.share("textures", json!({"source": source, "sampler": sampler})))
    }

    fn mesh(&mut self, part: Part, out: &mut Builder, warnings: &mut Vec<Warning>) -> Value {
        let count = self.meshes.meshes[part.mesh].len();
        let write = |index: usize| {
            let own = &self.meshes.meshes[part.mesh][index];
            let (mut written, texture) =
                (primitive(&own.mesh, part.skin.is_some(), out), own.material.texture);
            written["material"] = material(&own.material);
            let texture = texture.filter(|_| !written["attributes"]["TEXCOORD_0"].is_null());
            match texture.map(|texture| self.texture(texture, out)) {
                Some(Ok(index)) => {
                    written["material"]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": index})
                }
                Some(Err(error)) => warnings.push(Warning::new(format!("a texture is left out: {error}"))),
                None => {}
            }
            written
        };
        json!({"primitives": (0..count).map(write).collect::<Value>()})
    }
}

impl Source for MeshWriter {
    fn drawn(&mut self, node: u32, out: &mut Builder, warnings: &mut Vec<Warning>) -> Result<Drawn, Error> {
        let Some(&part) = self.parts.get(&node) else { return Ok(Drawn::default()) };
        let key = (part.mesh, part.skin.is_some());
        let mesh = self.written.get(&key).cloned().unwrap_or_else(|| self.mesh(part, out, warnings));
        self.written.insert(key, mesh.clone());
        let skin = part.skin.map(|skin| {
            let (joints, matrices): (Vec<_>, Vec<_>) = self.meshes.skins[skin].joints.iter().copied().unzip();
            json!({"joints": joints, "inverseBindMatrices": out.floats(matrices.as_flattened(), 16, None)})
        });
        Ok(Drawn { mesh: Some(mesh), skin, fields: Vec::new() })
    }
}
