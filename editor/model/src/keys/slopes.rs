//! The slopes that a key has in effect, whatever its tangent mode and the segments beside it.

use lissom::{Curve, Derivatives, Extrapolation, Interpolation, Key, Tangent, Time, Track, Value};

use super::Indices;
use super::numbers::{nearly, numbers, scaled, vector};
use super::rewrite::update_each;
use super::rotation::{quaternion, signed_like};

/// One of a key's two handles. As a number it indexes a key's weights and slopes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Towards the key before.
    Arriving,
    /// Towards the key after.
    Leaving,
}

impl Side {
    /// In the order of a key's weights.
    pub const BOTH: [Self; 2] = [Self::Arriving, Self::Leaving];

    /// The side across the key.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The first key of the segment on this side of the key at `index`, if there is one of some length.
    pub(super) fn segment(self, track: &Track, index: usize) -> Option<usize> {
        let first = if self == Self::Arriving { index.checked_sub(1)? } else { index };
        (track.keys.time(first)? < track.keys.time(first + 1)?).then_some(first)
    }

    /// The shape of that segment.
    pub(super) fn interpolation(self, track: &Track, index: usize) -> Option<Interpolation> {
        Some(track.keys.get(self.segment(track, index)?)?.interpolation)
    }

    /// Whether the curve carries on along the key's slope beyond this side of the track.
    pub(super) fn runs_out(self, track: &Track, index: usize) -> bool {
        match self {
            Self::Arriving => index == 0 && track.before == Extrapolation::Linear,
            Self::Leaving => index + 1 == track.keys.len() && track.after == Extrapolation::Linear,
        }
    }
}

/// A track's curve, unless an edit has taken it past the runtime's limits.
pub(super) fn compile(track: &Track, is_rotation: bool) -> Option<Curve> {
    if is_rotation { Curve::rotation(track) } else { Curve::new(track) }.ok()
}

/// The value and derivatives of one of a curve's components, on one side of `time`.
pub(super) fn derivatives(curve: &Curve, component: usize, time: Time, side: Side) -> Derivatives {
    match side {
        Side::Arriving => curve.derivatives_before(component, time),
        Side::Leaving => curve.derivatives(component, time),
    }
}

/// The slope at `key` of the straight way to `other`; between rotations, of the turn at a constant rate.
pub(super) fn chord(key: &Key, other: &Key, is_rotation: bool) -> Value {
    let per_second = 1.0 / (other.time - key.time).seconds();
    if !is_rotation {
        let rise = key.value.iter().zip(other.value.iter()).map(|(from, to)| to - from);
        return scaled(&rise.collect::<Value>(), per_second);
    }
    let from = vector(&numbers(quaternion(&key.value)));
    let to = vector(&signed_like(quaternion(&other.value), &key.value));
    let across = to.reject_from(from);
    numbers(across.normalize_or_zero() * across.length().atan2(from.dot(to)) * per_second)
}

/// The slopes with which the curve arrives at and leaves the key: its tangent's, or a straight segment's own.
pub(super) fn in_effect(track: &Track, index: usize, is_rotation: bool) -> [Value; 2] {
    let mut slopes = track.slopes(index, is_rotation);
    for (side, neighbour) in Side::BOTH.into_iter().zip([index.wrapping_sub(1), index + 1]) {
        if side.interpolation(track, index) == Some(Interpolation::Linear)
            && let Some((key, other)) = track.keys.get(index).zip(track.keys.get(neighbour))
        {
            slopes[side as usize] = chord(&key, &other, is_rotation);
        }
    }
    slopes
}

/// The simplest tangent that spells out these slopes.
pub(super) fn written([arriving, leaving]: [Value; 2]) -> Tangent {
    if nearly(&arriving, &leaving) { Tangent::Slope(leaving) } else { Tangent::Broken(arriving, leaving) }
}

/// Makes the straight ones among `segments` Hermite without changing their shape, so that handles can bend them.
pub(super) fn make_bendable(track: &mut Track, segments: &Indices, is_rotation: bool) {
    let before = track.clone();
    let is_straight =
        |first: &usize| Side::Leaving.interpolation(&before, *first) == Some(Interpolation::Linear);
    let straight: Indices = segments.iter().filter(is_straight).collect();
    let ends = straight.runs().map(|run| run.start..run.end + 1).collect();
    update_each(&mut track.keys, &ends, |index, key| {
        key.tangent = written(in_effect(&before, index, is_rotation));
        if index > 0 && straight.contains(index - 1) {
            key.weights[0] = Key::PLAIN_WEIGHTS[0];
        }
        if straight.contains(index) {
            (key.interpolation, key.weights[1]) = (Interpolation::Hermite, Key::PLAIN_WEIGHTS[1]);
        }
    });
}
