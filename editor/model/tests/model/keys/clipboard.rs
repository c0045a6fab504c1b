//! Copying, pasting and mirroring.

use glam::Vec3;
use lissom::{Extrapolation, Node, Scene, World};
use lissom_model::keys::clipboard::{extract, from_text, paste, redirect, to_text};

use super::*;

#[test]
fn keys_and_events_come_back_from_text_with_their_handles() {
    let clip = clip_of(MOVE, random_keys(&mut fastrand::Rng::with_seed(8), 3)).event(2.0, "hit");
    let mut selection = select_all(&clip);
    selection.events.insert(0..1);
    let scene = Scene::new([Node::new("root"), Node::child("ball", "root")]);
    let copied = from_text(&to_text(&scene, extract(&clip, &selection))).unwrap();
    let mut other = Clip::new();
    assert_eq!(paste(&mut other, &copied, selection.span(&clip).unwrap().0), (selection, 0));
    assert_eq!(other, clip);
    assert_eq!(from_text("a shopping list"), None);
}

#[test]
fn pasting_replaces_only_keys_at_the_same_times_and_counts_them() {
    let mut clip = plain(&[(0.0, 1.0), (1.0, 2.0), (2.5, 3.0), (3.0, 4.0)]);
    let copied = extract(&clip, &select(Y, 0, 0..2));
    assert_eq!(paste(&mut clip, &copied, seconds(2.0)).1, 1);
    assert_eq!(points(&clip, Y), [(0.0, 1.0), (1.0, 2.0), (2.0, 1.0), (2.5, 3.0), (3.0, 2.0)]);
}

#[test]
fn one_curve_pastes_onto_another_curve_of_a_vector() {
    let mut clip = clip_of(MOVE, [Key::new(0.0, [1.0, 2.0, 3.0]), Key::new(1.0, [4.0, 5.0, 6.0])]);
    let mut copied = extract(&clip, &select(MOVE, 0, 0..2));
    redirect(&mut copied, &clip, &[CurveId::new(MOVE, 1)], None);
    paste(&mut clip, &copied, seconds(2.0));
    assert_eq!(points(&clip, Y), [(0.0, 2.0), (1.0, 5.0), (2.0, 1.0), (3.0, 4.0)]);
    assert_eq!(points(&clip, "ball/translation.x"), [(0.0, 1.0), (1.0, 4.0)]);
}

#[test]
fn the_other_side_is_found_by_common_spellings() {
    let pairs = [
        ("arm.left", "arm.right"),
        ("hand_L", "hand_R"),
        ("l_toe", "r_toe"),
        ("b_LeftLeg_09", "b_RightLeg_06"),
    ];
    let scene = Scene::new(pairs.iter().flat_map(|(a, b)| [*a, *b]).chain(["ball"]).map(Node::new));
    for (name, other) in pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).chain([("ball", "ball")]) {
        assert_eq!(&**keys::Mirror::new(&scene).counterpart(name).unwrap(), other);
    }
}

#[test]
fn a_mirrored_arm_is_the_mirror_image_however_its_joints_are_oriented() {
    let arm = |name: &str, x: f32, rest: Quat| {
        let upper = Node {
            translation: [x, 1.0, 0.0],
            rotation: rest.to_array(),
            ..Node::new(format!("arm.{name}"))
        };
        let translation = (rest.inverse() * Vec3::new(x, 0.0, 0.0)).to_array();
        [upper.clone(), Node { translation, ..Node::child(format!("hand.{name}"), upper.name) }]
    };
    let scene = Scene::new(
        [arm("L", 1.0, Quat::from_rotation_x(0.7)), arm("R", -1.0, Quat::from_rotation_z(2.0))].concat(),
    );
    let left = clip_of(
        "arm.L/rotation",
        [Key::new(0.0, Quat::from_scaled_axis(Vec3::new(0.3, 0.9, -0.5)).to_array())],
    )
    .track("arm.L/translation", Track::new([Key::new(0.0, [1.5, 1.2, 0.3])]));
    let mut right = left.clone();
    keys::Mirror::new(&scene).apply(&mut right);
    let library = scene.with("L", left).with("R", right).compile().unwrap();
    let [left, right] = ["L", "R"].map(|side| {
        let (mut pose, mut world) = (library.rest_pose(), World::default());
        library.animation(side).unwrap().sample(Time::ZERO, &mut pose);
        world.update(&pose);
        Vec3::from(world.position(library.rig().node(&format!("hand.{side}")).unwrap()))
    });
    assert!(right.abs_diff_eq(left * Vec3::new(-1.0, 1.0, 1.0), 1e-5), "{left} and {right}");
}

#[test]
fn a_whole_track_that_is_cut_and_pasted_still_repeats() {
    let keys = [Key::new(0.0, 0.0), Key::new(1.0, 1.0)];
    let whole = Clip::new().track(Y, Track::new(keys).extrapolate(Extrapolation::Hold, Extrapolation::Loop));
    let text = to_text(&Scene::new([Node::new("ball")]), extract(&whole, &select_all(&whole)));
    let mut clip = Clip::new();
    paste(&mut clip, &from_text(&text).unwrap(), Time::ZERO);
    assert_eq!(clip, whole);
}

#[test]
fn a_pasted_turn_does_not_send_the_keys_after_it_the_long_way_round() {
    let key = |(time, degrees): (f64, f32)| {
        Key::new(time, Quat::from_rotation_z(degrees.to_radians()).to_array()).slope([0.0; 4])
    };
    let mut clip = clip_of(TURN, [(0.0, 0.0), (5.0, 20.0)].map(key));
    paste(&mut clip, &clip_of(TURN, [(0.0, 0.0), (1.0, 170.0), (2.0, 340.0)].map(key)), seconds(1.0));
    // Halfway from −20° to 20°.
    assert!(degrees_apart(at(&clip, TURN, 4.0).to_array(), Quat::IDENTITY.to_array()) < 1e-3);
}

#[test]
fn mirroring_renames_the_events_that_tell_a_side_and_no_others() {
    let scene = Scene::new(["b_LeftFoot_17", "b_RightFoot_21"].map(Node::new));
    let sided = [
        ["b_LeftFoot_17 touches ground", "b_RightFoot_21 touches ground"],
        ["bright left", "bright right"],
        ["stepL", "stepR"],
        ["footLeft", "footRight"],
        ["LEFT_STEP", "RIGHT_STEP"],
    ];
    for [name, wanted] in sided.into_iter().chain(["upright", "LAND", "RELOAD", "cleft"].map(|own| [own; 2]))
    {
        let mut clip = Clip::new().event(0.0, name);
        keys::Mirror::new(&scene).apply(&mut clip);
        assert_eq!(&*clip.events[0].name, wanted);
    }
}
