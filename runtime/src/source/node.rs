use alloc::vec::Vec;
use core::slice;

use super::{Name, Property, Shape, Value};

/// A thing that can be animated, with its rest values. Right-handed, y up.
///
/// ```
/// use lissom::Node;
/// let hand = Node { translation: [1.0, 0.0, 0.0], ..Node::child("hand", "arm") };
/// assert_eq!(hand.scale, [1.0; 3]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Unique among the nodes.
    pub name: Name,
    /// The node that this one moves with. It may come later in the list.
    pub parent: Option<Name>,
    /// See [`Property::Translation`].
    pub translation: [f32; 3],
    /// See [`Property::Rotation`].
    pub rotation: [f32; 4],
    /// See [`Property::Angles`].
    pub angles: [f32; 3],
    /// See [`Property::Scale`].
    pub scale: [f32; 3],
    /// See [`Property::Color`].
    pub color: [f32; 3],
    /// See [`Property::Opacity`].
    pub opacity: f32,
    /// See [`Property::Weights`]. Empty when the node has no morph targets.
    pub weights: Vec<f32>,
    /// What the stage draws here.
    pub shape: Option<Shape>,
    /// Properties that the user declared. A name has no `/` or `.` in it.
    pub properties: Vec<(Name, Value)>,
    /// Bends the parent and grandparent so that this node reaches another. Its weight is the property `reach`.
    pub reach: Option<Reach>,
    /// Turns this node towards another. Its weight is the property `aim`.
    pub aim: Option<Aim>,
    /// Blends bring this joint's rotations near its rest rotation rather than near the heaviest input's, so no
    /// change of weights can flip it.
    pub blend_from_rest: bool,
    /// The part of an imported model that this node moves.
    pub origin: Option<Origin>,
}

/// Two-bone inverse kinematics, on the node at the end of the limb.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// The node to reach.
    pub target: Name,
    /// The node that the middle joint points towards. Without one the limb keeps its plane.
    pub pole: Option<Name>,
    /// At rest: 0 is off and 1 is fully on.
    pub weight: f32,
}

/// A look-at constraint.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    /// The node to look at.
    pub target: Name,
    /// The node's own axis that points at the target.
    pub forward: [f32; 3],
    /// The node's own axis that is kept as near to the world's y as it can be.
    pub up: [f32; 3],
    /// At rest: 0 is off and 1 is fully on.
    pub weight: f32,
}

/// Where an imported node came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// An index into the document's models.
    pub model: u32,
    /// The node's index in that model.
    pub node: u32,
}

impl Reach {
    /// The property that holds the weight.
    pub const PROPERTY: &str = "reach";

    /// Fully on, with no pole.
    pub fn new(target: impl Into<Name>) -> Self {
        Self { target: target.into(), pole: None, weight: 1.0 }
    }
}

impl Aim {
    /// The property that holds the weight.
    pub const PROPERTY: &str = "aim";

    /// Fully on, with z forward and y up.
    pub fn new(target: impl Into<Name>) -> Self {
        Self { target: target.into(), forward: [0.0, 0.0, 1.0], up: [0.0, 1.0, 0.0], weight: 1.0 }
    }
}

impl Node {
    /// A white, solid node at the origin, with no parent and no shape.
    pub fn new(name: impl Into<Name>) -> Self {
        Self {
            name: name.into(),
            parent: None,
            translation: [0.0; 3],
            rotation: [0.0, 0.0, 0.0, 1.0],
            angles: [0.0; 3],
            scale: [1.0; 3],
            color: [1.0; 3],
            opacity: 1.0,
            weights: Vec::new(),
            shape: None,
            properties: Vec::new(),
            reach: None,
            aim: None,
            blend_from_rest: false,
            origin: None,
        }
    }

    /// The same, under `parent`.
    pub fn child(name: impl Into<Name>, parent: impl Into<Name>) -> Self {
        Self { parent: Some(parent.into()), ..Self::new(name) }
    }

    /// Every property that the node has, with its rest value: [`Property::COMMON`] first.
    pub fn rest_values(&self) -> Vec<(Property, &[f32])> {
        let opacity = slice::from_ref(&self.opacity);
        let common = [&self.translation[..], &self.rotation, &self.angles, &self.scale, &self.color, opacity];
        let named = |name: &str, value| (Property::Named(name.into()), value);
        let mut all: Vec<_> = Property::COMMON.into_iter().zip(common).collect();
        all.extend((!self.weights.is_empty()).then_some((Property::Weights, &self.weights[..])));
        all.extend(self.shape.iter().flat_map(Shape::parameters).map(|(name, value)| named(&name, value)));
        all.extend(self.reach.iter().map(|reach| named(Reach::PROPERTY, slice::from_ref(&reach.weight))));
        all.extend(self.aim.iter().map(|aim| named(Aim::PROPERTY, slice::from_ref(&aim.weight))));
        all.extend(self.properties.iter().map(|(name, value)| (Property::Named(name.clone()), &value[..])));
        all
    }

    /// The rest value of `property`, if the node has it.
    pub fn rest(&self, property: &Property) -> Option<&[f32]> {
        self.rest_values().into_iter().find_map(|(own, value)| (own == *property).then_some(value))
    }

    /// The rest value of `property`, to change.
    pub fn rest_mut(&mut self, property: &Property) -> Option<&mut [f32]> {
        match property {
            Property::Translation => Some(&mut self.translation),
            Property::Rotation => Some(&mut self.rotation),
            Property::Angles => Some(&mut self.angles),
            Property::Scale => Some(&mut self.scale),
            Property::Color => Some(&mut self.color),
            Property::Opacity => Some(slice::from_mut(&mut self.opacity)),
            Property::Weights => (!self.weights.is_empty()).then_some(&mut self.weights[..]),
            Property::Named(name) => match (&**name, &mut self.reach, &mut self.aim) {
                (Reach::PROPERTY, Some(Reach { weight, .. }), _)
                | (Aim::PROPERTY, _, Some(Aim { weight, .. })) => Some(slice::from_mut(weight)),
                _ => self.shape.as_mut().and_then(|shape| shape.parameter_mut(name)).or_else(|| {
                    self.properties.iter_mut().find(|(own, _)| own == name).map(|(_, value)| &mut value[..])
                }),
            },
        }
    }
}
