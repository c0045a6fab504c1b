//! Compiles a blend.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::BlendBody;
use super::input::Input;
use super::layer::Overlay;
use super::sync::warps;
use super::weighting::{Plan, unique};
use crate::body::{Cost, Facts, PHASE_LAP};
use crate::error::Within;
use crate::inputs::{self, Inputs};
use crate::mixing::SampledMean;
use crate::{Animation, Blend, Error, Name, Spot, Time, check, limits};

pub(crate) fn compile(name: &Name, blend: &Blend, inputs: &mut Inputs<'_>) -> Result<Animation, Error> {
    let Plan { weighting, inputs: weighted, mut parameters } = Plan::new(blend)?;
    let layers = if let Blend::Layers { layers, .. } = blend { &layers[..] } else { &[] };
    check::limit(layers.len(), limits::BLEND_INPUTS, "layers")?;
    unique(layers.iter().map(|layer| &layer.animation))
        .or_else(|(index, cause)| Err(cause).within(|| Spot::Input(index)))?;

    let mut animations = Vec::new();
    let is_base = |position: usize| position == 0 && matches!(blend, Blend::Layers { .. });
    for (index, name) in
        weighted.iter().copied().chain(layers.iter().map(|layer| &layer.animation).enumerate())
    {
        let spot = || if is_base(animations.len()) { Spot::Field("base") } else { Spot::Input(index) };
        let animation = inputs::animation(inputs.find, name).within(spot)?;
        let Facts { driven, cost, parameters, phase_breaks, .. } = animation.facts();
        // Looking for a loop reads every slot, and only animations with events are looked at.
        let per_slot = if cost.marks[0] > 0 { cost.value.saturating_mul(2) } else { 1 };
        let listed = cost.marks[0].min(256).saturating_mul(cost.instant);
        inputs.spend(per_slot.saturating_mul(driven.len() as u64).saturating_add(listed))?;
        inputs.spend((parameters.len() + 2 * phase_breaks.len()) as u64)?;
        animations.push(animation);
    }
    let (warps, beats) = warps(&animations);
    let mut all = animations.iter().cloned().zip(warps).map(|(animation, warp)| Input::new(animation, warp));
    let mut own: Vec<Input> = all.by_ref().take(weighted.len()).collect();
    let mut overlays = Vec::new();
    for (index, (layer, input)) in layers.iter().zip(all).enumerate() {
        overlays.push(Overlay::new(layer, input, inputs, &mut parameters).within(|| Spot::Input(index))?);
    }

    let every_input = own.iter().chain(overlays.iter().map(|layer| &layer.input));
    let inner_breaks: BTreeSet<Time> =
        every_input.flat_map(Input::breaks).filter(|at| *at > Time::ZERO && *at < PHASE_LAP).collect();
    let mut driven: Vec<u32> =
        own.iter().flat_map(|input| &input.animation.facts().driven).copied().collect();
    for layer in &overlays {
        driven.extend(layer.input.animation.facts().driven.iter().filter(|slot| layer.drives(**slot)));
    }
    driven.sort_unstable();
    driven.dedup();
    parameters.extend(animations.iter().flat_map(Animation::parameters).cloned());
    let mut seen = BTreeSet::new();
    parameters.retain(|parameter| seen.insert(parameter.name.clone()));

    let breaks: Vec<_> =
        [Time::ZERO].into_iter().chain(inner_breaks.iter().copied()).chain([PHASE_LAP]).collect();
    own.iter_mut().for_each(|input| input.note_breaks(&breaks));
    let room = SampledMean::room(weighting.cost().0.min(own.len()));
    let body = BlendBody { weighting, inputs: own, layers: overlays, room, breaks };
    let most = |measure: fn(&Facts) -> usize| {
        animations.iter().map(|input| measure(input.facts())).max().unwrap_or(0)
    };
    let facts = Facts {
        kind: "Blend",
        is_phased: true,
        native_length: PHASE_LAP,
        driven,
        spare: room + most(|facts| facts.spare),
        nesting: 1 + most(|facts| facts.nesting),
        cost: cost(&body, inputs.rig.layout.rows),
        bytes: size_of_val(&body.inputs[..]) + body.layers.iter().map(Overlay::bytes).sum::<usize>(),
        phase_breaks: inner_breaks.into_iter().collect(),
        beats,
        parameters,
        ..Facts::default()
    };
    Ok(Animation::new(name, inputs.rig, facts, body))
}

fn cost(body: &BlendBody, rows: usize) -> Cost {
    let (at_once, weighing) = body.weighting.cost();
    // Where the pace varies, finding a time asks each input up to four times.
    let repeats = if body.breaks.len() > 2 { 4 } else { 1 };
    let sum = |measure: &dyn Fn(&Cost) -> u64| {
        let of = |input: &Input| measure(&input.animation.facts().cost);
        let mut costs: Vec<u64> = body.inputs.iter().map(of).collect();
        costs.sort_unstable();
        let active =
            costs.into_iter().rev().take(at_once).chain(body.layers.iter().map(|layer| of(&layer.input)));
        active.fold(weighing as u64, u64::saturating_add)
    };
    let most = |measure: &dyn Fn(&Cost) -> u64| {
        body.inputs.iter().map(|input| measure(&input.animation.facts().cost)).max().unwrap_or(0)
    };
    Cost {
        sample: sum(&|cost| cost.sample.saturating_add(rows as u64)),
        value: sum(&|cost| cost.value.saturating_mul(repeats)),
        instant: most(&|cost| cost.instant).saturating_add(weighing as u64),
        marks: [0, 1].map(|kind| most(&|cost| cost.marks[kind])),
    }
}
