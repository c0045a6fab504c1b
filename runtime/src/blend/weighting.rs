//! From a blend's parameters to its inputs' weights.
//!
//! Inputs are numbered by name, and then by place in a space, so nothing here depends on the order in the file.

use alloc::vec::Vec;

use super::grid::{Cell, Grid};
use super::scatter::Scatter;
use crate::body::Query;
use crate::error::Within;
use crate::names::{NameId, Names};
use crate::number::clamp;
use crate::parameters::Dials;
use crate::{Blend, Cause, Error, Name, Parameter, Parameters, SpacePoint, Spot, check, limits};

/// A parameter as a blend reads it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dial {
    id: NameId,
    default: f32,
    min: f32,
    max: f32,
}

impl Dial {
    /// Adds a parameter to `parameters`.
    pub fn new(parameters: &mut Vec<Parameter>, name: &Name, default: f32, [min, max]: [f32; 2]) -> Self {
        parameters.push(Parameter { name: name.clone(), default, min, max });
        Self { id: NameId::of(name), default, min, max }
    }

    /// The same, reading values past the range that a slider shows.
    fn between(self, min: f32, max: f32) -> Self {
        Self { min, max, ..self }
    }

    #[inline]
    pub fn read<N: Query>(self, dials: &dyn Dials) -> N {
        clamp(N::dial(dials, self.id).unwrap_or(self.default.into()), self.min, self.max)
    }
}

#[derive(Debug)]
pub(super) enum Weighting {
    /// The base of some layers.
    First,
    Mix(Vec<Dial>),
    Grid(Vec<Dial>, Grid),
    Scatter([Dial; 2], Scatter),
}

/// Each weighted input's place in the source, and its animation.
type Listed<'a> = Vec<(usize, &'a Name)>;

/// A blend's weighting, before its animations are looked up.
pub(super) struct Plan<'a> {
    pub weighting: Weighting,
    pub inputs: Listed<'a>,
    pub parameters: Vec<Parameter>,
}

/// The weights under some parameters.
pub(super) enum Weights<'a, N> {
    Mix(&'a [Dial], &'a dyn Dials),
    Grid(&'a Grid, Cell<N>),
    Few([(usize, N); 3]),
}

impl Weighting {
    #[inline(always)]
    pub fn weights<'a, N: Query>(&'a self, dials: &'a dyn Dials) -> Weights<'a, N> {
        match self {
            Self::First => Weights::Few([1.0, 0.0, 0.0].map(|weight| (0, weight.into()))),
            Self::Mix(weights) => Weights::Mix(weights, dials),
            Self::Grid(axes, grid) => {
                Weights::Grid(grid, grid.cell(axes.iter().map(|axis| axis.read(dials))))
            }
            Self::Scatter(axes, scatter) => Weights::Few(scatter.weights(axes.map(|axis| axis.read(dials)))),
        }
    }

    /// The most inputs that can have weight at once, and the cost of finding which.
    pub fn cost(&self) -> (usize, usize) {
        match self {
            Self::First => (1, 1),
            Self::Mix(weights) => (weights.len(), weights.len()),
            Self::Grid(axes, _) => (1 << axes.len(), 1 << axes.len()),
            Self::Scatter(_, scatter) => (3, scatter.cost()),
        }
    }
}

impl<N: Query> Weights<'_, N> {
    /// Visits each input whose weight is positive.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, N)) {
        let mut positive = |input, weight: N| {
            if weight.value() > 0.0 {
                visit(input, weight);
            }
        };
        match self {
            Self::Mix(weights, dials) => {
                weights.iter().enumerate().for_each(|(input, dial)| positive(input, dial.read(*dials)))
            }
            Self::Grid(grid, cell) => grid.corners(cell).for_each(|(input, weight)| positive(input, weight)),
            Self::Few(few) => few.iter().for_each(|(input, weight)| positive(*input, *weight)),
        }
    }

    /// The heaviest input, first by name among equals, and how many have weight.
    #[inline]
    pub fn heaviest(&self) -> Option<(usize, N, usize)> {
        let (mut best, mut count): (Option<(usize, N)>, _) = (None, 0);
        self.for_each(|input, weight| {
            count += 1;
            if best.is_none_or(|(other, most)| (weight.value(), other) > (most.value(), input)) {
                best = Some((input, weight));
            }
        });
        best.map(|(input, weight)| (input, weight, count))
    }
}

