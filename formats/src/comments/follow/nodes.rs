//! Nodes, the lists in them, and other lists that name them.

use std::cell::OnceCell;
use std::collections::HashMap;

use lissom::{Field, Name, Node, Shape};

use super::list::{by_index, field, map, rearrange};
use crate::comments::Notes;
use crate::matching::Matching;

/// Two versions of the list of nodes.
pub struct Nodes<'a> {
    old: &'a [Node],
    new: &'a [Node],
    renames: OnceCell<HashMap<&'a Name, &'a Name>>,
}

impl<'a> Nodes<'a> {
    pub fn new(old: &'a [Node], new: &'a [Node]) -> Self {
        Self { old, new, renames: OnceCell::new() }
    }

    pub fn follow(&self, notes: &mut Notes) {
        let subject = |node: &Node| format!("node `{}`", node.name);
        rearrange(notes, [self.old, self.new], &self.matching(), by_index, subject, |notes, old, new| {
            if let Some(notes) = field(notes, "properties") {
                map(notes, "property", [&old.properties, &new.properties]);
            }
            if let Some(notes) = field(notes, "shape").and_then(|shape| field(shape, "points")) {
                follow_points(notes, [old, new].map(points));
            }
        });
    }

    /// Pairs the items of a list that names nodes. One that takes another's place is not the same.
    pub fn mentions<T>(&self, [old, new]: [&[T]; 2], name: fn(&T) -> &Name) -> Matching {
        let renames = self.renames.get_or_init(|| {
            let fates = self.old.iter().zip(self.matching().fates);
            let names = fates.filter_map(|(node, fate)| Some((&node.name, &self.new[fate?].name)));
            names.filter(|(old, new)| old != new).collect()
        });
        let old: Vec<_> = old.iter().map(name).map(|own| *renames.get(own).unwrap_or(&own)).collect();
        let new: Vec<_> = new.iter().map(name).collect();
        Matching::from_ends(&old, &new, PartialEq::eq).by(&old, &new, |name| *name)
    }

    fn matching(&self) -> Matching {
        Matching::new(self.old.len(), self.new.len()).by(self.old, self.new, |node| &node.name).in_place()
    }
}

fn points(node: &Node) -> &[[f32; 3]] {
    let mut fields = node.shape.iter().flat_map(Shape::fields);
    let found = fields.find_map(|(_, field)| if let Field::Points(own) = field { Some(own) } else { None });
    found.unwrap_or_default()
}

fn follow_points(notes: &mut Notes, [old, new]: [&[[f32; 3]]; 2]) {
    let matching = Matching::from_ends(old, new, PartialEq::eq).by(old, new, |at| at.map(f32::to_bits));
    // As many as before and not the same ones: they have moved, and some may lie where others did.
    if old.len() != new.len() || !matching.fates.contains(&None) {
        rearrange(notes, [old, new], &matching.in_place(), by_index, |_| "point".into(), |_, _, _| ());
    }
}
