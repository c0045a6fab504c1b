//! Passing a whole track through a linear map, so that the curve between its keys follows exactly.

use lissom::{Interpolation, Key, Tangent, Track, Value};

use super::numbers::map_key;
use super::rotation::align;
use super::slopes::{Side, written};
use super::width;

/// The track whose curve is `linear` of this one's, plus `offset`.
pub(super) fn remapped(
    track: &Track,
    is_rotation: bool,
    linear: impl Fn(&Value) -> Value,
    offset: &[f32],
) -> Track {
    let width = width(track);
    let mixes = (0..width).any(|part| {
        let unit = (0..width).map(|own| f32::from(own == part)).collect();
        linear(&unit).iter().filter(|number| number.abs() > 1e-6).count() > 1
    });
    let mut track = track.clone();
    if is_rotation {
        align(&mut track);
    }
    let map = |(index, mut key): (usize, Key)| {
        let bends = |side: Side| side.interpolation(&track, index) == Some(Interpolation::Hermite);
        // An automatic slope is found for each number alone, so it would not survive mixing them.
        if mixes && key.tangent == Tangent::Auto && Side::BOTH.into_iter().any(bends) {
            key.tangent = written(track.slopes(index, is_rotation));
        }
        map_key(&mut key, &linear);
        key.value.iter_mut().zip(offset).for_each(|(number, offset)| *number += offset);
        key
    };
    Track::new(track.keys.iter().enumerate().map(map)).extrapolate(track.before, track.after)
}
