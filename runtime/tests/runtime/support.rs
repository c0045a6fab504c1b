use glam::{DQuat, Quat};
use lissom::*;

pub fn s(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, want: impl Into<f64>, tolerance: f64) {
    let (got, want) = (got.into(), want.into());
    assert!((got - want).abs() <= tolerance * want.abs().max(1.0), "{got} is not {want} within {tolerance}");
}

#[track_caller]
pub fn assert_all_near(got: &[f32], want: &[f32], tolerance: f64) {
    assert_eq!(got.len(), want.len());
    let is_near = |(a, b): (&f32, &f32)| f64::from((a - b).abs()) <= tolerance * f64::from(b.abs().max(1.0));
    assert!(got.iter().zip(want).all(is_near), "{got:?} is not {want:?} within {tolerance}");
}

pub fn wide(q: &[f32]) -> DQuat {
    DQuat::from_xyzw(q[0].into(), q[1].into(), q[2].into(), q[3].into()).normalize()
}

/// Between two rotations, whatever their signs.
pub fn degrees_between(a: DQuat, b: DQuat) -> f64 {
    (4.0 * ((a - b).length().min((a + b).length()) / 2.0).asin()).to_degrees()
}

#[track_caller]
pub fn assert_rotation(got: &[f32], want: &[f32]) {
    assert!(degrees_between(wide(got), wide(want)) < 2e-3, "{got:?} is not the rotation {want:?}");
}

pub fn about_z(degrees: f32) -> [f32; 4] {
    Quat::from_rotation_z(degrees.to_radians()).to_array()
}

pub fn linear(time: f64, value: impl Into<Value>) -> Key {
    Key::new(time, value).interpolation(Interpolation::Linear)
}

pub fn ramp(target: &str, from: f32, to: f32, length: f64) -> Clip {
    Clip::new().track(target, Track::new([linear(0.0, from), linear(length, to)]))
}

pub fn still(target: &str, value: impl Into<Value>) -> Clip {
    Clip::new().track(target, Track::new([Key::new(0.0, value)]))
}

pub fn scene(nodes: &[&str]) -> Scene {
    Scene::new(nodes.iter().map(|name| Node::new(*name)))
}

pub fn parameters(library: &Library, values: &[(&str, f32)]) -> Parameters {
    let mut parameters = library.parameters();
    values.iter().for_each(|(name, value)| parameters.set(name, *value).unwrap());
    parameters
}

pub fn pose_at(library: &Library, animation: &str, time: Time, values: &[(&str, f32)]) -> Pose {
    let mut pose = library.rest_pose();
    library.animation(animation).unwrap().sample_with(time, &parameters(library, values), &mut pose);
    pose
}

pub fn get(pose: &Pose, target: &str) -> Value {
    pose.get(pose.rig().channel(target).unwrap())
}

/// The first number of a target, from a whole sample.
pub fn number(library: &Library, animation: &str, target: &str, seconds: f64) -> f32 {
    get(&pose_at(library, animation, s(seconds), &[]), target)[0]
}

pub fn listed<'a>(events: impl Iterator<Item = Fired<'a>>) -> Vec<(f64, &'a str)> {
    events.map(|event| (event.time.seconds(), event.name)).collect()
}

pub fn names<'a>(events: impl Iterator<Item = Fired<'a>>) -> Vec<&'a str> {
    events.map(|event| event.name).collect()
}

pub fn channels(rig: &Rig) -> Vec<Channel> {
    rig.nodes().flat_map(|node| rig.properties(node)).map(|(_, channel)| channel).collect()
}

/// Holds everything that should give a sample's bits against it: each SIMD level, a pose that was used for something
/// else, and one value at a time.
#[track_caller]
pub fn assert_every_way_agrees(
    library: &Library,
    animation: &Animation,
    time: Time,
    parameters: &Parameters,
    used: &mut Pose,
) {
    let mut fresh = library.rest_pose();
    animation.sample_with(time, parameters, &mut fresh);
    assert!(fresh.bits().all(|bits| f32::from_bits(bits).is_finite()));
    for (name, level) in SimdLevel::available() {
        used.set_simd(level);
        animation.sample_with(time, parameters, used);
        assert_eq!(*used, fresh, "{animation:?} at {time:?} on {name}");
    }
    let bits = |value: Value| value.iter().map(|number| number.to_bits()).collect::<Vec<_>>();
    for channel in channels(library.rig()) {
        let (alone, whole) = (animation.value_with(channel, time, parameters), fresh.get(channel));
        assert_eq!(
            bits(alone.clone()),
            bits(whole.clone()),
            "{animation:?} at {time:?}: {channel:?} {alone:?} {whole:?}"
        );
    }
}
