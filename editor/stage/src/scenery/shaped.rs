//! A node that has a shape.

use std::borrow::Cow;

use glam::{Affine3A, Vec3};
use lissom::{Channel, NodeId, Pose, Property, Rig, Shape};

use crate::Posed;
use crate::item::{Item, Placement};
use crate::shapes::{self, Files, Form};

pub struct Shaped {
    pub node: NodeId,
    pub rest: Shape,
    channels: Vec<(Cow<'static, str>, Channel)>,
    /// The last form, with the parameters and the direction to the viewer that it was made from.
    pub made: Option<(Vec<f32>, Vec3, Form)>,
}

impl Shaped {
    pub fn new(node: NodeId, shape: &Shape, rig: &Rig) -> Self {
        let channel = |(name, _): (Cow<'static, str>, _)| {
            let channel = rig.property(node, &Property::Named(name.as_ref().into()))?;
            Some((name, channel))
        };
        Self {
            node,
            rest: shape.clone(),
            channels: shape.parameters().into_iter().filter_map(channel).collect(),
            made: None,
        }
    }

    /// The shape with its parameters as they are in `pose`.
    pub fn posed(&self, pose: &Pose) -> Shape {
        let mut shape = self.rest.clone();
        for (name, channel) in &self.channels {
            let numbers = shape.parameter_mut(name).into_iter().flatten();
            numbers.zip(pose.numbers(*channel)).for_each(|(number, posed)| *number = posed);
        }
        shape
    }

    /// `facing` points at the viewer.
    pub fn item(
        &mut self,
        posed: Posed,
        facing: Vec3,
        is_see_through: bool,
        files: &mut impl Files,
    ) -> Option<Item> {
        let (style, transform) = (shapes::style(&self.rest)?, posed.transform(self.node));
        let facing = transform.matrix3.transpose() * facing;
        let numbers = || self.channels.iter().flat_map(|(_, channel)| posed.pose.numbers(*channel));
        let is_current = |(made_of, made_for, form): &(Vec<f32>, Vec3, Form)| {
            let suits = (!form.turns || *made_for == facing)
                && form.see_through.is_none_or(|own| own == is_see_through);
            suits && made_of.iter().copied().eq(numbers())
        };
        if !self.made.as_ref().is_some_and(is_current) {
            self.made = Some((
                numbers().collect(),
                facing,
                shapes::form(&self.posed(posed.pose), facing, is_see_through, files),
            ));
        }
        let (_, _, form) = self.made.as_ref()?;
        let placement = Placement::Rigid(transform * Affine3A::from_scale(form.scale));
        let mut item = Item {
            style,
            image: form.image.clone(),
            ..Item::new(self.node.index(), form.geometry.clone(), placement)
        };
        if matches!(self.rest, Shape::Plane { .. }) {
            (item.material.double_sided, item.material.roughness) = (true, 1.0);
        }
        Some(item)
    }
}
