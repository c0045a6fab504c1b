//! Long runs of plain, straight keys take a short cut through compiling. Keys with a tangent do not, and on straight
//! segments a tangent changes nothing, so they are the reference.

use fastrand::Rng;
use glam::{Quat, Vec3};
use lissom::*;

use crate::random;
use crate::support::*;

const FRAMES: usize = 1100;

/// Mostly gentle turns, with some of what files really hold.
fn rotations(rng: &mut Rng) -> Vec<f32> {
    let (mut turn, rarity) = (Quat::IDENTITY, [60, 1000][rng.usize(..2)]);
    let next = |_| {
        let degrees = if rng.u16(..rarity) == 0 {
            random::between(rng, 18.5, 21.0) * [1.0, 8.0][rng.usize(..2)]
        } else {
            2.0
        };
        let axis = Vec3::from(random::value(rng, 3, false).to_array()).normalize();
        turn = (turn * Quat::from_axis_angle(axis, degrees.to_radians())).normalize();
        turn.to_array()
    };
    let mut keys: Vec<_> = (0..FRAMES).map(next).collect();
    let at = [0, 32, 511, 512, FRAMES - 1, rng.usize(..FRAMES)][rng.usize(..6)];
    match rng.u8(..6) {
        0 => keys[at] = keys[at].map(|number| -number),
        1 => keys[at] = keys[at].map(|number| number * 1.000_001),
        2 => keys[at] = [-0.0, 0.0, -0.0, keys[at][3].signum()],
        _ => {}
    }
    keys.into_flattened()
}

fn capture(rng: &mut Rng) -> Clip {
    let even: Vec<_> = (0..FRAMES as i64).map(|frame| Time::from_frames(frame, 120)).collect();
    let mut clip = Clip::new();
    for node in 0..7 {
        let mut times = even.clone();
        let at = rng.usize(1..FRAMES - 1);
        times[at] =
            [times[at - 1], times[at] + Time::TICK].get(rng.usize(..12)).copied().unwrap_or(times[at]);
        let (property, numbers) = match node {
            0 => ("translation", (0..3 * FRAMES).map(|_| [rng.f32(), -0.0][rng.usize(..2)]).collect()),
            _ => ("rotation", rotations(rng)),
        };
        let interpolation = if rng.u8(..8) == 0 { Interpolation::Step } else { Interpolation::Linear };
        let mut keys =
            Keys::plain(&times, numbers, interpolation, clip.tracks.last().map(|(_, own)| &own.keys));
        if rng.bool() {
            // As after an edit, its chunks no longer lie side by side.
            keys.update(at, |_| {});
        }
        let after = if node == 1 { Extrapolation::Loop } else { Extrapolation::Hold };
        clip = clip.track(format!("n{node}/{property}"), Track { keys, after, ..Track::default() });
    }
    clip
}

fn with_tangents(clip: &Clip) -> Clip {
    clip.tracks.iter().fold(Clip::new(), |clip, (target, track)| {
        let keys = track.keys.iter().map(|key| key.tangent(Tangent::Flat)).collect();
        clip.track(target, Track { keys, ..Track::clone(track) })
    })
}

fn scene_of(clip: Clip) -> Scene {
    Scene::new((0..7).map(|node| Node::new(format!("n{node}")))).with("take", clip)
}

#[test]
fn a_capture_compiles_to_the_bits_of_any_other_keys() {
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let clip = capture(rng);
        let [reference, plain] = [with_tangents(&clip), clip].map(scene_of);
        let baked = plain.bake(Packing::Exact).unwrap();
        assert!(baked == reference.bake(Packing::Exact).unwrap(), "seed {seed}");
        let libraries = [plain.compile(), Compiler::default().compile(&plain), Library::from_baked(&baked)]
            .map(Result::unwrap);
        for time in (0..300).map(|_| random::any_time(rng, s(9.2))) {
            let [whole, in_parts, loaded] = libraries.each_ref().map(|own| pose_at(own, "take", time, &[]));
            assert!(whole == in_parts && whole == loaded, "seed {seed} at {time:?}");
        }
    }
}

#[test]
fn one_fast_turn_among_many_slow_ones_keeps_a_constant_rate() {
    let degrees = |frame: f32| frame + 150.0 * (frame - 700.0).clamp(0.0, 1.0);
    let track = Track::new((0..1100_u16).map(|frame| linear(frame.into(), about_z(degrees(frame.into())))));
    let (curve, mut value) = (Curve::rotation(&track).unwrap(), [0.0; 4]);
    for frame in [0.25, 699.75, 700.25, 700.75, 701.25] {
        curve.sample(s(frame.into()), &mut value);
        assert!(degrees_between(wide(&value), wide(&about_z(degrees(frame)))) < 0.003, "at {frame}");
    }
}

#[test]
fn a_fault_in_a_capture_is_found_at_its_key() {
    let faults: [fn(&mut Time, &mut [f32; 4]); 3] =
        [|time, _| *time -= Time::SECOND * 2, |_, value| value[2] = f32::NAN, |_, value| value.fill(0.0)];
    for (fault, at) in faults.into_iter().flat_map(|fault| [0, 511, 512, 599].map(|at| (fault, at))) {
        let (mut times, mut values) =
            (Vec::from_iter((0..600).map(|at| Time::SECOND * at)), [about_z(9.0); 600]);
        fault(&mut times[at], &mut values[at]);
        let keys = Keys::plain(&times, values.as_flattened(), Interpolation::Linear, None);
        let scene = scene_of(Clip::new().track("n0/rotation", Track { keys, ..Track::default() }));
        for error in [scene.check().unwrap_err(), Compiler::default().compile(&scene).unwrap_err()] {
            assert_eq!(error.place[2], Spot::Key(at));
        }
    }
}

#[test]
fn checking_a_capture_copies_none_of_its_numbers() {
    let times: Vec<_> = (0..5000).map(|frame| Time::from_frames(frame, 120)).collect();
    let numbers: Vec<_> = (0..5000_u16).flat_map(|frame| about_z(f32::from(frame % 90).max(60.0))).collect();
    let keys = Keys::plain(&times, numbers, Interpolation::Linear, None);
    let track = Track { keys, ..Track::default() };
    let scene = scene_of(
        (0..7).fold(Clip::new(), |clip, node| clip.track(format!("n{node}/rotation"), track.clone())),
    );
    let used = allocation_counter::measure(|| scene.check().unwrap());
    // The tracks' numbers come to 560 kB, and one set of knots to 60 kB.
    assert!(used.bytes_max < 130_000, "{used:?}");
}

#[test]
fn checking_finds_what_compiling_does() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = random::full_scene(rng, 3).with("alone", ramp("n0/opacity", 0.0, 1.0, 1.0));
        assert_eq!(scene.check(), Ok(()));
        let faults = [
            ramp("n0/opacity", 0.0, f32::INFINITY, 1.0),
            ramp("n0/opacity", 0.0, 1.0, 1.0).event(-1.0, "early"),
            ramp("n0/scale.x", 0.0, 1.0, 1.0).track("n0/scale", Track::new([linear(0.0, [1.0; 3])])),
        ];
        let at = rng.usize(..scene.animations.len());
        scene.animations[at].motion = faults[seed as usize % 3].clone().into();
        assert_eq!(scene.check().unwrap_err(), scene.compile().unwrap_err());
    }
}
