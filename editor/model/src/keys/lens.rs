//! The numbers that the editor shows for a track, and the way back to the stored ones.

use std::sync::Arc;

use glam::{DQuat, DVec3, DVec4};
use lissom::{Clip, Curve, Derivatives, Key, Target, Time, Track, Value};

use super::guide::AngleGuide;
use super::numbers::{map_slopes, numbers, sampled, vector};
use super::rotation::{align, axes, from_angles, is_rotation, opposed, quaternion, signed_like};
use super::slopes::{Side, derivatives};
use super::{KeySelection, TrackSelection};

/// How quaternion tracks are read and edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotations {
    /// As three continuous angles in degrees.
    Angles,
    /// As x, y, z and w.
    Quaternions,
}

/// How one track's stored numbers are shown.
#[derive(Clone, Debug)]
pub enum Lens {
    /// As they are.
    Plain,
    /// As a unit quaternion.
    Quaternion,
    /// As continuous angles.
    Angles(Arc<AngleGuide>),
}

impl Lens {
    /// The lens for a track. Angles take a pass over its keys when they are first read.
    pub fn new(target: &Target, track: &Track, rotations: Rotations) -> Self {
        match rotations {
            _ if !is_rotation(target) => Self::Plain,
            Rotations::Angles => Self::Angles(Arc::new(AngleGuide::new(track))),
            Rotations::Quaternions => Self::Quaternion,
        }
    }

    /// Whether the stored numbers are quaternions.
    pub fn is_rotation(&self) -> bool {
        !matches!(self, Self::Plain)
    }

    /// What is shown for a stored or sampled value.
    pub fn value(&self, time: Time, stored: &[f32]) -> Value {
        match self {
            Self::Plain => stored.into(),
            Self::Quaternion => numbers(quaternion(stored)),
            Self::Angles(guide) => numbers(guide.angles(time, quaternion(stored))),
        }
    }

    /// What is shown for one of a key's stored slopes.
    pub fn slope(&self, key: &Key, stored: &[f32]) -> Value {
        if !self.is_rotation() {
            return stored.into();
        }
        let (turn, slope) = (quaternion(&key.value), vector(stored));
        let Self::Angles(guide) = self else {
            return numbers(slope.reject_from_normalized(turn.into()));
        };
        let spin = (DQuat::from_vec4(slope) * turn.conjugate()).xyz() * 2.0;
        numbers((axes(guide.angles(key.time, turn)).inverse() * spin).map(f64::to_degrees))
    }

    /// The key with the sign that `curve` has there, which for a quaternion may not be the stored one.
    pub fn sign(&self, curve: &Curve, key: &Key) -> f32 {
        if matches!(self, Self::Quaternion) && opposed(&sampled(curve, key.time), &key.value) {
            -1.0
        } else {
            1.0
        }
    }

    /// The shown value of one of `curve`'s parts, with its derivatives on one side of `time`.
    pub fn derivatives(&self, curve: &Curve, part: usize, time: Time, side: Side) -> Derivatives {
        let stored = |component| derivatives(curve, component, time, side);
        let Self::Angles(guide) = self else { return stored(part) };
        // The quaternion's Taylor series is smooth and in double precision, so differences of its angles are sound.
        let series = [0, 1, 2, 3].map(|component| stored(component).to_array());
        let [value, velocity, acceleration, jolt] =
            [0, 1, 2, 3].map(|order| vector(&series.map(|own| own[order])));
        let pace = velocity.length() + acceleration.length().sqrt() + jolt.length().cbrt();
        let step = 1e-3 / pace.max(1.0);
        let [far_back, back, here, on, far_on] = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|steps| {
            let t = steps * step;
            let turn = value + t * (velocity + t * (acceleration / 2.0 + t * jolt / 6.0));
            guide.angles(time, DQuat::from_vec4(turn.normalize_or(DVec4::W)))[part]
        });
        Derivatives {
            value: here as f32,
            velocity: ((on - back) / (2.0 * step)) as f32,
            acceleration: ((on - 2.0 * here + back) / step.powi(2)) as f32,
            jolt: ((far_on - 2.0 * on + 2.0 * back - far_back) / (2.0 * step.powi(3))) as f32,
        }
    }

    /// Changes a key in the shown numbers. What `change` leaves alone is shown as before, where a rotation allows it.
    pub(super) fn edit(&self, key: &mut Key, change: impl FnOnce(&mut Key)) {
        if !self.is_rotation() {
            return change(key);
        }
        let mut before = Key { value: self.value(key.time, &key.value), ..key.clone() };
        map_slopes(&mut before, |slope| self.slope(key, slope));
        let mut after = before.clone();
        change(&mut after);
        if (&after.value, &after.tangent) == (&before.value, &before.tangent) {
            *key = Key { value: key.value.clone(), tangent: key.tangent.clone(), ..after };
            return;
        }
        let angles = vector(&after.value).truncate();
        after.value = match self {
            _ if after.value == before.value => key.value.clone(),
            Self::Angles(_) => {
                let was = from_angles(vector(&before.value).truncate());
                signed_like(
                    from_angles(angles),
                    &numbers(from_angles(angles) * was.dot(quaternion(&key.value))),
                )
            }
            _ => unit_keeping_changes(&before.value, &after.value),
        };
        if let Self::Angles(_) = self {
            let turn = quaternion(&after.value);
            map_slopes(&mut after, |rates| turning(turn, axes(angles) * vector(rates).truncate()));
        }
        *key = after;
    }

    /// The stored slope that shows as `stored` does, but with `part` at `slope`.
    pub(super) fn with_slope(&self, key: &Key, stored: &Value, part: usize, slope: f32) -> Value {
        let mut shown = self.slope(key, stored);
        let Some(own) = shown.get_mut(part) else { return stored.clone() };
        *own = slope;
        let turn = quaternion(&key.value);
        match self {
            Self::Plain => shown,
            Self::Angles(guide) => {
                turning(turn, axes(guide.angles(key.time, turn)) * vector(&shown).truncate())
            }
            Self::Quaternion => {
                // A unit quaternion can only move at right angles to itself, so the other parts give way.
                let (mut others, shown) = (DVec4::from(turn), vector(&shown));
                others[part] = 0.0;
                numbers(shown - others * (shown.dot(turn.into()) / others.length_squared().max(1e-3)))
            }
        }
    }
}

