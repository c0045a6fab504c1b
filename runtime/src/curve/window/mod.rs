//! Checked keys with their neighbours.

mod slopes;

use alloc::vec::Vec;
use core::ops::Range;

pub(super) use self::slopes::{Seam, turn_between};
use crate::error::Within;
use crate::source::{Chunk, Columns};
use crate::{Cause, Error, Interpolation, Key, Spot, Tangent, Time, Track, check, quat};

/// What a track's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub width: usize,
    pub is_rotation: bool,
}

impl Form {
    pub const ROTATION: Self = Self { width: 4, is_rotation: true };

    /// Takes the width from the first key.
    pub fn of(track: &Track, is_rotation: bool) -> Self {
        let width = track.keys.get(0).map_or(1, |key| key.value.len().max(1));
        if is_rotation { Self::ROTATION } else { Self { width, is_rotation } }
    }
}

/// A run of a track's keys and one more on each side. Rotations are in one hemisphere.
///
/// Keys are kept as columns, since those of a capture are only times and numbers.
pub(super) struct Window {
    times: Vec<Time>,
    numbers: Vec<f32>,
    width: usize,
    manners: Vec<Manner>,
    /// Each key's place in `manners`. Keys with written slopes share none.
    manner_of: Vec<u32>,
    /// Whether each key's sign was changed.
    flips: Vec<bool>,
    /// The index in the track of its first key.
    offset: usize,
}

/// All of a key but its time and value.
pub(super) struct Manner {
    pub tangent: Tangent,
    pub weights: [f32; 2],
    pub interpolation: Interpolation,
}

impl Window {
    /// `range` is not empty. `flipped` says whether its first key changes sign.
    pub fn new(track: &Track, form: Form, range: Range<usize>, flipped: bool) -> Result<Self, Error> {
        let offset = range.start.saturating_sub(1);
        let count = range.len() + 2;
        let mut window = Self {
            times: Vec::with_capacity(count),
            // Wide keys get their room only once they are found to be so.
            numbers: Vec::with_capacity(count * form.width.min(4)),
            width: form.width,
            manners: Vec::new(),
            manner_of: Vec::with_capacity(count),
            flips: Vec::new(),
            offset,
        };
        for (chunk, keys) in track.keys.pieces(offset..range.end + 1) {
            if !window.add_plain(chunk, keys.clone(), form) {
                keys.into_iter().try_for_each(|index| window.add(chunk.key(index), form))?;
            }
        }
        window.flips = alloc::vec![false; window.times.len()];
        if form.is_rotation {
            window.prepare_rotations(range.start - offset, flipped);
        }
        Ok(window)
    }

    fn add(&mut self, key: Key, form: Form) -> Result<(), Error> {
        check_key(&key, self.times.last(), form).within(|| Spot::Key(self.offset + self.times.len()))?;
        let Key { time, value, tangent, weights, interpolation } = key;
        self.extend(&[time], &value, Manner { tangent, weights, interpolation });
        Ok(())
    }

    /// Adds the keys all at once if they are plain and sound. Otherwise [`add`](Self::add) finds what is wrong.
    fn add_plain(&mut self, chunk: &Chunk, keys: Range<usize>, form: Form) -> bool {
        let Chunk::Plain(Columns { times, numbers, width, interpolation }, survey) = chunk else {
            return false;
        };
        let (times, numbers) = (&times[keys.clone()], &numbers[keys.start * width..keys.end * width]);
        let is_sound = *width == form.width
            && self.times.last().into_iter().chain(times.first()).is_sorted()
            && are_sound_times(times)
            && survey.is_moderate
            && (!form.is_rotation
                || numbers.as_chunks::<4>().0.iter().all(|value| check::value(value, 4, true).is_ok()));
        if is_sound {
            let manner =
                Manner { tangent: Tangent::Auto, weights: Key::PLAIN_WEIGHTS, interpolation: *interpolation };
            self.extend(times, numbers, manner);
        }
        is_sound
    }

    #[inline]
    fn extend(&mut self, times: &[Time], numbers: &[f32], manner: Manner) {
        self.times.extend_from_slice(times);
        self.numbers.extend_from_slice(numbers);
        self.manner_of.resize(self.times.len(), self.manners.len() as u32);
        self.manners.push(manner);
    }

