use glam::{Affine3A, Quat, Vec3};
use lissom::{Blend, Clip, Key, Layer, LayerMode, Node, Parameters, Scene, Time, Track};
use lissom_model::keys::Mirror;
use lissom_model::{Session, edits};

use super::{arm, open, position, raised, random_turn, random_vector};

#[test]
fn sides_are_paired_in_the_usual_conventions() {
    let pairs = [
        ["arm.left", "arm.right"],
        ["DEF-f_index.01.L", "DEF-f_index.01.R"],
        ["mixamorig:LeftHand", "mixamorig:RightHand"],
        ["upperarm_l", "upperarm_r"],
        ["Bip01 L Thigh", "Bip01 R Thigh"],
        ["lShldr", "rShldr"],
        ["LHipJoint", "RHipJoint"],
        ["handL", "handR"],
        ["leg_joint_L_2", "leg_joint_R_2"],
        ["b_LeftFoot01_017", "b_RightFoot01_021"],
        ["LowerBack", "LowerBack"],
        ["root", "root"],
    ];
    let mut names = pairs.concat();
    names.dedup();
    let scene = Scene::new(names.into_iter().map(Node::new));
    let mirror = Mirror::new(&scene);
    for [one, other] in pairs.into_iter().flat_map(|[left, right]| [[left, right], [right, left]]) {
        assert_eq!(&**mirror.counterpart(one).unwrap(), other);
    }
}

/// A figure that is even across `normal`, whose joints have any axes that `axes` gives.
fn figure(normal: Vec3, mut axes: impl FnMut() -> Quat) -> Scene {
    let (mut nodes, up) = (Vec::new(), Vec3::new(0.0, 1.0, 0.0));
    let mut add = |name: &str, parent: Option<&(String, Affine3A)>, place: Vec3| {
        let world = Affine3A::from_rotation_translation(axes(), place);
        let above = parent.map_or(Affine3A::IDENTITY, |(_, above)| *above);
        let (_, rotation, translation) = (above.inverse() * world).to_scale_rotation_translation();
        let (rotation, translation) = (rotation.normalize().into(), translation.into());
        nodes.push(Node {
            parent: parent.map(|own| own.0.as_str().into()),
            rotation,
            translation,
            ..Node::new(name)
        });
        (name.to_owned(), world)
    };
    let hips = add("hips", None, up);
    for (side, out) in [("L", normal), ("R", -normal)] {
        let shoulder = add(&format!("arm.{side}"), Some(&hips), up * 1.5 + out * 0.2);
        let elbow = add(&format!("elbow.{side}"), Some(&shoulder), up * 1.3 + out * 0.5);
        add(&format!("hand.{side}"), Some(&elbow), up * 1.4 + out * 0.8 + normal.cross(up) * 0.2);
    }
    Scene::new(nodes)
}

fn gesture(scene: &Scene, random: &mut fastrand::Rng) -> Clip {
    let times = [0.0, 0.4, 1.0];
    let mut numbers = |size: f32| Track::new(times.map(|time| Key::new(time, (random.f32() - 0.5) * size)));
    let clip = Clip::new()
        .track("elbow.L/angles.x", numbers(150.0))
        .track("elbow.L/angles.z", numbers(150.0))
        .track("elbow.R/translation.y", numbers(0.5))
        .track("hips/angles.y", numbers(90.0));
    let rest = Quat::from_array(scene.node("arm.R").unwrap().rotation);
    let turn = |time| Key::new(time, (rest * Quat::from_scaled_axis(random_vector(random))).to_array());
    let clip = clip.track("arm.R/rotation", Track::new(times.map(turn)));
    clip.track(
        "hips/translation",
        Track::new(times.map(|time| Key::new(time, random_vector(random).to_array()))),
    )
}

fn joints(session: &Session, sides: [&str; 2]) -> Vec<Vec3> {
    let names = sides.map(|side| ["arm", "elbow", "hand"].map(|joint| format!("{joint}.{side}")));
    names.as_flattened().iter().map(|name| position(session, name)).collect()
}

