use fastrand::Rng;
use lissom::*;

use crate::random;
use crate::support::*;

/// The same rotations with other signs.
fn resigned(rng: &mut Rng, pose: &Pose) -> Pose {
    let mut other = pose.clone();
    for channel in channels(pose.rig()).into_iter().filter(|channel| channel.is_rotation() && rng.bool()) {
        other.set(channel, &pose.numbers(channel).map(|number| -number).collect::<Vec<_>>());
    }
    other
}

#[test]
fn bare_poses_blend_to_the_same_bits_in_any_order_and_signs() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let library = random::timeline_scene(rng, 18).compile().unwrap();
        let mut inputs: Vec<_> = (0..rng.usize(1..[7, 20][seed as usize % 2]))
            .map(|_| {
                (
                    pose_at(&library, ["a", "b"][rng.usize(0..2)], random::grid_time(rng, 6), &[]),
                    [1.0, 1.0, 0.5, rng.f32()][rng.usize(0..4)],
                )
            })
            .collect();
        let blend = |inputs: &[(Pose, f32)], level| {
            let mut out = pose_at(&library, "outer", s(1.0), &[]);
            out.set_simd(level);
            out.blend(&inputs.iter().map(|(pose, weight)| (pose, *weight)).collect::<Vec<_>>());
            out
        };
        let first = blend(&inputs, SimdLevel::best());
        inputs.extend([0.0, -1.0, f32::NAN].map(|weight| (library.rest_pose(), weight)));
        for (_, level) in SimdLevel::available() {
            rng.shuffle(&mut inputs);
            inputs.iter_mut().for_each(|(pose, _)| *pose = resigned(rng, pose));
            assert_eq!(blend(&inputs, level), first, "seed {seed}");
        }
    }
}

#[test]
fn bare_poses_blend_as_a_mix_does() {
    let rng = &mut Rng::with_seed(4);
    let library =
        random::timeline_scene(rng, 20).with("mix", Blend::mix([("a", 0.3), ("b", 0.9)])).compile().unwrap();
    let [a, b, mix] = ["a", "b", "mix"].map(|name| pose_at(&library, name, Time::ZERO, &[]));
    let mut out = library.rest_pose();
    out.blend(&[(&a, 0.3), (&b, 0.9)]);
    for channel in channels(library.rig()) {
        let check = if channel.is_rotation() {
            assert_rotation
        } else {
            |got: &[f32], want: &[f32]| assert_eq!(got, want)
        };
        check(&out.get(channel), &mix.get(channel));
    }
    out.blend(&[]);
    assert_eq!(out, library.rest_pose());
}

#[test]
fn overlaying_and_adding_by_hand_follow_the_mask() {
    let nodes = [Node::new("a"), Node::child("b", "a")];
    let both = |x: f32| still("a/opacity", x).track("b/opacity", Track::new([Key::new(0.0, x)]));
    let library = Scene::new(nodes).with("low", both(2.0)).with("high", both(6.0)).compile().unwrap();
    let [mut pose, high] = ["low", "high"].map(|name| pose_at(&library, name, Time::ZERO, &[]));
    let opacities = |pose: &Pose| ["a/opacity", "b/opacity"].map(|target| get(pose, target)[0]);
    pose.overlay(&high, &Mask::new(library.rig(), [("b", 0.5)]).unwrap(), 0.5);
    assert_eq!(opacities(&pose), [2.0, 3.0]);
    pose.add(&high, &library.rest_pose(), &Mask::all(library.rig()), 1.0);
    assert_eq!(opacities(&pose), [7.0, 8.0]);
}

#[test]
fn nlerp_stays_as_near_to_slerp_as_is_promised() {
    for (degrees, promised) in [(30.0, 0.04), (90.0, 0.92)] {
        let error = |share: f32| {
            degrees_between(
                wide(&nlerp(about_z(0.0), about_z(degrees), share)),
                wide(&about_z(degrees * share)),
            )
        };
        let worst = (0..=100).map(|step| error(step as f32 / 100.0)).fold(0.0, f64::max);
        assert!(worst < promised && worst > 0.8 * promised);
    }
}
