//! Clips, tracks and keys.
//!
//! A track may state a tangent, an interpolation and weights for the keys that state none. One whose keys are
//! mostly evenly spaced and alike may give a `rate` and `values` instead of `keys`.

use std::sync::Arc;

use lissom::{Clip, Event, Extrapolation, FrameRate, Interpolation, Key, Keys, Tangent, Time, Track, Value};
use serde::de::{self, Deserializer, VariantAccess};

use super::collections::{Item, Pair, items};
use super::dense::{Frame, Grid};
use super::record::record;
use super::spelling::Spelling;
use super::trail::Trail;
use super::variant::{Body, Variants, spelled_by_variant, variants, write_with};
use super::writer::{Density, Writer};
use crate::limits;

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
    values: Option<Vec<Frame<KeyForm>>>,
}

record! {
    TrackForm as "Track" { tangent, weights, interpolation, before, after, start, rate, keys, values }
    blank: TrackForm::default()
}

impl Spelling for Track {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        TrackForm::read(from, trail)?.into_track().map_err(de::Error::custom)
    }

    fn write(&self, out: &mut Writer) {
        TrackForm::new(self, out).write(out);
    }
}

impl TrackForm {
    fn new(Track { keys, before, after }: &Track, out: &Writer) -> Self {
        let mut form = Self {
            tangent: majority(keys, [Tangent::Smooth, Tangent::Flat], |key| key.tangent),
            interpolation: majority(keys, [Interpolation::Linear, Interpolation::Step], |key| {
                key.interpolation
            }),
            before: *before,
            after: *after,
            ..Self::default()
        };
        let grid = Grid::of(keys).filter(|_| out.density == Density::WhereEven);
        if let Some((grid, frames)) = grid.and_then(|grid| Some((grid, form.frames(keys, grid, out)?))) {
            (form.start, form.rate) = ((grid.start != Time::ZERO).then_some(grid.start), Some(grid.rate));
            form.values = Some(frames);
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

    /// `keys` as values, if at least three quarters of them lie on `grid` and say nothing else.
    fn frames(&self, keys: &Keys, mut grid: Grid, out: &Writer) -> Option<Vec<Frame<KeyForm>>> {
        let (mut spare, commented) = (keys.len() / 4, out.commented_records("keys"));
        let frame = |(index, key)| match self.shorten(key) {
            KeyForm { time, value, tangent: None, weights: None, interpolation: None }
                if time == grid.due() && !commented.contains(&index) =>
            {
                grid.advance();
                Some(Frame::Bare(value))
            }
            key => {
                grid.pass(key.time);
                spare = spare.checked_sub(1)?;
                Some(Frame::Whole(key.into()))
            }
        };
        keys.iter().enumerate().map(frame).collect()
    }

    /// Every key copies the track's slope, so one that is too wide must be refused before that.
    fn check_slope(&self) -> Result<(), String> {
        let Some((arriving, leaving)) = self.tangent.written() else { return Ok(()) };
        let width = arriving.len().max(leaving.len());
        let frames = self.values.iter().flatten().map(|frame| match frame {
            Frame::Bare(value) => (value, &None),
            Frame::Whole(key) => (&key.value, &key.tangent),
        });
        let all = self.keys.iter().flatten().map(|key| (&key.value, &key.tangent)).chain(frames);
        let mut values = all.filter(|(_, own)| own.is_none()).map(|(value, _)| value);
        values.find(|value| value.len() < width).map_or(Ok(()), |value| {
            Err(format!("the track's slope has {width} numbers, but a key's value has {}", value.len()))
        })
    }

    fn into_track(mut self) -> Result<Track, String> {
        self.check_slope()?;
        let keys = match (self.keys.take(), self.values.take(), self.rate, self.start) {
            (Some(keys), None, None, None) => keys.into_iter().map(|key| self.complete(key)).collect(),
            (None, Some(values), Some(rate), start) => {
                let mut grid = Grid::new(start.unwrap_or_default(), rate);
                let key = |frame: Frame<KeyForm>| match frame {
                    Frame::Bare(value) => KeyForm { time: grid.advance(), value, ..KeyForm::default() },
                    Frame::Whole(key) => {
                        grid.pass(key.time);
                        *key
                    }
                };
                values.into_iter().map(key).map(|key| self.complete(key)).collect()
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
