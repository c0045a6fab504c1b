//! Retargeting between two figures that differ in names, axes, stance, facing and size.

use glam::{Affine3A, Quat, Vec3};
use lissom::{Clip, Key, Node, Scene, Time, Track};
use lissom_formats::Progress;
use lissom_model::retarget::{Retargeting, propose};
use lissom_model::{Session, edits};

/// The trunk's joints from the hips to the head, then a side's arm and leg. `#` is the side.
type Names = ([&'static str; 4], [&'static str; 3], [&'static str; 3], [&'static str; 2]);

const CAPTURE: Names = (
    ["Hips", "Chest", "Neck", "Head"],
    ["#Shoulder", "#Elbow", "#Wrist"],
    ["#Hip", "#Knee", "#Ankle"],
    ["Left", "Right"],
);
const HERO: Names = (
    ["pelvis", "spine", "neck", "head"],
    ["upper_arm.#", "forearm.#", "hand.#"],
    ["thigh.#", "shin.#", "foot.#"],
    ["L", "R"],
);

/// A figure with legs 0.9 long, taken through `stance`, whose arms hang `droop` below the level.
fn figure(
    (trunk, arm, leg, sides): Names,
    stance: Affine3A,
    droop: f32,
    mut axes: impl FnMut() -> Quat,
) -> Vec<Node> {
    let mut nodes: Vec<(Node, Affine3A)> = Vec::new();
    let mut add = |name: String, parent: Option<usize>, place: Vec3| {
        let world = Affine3A::from_rotation_translation(axes(), stance.transform_point3(place));
        let above = parent.map_or(Affine3A::IDENTITY, |parent| nodes[parent].1);
        let (_, rotation, translation) = (above.inverse() * world).to_scale_rotation_translation();
        let (parent, rotation) =
            (parent.map(|parent| nodes[parent].0.name.clone()), rotation.normalize().into());
        nodes.push((Node { parent, rotation, translation: translation.into(), ..Node::new(name) }, world));
        nodes.len() - 1
    };
    for (step, name) in trunk.into_iter().enumerate() {
        add(name.into(), step.checked_sub(1), Vec3::Y * (0.9 + 0.25 * step as f32));
    }
    for (side, out) in sides.into_iter().zip([1.0, -1.0]) {
        let along = Vec3::new(out * droop.cos(), -droop.sin(), 0.0) * 0.3;
        (0..3).fold(1, |up, step| {
            add(arm[step].replace('#', side), Some(up), Vec3::new(out * 0.2, 1.3, 0.0) + along * step as f32)
        });
        (0..3).fold(0, |up, step| {
            add(leg[step].replace('#', side), Some(up), Vec3::new(out * 0.1, 0.9 - 0.45 * step as f32, 0.0))
        });
    }
    nodes.into_iter().map(|(node, _)| node).collect()
}

/// A capture in centimetres that hangs from the origin and faces +x, and a hero in an A-pose that faces +z.
fn scene() -> Scene {
    let mut random = fastrand::Rng::with_seed(5);
    let hung = Affine3A::from_scale_rotation_translation(
        Vec3::splat(100.0),
        Quat::from_rotation_y(90_f32.to_radians()),
        Vec3::Y * -90.0,
    );
    let capture = figure(CAPTURE, hung, 0.0, || Quat::IDENTITY);
    let any_axes = || Quat::from_scaled_axis(Vec3::from([(); 3].map(|()| random.f32() * 3.0 - 1.5)));
    let hero = figure(HERO, Affine3A::IDENTITY, 0.7, any_axes);
    let swing = |to: [f32; 3]| Track::new([Key::new(0.0, [0.0; 3]), Key::new(1.0, to)]);
    let walk = Clip::new()
        .track(
            "Hips/translation",
            Track::new([Key::new(0.0, [500.0, 90.0, 30.0]), Key::new(1.0, [700.0, 90.0, 30.0])]),
        )
        .track("Chest/angles", swing([10.0, 30.0, -15.0]))
        .track("LeftShoulder/angles", swing([-50.0, 20.0, 35.0]))
        .track("LeftElbow/angles", swing([0.0, -70.0, 0.0]))
        .track("RightHip/angles", swing([0.0, 10.0, 50.0]))
        .track("RightKnee/angles", swing([0.0, 0.0, -80.0]))
        .event(0.5, "step");
    Scene::new([capture, hero].concat()).with("walk", walk)
}

