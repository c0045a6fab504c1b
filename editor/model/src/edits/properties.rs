//! Which properties a node has: its shape's, and those that the user declares.

use lissom::{Name, Node, Property, Shape, Target, Value};

use super::names::{typed_name, unique_name};
use super::references::{drop_stale_targets, follow_targets};
use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

/// Parameters that both shapes have keep their values and their animation.
pub fn set_shape(draft: &mut Draft, node: &str, mut shape: Option<Shape>) -> Edited {
    let node = draft.node_mut(node)?;
    for (name, value) in node.shape.iter().flat_map(Shape::parameters) {
        let kept = shape.as_mut().and_then(|shape| shape.parameter_mut(&name));
        kept.into_iter()
            .filter(|kept| kept.len() == value.len())
            .for_each(|kept| kept.copy_from_slice(value));
    }
    node.shape = shape;
    drop_stale_targets(draft);
    Ok(())
}

/// Declares a property of `width` numbers, all zero.
pub fn add_property(draft: &mut Draft, node: &str, width: usize) -> Edited {
    let node = draft.node_mut(node)?;
    let name = unique_name("value", |name| has_property(node, name));
    node.properties.push((name, Value::splat(0.0, width)));
    Ok(())
}

pub fn rename_property(draft: &mut Draft, node: &str, old: &str, typed: &str) -> Edited {
    let owner = draft.node_mut(node)?;
    let new = typed_name("a property", old, typed, |name| has_property(owner, name))?;
    if new.contains(['/', '.']) {
        return Err(Refusal::new("A property's name cannot hold `/` or `.`"));
    }
    let index = declared(owner, old)?;
    let old = Property::Named(std::mem::replace(&mut owner.properties[index].0, new.clone()));
    follow_targets(draft, &|target| {
        let is_renamed = *target.node == *node && target.property == old;
        let property = if is_renamed { Property::Named(new.clone()) } else { target.property.clone() };
        Some(Target { property, ..target.clone() })
    });
    Ok(())
}

/// Removes a declared property, and all that drives it.
pub fn remove_property(draft: &mut Draft, node: &str, name: &str) -> Edited {
    let owner = draft.node_mut(node)?;
    owner.properties.remove(declared(owner, name)?);
    drop_stale_targets(draft);
    Ok(())
}

fn has_property(node: &Node, name: &str) -> bool {
    let property = Property::from(name);
    property != Property::Named(Name::from(name)) || node.rest(&property).is_some()
}

fn declared(node: &Node, name: &str) -> Edited<usize> {
    let index = node.properties.iter().position(|(own, _)| **own == *name);
    index.ok_or_else(|| Refusal::new(format!("`{}` declares no property `{name}`", node.name)))
}
