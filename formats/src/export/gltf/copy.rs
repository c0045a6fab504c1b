//! Copies what the nodes of a glTF model draw, with all that it refers to and nothing else.
//!
//! The JSON is kept as it is but for its indices, so materials lose nothing, even what Lissom does not draw.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

use super::builder::{Builder, VERTICES};
use super::source::{Drawn, ImageFiles, Source};
use crate::gltf::{Gltf, find, local_path};
use crate::{Error, Warning};

/// Stands for the list of accessors, where one holds all of a mesh's skin weights.
const SKIN_WEIGHTS: &str = "skin weights";

pub struct Copier {
    gltf: Gltf,
    json: Value,
    images: ImageFiles,
    /// The nodes that hold their material's colour.
    tinted: HashMap<usize, usize>,
    copies: HashMap<(&'static str, usize), Result<usize, Error>>,
}

fn index_of(value: &Value) -> usize {
    value.as_f64().filter(|index| *index >= 0.0).map_or(usize::MAX, |index| index as usize)
}

fn remove(item: &mut Value, field: &str) -> Option<Value> {
    item.as_object_mut()?.remove(field)
}

/// The items of the array or the object at `pointer`.
fn members<'a>(item: &'a mut Value, pointer: &str) -> Vec<&'a mut Value> {
    match item.pointer_mut(pointer) {
        Some(Value::Array(items)) => items.iter_mut().collect(),
        Some(Value::Object(fields)) => fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

impl Copier {
    pub fn open(path: &Path, images: ImageFiles, out: &mut Builder) -> Result<Self, Error> {
        const QUANTIZATION: &str = "KHR_mesh_quantization";
        let gltf = Gltf::open(path)?;
        let json: Value = gltf.json()?;
        out.required.extend(
            json["extensionsRequired"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .map(String::from),
        );
        out.implied.extend(out.required.get(QUANTIZATION).cloned());
        if let Some(credit) = json["asset"]["copyright"].as_str() {
            let all = out.root["asset"]["copyright"].as_str().into_iter().chain([credit]);
            out.root["asset"]["copyright"] = all.collect::<Vec<_>>().join("; ").into();
        }
        Ok(Self {
            tinted: gltf.tinted_nodes().into_iter().collect(),
            gltf,
            json,
            images,
            copies: HashMap::new(),
        })
    }

    fn original(&self, list: &str, index: usize) -> Result<Value, Error> {
        let all = self.json[list].as_array().map_or(&[][..], Vec::as_slice);
        let item = find(all, index, &format!("item of `{list}` at"))?;
        if item.is_object() { Ok(item.clone()) } else { Err(Error::new(format!("`{list}` is malformed"))) }
    }

    /// Copies the item of `list` whose index is at `pointer`, if there is one, and puts its new index there.
    fn follow(
        &mut self,
        item: &mut Value,
        pointer: &str,
        list: &'static str,
        out: &mut Builder,
    ) -> Result<(), Error> {
        let Some(reference) = item.pointer_mut(pointer) else { return Ok(()) };
        let key = (list, index_of(reference));
        if !self.copies.contains_key(&key) {
            let copy = self.copy(list, key.1, out);
            self.copies.insert(key, copy);
        }
        *reference = self.copies[&key].clone()?.into();
        Ok(())
    }

    fn copy(&mut self, list: &'static str, index: usize, out: &mut Builder) -> Result<usize, Error> {
        if list == SKIN_WEIGHTS {
            return self.copy_skin_weights(index, out);
        }
        let mut item = self.original(list, index)?;
        match list {
            "bufferViews" => {
                remove(&mut item, "extensions");
                return Ok(out.view(self.gltf.view(index)?, item));
            }
            "accessors" => {
                for pointer in ["/bufferView", "/sparse/indices/bufferView", "/sparse/values/bufferView"] {
                    self.follow(&mut item, pointer, "bufferViews", out)?;
                }
            }
            "textures" => {
                self.follow(&mut item, "/source", "images", out)?;
                self.follow(&mut item, "/sampler", "samplers", out)?;
                for other in members(&mut item, "/extensions") {
                    self.follow(other, "/source", "images", out)?;
                }
            }
            "images" => match item["uri"].as_str() {
                Some(uri) => {
                    let bytes = local_path(uri)
                        .map_or_else(|| self.gltf.resource(uri), |file| self.images.read(&file))?;
                    item = out
                        .image(&bytes)
                        .ok_or_else(|| Error::new(format!("image {index} is of no known kind")))?;
                }
                None => self.follow(&mut item, "/bufferView", "bufferViews", out)?,
            },
            _ => {}
        }
        Ok(out.push(list, item))
    }

    /// Many exporters leave weights that do not quite sum to 1, which the specification forbids.
    fn copy_skin_weights(&mut self, index: usize, out: &mut Builder) -> Result<usize, Error> {
        let mut numbers = self.gltf.floats(index)?.numbers;
        let vertices = numbers.as_chunks_mut::<4>().0;
        let is_off = |weights: &[f32; 4]| {
            weights.iter().any(|weight| *weight > 0.0) && (weights.iter().sum::<f32>() - 1.0).abs() > 2e-7
        };
        if !vertices.iter().any(is_off) {
            return self.copy("accessors", index, out);
        }
        for weights in vertices.iter_mut().filter(|weights| is_off(weights)) {
            let total: f32 = weights.iter().sum();
            *weights = weights.map(|weight| weight / total);
        }
        Ok(out.floats(&numbers, 4, VERTICES))
    }

    fn mesh(
        &mut self,
        index: usize,
        is_tinted: bool,
        out: &mut Builder,
        warnings: &mut Vec<Warning>,
    ) -> Result<Value, Error> {
        let mut mesh = self.original("meshes", index)?;
        for primitive in members(&mut mesh, "/primitives") {
            self.follow(primitive, "/indices", "accessors", out)?;
            self.follow(primitive, "/extensions/KHR_draco_mesh_compression/bufferView", "bufferViews", out)?;
            primitive.get_mut("extensions").and_then(|all| remove(all, "KHR_materials_variants"));
            let has_one_set = primitive["attributes"]["WEIGHTS_1"].is_null();
            for (name, attribute) in
                primitive.get_mut("attributes").and_then(Value::as_object_mut).into_iter().flatten()
            {
                self.follow(
                    attribute,
                    "",
                    if name == "WEIGHTS_0" && has_one_set { SKIN_WEIGHTS } else { "accessors" },
                    out,
                )?;
            }
            for attribute in members(primitive, "/targets").into_iter().flat_map(|target| members(target, ""))
            {
                self.follow(attribute, "", "accessors", out)?;
            }
            if let Some(material) = primitive.get_mut("material") {
                *material = self.original("materials", index_of(material))?;
                self.copy_textures(material, out, warnings);
                if let Some(surface) = material.get_mut("pbrMetallicRoughness").filter(|_| is_tinted) {
                    remove(surface, "baseColorFactor");
                }
            }
        }
        Ok(mesh)
    }

    /// By convention, in extensions too, a field that refers to a texture ends in `Texture`.
    fn copy_textures(&mut self, material: &mut Value, out: &mut Builder, warnings: &mut Vec<Warning>) {
        let Some(fields) = material.as_object_mut() else { return };
        fields.retain(|name, field| {
            if !name.ends_with("Texture") {
                self.copy_textures(field, out, warnings);
                return true;
            }
            let copied = self.follow(field, "/index", "textures", out);
            copied
                .map_err(|error| warnings.push(Warning::new(format!("a texture is left out: {error}"))))
                .is_ok()
        });
    }
}

impl Source for Copier {
    fn drawn(&mut self, index: u32, out: &mut Builder, warnings: &mut Vec<Warning>) -> Result<Drawn, Error> {
        let (mut node, mut drawn) = (self.original("nodes", index as usize)?, Drawn::default());
        if let Some(mesh) = node.get("mesh") {
            drawn.mesh = Some(self.mesh(
                index_of(mesh),
                self.tinted.contains_key(&(index as usize)),
                out,
                warnings,
            )?);
            drawn.skin = node.get("skin").map(|skin| self.original("skins", index_of(skin))).transpose()?;
        }
        if let Some(skin) = &mut drawn.skin {
            // It is only a hint, which reparenting may have made false.
            remove(skin, "skeleton");
            self.follow(skin, "/inverseBindMatrices", "accessors", out)?;
        }
        self.follow(&mut node, "/camera", "cameras", out)?;
        drawn.fields.extend(
            ["camera", "extras"].into_iter().filter_map(|name| Some((name, remove(&mut node, name)?))),
        );
        let extensions = node["extensions"].as_object().into_iter().flatten();
        warnings.extend(extensions.map(|(name, _)| Warning::new(format!("its {name} is left out"))));
        Ok(drawn)
    }
}
