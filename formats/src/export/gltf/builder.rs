//! A glTF file under construction, with one buffer.

use std::collections::{BTreeSet, HashMap};

use base64::Engine;
use serde_json::{Value, json};

pub const VERTICES: Option<u32> = Some(34962);
pub const INDICES: Option<u32> = Some(34963);

pub struct Builder {
    pub root: Value,
    /// Extensions that a reader must understand if they turn out to be used.
    pub required: BTreeSet<String>,
    /// Extensions that no object names.
    pub implied: BTreeSet<String>,
    binary: Vec<u8>,
    shared: HashMap<(&'static str, String), usize>,
    times: HashMap<Vec<u8>, usize>,
}

impl Builder {
    pub fn new() -> Self {
        let generator = concat!("Lissom ", env!("CARGO_PKG_VERSION"));
        Self {
            root: json!({"asset": {"version": "2.0", "generator": generator}}),
            required: BTreeSet::new(),
            implied: BTreeSet::new(),
            binary: Vec::new(),
            shared: HashMap::new(),
            times: HashMap::new(),
        }
    }

    /// Adds `item` to one of the file's lists, and gives its index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let Value::Array(items) = &mut self.root[list] else {
            self.root[list] = json!([item]);
            return 0;
        };
        items.push(item);
        items.len() - 1
    }

    /// The same, unless an equal item was shared before.
    pub fn share(&mut self, list: &'static str, item: Value) -> usize {
        let key = (list, item.to_string());
        let index = self.shared.get(&key).copied().unwrap_or_else(|| self.push(list, item));
        self.shared.insert(key, index);
        index
    }

    /// `view` holds whatever else the view has to say.
    pub fn view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (0.into(), self.binary.len().into(), bytes.len().into());
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// An accessor of `width` components of four or fewer bytes each.
    pub fn accessor<T: bytemuck::Pod>(
        &mut self,
        numbers: &[T],
        component: u32,
        width: usize,
        target: Option<u32>,
    ) -> usize {
        let kind = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let view = self.view(
            bytemuck::cast_slice(numbers),
            target.map_or(json!({}), |target| json!({"target": target})),
        );
        let count = numbers.len() / width;
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": count, "type": kind}),
        )
    }

    pub fn floats(&mut self, numbers: &[f32], width: usize, target: Option<u32>) -> usize {
        self.accessor(numbers, 5126, width, target)
    }

    /// Floats with their bounds, which positions and times must state.
    pub fn bounded(&mut self, numbers: &[f32], width: usize, target: Option<u32>) -> usize {
        let index = self.floats(numbers, width, target);
        for (name, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |axis| numbers.iter().skip(axis).step_by(width).copied().reduce(pick);
            self.root["accessors"][index][name] = (0..width).map(bound).collect();
        }
        index
    }

    /// Key times, which most channels have in common.
    pub fn times(&mut self, times: &[f32]) -> usize {
        if let Some(index) = self.times.get(bytemuck::cast_slice::<_, u8>(times)) {
            return *index;
        }
        let index = self.bounded(times, 1, None);
        self.times.insert(bytemuck::cast_slice(times).to_vec(), index);
        index
    }

    /// Embeds a PNG, JPEG, WebP or KTX2 file.
    pub fn image(&mut self, bytes: &[u8]) -> Option<Value> {
        let signatures =
            [(&b"\x89PNG"[..], "png"), (b"\xff\xd8", "jpeg"), (b"RIFF", "webp"), (b"\xabKTX", "ktx2")];
        let (_, kind) = signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature))?;
        Some(json!({"bufferView": self.view(bytes, json!({})), "mimeType": format!("image/{kind}")}))
    }

    /// The bytes of a `.glb`, or else of a `.gltf` with its buffer inline.
    pub fn finish(mut self, is_binary: bool) -> Vec<u8> {
        let mut used = std::mem::take(&mut self.implied);
        find_extensions(&self.root, &mut used);
        for (list, names) in [("extensionsRequired", &self.required & &used), ("extensionsUsed", used)] {
            names.into_iter().for_each(|name| _ = self.push(list, name.into()));
        }
        if !self.binary.is_empty() {
            self.push("buffers", json!({"byteLength": self.binary.len()}));
            if !is_binary {
                let data = base64::prelude::BASE64_STANDARD.encode(&self.binary);
                self.root["buffers"][0]["uri"] =
                    format!("data:application/octet-stream;base64,{data}").into();
            }
        }
        if !is_binary {
            return format!("{:#}\n", self.root).into_bytes();
        }
        let mut json = self.root.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let mut file = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
        for (kind, chunk) in
            [(b"JSON", json), (b"BIN\0", self.binary)].iter().filter(|(_, chunk)| !chunk.is_empty())
        {
            file.extend([&(chunk.len() as u32).to_le_bytes()[..], *kind].concat());
            file.extend(chunk);
        }
        let length = (file.len() as u32).to_le_bytes();
        file[8..12].copy_from_slice(&length);
        file
    }
}

fn find_extensions(value: &Value, found: &mut BTreeSet<String>) {
    found.extend(value["extensions"].as_object().into_iter().flat_map(|all| all.keys().cloned()));
    let fields =
        value.as_object().into_iter().flatten().filter(|(name, _)| *name != "extras").map(|(_, field)| field);
    fields.chain(value.as_array().into_iter().flatten()).for_each(|inner| find_extensions(inner, found));
}
