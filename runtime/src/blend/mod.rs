//! Compiled blends.
//!
//! A `weighting` turns parameters into weights, by way of a `grid` or a `scatter` for a space. Each `input` follows
//! the blend's phase, which `sync` bends to line shared events up. Their mean may have a `layer` or more over it.

mod build;
mod grid;
mod input;
mod layer;
mod scatter;
mod sync;
mod weighting;

use alloc::vec::Vec;

pub(crate) use self::build::compile;
use self::input::Input;
use self::layer::Overlay;
use self::weighting::{Weighting, Weights};
use crate::Time;
use crate::body::{Body, Context, PHASE_LAP, Query, queries};
use crate::clock::Clock;
use crate::laps::Position;
use crate::marks::{Hit, Marked, Search, Stretch};
use crate::mixing::{SampledMean, ValueMean};
use crate::parameters::Dials;
use crate::pose::{Frame, Planes};
use crate::root::{Ground, Tracker};

struct BlendBody {
    weighting: Weighting,
    inputs: Vec<Input>,
    layers: Vec<Overlay>,
    /// The frames of working space that it takes for itself.
    room: usize,
    /// The phases at which the pace changes, with both ends.
    breaks: Vec<Time>,
}

impl BlendBody {
    fn query<N: Query>(&self, context: Context<'_>, slot: u32, clock: Clock) -> [N; 4] {
        let weights = self.weighting.weights::<N>(context.dials);
        let ask = |input: usize| self.inputs[input].query::<N>(context.dials, slot, clock);
        let base = match weights.heaviest() {
            None => N::rest(context.rig, slot),
            Some((only, _, 1)) => ask(only),
            Some((heaviest, weight, _)) => {
                let mut mean = ValueMean::new(context.rig, slot, ask(heaviest), weight);
                weights.for_each(|input, weight| {
                    if input != heaviest {
                        mean.add(ask(input), weight);
                    }
                });
                mean.finish()
            }
        };
        self.layers.iter().fold(base, |base, layer| layer.query(context, slot, clock, base))
    }

    /// The weighted mean of the inputs' `own` times, among those that have a length, which `own` is given. Layers set
    /// the pace only over a base that has none.
    #[inline(always)]
    fn mean_ticks(
        &self,
        dials: &dyn Dials,
        weights: &Weights<'_, f32>,
        own: impl Fn(&Input, f64) -> f64,
    ) -> f64 {
        let add = |(mean, total): &mut (f64, f64), input: &Input, weight: f32| {
            let length = input.length(dials);
            if length > 0.0 && weight > 0.0 {
                *total += f64::from(weight);
                *mean += (own(input, length) - *mean) * (f64::from(weight) / *total);
            }
        };
        let mut running = (0.0, 0.0);
        weights.for_each(|input, weight| add(&mut running, &self.inputs[input], weight));
        if running.1 == 0.0 {
            self.layers.iter().for_each(|layer| add(&mut running, &layer.input, layer.weight.read(dials)));
        }
        running.0
    }

    fn heaviest(&self, dials: &dyn Dials) -> Option<&Input> {
        self.weighting.weights::<f32>(dials).heaviest().map(|(input, ..)| &self.inputs[input])
    }
}

impl Body for BlendBody {
    fn sample(&self, context: Context<'_>, phase: Time, out: &mut Frame, spare: &mut [Frame]) {
        let weights = self.weighting.weights::<f32>(context.dials);
        match weights.heaviest() {
            None => out.rest_except(context.rig, Planes::default()),
            Some((only, _, 1)) => self.inputs[only].sample(context.dials, phase, out, spare),
            Some((heaviest, weight, count)) => {
                let mut mean = SampledMean::new(context.rig, count, out, spare, self.room);
                let mut add = |input: usize, weight| {
                    mean.add(weight, |out, spare| {
                        self.inputs[input].sample(context.dials, phase, out, spare)
                    });
                };
                add(heaviest, weight);
                weights.for_each(|input, weight| {
                    if input != heaviest {
                        add(input, weight);
                    }
                });
            }
        }
        self.layers.iter().for_each(|layer| layer.sample(context, phase, out, spare));
    }

    queries!();

    fn nearest_mark(&self, dials: &dyn Dials, stretch: Stretch, search: Search) -> Option<Position> {
        self.heaviest(dials)?.marks(dials).nearest(stretch, search)
    }

    fn nth_mark(
        &self,
        dials: &dyn Dials,
        position: Position,
        search: Search,
        skip: &mut usize,
    ) -> Option<Hit<'_>> {
        self.heaviest(dials)?.marks(dials).nth(position, search, skip)
    }

    /// The mean of the inputs' own movements since phase 0 is a path, so that movements along it add up exactly.
    fn travel(&self, context: Context<'_>, root: Tracker<'_>, from: Time, to: Time) -> Ground {
        let weights = self.weighting.weights::<f32>(context.dials);
        let [from, to] = [from, to].map(|phase| {
            let (mut mean, mut total) = (Ground::default(), 0.0);
            // An outer blend always asks from 0, so working that out would double the work at each level.
            if phase == Time::ZERO {
                return mean;
            }
            weights.for_each(|input, weight| {
                total += f64::from(weight);
                mean = mean.towards(
                    self.inputs[input].travel_until(context.dials, root, phase),
                    f64::from(weight) / total,
                );
            });
            mean
        });
        from.undone().then(to)
    }

    fn ticks_at(&self, dials: &dyn Dials, phase: Time) -> f64 {
        self.mean_ticks(dials, &self.weighting.weights(dials), |input, length| match phase {
            PHASE_LAP => length,
            _ => input.ticks_until(dials, phase),
        })
    }

    fn native_at(&self, dials: &dyn Dials, ticks: f64, length: f64) -> (f64, f64) {
        let (mut low, mut high) = ((0, 0.0), (self.breaks.len() - 1, length));
        if high.0 > 1 {
            let weights = self.weighting.weights(dials);
            while high.0 - low.0 > 1 {
                let middle = low.0.midpoint(high.0);
                let own = |input: &Input, _| input.ticks_at_break(dials, &self.breaks, middle);
                let there = (middle, self.mean_ticks(dials, &weights, own));
                if there.1 <= ticks && there.1 < length { low = there } else { high = there }
            }
        }
        let [from, to] = [low.0, high.0].map(|index| self.breaks[index].ticks() as f64);
        let span = (high.1 - low.1).max(f64::MIN_POSITIVE);
        (
            from + ((ticks - low.1) / span).clamp(0.0, 1.0) * (to - from),
            ((to - from) / span).min(PHASE_LAP.ticks() as f64),
        )
    }
}
