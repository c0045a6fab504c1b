//! How one value joins another. A weight of 0 leaves the base's bits, and mixing by 1 gives the layer's.

use crate::number::{Real, clamp, four, lerp};
use crate::pose::Plane;
use crate::{limits, quat};

/// The rotation a `share` of the way from one unit quaternion to another, the short way round, by normalised LERP.
///
/// It stays within 0.04° of SLERP across 30°, and within 0.92° across 90°.
pub fn nlerp(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    quat::nlerp(from, to, share)
}

#[inline(always)]
fn by_weight<N: Real>(weight: N, none: N, some: N, all: N) -> N {
    weight.constant(0.0).if_below(weight, weight.if_below(weight.constant(1.0), some, all), none)
}

#[inline(always)]
pub(crate) fn mix_numbers<N: Real>(base: N, layer: N, weight: N) -> N {
    by_weight(weight, base, lerp(base, layer, weight), layer)
}

#[inline(always)]
pub(crate) fn mix_rotations<N: Real>(base: [N; 4], layer: [N; 4], weight: N) -> [N; 4] {
    let mixed = quat::nlerp(base, layer, weight);
    four!(i => by_weight(weight, base[i], mixed[i], layer[i]))
}

/// Adds the layer's difference from the reference; a scale is multiplied by their ratio where there is one.
#[inline(always)]
pub(crate) fn add_numbers<N: Real>(is_scale: bool, base: N, layer: N, reference: N, weight: N) -> N {
    let mut sum = base + weight * (layer - reference);
    if is_scale {
        let product = base * lerp(base.constant(1.0), layer / reference, weight);
        sum = (reference * reference).if_below(base.constant(1e-12), sum, product);
    }
    let sum = clamp(sum, -limits::RESULT, limits::RESULT);
    by_weight(weight, base, sum, sum)
}

/// Turns the base about its own axes as the layer is turned from the reference.
#[inline(always)]
pub(crate) fn add_rotations<N: Real>(base: [N; 4], layer: [N; 4], reference: [N; 4], weight: N) -> [N; 4] {
    let identity = four!(i => weight.constant(quat::IDENTITY[i]));
    let turn = quat::nlerp(identity, quat::multiply(quat::conjugate(reference), layer), weight);
    let turned = quat::renormalize(quat::multiply(base, turn));
    four!(i => by_weight(weight, base[i], turned[i], turned[i]))
}

/// For values in the form of `Body::value`.
pub(crate) fn mix_value<N: Real>(is_rotation: bool, base: [N; 4], layer: [N; 4], weight: N) -> [N; 4] {
    if is_rotation { mix_rotations(base, layer, weight) } else { [mix_numbers(base[0], layer[0], weight); 4] }
}

pub(crate) fn add_value<N: Real>(
    plane: Plane,
    base: [N; 4],
    layer: [N; 4],
    reference: [N; 4],
    weight: N,
) -> [N; 4] {
    match plane {
        Plane::Rotation => add_rotations(base, layer, reference, weight),
        _ => [add_numbers(plane == Plane::Scale, base[0], layer[0], reference[0], weight); 4],
    }
}