#[test]
fn a_mirrored_clip_or_pose_is_the_mirror_image_whatever_the_joints_axes() {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..12 {
        let normal = [Vec3::X, Vec3::Z, Vec3::new(0.6, 0.0, 0.8)][round % 3];
        let scene = figure(normal, || if round < 3 { Quat::IDENTITY } else { random_turn(&mut random) });
        let clip = gesture(&scene, &mut random);
        let mut session = open(scene.with("wave", clip), "wave");
        session.edit("", edits::mirror_clip).unwrap();
        for seconds in [0.15, 0.4, 0.77] {
            session.select(|selection| selection.open(Some("wave".into())));
            session.seek(Time::from_seconds(seconds));
            let wanted: Vec<_> = joints(&session, ["R", "L"]).iter().map(|at| at.reflect(normal)).collect();
            let check = |session: &Session| {
                for (found, wanted) in joints(session, ["L", "R"]).into_iter().zip(&wanted) {
                    assert!(found.abs_diff_eq(*wanted, 1e-3), "round {round}: {found} is not {wanted}");
                }
            };
            session.edit("", |draft| edits::mirror_pose(draft, Parameters::DEFAULTS)).unwrap();
            check(&session);
            session.undo();
            session.select(|selection| selection.open(Some("wave_mirrored".into())));
            check(&session);
        }
    }
}

#[test]
fn plain_rigs_keep_their_keys_and_spins_when_mirrored() {
    let spin = |degrees: f32| Track::new([Key::new(0.0, 0.0), Key::new(1.0, degrees)]);
    let clip = Clip::new().track("arm.L/angles.z", spin(720.0)).event(0.5, "step.left");
    let mut session = open(figure(Vec3::X, || Quat::IDENTITY).with("wave_left", clip), "wave_left");
    session.edit("", edits::mirror_clip).unwrap();
    let wanted = Clip::new().track("arm.R/angles.z", spin(-720.0)).event(0.5, "step.right");
    assert_eq!(session.clip().map(|(name, clip)| (&**name, clip)), Some(("wave_right", &wanted)));
}

#[test]
fn making_a_clip_additive_keeps_its_slopes() {
    let rise = |from: f32| Track::new([Key::new(0.0, from).slope(2.0), Key::new(1.0, from + 2.0).slope(2.0)]);
    let mut session = open(arm().with("lift", Clip::new().track("arm/translation.y", rise(5.0))), "lift");
    session.edit("", |draft| edits::make_additive(draft, Time::ZERO)).unwrap();
    assert_eq!(*session.clip().unwrap().1, Clip::new().track("arm/translation.y", rise(0.0)));
}

#[test]
fn an_additive_clip_added_to_its_reference_gives_the_clip_back() {
    let mut random = fastrand::Rng::with_seed(3);
    let scene = figure(Vec3::X, || random_turn(&mut random));
    let grow = Track::new([Key::new(0.0, [2.0, 1.0, 0.5]), Key::new(1.0, [3.0, 1.5, 1.0])]);
    let clip = gesture(&scene, &mut random).track("arm.L/scale", grow);
    let layers = vec![Layer { mode: LayerMode::Add, ..Layer::new("wave_additive") }];
    let mut session = open(scene.with("wave", clip), "wave");
    session.seek(Time::from_seconds(0.3));
    session.edit("", |draft| edits::make_additive(draft, draft.time)).unwrap();
    session.select(|selection| selection.open(Some("wave".into())));
    session.edit("", |draft| edits::save_pose(draft, Parameters::DEFAULTS)).unwrap();
    let sum = Blend::Layers { base: "pose".into(), layers };
    session.edit("", |draft| edits::add_animation(draft, "sum", sum)).unwrap();
    for seconds in [0.1, 0.3, 0.6, 0.9] {
        let [wanted, found] = ["wave", "sum"].map(|name| {
            session.select(|selection| selection.open(Some(name.into())));
            session.seek(Time::from_seconds(seconds));
            joints(&session, ["L", "R"])
        });
        assert!(wanted.iter().zip(&found).all(|(a, b)| a.abs_diff_eq(*b, 2e-5)), "{wanted:?} {found:?}");
    }
}

#[test]
fn a_saved_pose_holds_the_previewed_blend_and_the_unkeyed_changes() {
    let scene = arm().with("a", raised(0.0)).with("b", raised(90.0));
    let mut session = open(scene.with("mix", Blend::mix([("a", 1.0), ("b", 0.0)])), "mix");
    session.set_parameter(&"b".into(), Some(1.0));
    session.edit("", |draft| edits::set_property(draft, &"elbow/angles.z".into(), &[45.0])).unwrap();
    let parameters = session.parameters().clone();
    session.edit("", |draft| edits::save_pose(draft, &parameters)).unwrap();
    assert_eq!((session.duration(), session.pending().is_empty()), (Time::ZERO, true));
    let half = std::f32::consts::FRAC_1_SQRT_2;
    assert!(position(&session, "hand").abs_diff_eq(Vec3::new(half, half + 1.0, 0.0), 1e-6));
}
