//! Checked keys with their neighbours, and the slopes that their tangents come to.

use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Within;
use crate::{Cause, Error, Extrapolation, Interpolation, Key, Spot, Tangent, Track, Value, check, quat};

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
pub(super) struct Window {
    keys: Vec<Key>,
    /// Whether each key's sign was changed.
    flips: Vec<bool>,
    /// The index in the track of `keys[0]`.
    offset: usize,
}

/// The line from a key to its neighbour.
#[derive(Clone, Copy)]
struct Secant {
    seconds: f64,
    rise: f64,
}

/// On a track whose ends meet: the segments that arrive at the first key and leave the last.
#[derive(Default)]
pub(super) struct Seam {
    arriving: Vec<Option<Secant>>,
    leaving: Vec<Option<Secant>>,
}

impl Window {
    /// `range` is not empty. `flipped` says whether its first key changes sign.
    pub fn new(track: &Track, form: Form, range: Range<usize>, flipped: bool) -> Result<Self, Error> {
        let offset = range.start.saturating_sub(1);
        let mut keys: Vec<Key> = Vec::with_capacity(range.len() + 2);
        for (index, key) in (offset..).zip(track.keys.range(offset..range.end + 1)) {
            check_key(&key, keys.last(), form).within(|| Spot::Key(index))?;
            keys.push(key);
        }
        let mut flips = alloc::vec![false; keys.len()];
        if form.is_rotation {
            for index in 1..keys.len() {
                flips[index] = flips[index - 1] != goes_the_long_way(&keys[index - 1], &keys[index]);
            }
            let all = flips[range.start - offset] != flipped;
            for (key, flip) in keys.iter_mut().zip(&mut flips) {
                *flip ^= all;
                prepare_rotation(key, *flip);
            }
        }
        Ok(Self { keys, flips, offset })
    }

    pub fn key(&self, index: usize) -> &Key {
        &self.keys[index - self.offset]
    }

    pub fn is_flipped(&self, index: usize) -> bool {
        self.flips[index - self.offset]
    }

    /// The line along the segment that leaves key `index`, unless it is a jump.
    fn secant(&self, index: usize, component: usize) -> Option<Secant> {
        let (from, to) = (self.key(index), self.keys.get(index + 1 - self.offset)?);
        let rise = f64::from(to.value[component]) - f64::from(from.value[component]);
        (to.time > from.time).then(|| Secant { seconds: (to.time - from.time).seconds(), rise })
    }

    /// The slopes arriving at and leaving key `index`.
    pub fn slopes(&self, index: usize, component: usize, seam: &Seam) -> [f64; 2] {
        let tangent = &self.key(index).tangent;
        if let Some((arriving, leaving)) = tangent.written() {
            return [arriving[component].into(), leaving[component].into()];
        }
        let across = |side: &[Option<Secant>]| side.get(component).copied().flatten();
        let is_last = index + 1 - self.offset == self.keys.len();
        let before = if index == 0 { across(&seam.arriving) } else { self.secant(index - 1, component) };
        let after = if is_last { across(&seam.leaving) } else { self.secant(index, component) };
        let slope = match (tangent, before, after) {
            (Tangent::Auto, Some(before), Some(after)) if before.rise * after.rise > 0.0 => {
                let weights = [2.0 * after.seconds + before.seconds, after.seconds + 2.0 * before.seconds];
                (weights[0] + weights[1])
                    / (weights[0] * before.seconds / before.rise + weights[1] * after.seconds / after.rise)
            }
            (Tangent::Smooth, Some(before), Some(after)) => {
                (before.rise + after.rise) / (before.seconds + after.seconds)
            }
            (Tangent::Smooth, Some(only), None) | (Tangent::Smooth, None, Some(only)) => {
                only.rise / only.seconds
            }
            _ => 0.0,
        };
        [slope; 2]
    }

    /// The slope that `Linear` extrapolation follows from an end key: a written one, or else its segment's.
    pub fn outward_slope(&self, index: usize, is_last: bool, component: usize, seam: &Seam) -> f64 {
        let own = self.slopes(index, component, seam)[usize::from(is_last)];
        let segment = if is_last { index.checked_sub(1) } else { Some(index) };
        match segment.filter(|_| self.key(index).tangent.written().is_none()) {
            Some(segment) => match (self.key(segment).interpolation, self.secant(segment, component)) {
                (Interpolation::Hermite, _) => own,
                (Interpolation::Linear, Some(secant)) => secant.rise / secant.seconds,
                _ => 0.0,
            },
            None => own,
        }
    }
}