impl<'a> Plan<'a> {
    pub fn new(blend: &'a Blend) -> Result<Self, Error> {
        let mut parameters = Vec::new();
        let (weighting, inputs) = match blend {
            Blend::Layers { base, .. } => (Weighting::First, alloc::vec![(0, base)]),
            Blend::Mix(inputs) => {
                check::limit(inputs.len(), limits::BLEND_INPUTS, "inputs")?;
                unique(inputs.iter().map(|input| &input.animation))
                    .or_else(|(index, cause)| Err(cause).within(|| Spot::Input(index)))?;
                let mut dials = Vec::new();
                for (index, input) in inputs.iter().enumerate() {
                    check::numbers(&[input.weight])
                        .and(check::require(input.weight >= 0.0, "a weight cannot be negative"))
                        .field("weight")
                        .within(|| Spot::Input(index))?;
                    let dial = Dial::new(
                        &mut parameters,
                        &input.animation,
                        input.weight,
                        [0.0, input.weight.max(1.0)],
                    );
                    dials.push(((index, &input.animation), dial.between(0.0, limits::VALUE)));
                }
                dials.sort_by_key(|((_, name), _)| *name);
                let (inputs, dials) = dials.into_iter().unzip();
                (Weighting::Mix(dials), inputs)
            }
            Blend::Space { axes, points } => space(axes, points, &mut parameters)?,
        };
        Ok(Self { weighting, inputs, parameters })
    }
}

/// Fails with the index of a name that repeats an earlier one.
pub(super) fn unique<'a>(names: impl Iterator<Item = &'a Name>) -> Result<(), (usize, Cause)> {
    let names: Vec<Name> = names.cloned().collect();
    Names::new(names.clone()).map(drop).map_err(|index| (index, Cause::DuplicateName(names[index].clone())))
}

fn space<'a>(
    axes: &[Name],
    points: &'a [SpacePoint],
    parameters: &mut Vec<Parameter>,
) -> Result<(Weighting, Listed<'a>), Error> {
    check::require(
        !axes.is_empty() && axes.iter().all(|axis| !axis.is_empty()),
        "a space needs at least one axis, each with a name",
    )
    .and(check::limit(axes.len(), limits::SPACE_AXES, "axes"))
    .and(unique(axes.iter()).map_err(|(_, cause)| cause))
    .field("axes")?;
    check::require(!points.is_empty(), "a space needs at least one point")
        .and(check::limit(points.len(), limits::BLEND_INPUTS, "points"))
        .field("points")?;
    for (index, point) in points.iter().enumerate() {
        check::sized(&point.at, axes.len()).field("at").within(|| Spot::Input(index))?;
    }
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|a, b| points[*a].at.partial_cmp(&points[*b].at).unwrap_or(core::cmp::Ordering::Equal));
    if let Some(pair) = order.windows(2).find(|pair| points[pair[0]].at == points[pair[1]].at) {
        let message =
            alloc::format!("`{}` is already at {:?}", points[pair[0]].animation, points[pair[0]].at);
        return Err(Cause::Invalid(message)).field("at").within(|| Spot::Input(pair[1]));
    }
    order.sort_by_key(|index| &points[*index].animation);
    let places: Vec<&[f32]> = order.iter().map(|index| &points[*index].at[..]).collect();
    let stops = Grid::stops(&places);
    let dial = |(name, stops): (&Name, &Vec<f32>)| {
        Dial::new(parameters, name, 0.0, [stops[0], stops[stops.len() - 1]])
    };
    let dials: Vec<Dial> = axes.iter().zip(&stops).map(dial).collect();
    let weighting = match (Grid::new(stops, &places), &dials[..]) {
        (Ok(grid), _) => Weighting::Grid(dials, grid),
        // Outside, the nearest edge is found from where the cursor really is.
        (Err(_), [x, y]) => Weighting::Scatter(
            [x, y].map(|axis| axis.between(-limits::VALUE, limits::VALUE)),
            Scatter::new(&places),
        ),
        (Err(gap), _) => {
            let message =
                alloc::format!("with three or more axes the points must fill a grid, but none is at {gap:?}");
            return Err(Cause::Invalid(message)).field("points");
        }
    };
    Ok((weighting, order.into_iter().map(|index| (index, &points[index].animation)).collect()))
}

impl Blend {
    /// The share that each input of a mix, or each point of a space, has under `parameters`, in the order listed.
    /// They sum to 1, or are all 0. For layers it is the base's alone.
    ///
    /// # Errors
    /// If the weights or points would not compile.
    pub fn weights(&self, parameters: &Parameters) -> Result<Vec<f32>, Error> {
        let plan = Plan::new(self)?;
        let mut shares = alloc::vec![0.0; plan.inputs.len()];
        let mut total = 0.0;
        plan.weighting.weights::<f32>(parameters).for_each(|input, weight| {
            shares[plan.inputs[input].0] = weight;
            total += weight;
        });
        Ok(shares.into_iter().map(|weight| if total > 0.0 { weight / total } else { 0.0 }).collect())
    }

    /// The triangles between a space's points, by their places in its list, where they are scattered in a plane.
    /// A line or a full grid has none.
    pub fn triangles(&self) -> Vec<[usize; 3]> {
        let Ok(Plan { weighting: Weighting::Scatter(_, scatter), inputs, .. }) = Plan::new(self) else {
            return Vec::new();
        };
        scatter.triangles.iter().map(|corners| corners.map(|corner| inputs[corner].0)).collect()
    }
}
