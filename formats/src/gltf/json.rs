//! The parts of a glTF file's JSON that importing reads. Anything else is skipped.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{Error as _, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Error, limits};

/// An index or a count. glTF allows these to be written as `3.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Whole(pub usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(from)?;
        if f64::from(number as u32) == number {
            Ok(Self(number as usize))
        } else {
            Err(D::Error::custom(format!("{number} is not a whole number from 0 to {}", u32::MAX)))
        }
    }
}

/// A list that is refused as soon as it is too long: `{}` is two bytes in a file, and hundreds in memory.
pub fn limited<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(Limited(Vec::new()))
}

struct Limited<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Limited<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Vec<T>, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == limits::ITEMS {
                return Err(A::Error::custom(format!("a list is past the limit of {} items", limits::ITEMS)));
            }
            self.0.push(item);
        }
        Ok(self.0)
    }
}

/// The `what` at `index`.
pub fn find<'a, T>(all: &'a [T], index: usize, what: &str) -> Result<&'a T, Error> {
    all.get(index).ok_or_else(|| Error::new(format!("there is no {what} {index}")))
}

pub type OtherExtensions = BTreeMap<String, IgnoredAny>;

#[derive(Deserialize)]
pub struct Versioned {
    pub asset: Asset,
}

#[derive(Default, Deserialize)]
pub struct Asset {
    pub version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Root {
    pub asset: Option<Asset>,
    pub extensions_used: Vec<String>,
    pub extensions_required: Vec<String>,
    #[serde(deserialize_with = "limited")]
    pub buffers: Vec<Buffer>,
    #[serde(deserialize_with = "limited")]
    pub buffer_views: Vec<View>,
    #[serde(deserialize_with = "limited")]
    pub accessors: Vec<Accessor>,
    #[serde(deserialize_with = "limited")]
    pub nodes: Vec<Node>,
    #[serde(deserialize_with = "limited")]
    pub meshes: Vec<Mesh>,
    #[serde(deserialize_with = "limited")]
    pub materials: Vec<Material>,
    #[serde(deserialize_with = "limited")]
    pub animations: Vec<Animation>,
}

impl Root {
    pub fn unknown_extensions(&self) -> BTreeSet<&str> {
        let all = self.extensions_used.iter().chain(&self.extensions_required).map(String::as_str);
        all.filter(|name| !super::KNOWN_EXTENSIONS.contains(name)).collect()
    }

    /// Refuses data that can only be understood through an extension that is not.
    pub fn check_readable(&self, extensions: &OtherExtensions) -> Result<(), Error> {
        match extensions.keys().find(|name| self.extensions_required.contains(name)) {
            Some(name) => {
                Err(Error::new(format!("its data needs the extension {name}, which is not supported")))
            }
            None => Ok(()),
        }
    }
}

#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub buffer: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    pub byte_stride: Option<Whole>,
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Compression>,
    #[serde(flatten)]
    pub others: OtherExtensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compression {
    pub buffer: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    pub byte_stride: Whole,
    pub count: Whole,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Whole>,
    #[serde(default)]
    pub byte_offset: Whole,
    pub component_type: Whole,
    #[serde(default)]
    pub normalized: bool,
    pub count: Whole,
    #[serde(rename = "type")]
    pub kind: String,
    pub sparse: Option<Sparse>,
    #[serde(default)]
    pub extensions: OtherExtensions,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: Whole,
    pub indices: SparsePart,
    pub values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparsePart {
    pub buffer_view: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    #[serde(default)]
    pub component_type: Whole,
}

#[derive(Deserialize)]
pub struct Node {
    pub name: Option<String>,
    #[serde(default)]
    pub children: Vec<Whole>,
    pub matrix: Option<[f64; 16]>,
    pub translation: Option<[f32; 3]>,
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    pub mesh: Option<Whole>,
    pub weights: Option<Vec<f32>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    #[serde(deserialize_with = "limited")]
    pub primitives: Vec<Primitive>,
    pub weights: Option<Vec<f32>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub material: Option<Whole>,
    pub targets: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub alpha_mode: Option<String>,
    pub pbr_metallic_roughness: Surface,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Surface {
    pub base_color_factor: Option<[f32; 4]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Animation {
    pub name: Option<String>,
    #[serde(deserialize_with = "limited")]
    pub channels: Vec<Channel>,
    pub samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: Whole,
    pub target: ChannelTarget,
}

#[derive(Deserialize)]
pub struct ChannelTarget {
    pub node: Option<Whole>,
    pub path: String,
    #[serde(default)]
    pub extensions: TargetExtensions,
}

#[derive(Default, Deserialize)]
pub struct TargetExtensions {
    #[serde(rename = "KHR_animation_pointer")]
    pub pointer: Option<Pointer>,
}

#[derive(Deserialize)]
pub struct Pointer {
    pub pointer: String,
}

#[derive(Deserialize)]
pub struct Sampler {
    pub input: Whole,
    pub output: Whole,
    pub interpolation: Option<String>,
    #[serde(default)]
    pub extensions: OtherExtensions,
}
