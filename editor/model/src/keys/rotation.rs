//! Quaternion keys: their signs, and the continuous angles that they can be read as.

use glam::{DMat3, DQuat, DVec3, DVec4, EulerRot};
use lissom::{Interpolation, Key, Property, Target, Track, Value};

use super::Indices;
use super::numbers::{map_key, numbers, scaled, vector};
use super::rewrite::update_each;

/// Whether the target's keys are quaternions.
pub fn is_rotation(target: &Target) -> bool {
    target.property == Property::Rotation
}

pub fn quaternion(value: &[f32]) -> DQuat {
    DQuat::from_vec4(vector(value).normalize_or(DVec4::W))
}

/// Whether two quaternions lie in opposite hemispheres.
pub(super) fn opposed(a: &[f32], b: &[f32]) -> bool {
    vector(a).dot(vector(b)) < 0.0
}

/// The rotation `turn`, with the sign that is nearer to `near`.
pub(super) fn signed_like(turn: DQuat, near: &[f32]) -> Value {
    numbers(if DVec4::from(turn).dot(vector(near)) < 0.0 { -turn } else { turn })
}

/// Stores every key with the sign that the curve gives it, so that writing a slope cannot turn a short way long.
pub(super) fn align(track: &mut Track) {
    let (mut previous, mut is_flipped) = (None::<Key>, false);
    let flipped = track.keys.iter().enumerate().filter_map(|(index, key)| {
        if let Some(previous) = &previous {
            let signs_count = previous.interpolation == Interpolation::Hermite
                && previous.tangent.written().and(key.tangent.written()).is_some();
            is_flipped ^= !signs_count && opposed(&previous.value, &key.value);
        }
        previous = Some(key);
        is_flipped.then_some(index)
    });
    let flipped = flipped.collect();
    flip(track, &flipped);
}

/// Makes the segment after the key at `index` take the short way, and leaves the later ones as they are.
pub(super) fn go_on_the_short_way(track: &mut Track, index: usize) {
    if track.keys.get(index).zip(track.keys.get(index + 1)).is_some_and(|(a, b)| opposed(&a.value, &b.value))
    {
        flip(track, &(index + 1..track.keys.len()).into());
    }
}

fn flip(track: &mut Track, indices: &Indices) {
    update_each(&mut track.keys, indices, |_, key| map_key(key, |value| scaled(value, -1.0)));
}

/// The rotation `Rz · Ry · Rx` of angles in degrees.
pub fn from_angles(degrees: DVec3) -> DQuat {
    let [x, y, z] = degrees.to_array().map(f64::to_radians);
    DQuat::from_euler(EulerRot::ZYX, z, y, x)
}

/// Of all the angles that give `turn`, those nearest to `near`.
pub fn angles_near(turn: DQuat, near: DVec3) -> DVec3 {
    let (z, y, x) = turn.to_euler(EulerRot::ZYX);
    let mut first = DVec3::new(x, y, z).map(f64::to_degrees);
    if y.cos() < 1e-4 {
        // With y at a right angle only the sum or difference of x and z counts, so z may stay where it was.
        first.x += y.signum() * (near.z - first.z);
        first.z = near.z;
    }
    let second = DVec3::new(first.x + 180.0, 180.0 - first.y, first.z + 180.0);
    let [first, second] = [first, second].map(|angles| angles + ((near - angles) / 360.0).round() * 360.0);
    if first.distance_squared(near) <= second.distance_squared(near) { first } else { second }
}

/// Turns rates of change of the angles into an angular velocity in the same unit.
pub(super) fn axes(degrees: DVec3) -> DMat3 {
    let ((sin_y, cos_y), (sin_z, cos_z)) =
        (degrees.y.to_radians().sin_cos(), degrees.z.to_radians().sin_cos());
    // Kept from zero so that the matrix can be inverted.
    let cos_y = cos_y.abs().max(1e-4).copysign(cos_y);
    DMat3::from_cols(
        DVec3::new(cos_z * cos_y, sin_z * cos_y, -sin_y),
        DVec3::new(-sin_z, cos_z, 0.0),
        DVec3::Z,
    )
}
