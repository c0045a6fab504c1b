use fastrand::Rng;
use glam::{Mat4, Vec3};
use lissom::*;

use crate::random;
use crate::support::*;

fn point(rng: &mut Rng) -> Vec3 {
    random::value(rng, 3, false).to_array().into()
}

fn matrix(pose: &Pose, name: &str) -> Mat4 {
    Mat4::from_cols_array_2d(&pose.world_matrix(pose.rig().node(name).unwrap()).0)
}

fn position(pose: &Pose, name: &str) -> Vec3 {
    matrix(pose, name).w_axis.truncate()
}

/// A chain with any rotations, and even scales that may mirror.
fn limb(rng: &mut Rng) -> Pose {
    let names = ["body", "upper", "middle", "end"];
    let nodes = (0..4).map(|index: usize| Node {
        parent: index.checked_sub(1).map(|parent| names[parent].into()),
        translation: point(rng).into(),
        rotation: random::rotation(rng),
        angles: (point(rng) * 40.0).into(),
        scale: (Vec3::new([1.0, -1.0][rng.usize(0..2)], 1.0, 1.0) * random::between(rng, 0.5, 2.0)).into(),
        ..Node::new(names[index])
    });
    Scene::new(nodes).compile().unwrap().rest_pose()
}

#[test]
fn a_limb_reaches_as_near_as_it_can_and_bends_towards_the_pole() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let mut pose = limb(rng);
        let [shoulder, elbow, hand] = ["upper", "middle", "end"].map(|name| position(&pose, name));
        let (a, b) = (shoulder.distance(elbow), elbow.distance(hand));
        let (offset, pole) = (point(rng) * (a + b) / 4.0, shoulder + point(rng));
        pose.reach(
            pose.rig().node("end").unwrap(),
            (shoulder + offset).into(),
            (seed % 2 == 0).then_some(pole.into()),
            1.0,
        );
        let nearest = shoulder + offset.clamp_length((a - b).abs(), a + b);
        assert!(position(&pose, "end").distance(nearest) < 1e-4 * (a + b), "seed {seed}");
        let bend = (position(&pose, "middle") - shoulder).reject_from(offset);
        if seed % 2 == 0 && bend.length() > 0.05 * a {
            assert!(
                bend.normalize().dot((pole - shoulder).reject_from(offset).normalize()) > 0.9999,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn reaching_for_where_the_hand_is_changes_nothing() {
    let mut pose = limb(&mut Rng::with_seed(1));
    let before = ["middle", "end"].map(|name| matrix(&pose, name));
    pose.reach(pose.rig().node("end").unwrap(), position(&pose, "end").into(), None, 1.0);
    assert!(
        ["middle", "end"]
            .into_iter()
            .zip(before)
            .all(|(name, before)| matrix(&pose, name).abs_diff_eq(before, 1e-3))
    );
}

#[test]
fn an_aim_points_forward_and_keeps_up_up() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (mut pose, offset) = (limb(rng), point(rng));
        pose.aim(
            pose.rig().node("middle").unwrap(),
            (position(&pose, "middle") + offset).into(),
            [1.0, 0.0, 0.0],
            [0.0, 0.0, 1.0],
            1.0,
        );
        let axis = |axis: Vec3| matrix(&pose, "middle").transform_vector3(axis).normalize();
        assert!(axis(Vec3::X).dot(offset.normalize()) > 0.99999, "seed {seed}");
        assert!(axis(Vec3::Z).dot(Vec3::Y.reject_from(offset).normalize()) > 0.9999, "seed {seed}");
    }
}

#[test]
fn nonsense_has_a_defined_result() {
    let bone = |name: &str, parent: &str, length: f32| Node {
        translation: [0.0, length, 0.0],
        ..Node::child(name, parent)
    };
    for (first, second, scale) in [(1.0, 1.0, 1.0), (0.0, 1.0, 1.0), (1.0, 0.0, 1.0), (1.0, 1.0, 0.0)] {
        let library = Scene::new([
            Node { scale: [scale; 3], ..Node::new("upper") },
            bone("middle", "upper", first),
            bone("end", "middle", second),
        ])
        .compile()
        .unwrap();
        let end = library.rig().node("end").unwrap();
        for target in [[0.0; 3], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [0.0, 1e30, 0.0], [f32::NAN; 3]] {
            let mut pose = library.rest_pose();
            pose.reach(end, target, Some(target), 1.0);
            if (first, second, scale) == (1.0, 1.0, 1.0) && target[1].abs() <= 1.0 {
                assert!(position(&pose, "end").distance(target.into()) < 1e-5, "{target:?}");
            }
            pose.aim(end, target, [0.0, 0.0, 1.0], [0.0, 1.0, 0.0], 1.0);
            assert!(pose.bits().all(|bits| f32::from_bits(bits).is_finite()));
        }
    }
    let mut pose = scene(&["eye"]).compile().unwrap().rest_pose();
    pose.aim(pose.rig().node("eye").unwrap(), [0.0, 5.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0], 1.0);
    assert_rotation(
        &get(&pose, "eye/rotation"),
        &glam::Quat::from_rotation_x(-90_f32.to_radians()).to_array(),
    );
}

#[test]
fn constraints_in_a_scene_run_in_order_with_animated_weights() {
    let bone = |name: &str, parent: &str| Node { translation: [1.0, 0.0, 0.0], ..Node::child(name, parent) };
    let nodes = [
        Node { aim: Some(Aim::new("hand")), translation: [0.0, 0.0, -3.0], ..Node::new("eye") },
        Node::new("shoulder"),
        bone("elbow", "shoulder"),
        Node { reach: Some(Reach::new("cup")), ..bone("hand", "elbow") },
        Node { translation: [0.0, 1.5, 0.0], ..Node::new("cup") },
    ];
    let library = Scene::new(nodes).with("grab", ramp("hand/reach", 0.0, 1.0, 1.0)).compile().unwrap();
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|time| pose_at(&library, "grab", s(time), &[]));
    assert_eq!(position(&start, "hand"), Vec3::new(2.0, 0.0, 0.0));
    assert!(position(&end, "hand").distance(Vec3::new(0.0, 1.5, 0.0)) < 1e-5);
    assert!(position(&middle, "hand").cmpgt(Vec3::new(0.5, 0.5, -9.0)).all());
    assert!(matrix(&end, "eye").z_axis.truncate().dot(Vec3::new(0.0, 1.5, 3.0).normalize()) > 0.99999);
}
