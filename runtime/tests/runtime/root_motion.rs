use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use fastrand::Rng;
use glam::{Mat4, Quat, Vec3};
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

/// The travel and turn of `hips`, which lies under `body`, through a whole timeline: at once, and frame by frame.
#[track_caller]
fn assert_timeline(timeline: Timeline, travel: [f32; 3], turn: f32) {
    let stride = Track::new([linear(0.0, [0.0; 3]), linear(1.0, [0.0, 0.0, 1.0])]);
    let walk = Clip::new().track("hips/translation", stride.clone());
    let large = Node { scale: [2.0; 3], angles: [0.0, 90.0, 0.0], ..Node::new("large") };
    let scene =
        Scene::new([Node::new("body"), Node::child("hips", "body"), large, Node::child("other", "large")])
            .with("walk", walk.clone().track("hips/rotation", Track::new([linear(0.0, about_z(0.0))])))
            .with("strafe", ramp("hips/translation.x", 0.0, 2.0, 1.0))
            .with("ahead", ramp(Z, 0.0, 1.0, 1.0))
            .with("carried", ramp("body/translation.z", 0.0, 1.0, 1.0))
            .with("theirs", Clip::new().track("other/translation", stride))
            .with("their laps", Timeline::new().then(Play::new("theirs").repeat(3)))
            .with("laps", Timeline::new().then(Play::new("walk").repeat(3)));
    let library = scene.with("it", timeline).compile().unwrap();
    let length = library.animation("it").unwrap().duration().seconds();
    for count in [1, 70] {
        let time = |frame: u8| length * f64::from(frame) / f64::from(count);
        let frames = (0..count).map(|frame| moved(&library, "it", time(frame), time(frame + 1)));
        assert_motion(frames.fold(RootMotion::default(), RootMotion::then), travel, turn);
    }
}

fn together(first: impl Into<Step>, second: impl Into<Step>) -> Timeline {
    Timeline::new().parallel(Timeline::new().then(first).then(second))
}

fn thrice(animation: &str) -> Play {
    Play::new(animation).repeat(3)
}

#[test]
fn a_play_fades_in_over_the_travel_that_would_otherwise_show() {
    assert_timeline(Timeline::new().then(thrice("walk").fade(2.0)), [0.0, 0.0, 2.0], 0.0);
    let slide = Tween::to(Z, -6.0, 2.0).ease(Ease::Linear);
    assert_timeline(together(slide, thrice("walk").fade(2.0)), [0.0, 0.0, 2.0 - 3.0], 0.0);
    assert_timeline(
        together(thrice("ahead").speed(1.5), thrice("walk").fade(2.0)),
        [0.0, 0.0, 2.0 + 1.5],
        0.0,
    );
}

#[test]
fn plays_that_drive_different_axes_each_keep_their_laps() {
    assert_timeline(Timeline::new().play("ahead").then(thrice("strafe")), [6.0, 0.0, 1.0], 0.0);
    assert_timeline(together(thrice("ahead"), thrice("strafe")), [6.0, 0.0, 3.0], 0.0);
}

#[test]
fn a_play_does_not_carry_a_root_that_a_tween_has_taken_over() {
    for play in [thrice("walk"), Play::new("laps")] {
        let across = Tween::to("hips/translation", [5.0, 0.0, 0.0], 3.0);
        assert_timeline(together(play.clone(), across), [5.0, 0.0, 0.0], 0.0);
        assert_timeline(together(play, Tween::to("hips/translation.x", 5.0, 3.0)), [5.0, 0.0, 3.0], 0.0);
    }
}

#[test]
fn what_moves_the_roots_parent_counts() {
    assert_timeline(Timeline::new().then(thrice("carried")), [0.0, 0.0, 3.0], 0.0);
    assert_timeline(
        together(thrice("walk"), Tween::to("body/translation.x", 5.0, 3.0)),
        [5.0, 0.0, 3.0],
        0.0,
    );
    assert_timeline(
        Timeline::new().tween("body/scale", [2.0; 3], 1.0).then(thrice("walk")),
        [0.0, 0.0, 6.0],
        0.0,
    );
    let turned = Timeline::new().tween("body/angles.y", 90.0, 1.0).then(thrice("walk"));
    assert_timeline(turned, [3.0, 0.0, 0.0], FRAC_PI_2);
}

#[test]
fn an_animation_played_on_the_root_keeps_its_laps() {
    for play in [thrice("theirs"), Play::new("their laps")] {
        assert_timeline(Timeline::new().then(play.on("hips")), [0.0, 0.0, 3.0], 0.0);
    }
}

#[test]
fn the_sign_of_a_tweens_goal_is_no_turn() {
    for sign in [1.0, -1.0] {
        let goal = (Quat::from_rotation_y(FRAC_PI_2) * sign).to_array();
        assert_timeline(Timeline::new().tween("hips/rotation", goal, 1.0).wait(1.0), [0.0; 3], FRAC_PI_2);
    }
}

#[test]
fn travel_through_the_deepest_blends_is_not_doubled_at_each_level() {
    let base = scene(&["hips"]).with("0", ramp(Z, 0.0, 1.0, 1.0));
    let nested = (1..=limits::NESTING).fold(base, |scene, level| {
        scene.with(level.to_string(), Blend::mix([((level - 1).to_string(), 1.0)]))
    });
    let motion = moved(&nested.compile().unwrap(), &limits::NESTING.to_string(), 0.25, 0.75);
    assert_motion(motion, [0.0, 0.0, 0.5], 0.0);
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

fn remove_fades(steps: &mut [Step]) {
    for step in steps {
        match step.kind_mut() {
            StepKind::Play(play) => play.fade = Time::ZERO,
            kind => kind.children_mut().into_iter().for_each(|steps| remove_fades(steps)),
        }
    }
}

#[test]
fn between_cuts_any_timeline_travels_as_its_pose_does() {
    let mut moving = 0;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = random::timeline_scene(rng, 3);
        for source in &mut scene.animations {
            if let Motion::Timeline(timeline) = &mut source.motion {
                remove_fades(&mut Arc::make_mut(timeline).steps);
            }
        }
        let library = scene.compile().unwrap();
        let (outer, root) =
            (library.animation("outer").unwrap(), Root::new(library.rig().node("n2").unwrap()));
        let whole_and_pinned = |time| {
            let mut pose = pose_at(&library, "outer", time, &[]);
            let whole = Vec3::from(pose.world_matrix(root.node).translation());
            pose.pin(&root);
            (whole, Vec3::from(pose.world_matrix(root.node).translation()))
        };
        // Every start and every seam lies on this grid.
        let grid = FrameRate::new(3200, 1).unwrap();
        for _ in 0..grid.frame(outer.duration()).min(10) {
            let cell = rng.i64(0..grid.frame(outer.duration()));
            let (from, to) = (grid.time(cell) + Time::TICK, grid.time(cell + 1) - Time::TICK * 2);
            let motion = outer.root_motion(&root, from, to, Parameters::DEFAULTS);
            let [(start, pinned_start), (end, pinned_end)] = [from, to].map(whole_and_pinned);
            let moved = Quat::from_array(motion.rotation()) * pinned_end + Vec3::from(motion.travel);
            // Distances do not depend on which way the character faces.
            assert_near(moved.distance(pinned_start), start.distance(end), 1e-4);
            moving += usize::from(start.distance(end) > 1e-3);
        }
    }
    assert!(moving > 200, "{moving}");
}
