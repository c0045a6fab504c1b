use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use glam::{Mat4, Quat};
use lissom::*;

use crate::random;
use crate::support::*;

const Z: &str = "hips/translation.z";

fn library() -> Library {
    let corner =
        ramp(Z, 0.0, 1.0, 1.0).track("hips/angles.y", Track::new([linear(0.0, 0.0), linear(1.0, 90.0)]));
    let trip = Timeline::new()
        .then(Play::new("walk").repeat(3))
        .wait(-1.0)
        .then(Play::new("run").repeat(4).fade(1.0));
    let clips = scene(&["hips"])
        .with("walk", ramp(Z, 0.0, 1.0, 1.0))
        .with("run", ramp(Z, 0.0, 3.0, 0.5))
        .with("corner", corner);
    let blends = clips
        .with("jog", Blend::mix([("walk", 1.0), ("run", 1.0)]))
        .with("veer", Blend::mix([("walk", 1.0), ("corner", 2.0)]));
    blends.with("trip", trip).compile().unwrap()
}

fn moved(library: &Library, name: &str, from: f64, to: f64) -> RootMotion {
    library.animation(name).unwrap().root_motion(
        &Root::new(library.rig().node("hips").unwrap()),
        s(from),
        s(to),
        Parameters::DEFAULTS,
    )
}

#[track_caller]
fn assert_motion(got: RootMotion, travel: [f32; 3], turn: f32) {
    assert_all_near(
        &[got.travel[0], got.travel[1], got.travel[2], got.turn],
        &[travel[0], travel[1], travel[2], turn],
        1e-4,
    );
}

#[test]
fn travel_and_turn_add_up_across_loops_and_reverse() {
    let library = library();
    assert_motion(moved(&library, "walk", 0.75, 1000.25), [0.0, 0.0, 999.5], 0.0);
    assert_motion(moved(&library, "walk", 0.25, -1.5), [0.0, 0.0, -1.75], 0.0);
    assert_motion(moved(&library, "corner", 0.0, 2.0), [1.0, 0.0, 1.0], 2.0 * FRAC_PI_2);
    assert_motion(moved(&library, "corner", 0.0, 4.0), [0.0; 3], TAU);
}

#[test]
fn a_tween_turns_a_root_that_a_play_moves() {
    let both = Timeline::new().then(Play::new("walk").repeat(2).speed(2.0)).tween("hips/angles.y", 90.0, 1.0);
    let scene =
        scene(&["hips"]).with("walk", ramp(Z, 0.0, 1.0, 1.0)).with("it", Timeline::new().parallel(both));
    assert_motion(moved(&scene.compile().unwrap(), "it", 0.0, 2.0), [2.0, 0.0, 2.0], 2.0 * FRAC_PI_2);
}

#[test]
fn a_ping_pong_returns() {
    let library = library();
    let (root, mut playhead) =
        (Root::new(library.rig().node("hips").unwrap()), Playhead::new(Looping::PingPong));
    let mut advance =
        |seconds| playhead.advance(library.animation("walk").unwrap(), s(seconds)).root_motion(&root);
    assert_motion(advance(2.0), [0.0; 3], 0.0);
    assert_motion(advance(1.25), [0.0, 0.0, 0.75], 0.0);
}

#[test]
fn blends_timelines_and_crossfades_mix_their_inputs_travel() {
    let library = library();
    assert_motion(moved(&library, "jog", 0.0, 1.5), [0.0, 0.0, 4.0], 0.0);
    // Two seconds at 1 m/s, one going from 1 to 6 m/s, and one at 6.
    assert_motion(moved(&library, "trip", 0.0, 4.0), [0.0, 0.0, 2.0 + 3.5 + 6.0], 0.0);
    let (root, mut fader) = (Root::new(library.rig().node("hips").unwrap()), Crossfader::new());
    ["walk", "run"].into_iter().for_each(|name| fader.play(library.animation(name).unwrap(), 1.0));
    let all = (0..20).fold(RootMotion::default(), |all, _| {
        all.then(fader.advance(&library, Parameters::DEFAULTS, s(0.1)).root_motion(&root))
    });
    assert_motion(all, [0.0, 0.0, 3.5 + 6.0], 0.0);
}

#[test]
fn any_split_of_a_range_travels_the_same() {
    let (library, rng) = (library(), &mut Rng::with_seed(0));
    for name in ["corner", "veer", "trip"].into_iter().cycle().take(90) {
        let [a, b, c] = [(); 3].map(|()| f64::from(random::between(rng, -5.0, 5.0)));
        let whole = moved(&library, name, a, c);
        assert_motion(
            moved(&library, name, a, b).then(moved(&library, name, b, c)),
            whole.travel,
            whole.turn,
        );
    }
}

#[test]
fn a_pinned_pose_moved_by_the_root_motion_is_where_the_animation_puts_it() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        // The hips start at rest, under a parent with other axes and units.
        let armature = Node {
            rotation: random::rotation(rng),
            scale: [0.5; 3],
            translation: [1.0, 2.0, 3.0],
            ..Node::new("armature")
        };
        let hips = Node {
            translation: [0.3, 1.0, 0.2],
            rotation: random::rotation(rng),
            ..Node::child("hips", "armature")
        };
        let clip = Clip::new()
            .track(
                "hips/translation",
                Track::new([linear(0.0, hips.translation), linear(1.0, random::value(rng, 3, false))]),
            )
            .track(
                "hips/rotation",
                Track::new([linear(0.0, hips.rotation), linear(1.0, random::rotation(rng))]),
            );
        let library = Scene::new([armature, hips]).with("clip", clip).compile().unwrap();
        let root = Root {
            turns: seed % 3 != 0,
            climbs: seed % 2 == 0,
            ..Root::new(library.rig().node("hips").unwrap())
        };
        let mut pose = pose_at(&library, "clip", s(0.7), &[]);
        let original = Mat4::from_cols_array_2d(&pose.world_matrix(root.node).0);
        pose.pin(&root);
        let motion =
            library.animation("clip").unwrap().root_motion(&root, Time::ZERO, s(0.7), Parameters::DEFAULTS);
        let character =
            Mat4::from_rotation_translation(Quat::from_array(motion.rotation()), motion.travel.into());
        assert!(
            (character * Mat4::from_cols_array_2d(&pose.world_matrix(root.node).0))
                .abs_diff_eq(original, 1e-4),
            "seed {seed}"
        );
    }
}
