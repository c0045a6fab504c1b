//! Adding a key without changing the curve.

use lissom::{Curve, Extrapolation, Interpolation, Key, Time, Track, Value};

use super::numbers::{largest, nearly, sampled};
use super::slopes::{Side, compile, derivatives, written};

/// A curve that equals the track's around `time`, up to a quaternion's sign, made from only the keys nearby.
pub(super) fn curve_near(track: &Track, time: Time, is_rotation: bool) -> Option<Curve> {
    let index = track.keys.count_before(time);
    let nearby = index.saturating_sub(3)..(index + 4).min(track.keys.len());
    let repeats = |mode| !matches!(mode, Extrapolation::Hold | Extrapolation::Linear);
    if (nearby.start == 0 || nearby.end == track.keys.len())
        && (repeats(track.before) || repeats(track.after))
    {
        return compile(track, is_rotation);
    }
    compile(&Track::new(track.keys.range(nearby)).extrapolate(track.before, track.after), is_rotation)
}

/// The track's value at `time`, up to a quaternion's sign.
pub(super) fn value_near(track: &Track, time: Time, is_rotation: bool) -> Value {
    curve_near(track, time, is_rotation).map(|curve| sampled(&curve, time)).unwrap_or_default()
}

pub(super) fn velocity(curve: &Curve, time: Time, side: Side) -> Value {
    (0..curve.width()).map(|component| derivatives(curve, component, time, side).velocity).collect()
}

/// A key with an automatic slope whose segment is of the kind that the track has at `time`.
pub(super) fn key_like_neighbours(track: &Track, time: Time, value: Value) -> Key {
    let neighbour = track.keys.get(track.keys.count_before(time + Time::TICK).saturating_sub(1));
    Key::new(time, value).interpolation(neighbour.map(|key| key.interpolation).unwrap_or_default())
}

/// Puts a key on the curve at `time`, unless one is there, and returns its index. Quaternions must be aligned.
///
/// Automatic slopes that the new key would disturb are written out; the others stay automatic.
pub(super) fn insert_key(track: &mut Track, time: Time, is_rotation: bool) -> Option<usize> {
    let (present, count) = (track.keys.between(time, time), track.keys.len());
    if !present.is_empty() {
        return Some(present.end - 1);
    }
    let (index, curve) = (present.start, curve_near(track, time, is_rotation)?);
    let mut key = key_like_neighbours(track, time, sampled(&curve, time));
    let slope = velocity(&curve, time, Side::Leaving);

    // Under a loop the two ends share their neighbours, so they can be disturbed too.
    let disturbed = [0, index.saturating_sub(1), index.min(count - 1), count - 1];
    let kept = disturbed.map(|own| {
        let mut slopes = track.slopes(own, is_rotation);
        if index == 0 && own == 0 {
            slopes[0] = slope.clone();
        } else if index == count && own == count - 1 {
            slopes[1] = slope.clone();
        }
        (own + usize::from(own >= index), slopes)
    });
    if let Some((before, after)) = track.keys.get(index.wrapping_sub(1)).zip(track.keys.get(index))
        && before.interpolation == Interpolation::Hermite
        && [after.weights[0], before.weights[1]] != Key::PLAIN_WEIGHTS
    {
        let share = (time - before.time).seconds() / (after.time - before.time).seconds();
        let [first, arriving, leaving, last] = split_weights(before.weights[1], after.weights[0], share);
        key.weights = [arriving, leaving];
        track.keys.update(index - 1, |key| key.weights[1] = first);
        track.keys.update(index, |key| key.weights[0] = last);
    }
    track.keys.splice(index..index, [key]);
    if (index == 0 || index == count) && largest(&slope) > 0.0 {
        // The curve ran on along a slope here, which a step cannot do.
        track.keys.update(index.saturating_sub(1), |key| {
            if key.interpolation == Interpolation::Step {
                key.interpolation = Interpolation::Linear;
            }
        });
    }
    for (own, slopes) in kept.into_iter().chain([(index, [slope.clone(), slope])]) {
        keep_slopes(track, own, slopes, is_rotation);
    }
    Some(index)
}

/// Writes `slopes` on the key, unless its tangent already gives them wherever they shape the curve.
fn keep_slopes(track: &mut Track, index: usize, slopes: [Value; 2], is_rotation: bool) {
    let now = track.slopes(index, is_rotation);
    let is_wrong = |side: Side| {
        let inward = if side.runs_out(track, index) { side.other() } else { side };
        inward.interpolation(track, index) == Some(Interpolation::Hermite)
            && !nearly(&now[side as usize], &slopes[side as usize])
    };
    if Side::BOTH.into_iter().any(is_wrong) {
        track.keys.update(index, |key| key.tangent = written(slopes));
    }
}

/// The four handle weights of a segment that is cut at a `share` of its time, by de Casteljau's construction.
fn split_weights(leaving: f32, arriving: f32, share: f64) -> [f32; 4] {
    let cut = |s: f64| {
        let mix = |a: f64, b: f64| a + s * (b - a);
        let (first, second) = (f64::from(leaving), 1.0 - f64::from(arriving));
        let (a, b, c) = (mix(0.0, first), mix(first, second), mix(second, 1.0));
        [a, mix(a, b), mix(mix(a, b), mix(b, c)), mix(b, c), c]
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..48 {
        let middle = 0.5 * (low + high);
        *(if cut(middle)[2] < share { &mut low } else { &mut high }) = middle;
    }
    let ([a, b, _, c, d], rest) = (cut(low), 1.0 - share);
    [a / share, (share - b) / share, (c - share) / rest, (1.0 - d) / rest]
        .map(|weight| weight.clamp(0.0, 1.0) as f32)
}