/// The slope of a quaternion that spins at `degrees` a second.
fn turning(turn: DQuat, degrees: DVec3) -> Value {
    numbers(DQuat::from_vec4(degrees.map(f64::to_radians).extend(0.0) * 0.5) * turn)
}

/// Makes `after` a unit quaternion by scaling the parts that equal `before`'s, if that is enough.
fn unit_keeping_changes(before: &[f32], after: &[f32]) -> Value {
    let is_kept = vector(before).cmpeq(vector(after));
    let kept = DVec4::select(is_kept, vector(after), DVec4::ZERO);
    let changed = vector(after) - kept;
    // A little of the kept parts always stays, so that their direction is not lost at the top of a drag.
    let room = (1.0 - changed.length_squared()).max(1e-6).sqrt();
    numbers((changed + kept.normalize_or_zero() * room).normalize_or(vector(before)))
}

/// A copy of one of a clip's tracks that is ready to edit in its shown numbers.
///
/// Opening a rotation track takes a pass over its keys, so a drag opens it once and clones it for each frame.
#[derive(Clone, Debug)]
pub struct OpenTrack {
    position: usize,
    /// What it drives.
    pub target: Target,
    /// The keys, with quaternions in the signs that the curve has.
    pub track: Track,
    /// How they are shown.
    pub lens: Lens,
}

impl OpenTrack {
    /// Opens the track on `target`.
    pub fn new(clip: &Clip, target: &Target, rotations: Rotations) -> Option<Self> {
        let position = clip.tracks.iter().position(|(own, _)| own == target)?;
        let mut track = Track::clone(&clip.tracks[position].1);
        if is_rotation(target) {
            align(&mut track);
        }
        let lens = Lens::new(target, &track, rotations);
        Some(Self { position, target: target.clone(), track, lens })
    }

    /// Opens each track that has selected keys.
    pub(super) fn selected<'a>(
        clip: &Clip,
        selection: &'a KeySelection,
        rotations: Rotations,
    ) -> Vec<(Self, &'a TrackSelection)> {
        let open = |(target, selected)| Some((Self::new(clip, target, rotations)?, selected));
        selection.tracks().filter_map(open).collect()
    }

    /// How many curves it shows.
    pub fn parts(&self) -> usize {
        let is_angles = matches!(self.lens, Lens::Angles(_));
        self.track.keys.get(0).map_or(0, |key| if is_angles { 3 } else { key.value.len() })
    }

    /// The shown value of the key at `index`.
    pub fn value(&self, index: usize) -> Option<Value> {
        self.track.keys.get(index).map(|key| self.lens.value(key.time, &key.value))
    }

    /// Writes it back into the clip that it came from.
    pub fn save(self, clip: &mut Clip) {
        if let Some((_, track)) = clip.tracks.get_mut(self.position).filter(|(own, _)| *own == self.target) {
            *track = Arc::new(self.track);
        }
    }
}
