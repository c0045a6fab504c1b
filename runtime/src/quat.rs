//! Quaternions as `[x, y, z, w]`, over any kind of number.

use crate::number::{Real, four, lerp};

pub(crate) const IDENTITY: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const SQUARE_OF_NOTHING: f32 = 1e-36;

#[inline(always)]
pub(crate) fn dot<N: Real>(a: [N; 4], b: [N; 4]) -> N {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

/// The rotation `b` followed by `a`.
#[inline(always)]
pub(crate) fn multiply<N: Real>([x, y, z, w]: [N; 4], b: [N; 4]) -> [N; 4] {
    [
        (w * b[0] + x * b[3]) + (y * b[2] - z * b[1]),
        (w * b[1] + y * b[3]) + (z * b[0] - x * b[2]),
        (w * b[2] + z * b[3]) + (x * b[1] - y * b[0]),
        (w * b[3] - x * b[0]) - (y * b[1] + z * b[2]),
    ]
}

#[inline(always)]
pub(crate) fn conjugate<N: Real>([x, y, z, w]: [N; 4]) -> [N; 4] {
    [-x, -y, -z, w]
}

/// Scales to unit length. What is too short to have a direction becomes the identity.
#[inline(always)]
pub(crate) fn normalize<N: Real>(q: [N; 4]) -> [N; 4] {
    const SHORTEST: f32 = 1e-30;
    let squared = dot(q, q);
    let scale = squared.constant(1.0) / squared.root();
    let unit = four!(i => q[i] * scale);
    if squared.any_below(SHORTEST) {
        let shortest = squared.constant(SHORTEST);
        return four!(i => squared.if_below(shortest, squared.constant(IDENTITY[i]), unit[i]));
    }
    unit
}

/// Like [`normalize`], but what is unit length up to rounding keeps its bits.
#[inline(always)]
pub(crate) fn renormalize<N: Real>(q: [N; 4]) -> [N; 4] {
    let (unit, error) = (normalize(q), dot(q, q) - q[0].constant(1.0));
    let (squared, rounding) = (error * error, error.constant(1e-12));
    four!(i => squared.if_below(rounding, q[i], unit[i]))
}

/// The first of w, x, y and z that is not zero. Its sign tells q from −q.
#[inline(always)]
fn leading<N: Real>([x, y, z, w]: [N; 4]) -> N {
    let zero = w.constant(0.0);
    let after_x = zero.if_below(y * y, y, z);
    zero.if_below(w * w, w, zero.if_below(x * x, x, after_x))
}

#[inline(always)]
fn sign_of<N: Real>(side: N) -> N {
    side.if_below(side.constant(0.0), side.constant(-1.0), side.constant(1.0))
}

/// `q` or `−q`, without negative zeros.
#[inline(always)]
fn signed<N: Real>(q: [N; 4], sign: N) -> [N; 4] {
    four!(i => q[i] * sign + sign.constant(0.0))
}

/// The same bits for `q` and `−q`.
#[inline(always)]
pub(crate) fn canonical<N: Real>(q: [N; 4]) -> [N; 4] {
    signed(q, sign_of(if (q[3] * q[3]).any_below(SQUARE_OF_NOTHING) { leading(q) } else { q[3] }))
}

/// The sign that brings `q` into the hemisphere of `reference`. Half a turn away, where both are as near, the choice
/// ignores both their signs.
#[inline(always)]
pub(crate) fn sign_towards<N: Real>(q: [N; 4], reference: [N; 4]) -> N {
    let mut side = dot(q, reference);
    if (side * side).any_below(SQUARE_OF_NOTHING) {
        side =
            (side * side).if_below(side.constant(SQUARE_OF_NOTHING), leading(q) * leading(reference), side);
    }
    sign_of(side)
}

/// `q` in the hemisphere of `reference`.
#[inline(always)]
pub(crate) fn towards<N: Real>(q: [N; 4], reference: [N; 4]) -> [N; 4] {
    signed(q, sign_towards(q, reference))
}

/// From `from` to `to` the short way, by normalised LERP.
#[inline(always)]
pub(crate) fn nlerp<N: Real>(from: [N; 4], to: [N; 4], share: N) -> [N; 4] {
    let to = towards(to, from);
    renormalize(four!(i => lerp(from[i], to[i], share)))
}

/// The columns of a unit quaternion's matrix.
#[inline(always)]
pub(crate) fn columns<N: Real>([x, y, z, w]: [N; 4]) -> [[N; 3]; 3] {
    let (one, x2, y2, z2) = (w.constant(1.0), x + x, y + y, z + z);
    let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    [
        [one - (yy + zz), xy + wz, xz - wy],
        [xy - wz, one - (xx + zz), yz + wx],
        [xz + wy, yz - wx, one - (xx + yy)],
    ]
}

/// `Rz · Ry · Rx` for degrees about x, y and z.
pub(crate) fn from_angles(degrees: [f32; 3]) -> [f32; 4] {
    // Whole turns come off exactly before converting, so a spin of many turns loses nothing more.
    let half = |axis: usize| libm::sincos((libm::fmod(degrees[axis].into(), 720.0) * 0.5).to_radians());
    let ((sx, cx), (sy, cy), (sz, cz)) = (half(0), half(1), half(2));
    [
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    ]
    .map(|component| component as f32 + 0.0)
}

/// `rotation` with `angles` folded in.
pub(crate) fn with_angles(rotation: [f32; 4], angles: [f32; 3]) -> [f32; 4] {
    if angles == [0.0; 3] { rotation } else { multiply(rotation, from_angles(angles)) }
}

/// A unit quaternion applied `times` times.
pub(crate) fn power(q: [f32; 4], times: f64) -> [f32; 4] {
    let [x, y, z, w] = q.map(f64::from);
    let sine = libm::sqrt(x * x + y * y + z * z);
    if sine == 0.0 {
        return [0.0, 0.0, 0.0, if w < 0.0 && libm::fmod(times, 2.0).abs() == 1.0 { -1.0 } else { 1.0 }];
    }
    let (scale, cosine) = libm::sincos(libm::atan2(sine, w) * times);
    [x * scale / sine, y * scale / sine, z * scale / sine, cosine].map(|component| component as f32)
}
