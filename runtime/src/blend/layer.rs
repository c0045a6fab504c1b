//! A layer over a blend's base.

use alloc::vec::Vec;

use super::input::Input;
use super::weighting::Dial;
use crate::body::{Context, Query};
use crate::clock::Clock;
use crate::error::Within;
use crate::inputs::{self, Inputs};
use crate::mixing::{Cover, add_value, mix_value};
use crate::pose::{Frame, Plane};
use crate::simd::Row;
use crate::{Error, Layer, LayerMode, Mask, Parameter, Parameters, SimdLevel, Time, check};

pub(super) struct Overlay {
    pub input: Input,
    pub weight: Dial,
    /// The mask, over only what the layer drives: the rest of the base shows through.
    cover: Cover,
    /// The pose that an additive layer differs from.
    reference: Option<Vec<Row>>,
}

impl Overlay {
    pub fn new(
        layer: &Layer,
        input: Input,
        inputs: &mut Inputs<'_>,
        parameters: &mut Vec<Parameter>,
    ) -> Result<Self, Error> {
        let rig = inputs.rig;
        check::share(layer.weight).field("weight")?;
        inputs.spend((rig.len() + 4 * rig.layout.rows) as u64)?;
        let mask = layer
            .mask
            .as_ref()
            .map(|mask| Mask::node_weights(rig, mask.iter().map(|(node, weight)| (node, *weight))))
            .transpose()?;
        let weight_of = |slot: u32| mask.as_ref().map_or(1.0, |mask| mask[rig.owner(slot).index()]);
        let cover =
            Cover::new(rig, input.animation.facts().driven.iter().map(|slot| (*slot, weight_of(*slot))));
        let reference = match &layer.mode {
            LayerMode::Override => None,
            LayerMode::Add => Some(rig.rest.clone()),
            LayerMode::AddFrom(name) => {
                let animation = inputs::animation(inputs.find, name).field("mode")?;
                inputs.spend(animation.facts().cost.sample)?;
                let mut frames =
                    alloc::vec![Frame::at_rest(rig, SimdLevel::best()); animation.facts().spare + 1];
                let (first, spare) = frames.split_at_mut(1);
                animation.body().sample(
                    animation.context(Parameters::DEFAULTS),
                    Time::ZERO,
                    &mut first[0],
                    spare,
                );
                Some(frames.swap_remove(0).rows)
            }
        };
        Ok(Self {
            input,
            weight: Dial::new(parameters, &layer.animation, layer.weight, [0.0, 1.0]),
            cover,
            reference,
        })
    }

    pub fn sample(&self, context: Context<'_>, phase: Time, out: &mut Frame, spare: &mut [Frame]) {
        let weight: f32 = self.weight.read(context.dials);
        if let (true, [own, spare @ ..]) = (weight > 0.0, spare) {
            self.input.sample(context.dials, phase, own, spare);
            self.cover.apply(out, own, self.reference.as_deref(), weight);
        }
    }

    pub fn query<N: Query>(&self, context: Context<'_>, slot: u32, clock: Clock, base: [N; 4]) -> [N; 4] {
        let weight = N::from(self.cover.weight(slot)) * self.weight.read(context.dials);
        if weight.value() <= 0.0 {
            return base;
        }
        let (layout, layer) = (context.rig.layout, self.input.query(context.dials, slot, clock));
        match &self.reference {
            Some(rows) => {
                add_value(layout.plane_of(slot), base, layer, layout.read(rows, slot).map(N::from), weight)
            }
            None => mix_value(layout.plane_of(slot) == Plane::Rotation, base, layer, weight),
        }
    }

    pub fn drives(&self, slot: u32) -> bool {
        self.cover.weight(slot) > 0.0
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.cover.bytes() + self.reference.as_deref().map_or(0, size_of_val)
    }
}