    /// Normalises the keys and brings them into one hemisphere: the one in which the key at `first` is `flipped`.
    fn prepare_rotations(&mut self, first: usize, flipped: bool) {
        let Self { numbers, manners, manner_of, flips, .. } = self;
        let values = numbers.as_chunks_mut::<4>().0;
        for at in 1..values.len() {
            // Signs count only where the author wrote both slopes of a cubic, which then describe the whole path.
            let manner = |at: usize| &manners[manner_of[at] as usize];
            let is_written = || manner(at - 1).leaves_as_written() && manner(at).tangent.written().is_some();
            flips[at] = flips[at - 1] != (exact_dot(&values[at - 1], &values[at]) < 0.0 && !is_written());
        }
        let all = flips[first] != flipped;
        for ((value, flip), manner) in values.iter_mut().zip(flips).zip(manner_of) {
            let manner = &mut manners[*manner as usize];
            if !manner.leaves_as_written() {
                *value = quat::renormalize(*value);
            }
            *flip ^= all;
            if *flip {
                let negate = |numbers: &mut [f32]| numbers.iter_mut().for_each(|number| *number = -*number);
                negate(value);
                match &mut manner.tangent {
                    Tangent::Slope(slope) => negate(slope),
                    Tangent::Broken(arriving, leaving) => {
                        [arriving, leaving].into_iter().for_each(|slope| negate(slope));
                    }
                    Tangent::Auto | Tangent::Smooth | Tangent::Flat => {}
                }
            }
        }
    }

    pub fn key(&self, index: usize) -> Key {
        let Manner { ref tangent, weights, interpolation } = *self.manner(index);
        Key {
            time: self.time(index),
            value: self.value(index).into(),
            tangent: tangent.clone(),
            weights,
            interpolation,
        }
    }

    pub fn times(&self, keys: Range<usize>) -> &[Time] {
        &self.times[keys.start - self.offset..keys.end - self.offset]
    }

    pub fn numbers(&self, keys: Range<usize>) -> &[f32] {
        &self.numbers[(keys.start - self.offset) * self.width..(keys.end - self.offset) * self.width]
    }

    #[inline]
    pub fn time(&self, index: usize) -> Time {
        self.times[index - self.offset]
    }

    #[inline]
    pub fn value(&self, index: usize) -> &[f32] {
        &self.numbers[(index - self.offset) * self.width..][..self.width]
    }

    #[inline]
    pub fn manner(&self, index: usize) -> &Manner {
        &self.manners[self.manner_of[index - self.offset] as usize]
    }

    pub fn is_flipped(&self, index: usize) -> bool {
        self.flips[index - self.offset]
    }
}

impl Manner {
    #[inline]
    fn leaves_as_written(&self) -> bool {
        self.interpolation == Interpolation::Hermite && self.tangent.written().is_some()
    }
}

pub(super) fn are_sound_times(times: &[Time]) -> bool {
    times.is_sorted() && times.first().into_iter().chain(times.last()).all(|time| check::time(*time).is_ok())
}

#[inline]
fn check_key(key: &Key, previous: Option<&Time>, form: Form) -> Result<(), Error> {
    check::time(key.time).field("time")?;
    if let Some(previous) = previous.filter(|previous| **previous > key.time) {
        return Err(Cause::UnsortedKeys(key.time, *previous).into());
    }
    check::value(&key.value, form.width, form.is_rotation).field("value")?;
    if let Some((arriving, leaving)) = key.tangent.written() {
        check::sized(arriving, form.width).and(check::sized(leaving, form.width)).field("tangent")?;
    }
    key.weights.into_iter().try_for_each(check::share).field("weights")
}

/// In f64, where products of f32 are exact: an exported half turn may be a mere 1e-11 to one side.
#[inline]
pub(super) fn exact_dot(a: &[f32; 4], b: &[f32; 4]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(*a) * f64::from(*b)).sum()
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;
    use crate::{Curve, Keys, limits};

    #[test]
    fn plain_keys_are_refused_as_others_are() {
        let faults: [fn(&mut Time, &mut [f32]); 6] = [
            |time, _| *time -= Time::SECOND * 2,
            |time, _| *time = Time::ZERO - Time::TICK,
            |time, _| *time = limits::TIME + Time::TICK,
            |_, value| value[2] = f32::NAN,
            |_, value| value[3] = -2.0 * limits::VALUE,
            |_, value| value.fill(0.0),
        ];
        for (fault, at) in faults.into_iter().flat_map(|fault| [0, 1, 511, 512, 599].map(|at| (fault, at))) {
            let mut times: Vec<_> = (0..600).map(|index| Time::SECOND * index).collect();
            let mut values = [quat::IDENTITY; 600];
            fault(&mut times[at], &mut values[at]);
            let keys = Keys::plain(&times, values.as_flattened(), Interpolation::Linear, None);
            let flat = keys.iter().map(|key| key.tangent(Tangent::Flat)).collect();
            let [plain, flat] =
                [keys, flat].map(|keys| Curve::rotation(&Track { keys, ..Track::default() }).unwrap_err());
            assert_eq!((&plain.place[0], plain.to_string()), (&Spot::Key(at), flat.to_string()));
        }
    }
}
