//! Following any motion with as few Hermite keys as a tolerance allows.

use lissom::{Interpolation, Key, Tangent, Time, Track, Value};

use super::numbers::{largest, sampled};
use super::slopes::{compile, written};

/// Times at which each piece is checked, and the share of the tolerance that they may use, which leaves room for
/// what lies between them.
const CHECKS: u32 = 24;
const MARGIN: f32 = 0.8;
/// A piece this short is accepted as it is, so that a motion with no slope at some instant still ends.
const SHORTEST: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 100_000);

/// Builds keys from left to right, each piece as long as it can be.
pub(super) struct Fitter<'a> {
    /// The value at a time; where several mean the same, the one nearest to the value given.
    pub wanted: &'a dyn Fn(Time, &Value) -> Value,
    /// How far apart two values are, as a share of the tolerance.
    pub error: &'a dyn Fn(&Value, &Value) -> f32,
    pub is_rotation: bool,
    /// At least the key to start from.
    pub keys: Vec<Key>,
}

impl Fitter<'_> {
    /// Adds keys up to one at `end`. The motion is continuous until then, but may jump there.
    pub fn reach(&mut self, end: Time) {
        while let Some(start) = self.keys.pop() {
            if start.time >= end {
                return self.keys.push(start);
            }
            let (mut low, mut high) = ((start.time + SHORTEST).min(end), end);
            if !self.fits(&self.piece(&start, end)) {
                for _ in 0..16 {
                    let middle = low + (high - low).scaled(0.5);
                    *(if self.fits(&self.piece(&start, middle)) { &mut low } else { &mut high }) = middle;
                }
                high = low;
            }
            let [mut first, mut last] = self.piece(&start, high);
            let after = (self.wanted)(high, &last.value);
            if (self.error)(&after, &last.value) <= 1.0 - MARGIN {
                last.value = after;
                self.keys.extend([first, last]);
            } else if first.interpolation == Interpolation::Linear && first.value == last.value {
                first.interpolation = Interpolation::Step;
                self.keys.extend([first, Key::new(high, after)]);
            } else {
                self.keys.extend([first, last, Key::new(high, after)]);
            }
        }
    }

    /// The two keys of a piece from `start` to `end`: a straight one if that fits.
    fn piece(&self, start: &Key, end: Time) -> [Key; 2] {
        let last = Key::new(end, (self.wanted)(end - Time::TICK, &start.value));
        let straight = [start.clone().interpolation(Interpolation::Linear), last.clone()];
        let step = (end - start.time).scaled(1.0 / 128.0);
        if step == Time::ZERO || self.fits(&straight) {
            return straight;
        }
        let (mut leaving, arriving) = (self.slope(start, step), self.slope(&last, -step));
        let before = start.tangent.written().map_or(leaving.clone(), |(arriving, _)| arriving.clone());
        let size = largest(&leaving);
        if before.iter().zip(leaving.iter()).all(|(a, b)| (a - b).abs() <= 0.02 * size) {
            leaving = before.clone();
        }
        [start.clone().tangent(written([before, leaving])), last.tangent(Tangent::Slope(arriving))]
    }

    /// The slope on the side of `key` that `step` points to, by a one-sided difference of the second order.
    fn slope(&self, key: &Key, step: Time) -> Value {
        let [near, far] = [1, 2].map(|steps| (self.wanted)(key.time + step * steps, &key.value));
        let rate = |part: usize| {
            let [own, near, far] = [&key.value, &near, &far].map(|value| f64::from(value[part]));
            ((4.0 * near - 3.0 * own - far) / (2.0 * step.seconds())) as f32
        };
        (0..key.value.len()).map(rate).collect()
    }

    fn fits(&self, piece: &[Key; 2]) -> bool {
        let Some(curve) = compile(&Track::new(piece.clone()), self.is_rotation) else { return false };
        // Checks that crowd towards the ends see a sharp start, and cannot all fall in step with a spin.
        (1..CHECKS).all(|check| {
            let share = lissom::Ease::default().at(check as f32 / CHECKS as f32);
            let time = piece[0].time + (piece[1].time - piece[0].time - Time::TICK).scaled(share.into());
            let value = sampled(&curve, time);
            (self.error)(&(self.wanted)(time, &value), &value) <= MARGIN
        })
    }
}