impl Seam {
    pub fn new(track: &Track, form: Form) -> Result<Self, Error> {
        let has = |mode| track.before == mode || track.after == mode;
        let count = track.keys.len();
        if count < 2 || !(has(Extrapolation::Loop) || has(Extrapolation::Offset)) {
            return Ok(Self::default());
        }
        let (head, tail) =
            (Window::new(track, form, 0..1, false)?, Window::new(track, form, count - 1..count, false)?);
        let (first, last) = (&head.key(0).value, &tail.key(count - 1).value);
        let meets = |component: usize| {
            has(Extrapolation::Offset)
                || if form.is_rotation {
                    quat::canonical(first.to_array()) == quat::canonical(last.to_array())
                } else {
                    first[component] == last[component]
                }
        };
        let side = |window: &Window, segment: usize, from: &Value, to: &Value| {
            let mut secants: Vec<_> =
                (0..form.width).map(|c| window.secant(segment, c).filter(|_| meets(c))).collect();
            if form.is_rotation {
                // The next lap is this one turned, so its segments are too.
                let rises = core::array::from_fn(|c| secants[c].map_or(0.0, |secant| secant.rise as f32));
                let turned = quat::multiply(turn_between(from, to), rises);
                secants.iter_mut().flatten().zip(turned).for_each(|(secant, rise)| secant.rise = rise.into());
            }
            secants
        };
        Ok(Self { arriving: side(&tail, count - 2, last, first), leaving: side(&head, 0, first, last) })
    }

    pub fn is_closed(&self) -> bool {
        !self.arriving.is_empty()
    }
}

/// The turn, in the parent's space, that takes one rotation to the other.
pub(super) fn turn_between(from: &Value, to: &Value) -> [f32; 4] {
    let [from, to] = [from, to].map(|value| quat::normalize(value.to_array()));
    if quat::canonical(from) == quat::canonical(to) {
        return [0.0, 0.0, 0.0, quat::dot(from, to).signum()];
    }
    quat::multiply(to, quat::conjugate(from))
}

#[inline]
fn check_key(key: &Key, previous: Option<&Key>, form: Form) -> Result<(), Error> {
    check::time(key.time).field("time")?;
    if let Some(previous) = previous.filter(|previous| previous.time > key.time) {
        return Err(Cause::UnsortedKeys(key.time, previous.time).into());
    }
    check::value(&key.value, form.width, form.is_rotation).field("value")?;
    if let Some((arriving, leaving)) = key.tangent.written() {
        check::sized(arriving, form.width).and(check::sized(leaving, form.width)).field("tangent")?;
    }
    key.weights.into_iter().try_for_each(check::share).field("weights")
}

/// In f64, where products of f32 are exact: an exported half turn may be a mere 1e-11 to one side.
pub(super) fn exact_dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(*a) * f64::from(*b)).sum()
}

/// Signs count only where the author wrote both slopes of a cubic, which then describe the whole path.
fn goes_the_long_way(from: &Key, to: &Key) -> bool {
    let is_written = from.interpolation == Interpolation::Hermite
        && from.tangent.written().is_some()
        && to.tangent.written().is_some();
    !is_written && exact_dot(&from.value, &to.value) < 0.0
}

fn prepare_rotation(key: &mut Key, flip: bool) {
    if key.tangent.written().is_none() || key.interpolation != Interpolation::Hermite {
        key.value = quat::renormalize(key.value.to_array()).into();
    }
    if flip {
        let negate = |value: &mut Value| value.iter_mut().for_each(|number| *number = -*number);
        negate(&mut key.value);
        match &mut key.tangent {
            Tangent::Slope(slope) => negate(slope),
            Tangent::Broken(arriving, leaving) => [arriving, leaving].into_iter().for_each(negate),
            Tangent::Auto | Tangent::Smooth | Tangent::Flat => {}
        }
    }
}

impl Track {
    /// The slopes arriving at and leaving the key at `index`, whatever its tangent: where its handles point.
    ///
    /// A rotation's are in the sign that the key is stored with. They are empty if there is no such key, or if it
    /// or a neighbour would not compile.
    ///
    /// ```
    /// use lissom::{Key, Track};
    /// let track = Track::new([Key::new(0.0, 0.0), Key::new(1.0, 2.0), Key::new(2.0, 4.0)]);
    /// assert_eq!(track.slopes(1, false), [2.0.into(), 2.0.into()]);
    /// ```
    pub fn slopes(&self, index: usize, is_rotation: bool) -> [Value; 2] {
        let form = Form::of(self, is_rotation);
        let resolve = || {
            let window = Window::new(self, form, index..index + 1, false).ok()?;
            let seam = Seam::new(self, form).ok()?;
            let side =
                |side: usize| (0..form.width).map(|c| window.slopes(index, c, &seam)[side] as f32).collect();
            Some([side(0), side(1)])
        };
        (index < self.keys.len()).then(resolve).flatten().unwrap_or_default()
    }
}
