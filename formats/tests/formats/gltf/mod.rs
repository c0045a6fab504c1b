//! glTF files made here, each with one thing to show.

mod data;
mod export;
mod import;
mod refusals;

use base64::Engine;
use lissom_formats::{Document, Error, Loaded};
use serde_json::{Value, json};

/// A file under construction: one node `a`, and one animation.
#[derive(Clone)]
pub struct Model {
    pub json: Value,
    pub binary: Vec<u8>,
}

pub fn bytes_of(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

impl Model {
    pub fn new() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "nodes": [{"name": "a"}], "bufferViews": [], "accessors": [],
            "animations": [{"channels": [], "samplers": []}], "buffers": [{}],
        });
        Self { json, binary: Vec::new() }
    }

    /// `a` moves from the origin to (2, 4, 6) in two seconds. Accessor 0 has the values and 1 the times.
    pub fn moving() -> Self {
        Self::keyed("translation", "LINEAR", &[0.0, 2.0], &[0.0, 0.0, 0.0, 2.0, 4.0, 6.0])
    }

    /// The same, with a textured, skinned triangle that has a morph target.
    pub fn dressed() -> Self {
        let mut model = Self::moving();
        let corners = model.floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0], 3);
        let (quads, view) = (model.floats(&[0.25; 12], 4), model.view(&[0, 1, 2, 0]));
        let indices =
            model.accessor(json!({"bufferView": view, "componentType": 5121, "count": 3, "type": "SCALAR"}));
        let attributes =
            json!({"POSITION": corners, "TEXCOORD_0": corners, "JOINTS_0": quads, "WEIGHTS_0": quads});
        let primitive = json!({
            "attributes": attributes, "indices": indices, "mode": 4, "material": 0, "targets": [{"POSITION": corners}],
        });
        let looks = json!({
            "nodes": [{"name": "a", "children": [1]}, {"mesh": 0, "skin": 0, "weights": [0.5], "scale": [1, 2, 1]}],
            "meshes": [{"primitives": [primitive]}],
            "skins": [{"joints": [0], "inverseBindMatrices": quads}],
            "scenes": [{"nodes": [0]}],
            "materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}],
            "images": [{"bufferView": view}],
        });
        model.json.as_object_mut().unwrap().extend(looks.as_object().unwrap().clone());
        model
    }

    pub fn keyed(path: &str, interpolation: &str, times: &[f32], values: &[f32]) -> Self {
        let mut model = Self::new();
        let output = model.floats(values, if path == "rotation" { 4 } else { 3 });
        model.channel(json!({"node": 0, "path": path}), interpolation, times, output);
        model
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        push(&mut self.json["bufferViews"], view)
    }

    pub fn accessor(&mut self, accessor: Value) -> usize {
        push(&mut self.json["accessors"], accessor)
    }

    pub fn floats(&mut self, numbers: &[f32], width: usize) -> usize {
        let (view, kind) =
            (self.view(&bytes_of(numbers)), if width == 1 { "SCALAR".into() } else { format!("VEC{width}") });
        self.accessor(
            json!({"bufferView": view, "componentType": 5126, "count": numbers.len() / width, "type": kind}),
        )
    }

    pub fn channel(&mut self, target: Value, interpolation: &str, times: &[f32], output: usize) {
        let sampler =
            json!({"input": self.floats(times, 1), "output": output, "interpolation": interpolation});
        let sampler = push(&mut self.json["animations"][0]["samplers"], sampler);
        push(&mut self.json["animations"][0]["channels"], json!({"sampler": sampler, "target": target}));
    }

    pub fn pointer(&mut self, pointer: &str, values: &[f32], width: usize) {
        let target =
            json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}});
        let output = self.floats(values, width);
        self.channel(target, "LINEAR", &[0.0, 1.0], output);
    }

    pub fn text(&self) -> String {
        let (mut json, data) = (self.json.clone(), base64::prelude::BASE64_STANDARD.encode(&self.binary));
        json["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{data}").into();
        json.to_string()
    }

    pub fn glb(&self) -> Vec<u8> {
        glb(&self.json.to_string(), &self.binary)
    }

    pub fn load(&self) -> Result<Loaded, Error> {
        crate::support::load_bytes("model.glb", &self.glb())
    }

    pub fn document(&self) -> Document {
        self.load().unwrap().document
    }
}

pub fn glb(json: &str, binary: &[u8]) -> Vec<u8> {
    let mut json = json.as_bytes().to_vec();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let total = word(28 + json.len() + binary.len());
    [b"glTF", &word(2)[..], &total, &word(json.len()), b"JSON", &json, &word(binary.len()), b"BIN\0", binary]
        .concat()
}

/// Between them, these use all that the reader knows.
pub fn specimens() -> Vec<Model> {
    let mut pointing = Model::dressed();
    pointing.pointer(
        "/materials/0/pbrMetallicRoughness/baseColorFactor",
        &[0.0, 0.1, 0.2, 0.3, 1.0, 1.0, 1.0, 1.0],
        4,
    );
    pointing.pointer("/nodes/1/weights/0", &[0.0, 1.0], 1);
    let mut sparse = Model::keyed("scale", "STEP", &[0.0, 0.5], &[1.0; 6]);
    let indices = json!({"bufferView": sparse.view(&[1]), "componentType": 5121});
    sparse.json["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
    sparse.json["nodes"][0]["matrix"] = json!([0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1]);
    let cubic = Model::keyed("rotation", "CUBICSPLINE", &[0.0, 1.0], &[0.5; 24]);
    vec![Model::dressed(), pointing, sparse, cubic, data::compressed()]
}
