//! Edits of keys, judged by what the runtime samples before and after.

mod any_order;
mod clipboard;
mod rotations;
mod shapes;
mod timing;
mod trim;

use glam::Quat;
use lissom::{Clip, Curve, Interpolation, Key, Tangent, Target, Time, Track, Value};
use lissom_model::keys::{self, CurveId, Grab, KeySelection, Rotations, TimeMap, ValueMap};

const Y: &str = "ball/translation.y";
const MOVE: &str = "ball/translation";
const TURN: &str = "ball/rotation";

fn seconds(time: f64) -> Time {
    Time::from_seconds(time)
}

fn clip_of(target: &str, keys: impl IntoIterator<Item = Key>) -> Clip {
    Clip::new().track(target, Track::new(keys))
}

fn plain(points: &[(f64, f32)]) -> Clip {
    clip_of(Y, points.iter().map(|(time, value)| Key::new(*time, *value)))
}

fn track<'a>(clip: &'a Clip, target: &str) -> &'a Track {
    clip.find(&target.into()).expect("the clip has the track")
}

fn points(clip: &Clip, target: &str) -> Vec<(f64, f32)> {
    track(clip, target).keys.iter().map(|key| (key.time.seconds(), key.value[0])).collect()
}

fn curve(clip: &Clip, target: &str) -> Curve {
    let compile = if keys::is_rotation(&Target::from(target)) { Curve::rotation } else { Curve::new };
    compile(track(clip, target)).unwrap()
}

fn at(clip: &Clip, target: &str, time: f64) -> Value {
    keys::sampled(&curve(clip, target), seconds(time))
}

fn select(target: &str, part: usize, keys: std::ops::Range<usize>) -> KeySelection {
    KeySelection::of(&CurveId::new(target, part), keys)
}

fn select_all(clip: &Clip) -> KeySelection {
    let mut all = KeySelection::default();
    for (target, track) in &clip.tracks {
        (0..keys::width(track))
            .for_each(|part| all.insert(&CurveId::new(target.clone(), part), 0..track.keys.len()));
    }
    all
}

fn transform(clip: &mut Clip, selection: &KeySelection, time: TimeMap, value: ValueMap) -> KeySelection {
    Grab::new(clip, selection, Rotations::Angles, Time::ZERO).apply(clip, time, |_| value)
}

/// Times that fall on no key, from before the first to after the last.
fn instants(clip: &Clip) -> impl Iterator<Item = Time> + use<> {
    let end = clip.duration().seconds() + 0.5;
    (0..400).map(move |step| seconds((f64::from(step) + 0.371) / 400.0 * end))
}

/// The largest gap between one component of two clips' curves.
fn gap(a: &Clip, b: &Clip, target: &str, part: usize) -> f32 {
    let (first, second) = (curve(a, target), curve(b, target));
    instants(a)
        .map(|time| (first.component(part, time) - second.component(part, time)).abs())
        .fold(0.0, f32::max)
}

fn degrees_apart(a: [f32; 4], b: [f32; 4]) -> f32 {
    let between = Quat::from_array(a).conjugate() * Quat::from_array(b);
    (2.0 * between.xyz().length().atan2(between.w.abs())).to_degrees()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Unevenly spaced keys with every tangent and interpolation, and some weights.
fn random_keys(random: &mut fastrand::Rng, width: usize) -> Vec<Key> {
    let mut time = 0.25;
    let key = |_| {
        time += 0.1 + random.f64();
        let mut value = || (0..width).map(|_| random.f32() * 4.0 - 2.0).collect::<Value>();
        let (key, slopes) = (Key::new(time, value()), [value(), value(), value()]);
        let [slope, arriving, leaving] = slopes;
        let tangents = [
            Tangent::Auto,
            Tangent::Smooth,
            Tangent::Flat,
            Tangent::Slope(slope),
            Tangent::Broken(arriving, leaving),
        ];
        let kinds =
            [Interpolation::Hermite, Interpolation::Hermite, Interpolation::Linear, Interpolation::Step];
        let key = key.tangent(random.choice(tangents).unwrap()).interpolation(random.choice(kinds).unwrap());
        if random.bool() { key.weights(0.1 + random.f32() * 0.4, 0.1 + random.f32() * 0.4) } else { key }
    };
    (0..9).map(key).collect()
}
