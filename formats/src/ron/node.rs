//! Nodes and their constraints.

use lissom::{Aim, Node, Origin, Reach, Value};

use super::collections::{Item, items};
use super::record::record;
use super::writer::Layout;

items!(Node: "node");

record! {
    Node as "Node" {
        name: !, parent, translation, rotation, angles, scale, color, opacity, weights, shape, properties, reach,
        aim, blend_from_rest, origin,
    }
    blank: Node::new(""), known_by: name
}

record! {
    Reach as "Reach" { target: !, pole, weight }
    blank: Reach::new(""), short: Reach::new
}

record! {
    Aim as "Aim" { target: !, forward, up, weight }
    blank: Aim::new(""), short: Aim::new
}

record! {
    Origin as "Origin" { model, node: ! }
    blank: Origin { model: 0, node: 0 }
}

impl Item for Value {
    const NOUN: &str = "property";
    const LAYOUT: Layout = Layout::Inline;
}
