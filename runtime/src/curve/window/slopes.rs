//! The slopes that keys' tangents come to.

use alloc::vec::Vec;

use super::{Form, Window};
use crate::{Error, Extrapolation, Interpolation, Tangent, Track, Value, quat};

/// The line from a key to its neighbour.
#[derive(Clone, Copy)]
struct Secant {
    seconds: f64,
    rise: f64,
}

/// On a track whose ends meet: the segments that arrive at the first key and leave the last.
#[derive(Default)]
pub(in crate::curve) struct Seam {
    arriving: Vec<Option<Secant>>,
    leaving: Vec<Option<Secant>>,
}

impl Window {
    /// The line along the segment that leaves key `index`, unless it is a jump.
    fn secant(&self, index: usize, component: usize) -> Option<Secant> {
        let (from, to) = (self.time(index), *self.times.get(index + 1 - self.offset)?);
        let rise = f64::from(self.value(index + 1)[component]) - f64::from(self.value(index)[component]);
        (to > from).then(|| Secant { seconds: (to - from).seconds(), rise })
    }

    /// The slopes arriving at and leaving key `index`.
    pub fn slopes(&self, index: usize, component: usize, seam: &Seam) -> [f64; 2] {
        let tangent = &self.manner(index).tangent;
        if let Some((arriving, leaving)) = tangent.written() {
            return [arriving[component].into(), leaving[component].into()];
        }
        let across = |side: &[Option<Secant>]| side.get(component).copied().flatten();
        let is_last = index + 1 - self.offset == self.times.len();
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
        match segment.filter(|_| self.manner(index).tangent.written().is_none()) {
            Some(segment) => match (self.manner(segment).interpolation, self.secant(segment, component)) {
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
pub(in crate::curve) fn turn_between(from: &Value, to: &Value) -> [f32; 4] {
    let [from, to] = [from, to].map(|value| quat::normalize(value.to_array()));
    if quat::canonical(from) == quat::canonical(to) {
        return [0.0, 0.0, 0.0, quat::dot(from, to).signum()];
    }
    quat::multiply(to, quat::conjugate(from))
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
