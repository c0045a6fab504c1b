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
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (total, binary) = (28 + json.len() + self.binary.len(), &self.binary[..]);
        [
            b"glTF",
            &word(2)[..],
            &word(total),
            &word(json.len()),
            b"JSON",
            &json,
            &word(binary.len()),
            b"BIN\0",
            binary,
        ]
        .concat()
    }

    pub fn load(&self) -> Result<Loaded, Error> {
        crate::support::load_bytes("model.glb", &self.glb())
    }

    pub fn document(&self) -> Document {
        self.load().unwrap().document
    }
}
