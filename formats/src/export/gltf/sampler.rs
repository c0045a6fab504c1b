//! A track as a glTF sampler.

use lissom::{Extrapolation, Interpolation, Key, Time, Track, Value};
use serde_json::json;

use super::builder::Builder;
use crate::import::make_signs_continuous;

/// Whether a sampler can be this track key for key, in an animation of `length`.
pub fn can_hold(track: &Track, is_rotation: bool, length: Time) -> bool {
    let holds_ends = (track.before == Extrapolation::Hold || track.keys.time(0) == Some(Time::ZERO))
        && (track.after == Extrapolation::Hold || track.keys.last_time() == Some(length))
        && track.keys.last_time() <= Some(length);
    let is_cubic = |key: Key| key.interpolation == Interpolation::Hermite;
    let dot = |a: &Value, b: &Value| a.iter().zip(b.iter()).map(|(a, b)| a * b).sum::<f32>();
    // A reader takes a cubic's keys as they are: it neither flips nor normalises them.
    let is_plain_turn = |(key, next): (Key, Key)| {
        let keeps_sign = dot(&key.value, &next.value) > 0.0
            || [&key, &next].iter().all(|key| key.tangent.written().is_some());
        keeps_sign
            && [&key, &next].iter().all(|key| (dot(&key.value, &key.value) - 1.0).abs() < 1e-4)
            && is_cubic(key)
    };
    let is_plain = || {
        track.keys.iter().all(|key| key.weights == Key::PLAIN_WEIGHTS)
            && (!is_rotation || track.keys.iter().zip(track.keys.iter().skip(1)).all(is_plain_turn))
    };
    holds_ends && (uniform_interpolation(track).is_some() || is_plain())
}

/// `Linear` or `Step`, if every segment is that.
fn uniform_interpolation(track: &Track) -> Option<Interpolation> {
    let segments = || track.keys.range(0..track.keys.len() - 1).map(|key| key.interpolation);
    [Interpolation::Linear, Interpolation::Step].into_iter().find(|kind| segments().all(|own| own == *kind))
}

/// Times that strictly increase, each with its value, or with two slopes around it.
pub struct Sampler {
    interpolation: Option<Interpolation>,
    times: Vec<f32>,
    numbers: Vec<f32>,
    width: usize,
}

impl Sampler {
    pub fn new(track: &Track, is_rotation: bool) -> Self {
        let (interpolation, width) =
            (uniform_interpolation(track), track.keys.get(0).map_or(1, |key| key.value.len()));
        let mut sampler = Self { interpolation, times: Vec::new(), numbers: Vec::new(), width };
        if interpolation.is_none() {
            sampler.add_cubic_keys(track, is_rotation);
            return sampler;
        }
        track.keys.iter().for_each(|key| sampler.add(key.time, &[&key.value]));
        if is_rotation {
            for rotation in sampler.numbers.as_chunks_mut::<4>().0 {
                let turn = glam::Quat::from_array(*rotation);
                *rotation =
                    if (turn.length() - 1.0).abs() < 1e-6 { turn } else { turn.normalize() }.to_array();
            }
            make_signs_continuous(&mut sampler.numbers);
        }
        sampler
    }

    fn add_cubic_keys(&mut self, track: &Track, is_rotation: bool) {
        let flat = Value::splat(0.0, self.width);
        let chord = |from: &Key, to: &Key| -> Value {
            let seconds = (to.time - from.time).seconds() as f32;
            let slope = |(a, b): (&f32, &f32)| if seconds > 0.0 { (b - a) / seconds } else { 0.0 };
            from.value.iter().zip(to.value.iter()).map(slope).collect()
        };
        let (mut before, mut keys) = (None::<Key>, track.keys.iter().enumerate().peekable());
        while let Some((index, key)) = keys.next() {
            let [mut arriving, mut leaving] = track.slopes(index, is_rotation);
            match before.filter(|before| before.interpolation != Interpolation::Hermite) {
                Some(before) if before.interpolation == Interpolation::Linear => {
                    arriving = chord(&before, &key)
                }
                Some(held) => self.add(key.time, &[&flat, &held.value, &flat]),
                None => {}
            }
            match (key.interpolation, keys.peek()) {
                (Interpolation::Linear, Some((_, next))) => leaving = chord(&key, next),
                (Interpolation::Step, _) => leaving = flat.clone(),
                _ => {}
            }
            self.add(key.time, &[&arriving, &key.value, &leaving]);
            before = Some(key);
        }
    }

    /// A key at the time of the one before moves that one a hair earlier, since glTF has no jumps.
    fn add(&mut self, time: Time, parts: &[&[f32]]) {
        let nearest = time.seconds() as f32;
        let is_jump = self.times.last().is_some_and(|last| *last >= nearest);
        // Rounded down, or it would show a frame late.
        let is_sudden = is_jump || self.interpolation == Some(Interpolation::Step);
        let time =
            if is_sudden && f64::from(nearest) > time.seconds() { nearest.next_down() } else { nearest };
        let size = self.width * parts.len();
        while let Some(last) = self.times.pop_if(|last| *last >= time) {
            let earlier = time.next_down().min(last);
            if earlier >= 0.0 && self.times.last().is_none_or(|before| *before < earlier) {
                self.times.push(earlier);
                break;
            }
            self.numbers.truncate(self.numbers.len() - size);
        }
        self.times.push(time);
        parts.iter().for_each(|part| self.numbers.extend_from_slice(part));
    }

    pub fn end(&self) -> f32 {
        self.times.last().copied().unwrap_or(0.0)
    }

    /// Holds the last value until `time`, since an animation lasts as long as its keys.
    pub fn hold_until(&mut self, time: Time) {
        let (end, width, flat) = (self.numbers.len(), self.width, Value::splat(0.0, self.width));
        if self.interpolation.is_some() {
            self.add(time, &[&Value::from(&self.numbers[end - width..])]);
        } else {
            self.numbers[end - width..].fill(0.0);
            self.add(time, &[&flat, &Value::from(&self.numbers[end - 2 * width..end - width]), &flat]);
        }
    }

    /// Morph weights are written as scalars, however many there are.
    pub fn write(mut self, is_scalar: bool, out: &mut Builder) -> serde_json::Value {
        let interpolation = match self.interpolation {
            Some(Interpolation::Step) => "STEP",
            Some(_) => "LINEAR",
            None if self.times.len() > 1 => "CUBICSPLINE",
            None => {
                self.numbers = self.numbers[self.width..2 * self.width].to_vec();
                "LINEAR"
            }
        };
        let output = out.floats(&self.numbers, if is_scalar { 1 } else { self.width }, None);
        json!({"input": out.times(&self.times), "output": output, "interpolation": interpolation})
    }
}
