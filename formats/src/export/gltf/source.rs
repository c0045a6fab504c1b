//! A model, as something that meshes are taken from.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::Value;

use super::builder::Builder;
use crate::{Error, Warning, disk};

/// What a node of a model draws.
#[derive(Default)]
pub struct Drawn {
    pub mesh: Option<Value>,
    /// With the model's own indices for its joints.
    pub skin: Option<Value>,
    /// Any other fields for the node.
    pub fields: Vec<(&'static str, Value)>,
}

pub trait Source {
    fn drawn(&mut self, node: u32, out: &mut Builder, warnings: &mut Vec<Warning>) -> Result<Drawn, Error>;
}

/// Where a model's image files are.
pub struct ImageFiles {
    pub folder: PathBuf,
    pub relinked: HashMap<String, PathBuf>,
}

impl ImageFiles {
    pub fn read(&self, file: &str) -> Result<Vec<u8>, Error> {
        let path = self.relinked.get(file).cloned().unwrap_or_else(|| self.folder.join(file));
        disk::read(&path).map_err(|error| error.within(format!("`{file}`")))
    }
}
