//! One curve's numbers, whether from a clip's track or as the result of a timeline or blend.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use lissom::{Animation, Curve, Derivatives, Interpolation, Key, Parameters, Time, Track};
use lissom_model::keys::{self, Lens, Side};

#[derive(Clone)]
pub enum Origin {
    Track { track: Arc<Track>, curve: Rc<Curve>, lens: Lens },
    Result { animation: Animation, channel: lissom::Channel, parameters: Parameters },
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

/// The lowest and the highest value.
pub type Extent = (f32, f32);

pub fn join(a: Extent, b: Extent) -> Extent {
    (a.0.min(b.0), a.1.max(b.1))
}

impl Source {
    pub fn track(&self) -> Option<(&Arc<Track>, &Lens)> {
        match &self.origin {
            Origin::Track { track, lens, .. } => Some((track, lens)),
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

    /// Exact where the runtime can tell; for angles and results, from so many `samples`.
    pub fn extent(&self, from: Time, to: Time, samples: u32) -> Extent {
        if let Some(curve) = self.exact() {
            return curve.bounds(self.part, from, to);
        }
        let evenly =
            (0..=samples).map(|step| from + (to - from).scaled(f64::from(step) / f64::from(samples)));
        let keys = self.keys_between(from, to);
        let at_keys =
            self.dots(if keys.len() <= samples as usize { keys } else { 0..0 }).map(|dot| dot.value);
        evenly
            .map(|time| self.value(time))
            .chain(at_keys)
            .fold((f32::MAX, f32::MIN), |all, own| join(all, (own, own)))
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
