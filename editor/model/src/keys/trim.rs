//! Cutting a clip down to a span of its time.

use std::sync::Arc;

use lissom::{Clip, Extrapolation, Interpolation, Time, Track, Value};
use lissom_formats::fit::with_sign_of;

use super::insert::{insert_key, key_like_neighbours, value_near};
use super::numbers::{largest, sampled};
use super::rotation::{align, is_rotation};
use super::slopes::{Side, compile, written};
use super::trace::{distance, trace};

/// How closely a track that cannot simply be cut is followed, as a share of the track's largest number.
const TOLERANCE: f32 = 1e-4;

/// Leaves only what plays from `from` to `to`, both included, and makes that start at zero. The motion is unchanged.
pub fn trim(clip: &mut Clip, from: Time, to: Time) {
    for (target, track) in &mut clip.tracks {
        *track = Arc::new(trimmed(track, from, to, is_rotation(target)));
    }
    clip.events.retain(|event| (from..=to).contains(&event.time));
    clip.events.iter_mut().for_each(|event| event.time -= from);
    clip.length = None;
    clip.length = Some(to - from).filter(|length| *length != clip.duration());
}

fn trimmed(track: &Track, from: Time, to: Time, is_rotation: bool) -> Track {
    let Some(curve) = compile(track, is_rotation) else { return track.clone() };
    let ((first, last), value) = (curve.span(), |time| sampled(&curve, from + time));
    let extrapolates = (from < first && track.before != Extrapolation::Hold)
        || (to > last && track.after != Extrapolation::Hold);
    // A new key cannot exactly keep the shape of a wide turn.
    let is_true = |own: &Track| !is_rotation || ends_follow(own, &value);
    let cut = (!extrapolates).then(|| cut(track.clone(), (first, last), from, to, is_rotation));
    cut.filter(is_true).unwrap_or_else(|| {
        let sizes = track.keys.iter().map(|key| largest(&key.value));
        let size = if is_rotation { 1.0 } else { sizes.fold(1e-3, f32::max) };
        let keyed = track.keys.range(track.keys.between(from, to)).map(|key| key.time);
        let breaks: Vec<_> = keyed.chain([to]).map(|time| time - from).collect();
        trace(&value, &breaks, TOLERANCE * size, is_rotation)
    })
}

/// Whether the first and last segments of a rotation track give `value`.
fn ends_follow(track: &Track, value: &dyn Fn(Time) -> Value) -> bool {
    let ends = [0, track.keys.len().saturating_sub(2)];
    let segments =
        ends.into_iter().filter_map(|index| track.keys.time(index).zip(track.keys.time(index + 1)));
    let mut times = segments
        .flat_map(|(from, to)| (1..8).map(move |step| from + (to - from).scaled(f64::from(step) / 8.0)));
    times.all(|time| {
        let own = value_near(track, time, true);
        distance(&own, &with_sign_of(value(time), &own)) <= TOLERANCE
    })
}

/// The track's own keys within the span, and one at each end. `first` and `last` are the times of its keys.
fn cut(mut track: Track, (first, last): (Time, Time), from: Time, to: Time, is_rotation: bool) -> Track {
    if to < first || from > last {
        return Track::new([key_like_neighbours(&track, Time::ZERO, value_near(&track, from, is_rotation))]);
    }
    if is_rotation {
        align(&mut track);
    }
    for cut in [from, to].into_iter().filter(|cut| (first..last).contains(cut)) {
        insert_key(&mut track, cut, is_rotation);
    }
    let kept = track.keys.between(from, to);
    let keys = kept.clone().zip(track.keys.range(kept.clone())).map(|(index, mut key)| {
        // An automatic slope would change with the neighbour that is cut off.
        let is_new_end =
            (index == kept.start && index > 0) || (index + 1 == kept.end && kept.end < track.keys.len());
        let is_cubic = |side: Side| side.interpolation(&track, index) == Some(Interpolation::Hermite);
        let was_seam = (index == 0 || index + 1 == track.keys.len())
            && [track.before, track.after] != [Extrapolation::Hold; 2];
        if (is_new_end || was_seam) && Side::BOTH.into_iter().any(is_cubic) {
            key.tangent = written(track.slopes(index, is_rotation));
        }
        key.time -= from;
        key
    });
    Track::new(keys)
}
