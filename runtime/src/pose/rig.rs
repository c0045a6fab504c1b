//! The compiled node list.

use alloc::vec::Vec;

use super::constraint::Constraint;
use super::layout::{Channel, Layout, NodeId, Plane};
use crate::error::Within;
use crate::names::{NameId, Names};
use crate::order::needs_first;
use crate::simd::{LANES, Row, Slots};
use crate::{Cause, Error, Name, Node, Property, Shape, Spot, Target, check, limits, quat};

/// A scene's nodes, compiled: their names, parents and rest values. Every pose and animation shares one.
#[derive(Debug)]
pub struct Rig {
    names: Names,
    pub(crate) layout: Layout,
    pub(crate) rest: Vec<Row>,
    /// What each rest rotation was normalised from.
    pub(crate) raw_rotations: Vec<[f32; 4]>,
    parents: Vec<Option<NodeId>>,
    pub(crate) roots: Vec<NodeId>,
    /// Each node that has a parent, with that parent, parents first.
    pub(crate) descent: Vec<(NodeId, NodeId)>,
    /// The properties in the `Other` plane, in the order of their nodes and so of their slots.
    others: Vec<(NodeId, Property, Channel)>,
    /// Their places in that list, by [`other_key`].
    others_by_key: Vec<(NameId, u32)>,
    /// The nodes that can be followed, in order.
    paths: Vec<(NodeId, Shape)>,
    pub(crate) has_rest_angles: bool,
    /// For each block, 1 for the nodes that blend from rest. Empty if none does.
    pub(crate) blends_from_rest: Vec<Row>,
    /// In the order that they are applied.
    pub(crate) constraints: Vec<Constraint>,
}

impl Rig {
    pub(crate) fn new(nodes: &[Node]) -> Result<Self, Error> {
        check::limit(nodes.len(), limits::NODES, "nodes")?;
        let spot = |index: usize| move || Spot::Node(index, nodes[index].name.clone());
        let names = Names::new(nodes.iter().map(|node| node.name.clone()).collect())
            .or_else(|index| Err(Cause::DuplicateName(nodes[index].name.clone())).within(spot(index)))?;
        let mut parents = Vec::with_capacity(nodes.len());
        let mut other_numbers = 0;
        for (index, node) in nodes.iter().enumerate() {
            other_numbers += check_node(node).within(spot(index))?;
            let find = |name: &Name| names.find(name).ok_or_else(|| Cause::UnknownNode(name.clone()));
            let parent = node.parent.as_ref().map(find).transpose().field("parent").within(spot(index))?;
            parents.push(parent.map(|parent| NodeId(parent as u32)));
        }
        check::limit(other_numbers, limits::NODES * LANES, "numbers in weights and named properties")?;
        let order = needs_first(nodes.len(), |index| parents[index].map(NodeId::index).into_iter()).or_else(
            |circle| {
                let names = circle.iter().map(|index| nodes[*index].name.clone()).collect();
                Err(Cause::Circle(names)).field("parent").within(spot(circle[0]))
            },
        )?;
        let layout = Layout::new(nodes.len(), other_numbers);
        let mut rig = Self {
            names,
            layout,
            rest: alloc::vec![Row::default(); layout.rows],
            raw_rotations: alloc::vec![quat::IDENTITY; layout.blocks * LANES],
            roots: (0..nodes.len() as u32)
                .map(NodeId)
                .filter(|node| parents[node.index()].is_none())
                .collect(),
            descent: order
                .into_iter()
                .filter_map(|index| Some((NodeId(index as u32), parents[index]?)))
                .collect(),
            parents,
            others: Vec::new(),
            others_by_key: Vec::new(),
            paths: (0..)
                .map(NodeId)
                .zip(nodes)
                .filter_map(|(id, node)| {
                    Some((id, node.shape.as_ref().filter(|shape| shape.is_path())?.clone()))
                })
                .collect(),
            has_rest_angles: nodes.iter().any(|node| node.angles != [0.0; 3]),
            blends_from_rest: Vec::new(),
            constraints: Vec::new(),
        };
        rig.fill_rest(nodes);
        for (slot, _) in (0..).zip(nodes).filter(|(_, node)| node.blend_from_rest) {
            rig.blends_from_rest.resize(layout.blocks, Row::default());
            rig.blends_from_rest.set_number(slot, 1.0);
        }
        Ok(rig)
    }

