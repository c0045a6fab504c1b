//! Quaternion tracks: their signs, their angles, and converting them.

use glam::EulerRot;
use lissom::{Node, Property, Scene};
use lissom_model::keys::{HandleMove, Lens, OpenTrack, Side};

use super::*;

fn turned([x, y, z]: [f32; 3]) -> Quat {
    Quat::from_euler(EulerRot::ZYX, z.to_radians(), y.to_radians(), x.to_radians())
}

/// Linear keys a second apart, every other one stored with the opposite sign.
fn imported(angles: impl IntoIterator<Item = [f32; 3]>) -> Clip {
    let key = |(index, angles): (u32, [f32; 3])| {
        let stored = turned(angles) * if index % 2 == 0 { 1.0 } else { -1.0 };
        Key::new(f64::from(index), stored.to_array()).interpolation(Interpolation::Linear)
    };
    clip_of(TURN, (0..).zip(angles).map(key))
}

fn shown_angles(clip: &Clip, time: f64) -> Value {
    Lens::new(&TURN.into(), track(clip, TURN), Rotations::Angles).value(seconds(time), &at(clip, TURN, time))
}

/// The most that the ball's final rotation differs between two clips, in degrees.
fn worst_turn(node: &Node, a: &Clip, b: &Clip) -> f32 {
    let library = Scene::new([node.clone()]).with("a", a.clone()).with("b", b.clone()).compile().unwrap();
    let turn = |name: &str, time: Time| {
        let mut pose = library.rest_pose();
        library.animation(name).unwrap().sample(time, &mut pose);
        pose.rotation(library.rig().node("ball").unwrap())
    };
    instants(a).map(|time| degrees_apart(turn("a", time), turn("b", time))).fold(0.0, f32::max)
}

#[test]
fn angles_run_on_through_whole_turns_about_any_axis() {
    for axis in 0..3 {
        let spin = |degrees: f32| std::array::from_fn(|own| if own == axis { degrees } else { 0.0 });
        let clip = imported((0..9).map(|step| spin(step as f32 * 90.0)));
        for time in [0.5, 1.0, 3.0, 6.25, 8.0] {
            let shown = shown_angles(&clip, time);
            (0..3).for_each(|part| assert_near(shown[part], spin(time as f32 * 90.0)[part], 0.05));
        }
    }
}

#[test]
fn moving_one_angle_of_a_key_leaves_its_other_angles() {
    let mut clip = imported([[0.0; 3], [10.0, 20.0, 30.0], [0.0; 3]]);
    transform(&mut clip, &select(TURN, 1, 1..2), TimeMap::SAME, ValueMap::shift(25.0));
    assert!(degrees_apart(at(&clip, TURN, 1.0).to_array(), turned([10.0, 45.0, 30.0]).to_array()) < 1e-3);
}

#[test]
fn a_quaternion_component_lands_where_it_was_dragged() {
    let mut clip = imported([[0.0; 3], [10.0, 20.0, 30.0], [0.0; 3]]);
    let was = at(&clip, TURN, 1.0)[0];
    let grab = Grab::new(&clip, &select(TURN, 0, 1..2), Rotations::Quaternions, Time::ZERO);
    grab.apply(&mut clip, TimeMap::SAME, |_| ValueMap::shift(0.25));
    assert_near(at(&clip, TURN, 1.0)[0], was + 0.25, 1e-5);
}

#[test]
fn a_handle_between_opposite_signs_sets_one_rate_and_keeps_the_short_way() {
    let before = imported([[0.0; 3], [10.0, 20.0, 30.0], [20.0, 25.0, 40.0]]);
    let mut after = before.clone();
    let mut open = OpenTrack::new(&after, &TURN.into(), Rotations::Angles).unwrap();
    open.move_handle(HandleMove {
        index: 1,
        part: 0,
        side: Side::Leaving,
        slope: 15.0,
        weight: None,
        breaks: false,
    });
    let lens = open.lens.clone();
    open.save(&mut after);
    let rate =
        |clip: &Clip, part| lens.derivatives(&curve(clip, TURN), part, seconds(1.0), Side::Leaving).velocity;
    assert_near(rate(&after, 0), 15.0, 0.01);
    [1, 2].into_iter().for_each(|part| assert_near(rate(&after, part), rate(&before, part), 0.05));
    assert!(worst_turn(&Node::new("ball"), &before, &after) < 2.0);
}

#[test]
fn inserting_a_rotation_key_keeps_the_motion() {
    for interpolation in [Interpolation::Linear, Interpolation::Hermite] {
        let mut before = imported([[0.0; 3], [10.0, 20.0, 30.0], [40.0, 25.0, 70.0], [0.0; 3]]);
        let all = select_all(&before);
        keys::set_interpolation(&mut before, &all, interpolation);
        let mut after = before.clone();
        keys::set_key(&mut after, &TURN.into(), seconds(1.4), &at(&before, TURN, 1.4));
        assert_eq!(track(&after, TURN).keys.len(), 5);
        assert!(worst_turn(&Node::new("ball"), &before, &after) < 0.1);
    }
}

#[test]
fn converting_to_angles_and_back_stays_within_the_tolerance() {
    let node = Node {
        rotation: turned([30.0, 0.0, 10.0]).to_array(),
        angles: [0.0, 15.0, 0.0],
        ..Node::new("ball")
    };
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..4 {
        let mut before = imported((0..5).map(|_| [(); 3].map(|()| random.f32() * 300.0)));
        keys::set_interpolation(&mut before, &select(TURN, 0, 2..3), Interpolation::Step);
        let mut angles = before.clone();
        keys::convert_rotation(&mut angles, &node, &Property::Angles, 0.1);
        assert!(angles.tracks.iter().all(|(target, _)| target.property == Property::Angles));
        assert!(worst_turn(&node, &before, &angles) <= 0.1);
        let mut back = angles.clone();
        keys::convert_rotation(&mut back, &node, &Property::Rotation, 0.1);
        assert!(worst_turn(&node, &angles, &back) <= 0.1);
    }
}

#[test]
fn a_spin_of_two_turns_survives_becoming_quaternions() {
    let before = clip_of("ball/angles.z", [Key::new(0.0, 0.0), Key::new(2.0, -720.0)]);
    let mut after = before.clone();
    keys::convert_rotation(&mut after, &Node::new("ball"), &Property::Rotation, 0.05);
    assert!(worst_turn(&Node::new("ball"), &before, &after) <= 0.05);
    assert_near(shown_angles(&after, 2.0)[2], -720.0, 0.05);
}

#[test]
fn angles_are_continuous_along_a_dense_tumble_past_the_poles() {
    for tilt in [2.0_f32, 10.0, 40.0] {
        let turn =
            |step: u32| Quat::from_rotation_x(tilt.to_radians()) * Quat::from_rotation_y(step as f32 * 0.02);
        let key =
            |step: u32| Key::new(f64::from(step), turn(step).to_array()).interpolation(Interpolation::Linear);
        let clip = clip_of(TURN, (0..700).map(key));
        let (lens, curve) =
            (Lens::new(&TURN.into(), track(&clip, TURN), Rotations::Angles), curve(&clip, TURN));
        let times = (0..7000).map(|tenth| seconds(f64::from(tenth) / 10.0));
        let shown: Vec<_> = times.map(|time| lens.value(time, &keys::sampled(&curve, time))).collect();
        for (pair, part) in shown.windows(2).flat_map(|pair| (0..3).map(move |part| (pair, part))) {
            assert_near(pair[1][part], pair[0][part], 5.0);
        }
    }
}
