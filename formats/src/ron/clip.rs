//! Clips, tracks and keys.
//!
//! A track may state a tangent, an interpolation and weights for the keys that state none. One whose keys are
//! evenly spaced and all alike may give a `rate` and bare `values` instead of `keys`.

use std::sync::Arc;

use lissom::{Clip, Event, Extrapolation, FrameRate, Interpolation, Key, Keys, Tangent, Time, Track, Value};
use serde::de::VariantAccess;

use super::collections::{Item, Pair, items};
use super::record::record;
use super::spelling::spelled_as;
use super::variant::{Body, Variants, spelled_by_variant, variants, write_with};
use super::writer::Writer;
use crate::limits;
use crate::timing::rate_from_period;

/// The fewest keys that are written as `values`. Shorter tracks read better with their times.
const DENSE: usize = 16;

items!(Arc<Track>: "track", Event: "event");

record! {
    Clip as "Clip" { length, tracks, events }
    blank: Clip::new(), layout: Tall
}

record! {
    Event as "Event" { time: !, name: ! }
    blank: Event { time: Time::ZERO, name: "".into() }
}

variants!(Extrapolation as "extrapolation" { Hold, Linear, Loop, PingPong, Offset });
variants!(Interpolation as "interpolation" { Hermite, Linear, Step });
spelled_by_variant!(Tangent);

impl Variants for Tangent {
    const WHAT: &str = "tangent";

    fn names() -> Vec<String> {
        ["Auto", "Smooth", "Flat", "Slope", "Broken"].map(Into::into).into()
    }

    fn read_variant<'de, A: VariantAccess<'de>>(name: &str, body: Body<A>) -> Option<Result<Self, A::Error>> {
        Some(match name {
            "Auto" => body.unit(Self::Auto),
            "Smooth" => body.unit(Self::Smooth),
            "Flat" => body.unit(Self::Flat),
            "Slope" => body.read().map(Self::Slope),
            "Broken" => body.read().map(|Pair(arriving, leaving)| Self::Broken(arriving, leaving)),
            _ => return None,
        })
    }

    fn write_variant(&self, out: &mut Writer) {
        match self {
            Self::Auto => _ = out.text("Auto"),
            Self::Smooth => _ = out.text("Smooth"),
            Self::Flat => _ = out.text("Flat"),
            Self::Slope(slope) => write_with("Slope", slope, out),
            Self::Broken(arriving, leaving) => {
                write_with("Broken", &Pair(arriving.clone(), leaving.clone()), out)
            }
        }
    }
}

/// A key, with `None` for what it takes from its track.
#[derive(Default, PartialEq)]
struct KeyForm {
    time: Time,
    value: Value,
    tangent: Option<Tangent>,
    weights: Option<[f32; 2]>,
    interpolation: Option<Interpolation>,
}

record! {
    KeyForm as "Key" { time: !, value: !, tangent, weights, interpolation }
    blank: KeyForm::default()
}

impl Item for KeyForm {
    const NOUN: &str = "key";
    const MOST: usize = limits::KEYS;
}

/// A key of a dense track.
#[derive(PartialEq)]
struct Frame(Value);

spelled_as!(Frame, Value, |frame| frame.0.clone(), |value| Ok(Frame(value)));

impl Item for Frame {
    const NOUN: &str = KeyForm::NOUN;
    const MOST: usize = KeyForm::MOST;
}

#[derive(Default, PartialEq)]
struct TrackForm {
    tangent: Tangent,
    weights: Option<[f32; 2]>,
    interpolation: Interpolation,
    before: Extrapolation,
    after: Extrapolation,
    start: Option<Time>,
    rate: Option<FrameRate>,
    keys: Option<Vec<KeyForm>>,
    values: Option<Vec<Frame>>,
}

record! {
    TrackForm as "Track" { tangent, weights, interpolation, before, after, start, rate, keys, values }
    blank: TrackForm::default()
}

spelled_as!(Track, TrackForm, TrackForm::new, TrackForm::into_track);

impl TrackForm {
    fn new(Track { keys, before, after }: &Track) -> Self {
        let mut form = Self {
            tangent: majority(keys, [Tangent::Smooth, Tangent::Flat], |key| key.tangent),
            interpolation: majority(keys, [Interpolation::Linear, Interpolation::Step], |key| {
                key.interpolation
            }),
            before: *before,
            after: *after,
            ..Self::default()
        };
        if let Some((start, rate)) = form.dense_timing(keys) {
            (form.start, form.rate) = ((start != Time::ZERO).then_some(start), Some(rate));
            form.values = Some(keys.iter().map(|key| Frame(key.value)).collect());
        } else {
            form.keys = Some(keys.iter().map(|key| form.shorten(key)).collect());
        }
        form
    }

    fn shorten(&self, Key { time, value, tangent, weights, interpolation }: Key) -> KeyForm {
        KeyForm {
            time,
            value,
            tangent: (tangent != self.tangent).then_some(tangent),
            weights: (weights != Key::PLAIN_WEIGHTS).then_some(weights),
            interpolation: (interpolation != self.interpolation).then_some(interpolation),
        }
    }

    fn complete(&self, key: KeyForm) -> Key {
        Key {
            time: key.time,
            value: key.value,
            tangent: key.tangent.unwrap_or_else(|| self.tangent.clone()),
            weights: key.weights.or(self.weights).unwrap_or(Key::PLAIN_WEIGHTS),
            interpolation: key.interpolation.unwrap_or(self.interpolation),
        }
    }

    /// The start and rate of `keys`, if they are many, evenly spaced and say nothing but their values.
    fn dense_timing(&self, keys: &Keys) -> Option<(Time, FrameRate)> {
        let start = keys.time(0).filter(|_| keys.len() >= DENSE)?;
        let rate = rate_from_period(keys.time(1)? - start)?;
        let is_plain = |(frame, key): (i64, Key)| {
            key.time == start + rate.time(frame)
                && matches!(
                    self.shorten(key),
                    KeyForm { tangent: None, weights: None, interpolation: None, .. }
                )
        };
        (0..).zip(keys.iter()).all(is_plain).then_some((start, rate))
    }

    fn into_track(mut self) -> Result<Track, String> {
        let keys = match (self.keys.take(), self.values.take(), self.rate, self.start) {
            (Some(keys), None, None, None) => keys.into_iter().map(|key| self.complete(key)).collect(),
            (None, Some(values), Some(rate), start) => {
                let times = (0..).map(|frame| start.unwrap_or_default() + rate.time(frame));
                let key = |(time, Frame(value))| self.complete(KeyForm { time, value, ..KeyForm::default() });
                times.zip(values).map(key).collect()
            }
            _ => {
                return Err(
                    "a track has either `keys`, or `rate` and `values` with an optional `start`".into()
                );
            }
        };
        Ok(Track { keys, before: self.before, after: self.after })
    }
}

/// The one of `choices` that several keys have, and more than three quarters of them; or else the default.
fn majority<T: PartialEq + Default>(keys: &Keys, choices: [T; 2], setting: impl Fn(Key) -> T) -> T {
    let mut counts = [0, 0];
    for own in keys.iter().map(setting) {
        counts.iter_mut().zip(&choices).for_each(|(count, choice)| *count += usize::from(own == *choice));
    }
    let mut counted = choices.into_iter().zip(counts);
    counted
        .find(|(_, count)| *count > (keys.len() * 3 / 4).max(1))
        .map(|(choice, _)| choice)
        .unwrap_or_default()
}