    fn fill_rest(&mut self, nodes: &[Node]) {
        let mut put = |channel: Channel, value: &[f32]| {
            for (slot, number) in channel.slots().zip(value) {
                self.rest.set_number(slot, number + 0.0);
            }
        };
        let mut next_other = (self.layout.rows_of(Plane::Other).start * LANES) as u32;
        for (id, node) in (0..).map(NodeId).zip(nodes) {
            self.raw_rotations[id.index()] = quat::renormalize(node.rotation).map(|number| number + 0.0);
            for (property, value) in node.rest_values() {
                match plane_of(&property) {
                    Plane::Other => {
                        let channel =
                            Channel { first: next_other, width: value.len() as u16, plane: Plane::Other };
                        next_other += u32::from(channel.width);
                        self.others_by_key.push((other_key(id, &property), self.others.len() as u32));
                        self.others.push((id, property, channel));
                        put(channel, value);
                    }
                    plane => put(self.layout.channel(id, plane), value),
                }
            }
        }
        self.others_by_key.sort_unstable();
        // The spare lanes of the last block get rotations too, so that arithmetic on them stays ordinary.
        for (id, raw) in (0..).map(NodeId).zip(&self.raw_rotations) {
            put(self.layout.channel(id, Plane::Rotation), &quat::normalize(*raw));
        }
    }

    /// How many nodes there are.
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.parents.is_empty()
    }

    /// Every node, in the scene's order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<> {
        (0..self.len() as u32).map(NodeId)
    }

    /// The node called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn node(&self, name: &str) -> Result<NodeId, Error> {
        let index = self.names.find(name).ok_or_else(|| Cause::UnknownNode(name.into()))?;
        Ok(NodeId(index as u32))
    }

    /// A node's name.
    pub fn name(&self, node: NodeId) -> &Name {
        &self.names.all()[node.index()]
    }

    /// A node's parent.
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.parents[node.index()]
    }

    /// A node, its parent, and so on up to its root.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        core::iter::successors(Some(node), |node| self.parent(*node))
    }

    /// Every property of a node: the common ones, then its weights and named properties.
    pub fn properties(&self, node: NodeId) -> impl Iterator<Item = (Property, Channel)> {
        let common = Property::COMMON.into_iter().map(move |property| {
            let channel = self.layout.channel(node, plane_of(&property));
            (property, channel)
        });
        common.chain(self.others_of(node).map(|(property, channel)| (property.clone(), channel)))
    }

    /// Where a target lies in a pose. Look it up once and keep it.
    ///
    /// # Errors
    /// If there is no such node, property or component.
    pub fn channel(&self, target: impl Into<Target>) -> Result<Channel, Error> {
        self.resolve(&target.into())
    }

    pub(crate) fn resolve(&self, target: &Target) -> Result<Channel, Error> {
        if let Some(malformed) =
            target.property.name().is_empty().then(|| target.node.parse::<Target>().err()).flatten()
        {
            return Err(Cause::Target(malformed).into());
        }
        self.resolve_on(self.node(&target.node)?, target)
    }

    /// The target's property and component, on `node` whichever node it names.
    pub(crate) fn resolve_on(&self, node: NodeId, target: &Target) -> Result<Channel, Error> {
        let whole = self
            .property(node, &target.property)
            .ok_or_else(|| Cause::UnknownProperty(self.name(node).clone(), target.property.clone()))?;
        match target.component {
            None => Ok(whole),
            Some(_) if whole.is_rotation() => Err(Cause::RotationComponent.into()),
            Some(index) if index < whole.width => {
                Ok(Channel { first: whole.slot(index.into()), width: 1, ..whole })
            }
            Some(_) => Err(Cause::NoSuchComponent(target.clone(), whole.width()).into()),
        }
    }

    /// Where one of a node's properties lies in a pose, if the node has it.
    pub fn property(&self, node: NodeId, property: &Property) -> Option<Channel> {
        match plane_of(property) {
            Plane::Other => {
                let key = other_key(node, property);
                let from = &self.others_by_key[self.others_by_key.partition_point(|(own, _)| *own < key)..];
                let alike = from.iter().take_while(|(own, _)| *own == key);
                let mut others = alike.map(|(_, place)| &self.others[*place as usize]);
                others.find(|own| own.0 == node && own.1 == *property).map(|own| own.2)
            }
            plane => Some(self.layout.channel(node, plane)),
        }
    }

    fn others_of(&self, node: NodeId) -> impl Iterator<Item = (&Property, Channel)> {
        let from = &self.others[self.others.partition_point(|(own, ..)| *own < node)..];
        from.iter()
            .take_while(move |(own, ..)| *own == node)
            .map(|(_, property, channel)| (property, *channel))
    }

    /// A node's shape at rest, if it is one that can be followed.
    pub(crate) fn path(&self, node: NodeId) -> Option<&Shape> {
        self.paths.binary_search_by_key(&node, |(own, _)| *own).ok().map(|index| &self.paths[index].1)
    }

    /// Whether a slot holds a number of some node, or the start of its rotation.
    pub(crate) fn has_lane(&self, slot: u32) -> bool {
        match self.layout.plane_of(slot) {
            Plane::Other => self.others.last().is_some_and(|(.., last)| slot < last.slot(last.width())),
            Plane::Rotation => {
                self.owner(slot).index() < self.len()
                    && self.layout.channel(self.owner(slot), Plane::Rotation).first == slot
            }
            _ => self.owner(slot).index() < self.len(),
        }
    }

    /// The node that a slot belongs to.
    pub(crate) fn owner(&self, slot: u32) -> NodeId {
        match self.layout.plane_of(slot) {
            Plane::Other => {
                self.others[self.others.partition_point(|(.., channel)| channel.first <= slot) - 1].0
            }
            plane => {
                let block = (slot as usize / LANES - self.layout.rows_of(plane).start) / plane.width();
                NodeId((block * LANES + slot as usize % LANES) as u32)
            }
        }
    }
}

