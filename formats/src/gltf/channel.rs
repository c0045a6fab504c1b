//! What a channel drives, named the usual way or by `KHR_animation_pointer`.

use lissom::{Node, Property, Target};

use super::json::{ChannelTarget, find};
use crate::Error;

pub enum Driven {
    /// A target, and how many numbers it has.
    Property(Target, usize),
    /// The base colour of the material at this index.
    BaseColor(usize),
    /// Something that Lissom has no property for, and why.
    Nothing(String),
}

impl ChannelTarget {
    /// The material whose base colour this is.
    pub fn material(&self) -> Option<usize> {
        let pointer = &self.extensions.pointer.as_ref()?.pointer;
        pointer
            .strip_prefix("/materials/")?
            .strip_suffix("/pbrMetallicRoughness/baseColorFactor")?
            .parse()
            .ok()
    }

    pub fn driven(&self, nodes: &[Node]) -> Result<Driven, Error> {
        if let Some(material) = self.material() {
            return Ok(Driven::BaseColor(material));
        }
        let (index, path) = match (&self.extensions.pointer, self.node) {
            (Some(pointer), _) => match node_pointer(&pointer.pointer) {
                Some(found) => found,
                None => {
                    return Ok(Driven::Nothing(format!("Lissom has no property for `{}`", pointer.pointer)));
                }
            },
            (None, Some(node)) => (node.0, self.path.as_str()),
            (None, None) => return Ok(Driven::Nothing(format!("its `{}` is of no node", self.path))),
        };
        let node = find(nodes, index, "node")?;
        let whole = |property, width| Driven::Property(Target::new(node.name.clone(), property), width);
        let one_weight = path.strip_prefix("weights/").and_then(|index| index.parse::<u16>().ok());
        Ok(match (path, one_weight) {
            ("translation", _) => whole(Property::Translation, 3),
            ("rotation", _) => whole(Property::Rotation, 4),
            ("scale", _) => whole(Property::Scale, 3),
            ("weights", _) if !node.weights.is_empty() => whole(Property::Weights, node.weights.len()),
            (_, Some(weight)) if usize::from(weight) < node.weights.len() => {
                Driven::Property(Target::new(node.name.clone(), Property::Weights).with_component(weight), 1)
            }
            _ => Driven::Nothing(format!("node `{}` has no property for `{path}`", node.name)),
        })
    }
}

fn node_pointer(pointer: &str) -> Option<(usize, &str)> {
    let (index, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some((index.parse().ok()?, path))
}
