//! One curve's numbers, whether from a clip's track or as the result of a timeline or blend.

use std::ops::Range;
use std::sync::Arc;

use lissom::{Animation, Curve, Derivatives, Interpolation, Key, Parameters, Time, Track};
use lissom_model::keys::{self, Lens, Side};

use super::angles::AngleTable;
use super::extent::{Extent, NO_EXTENT, join};

#[derive(Clone)]
pub enum Origin {
    /// A track shown as angles has them in a table too, except while it is dragged.
    Track {
        track: Arc<Track>,
        curve: Arc<Curve>,
        lens: Lens,
        angles: Option<Arc<AngleTable>>,
    },
    Result {
        animation: Animation,
        channel: lissom::Channel,
        parameters: Parameters,
    },
}

#[derive(Clone)]
pub struct Source {
    pub origin: Origin,
    pub part: usize,
}

/// A key as one curve shows it.
#[derive(Clone, Copy, Debug)]
pub struct Dot {
    pub index: usize,
    pub time: Time,
    pub value: f32,
    pub kind: Interpolation,
}

impl Source {
    pub fn track(&self) -> Option<(&Arc<Track>, &Lens)> {
        match &self.origin {
            Origin::Track { track, lens, .. } => Some((track, lens)),
            Origin::Result { .. } => None,
        }
    }

    pub fn curve(&self) -> Option<&Curve> {
        match &self.origin {
            Origin::Track { curve, .. } => Some(curve),
            Origin::Result { .. } => None,
        }
    }

    /// The compiled curve, where it holds the very numbers that are shown.
    pub fn exact(&self) -> Option<&Curve> {
        match &self.origin {
            Origin::Track { curve, lens: Lens::Plain | Lens::Quaternion, .. } => Some(curve),
            _ => None,
        }
    }

    /// From the first key to the last, or a result's whole length.
    pub fn span(&self) -> (Time, Time) {
        match &self.origin {
            Origin::Track { curve, .. } => curve.span(),
            Origin::Result { animation, parameters, .. } => (Time::ZERO, animation.duration_with(parameters)),
        }
    }

    pub fn value(&self, time: Time) -> f32 {
        match &self.origin {
            Origin::Track { curve, lens: lens @ Lens::Angles(_), .. } => {
                lens.value(time, &keys::sampled(curve, time))[self.part]
            }
            Origin::Track { curve, .. } => curve.component(self.part, time),
            Origin::Result { animation, channel, parameters } => {
                animation.value_with(*channel, time, parameters)[self.part]
            }
        }
    }

    pub fn derivatives(&self, time: Time, side: Side) -> Derivatives {
        match &self.origin {
            Origin::Track { curve, lens, .. } => lens.derivatives(curve, self.part, time, side),
            Origin::Result { animation, channel, parameters } => {
                animation.derivatives_with(*channel, self.part, time, parameters)
            }
        }
    }

    /// Exact where the runtime can tell. For angles it is from the keys, and where those are few, as for results,
    /// from so many `samples`.
    pub fn extent(&self, from: Time, to: Time, samples: u32) -> Extent {
        if let Some(curve) = self.exact() {
            return curve.bounds(self.part, from, to);
        }
        let keys = self.keys_between(from, to);
        let are_few = keys.len() <= samples as usize;
        let at_keys = match &self.origin {
            Origin::Track { angles: Some(table), .. } if are_few => table.extent(self.part, keys),
            Origin::Track { angles: Some(table), .. } => {
                return table.extent(self.part, keys.start.saturating_sub(1)..keys.end);
            }
            _ if are_few => self.dots(keys).map(|dot| (dot.value, dot.value)).fold(NO_EXTENT, join),
            _ => NO_EXTENT,
        };
        let evenly = |step| self.value(from + (to - from).scaled(f64::from(step) / f64::from(samples)));
        (0..=samples).map(evenly).fold(at_keys, |all, own| join(all, (own, own)))
    }

    /// Both times included.
    pub fn keys_between(&self, from: Time, to: Time) -> Range<usize> {
        self.track().map_or(0..0, |(track, _)| track.keys.between(from, to))
    }

    /// −1 for a quaternion key that is stored in the other hemisphere from its curve.
    pub fn sign(&self, key: &Key) -> f32 {
        match &self.origin {
            Origin::Track { curve, lens, .. } => lens.sign(curve, key),
            Origin::Result { .. } => 1.0,
        }
    }

    pub fn dots(&self, indices: Range<usize>) -> impl Iterator<Item = Dot> {
        self.track().into_iter().flat_map(move |(track, lens)| {
            indices.clone().zip(track.keys.range(indices.clone())).map(move |(index, key)| {
                let value = lens.value(key.time, &key.value)[self.part] * self.sign(&key);
                Dot { index, time: key.time, value, kind: key.interpolation }
            })
        })
    }
}