/// Seldom the same for two properties.
fn other_key(node: NodeId, property: &Property) -> NameId {
    NameId(NameId::of(property.name()).0.wrapping_add(node.0.into()))
}

fn plane_of(property: &Property) -> Plane {
    match property {
        Property::Translation => Plane::Translation,
        Property::Rotation => Plane::Rotation,
        Property::Scale => Plane::Scale,
        Property::Angles => Plane::Angles,
        Property::Color => Plane::Color,
        Property::Opacity => Plane::Opacity,
        Property::Weights | Property::Named(_) => Plane::Other,
    }
}

/// Checks a node's own values, and counts its numbers in the `Other` plane.
fn check_node(node: &Node) -> Result<usize, Error> {
    check::require(!node.name.is_empty(), "a node needs a name").field("name")?;
    for (name, value) in &node.properties {
        let is_plain = !name.is_empty() && !name.contains(['/', '.']) && !value.is_empty();
        check::require(is_plain, "a property needs a name without `/` or `.`, and at least one number")
            .field("properties")?;
    }
    let rest = node.rest_values();
    if !node.properties.is_empty() {
        let mut names: Vec<Name> = rest.iter().map(|(property, _)| property.name().into()).collect();
        // The name is taken even where the node has no morphs.
        names.extend(node.weights.is_empty().then(|| Property::Weights.name().into()));
        Names::new(names.clone())
            .map_err(|index| Cause::DuplicateName(names[index].clone()))
            .field("properties")?;
    }
    for (property, value) in &rest {
        check::limit(value.len(), limits::PROPERTY_WIDTH, "numbers in a property")
            .and(check::value(value, value.len(), *property == Property::Rotation))
            .within(|| Spot::Field(field_of(node, property)))?;
    }
    Ok(rest[Property::COMMON.len()..].iter().map(|(_, value)| value.len()).sum())
}

/// The field of a node that holds a property's rest value.
fn field_of(node: &Node, property: &Property) -> &'static str {
    let fields =
        ["translation", "rotation", "angles", "scale", "color", "opacity", "weights", "reach", "aim"];
    if node.properties.iter().any(|(name, _)| **name == *property.name()) {
        return "properties";
    }
    fields.into_iter().find(|field| *field == property.name()).unwrap_or("shape")
}