fn proposed(session: &Session) -> Retargeting {
    let rig = session.library().rig();
    let map =
        propose(session.scene(), session.library(), rig.node("Hips").unwrap(), rig.node("pelvis").unwrap());
    Retargeting { animation: "walk".into(), map, matches_first_frame: false, scale: None }
}

fn position(session: &Session, animation: &str, node: &str, seconds: f64) -> Vec3 {
    let (library, mut pose) = (session.library(), session.library().rest_pose());
    library.animation(animation).unwrap().sample(Time::from_seconds(seconds), &mut pose);
    pose.world_matrix(library.rig().node(node).unwrap()).translation().into()
}

#[test]
fn joints_are_paired_by_their_part_in_the_body_whatever_their_names() {
    let map = proposed(&Session::new(scene().into()).unwrap()).map;
    assert_eq!(map.len(), 16);
    for (goal, source) in [
        ("pelvis", "Hips"),
        ("spine", "Chest"),
        ("upper_arm.L", "LeftShoulder"),
        ("thigh.R", "RightHip"),
        ("foot.L", "LeftAnkle"),
    ] {
        assert_eq!(&*map[goal], source);
    }
}

#[test]
fn a_figure_whose_names_say_nothing_is_paired_by_its_stance() {
    let nameless = (["pelvis", "a", "b", "c"], ["d#", "e#", "f#"], ["g#", "h#", "i#"], ["x", "y"]);
    let capture = || figure(CAPTURE, Affine3A::IDENTITY, 0.0, || Quat::IDENTITY);
    let map = |stance| {
        let hero = figure(nameless, stance, 0.7, || Quat::IDENTITY);
        proposed(&Session::new(Scene::new([capture(), hero].concat()).into()).unwrap()).map
    };
    let upright = map(Affine3A::IDENTITY);
    assert_eq!(upright.len(), 16);
    for (goal, source) in
        [("a", "Chest"), ("c", "Head"), ("ex", "LeftElbow"), ("gy", "RightHip"), ("ix", "LeftAnkle")]
    {
        assert_eq!(&*upright[goal], source);
    }
    // Lying down, it could be a fish.
    assert!(map(Affine3A::from_rotation_x(1.5)).is_empty());
}

#[test]
fn bones_point_as_the_captures_do_and_travel_is_scaled_onto_the_floor() {
    let mut session = Session::new(scene().into()).unwrap();
    let retargeting = proposed(&session);
    let clip = retargeting.bake(session.scene(), session.library(), &Progress::default()).unwrap();
    assert_eq!(&*clip.events[0].name, "step");
    session.edit("", |draft| edits::add_animation(draft, "moved", clip)).unwrap();
    let bones = [
        ["upper_arm.L", "forearm.L"],
        ["forearm.L", "hand.L"],
        ["upper_arm.R", "hand.R"],
        ["thigh.R", "shin.R"],
        ["shin.R", "foot.R"],
        ["spine", "head"],
    ];
    for (seconds, [from, to]) in [0.0, 0.43, 1.0].into_iter().flat_map(|time| bones.map(|bone| (time, bone)))
    {
        let way = |clip, from: &str, to: &str| {
            (position(&session, clip, to, seconds) - position(&session, clip, from, seconds)).normalize()
        };
        let wanted = Quat::from_rotation_y(-90_f32.to_radians())
            * way("walk", &retargeting.map[from], &retargeting.map[to]);
        assert!(way("moved", from, to).abs_diff_eq(wanted, 2e-3), "{from} at {seconds}");
    }
    assert!(position(&session, "moved", "pelvis", 1.0).abs_diff_eq(Vec3::new(0.0, 0.9, 2.0), 1e-4));
    assert!(position(&session, "moved", "foot.L", 0.5).y.abs() < 1e-4);
}

#[test]
fn retargeting_stops_when_told_and_refuses_an_empty_map() {
    let session = Session::new(scene().into()).unwrap();
    let mut retargeting = proposed(&session);
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(retargeting.bake(session.scene(), session.library(), &cancelled).is_err());
    retargeting.map.clear();
    assert!(retargeting.bake(session.scene(), session.library(), &Progress::default()).is_err());
}
