//! Key reduction, held against points that are carried through the hierarchy by the runtime.

use lissom::{Clip, Extrapolation, Interpolation, Key, Node, Reach, Scene, Target, Time, Track, World};
use lissom_formats::reduce::{Progress, Reduced, Reduction};

use crate::support::{clip, corpus};

const FRAMES: i64 = 90;

fn frame(frame: i64) -> Time {
    Time::from_frames(frame, 60)
}

fn captured<const N: usize>(frames: i64, mut value: impl FnMut(f32) -> [f32; N]) -> Track {
    Track::new(
        (0..=frames)
            .map(|at| Key::new(frame(at), value(at as f32 / 60.0)).interpolation(Interpolation::Linear)),
    )
}

/// Smooth motion of about this size, with a little noise.
fn wobble(size: f32, random: &mut fastrand::Rng) -> impl FnMut(f32) -> [f32; 3] + use<> {
    let (waves, mut random) =
        ([(); 3].map(|()| (1.0 + 5.0 * random.f32(), 6.0 * random.f32())), random.fork());
    move |time| waves.map(|(pace, phase)| size * ((time * pace + phase).sin() + 2e-4 * random.f32()))
}

fn turning(frames: i64, random: &mut fastrand::Rng) -> Track {
    let (mut vector, mut random) = (wobble(0.5, random), random.fork());
    captured(frames, |time| {
        let ([x, y, z], sign) = (vector(time), if random.bool() { 1.0 } else { -1.0 });
        [x, y, z, 1.0].map(|part| part * sign)
    })
}

/// `a` to `d`, each half a unit from its parent, listed children first.
fn arm() -> Vec<Node> {
    let bone = |name, parent| Node { translation: [0.5, 0.0, 0.0], ..Node::child(name, parent) };
    vec![bone("d", "c"), bone("c", "b"), bone("b", "a"), Node::new("a")]
}

fn dance(frames: i64, random: &mut fastrand::Rng) -> Clip {
    let clip = Clip::new().track("a/translation", captured(frames, wobble(0.5, random)));
    ["a", "b", "c", "d"]
        .iter()
        .fold(clip, |clip, node| clip.track(format!("{node}/rotation"), turning(frames, random)))
}

/// The farthest that any node, or a point `radius` along any of its axes, strays at seventeenths of a frame.
fn true_error(scene: &Scene, clips: [&Clip; 2], radius: f32, per_second: u32) -> f32 {
    let alone = |clip: &Clip| {
        Scene { animations: Vec::new(), ..scene.clone() }.with("it", clip.clone()).compile().unwrap()
    };
    let (libraries, mut worst) = (clips.map(alone), 0.0f32);
    let times = (0..).map(|step| Time::from_frames(step, per_second * 17));
    for time in times.take_while(|time| *time <= clips[0].duration()) {
        let worlds = libraries.each_ref().map(|library| {
            let mut pose = library.rest_pose();
            library.animations()[0].sample(time, &mut pose);
            World::from(&pose)
        });
        for (node, axis, way) in
            libraries[0].rig().nodes().flat_map(|node| (0..9).map(move |at| (node, at / 3, at % 3)))
        {
            let [was, is] = worlds.each_ref().map(|world| world.matrix(node));
            let mut point = [0.0; 3];
            let length = was.0[axis].iter().map(|part| part * part).sum::<f32>().sqrt();
            point[axis] = [0.0, radius, -radius][way] / length;
            let [a, b] = [was, is].map(|matrix| matrix.transform_point(point));
            worst = worst.max((0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt());
        }
    }
    worst
}

/// Reduces, and checks what holds for any clip.
#[track_caller]
fn reduce(scene: &Scene, clip: &Clip, reduction: &Reduction, per_second: u32) -> Reduced {
    let reduced = reduction.apply(scene, clip, &Progress::default()).unwrap();
    let radius = reduction.skin.unwrap_or(100.0 * reduction.tolerance);
    let error = true_error(scene, [clip, &reduced.clip], radius, per_second);
    let reported = reduced.worst.as_ref().map_or(0.0, |worst| worst.distance);
    assert!(
        error <= reduction.tolerance && error <= reported * 1.01 + 1e-6,
        "{error} off; {reported} reported"
    );
    assert_eq!((reduced.clip.duration(), &reduced.clip.events), (clip.duration(), &clip.events));
    assert_eq!(
        reduced.keys_after,
        reduced.clip.tracks.iter().map(|(_, track)| track.keys.len()).sum::<usize>()
    );
    reduced
}

#[track_caller]
fn reduce_arm(nodes: Vec<Node>, clip: &Clip, tolerance: f32) -> Reduced {
    reduce(&Scene::new(nodes), clip, &Reduction::new(tolerance), 60)
}

#[test]
fn a_chain_keeps_within_the_tolerance_and_uses_most_of_it() {
    for (seed, frames, tolerance) in [(1, FRAMES, 0.001), (2, 400, 0.005)] {
        let reduced = reduce_arm(
            arm(),
            &dance(frames, &mut fastrand::Rng::with_seed(seed)).event(0.5, "step"),
            tolerance,
        );
        assert!(reduced.keys_after * 5 < reduced.keys_before, "{} keys", reduced.keys_after);
        assert!(reduced.worst.unwrap().distance > 0.8 * tolerance);
    }
}

#[test]
fn a_cubic_comes_back_as_two_keys_and_a_constant_as_one_without_shortening_the_clip() {
    let cubic = Clip::new().track("a/translation.y", captured(60, |time| [time * time * time]));
    let keys: Vec<_> = reduce_arm(arm(), &cubic, 0.001).clip.tracks[0].1.keys.iter().collect();
    assert_eq!(keys.iter().map(|key| key.value[0]).collect::<Vec<_>>(), [0.0, 1.0]);
    assert!((keys[1].tangent.written().unwrap().0[0] - 3.0).abs() < 0.01);

    let still = Clip::new().track("b/rotation", captured(600, |_| [0.0, 0.6, 0.0, 0.8]));
    assert_eq!(reduce_arm(arm(), &still, 0.001).keys_after, 1);
}

#[test]
fn a_leaf_s_rotation_counts() {
    let clip = Clip::new().track("d/rotation", turning(FRAMES, &mut fastrand::Rng::with_seed(3)));
    assert!((3..15).contains(&reduce_arm(arm(), &clip, 0.001).keys_after));
}

#[test]
fn the_tolerance_holds_at_the_skin_and_a_nearer_one_keeps_fewer_keys() {
    let (scene, clip) = (Scene::new(arm()), dance(200, &mut fastrand::Rng::with_seed(8)));
    let keys = |skin| reduce(&scene, &clip, &Reduction { skin, ..Reduction::new(0.01) }, 60).keys_after;
    let counts = [Some(0.001), Some(0.1), None, Some(10.0)].map(keys);
    assert!(counts[0] == counts[1] && counts[1..].is_sorted_by(|a, b| a < b), "{counts:?}");
}

#[test]
fn scaled_and_mirrored_parents_and_tracks_of_angles_and_scale_keep_within_it() {
    let mut random = fastrand::Rng::with_seed(4);
    for scale in [[10.0; 3], [-1.0, 1.0, 1.0], [1.0, 3.0, 0.5]] {
        let (mut nodes, mut size) = (arm(), wobble(0.2, &mut random));
        nodes[3].scale = scale;
        let clip = dance(FRAMES, &mut random)
            .track("b/angles", captured(FRAMES, wobble(50.0, &mut random)))
            .track("c/scale", captured(FRAMES, |time| size(time).map(|part| 1.0 + part)));
        let reduced = reduce_arm(nodes, &clip, 0.01);
        assert!(reduced.keys_after * 3 < reduced.keys_before, "{scale:?}: {} keys", reduced.keys_after);
    }
}

#[test]
fn an_error_that_a_constraint_magnifies_is_still_within_it() {
    let mut nodes = arm();
    nodes[0].reach = Some(Reach::new("goal"));
    nodes[1].angles[2] = 20.0;
    nodes.push(Node::new("goal"));
    let clip = Clip::new()
        .track("goal/translation", captured(FRAMES, |time| [1.39 + 0.1 * (5.0 * time).sin(), 0.0, 0.0]));
    let reduced = reduce_arm(nodes, &clip, 0.005);
    assert!(reduced.keys_after * 2 < reduced.keys_before, "{} keys", reduced.keys_after);
}

#[test]
fn jumps_steps_glitches_and_shaped_handles_survive() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut moving, mut turning) =
        (captured(FRAMES, wobble(0.5, &mut random)), turning(FRAMES, &mut random));
    moving.keys.insert_in_order(Key::new(frame(30), [9.0; 3]));
    moving.keys.update(50, |key| (key.interpolation, key.value[0]) = (Interpolation::Step, -4.0));
    turning.keys.update(40, |key| key.value = [0.0, 1.0, 0.0, 0.05].into());
    turning.keys.splice(
        60..80,
        [Key::new(frame(60), [0.0, 0.0, -0.6, -0.8]).slope([1.0, 0.0, 0.0, 0.0]).weights(0.3, 0.9)],
    );
    let looping =
        captured(20, wobble(0.1, &mut random)).extrapolate(Extrapolation::Hold, Extrapolation::Linear);
    let clip = Clip::new()
        .track("a/translation", moving)
        .track("a/rotation", turning)
        .track("b/translation", looping);
    let reduced = reduce_arm(arm(), &clip, 0.002);
    assert!(reduced.keys_after * 3 < reduced.keys_before, "{} keys", reduced.keys_after);
}

#[test]
fn protected_keys_keep_their_times_and_values() {
    let clip = dance(FRAMES, &mut fastrand::Rng::with_seed(6));
    let protected = [(Target::from("a/translation"), [7, 8, 41].into())].into();
    let reduced = reduce(&Scene::new(arm()), &clip, &Reduction { protected, ..Reduction::new(0.05) }, 60);
    for wanted in [7, 8, 41].map(|index| clip.tracks[0].1.keys.get(index).unwrap()) {
        assert!(
            reduced.clip.tracks[0]
                .1
                .keys
                .iter()
                .any(|key| (key.time, &key.value) == (wanted.time, &wanted.value))
        );
    }
    assert!(reduced.clip.tracks[0].1.keys.len() < 10);
}

#[test]
fn morph_weights_keep_within_half_a_percent_of_their_range() {
    let scene = Scene::new([Node { weights: vec![0.0; 6], ..Node::new("face") }]);
    let track =
        captured(FRAMES, |time| [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|pace| 0.5 + 0.5 * (pace * time).sin()));
    let reduced =
        reduce(&scene, &Clip::new().track("face/weights", track.clone()), &Reduction::new(10.0), 60);
    let [was, is] = [&track, &*reduced.clip.tracks[0].1].map(|track| lissom::Curve::new(track).unwrap());
    for (part, time) in (0..1500).flat_map(|at| (0..6).map(move |part| (part, Time::from_frames(at, 1000)))) {
        assert!((was.component(part, time) - is.component(part, time)).abs() <= 0.005);
    }
    assert!(reduced.keys_after < 12);
}

#[test]
fn a_tolerance_below_rounding_changes_no_motion_and_a_bad_one_or_a_cancel_is_refused() {
    let (scene, mut clip) = (Scene::new(arm()), dance(20, &mut fastrand::Rng::with_seed(7)));
    // The points around a leaf close in with the tolerance, so its rotation may always stray by 0.6°.
    clip.tracks.retain(|(target, _)| *target.node != *"d");
    assert_eq!(reduce_arm(arm(), &clip, 1e-12).clip, clip);
    for tolerance in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let error = Reduction::new(tolerance).apply(&scene, &clip, &Progress::default()).unwrap_err();
        assert_eq!(error.to_string(), "a tolerance is a distance above zero");
        let reduction = Reduction { skin: Some(tolerance), ..Reduction::new(0.01) };
        let error = reduction.apply(&scene, &clip, &Progress::default()).unwrap_err();
        assert_eq!(error.to_string(), "a skin is a distance above zero");
    }
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        Reduction::new(0.01).apply(&scene, &clip, &progress).unwrap_err().to_string(),
        "it was cancelled"
    );
}

/// This take is in centimetres.
#[test]
#[cfg(feature = "bvh")]
fn a_short_real_capture_keeps_a_sixth_of_its_keys_at_a_millimetre_and_a_twentieth_at_five() {
    for file in corpus("bvh", &["bvh"]).into_iter().filter(|file| file.ends_with("cmu_daz_02_02.bvh")) {
        let document = lissom_formats::load(file).unwrap();
        for (tolerance, share) in [(0.1, 6), (0.5, 20)] {
            let reduced = reduce(&document.scene, clip(&document, 0), &Reduction::new(tolerance), 120);
            assert!(reduced.keys_after * share <= reduced.keys_before, "{} keys", reduced.keys_after);
        }
    }
}

/// A unit of this take is 56 mm, so the skin is 10 cm away at both tolerances.
#[test]
#[cfg(feature = "bvh")]
fn a_long_real_capture_keeps_a_sixth_of_its_keys_at_a_millimetre_and_a_twentieth_at_five() {
    for file in corpus("bvh", &["bvh"]).into_iter().filter(|file| file.ends_with("cmu_01_01.bvh")) {
        let document = lissom_formats::load(file).unwrap();
        for (tolerance, skin, share) in [(0.018, None, 6), (0.09, Some(1.8), 20)] {
            let reduction = Reduction { skin, ..Reduction::new(tolerance) };
            let reduced = reduction.apply(&document.scene, clip(&document, 0), &Progress::default()).unwrap();
            assert!(reduced.keys_after * share <= reduced.keys_before, "{} keys", reduced.keys_after);
            assert!(reduced.worst.unwrap().distance <= tolerance);
        }
    }
}

#[test]
#[cfg(feature = "gltf")]
fn the_benchmark_s_long_clip_keeps_few_keys_at_a_millimetre_and_packs_small() {
    for file in corpus("../bench", &["glb"]).into_iter().filter(|file| file.ends_with("long.glb")) {
        let document = lissom_formats::load(file).unwrap();
        let reduced =
            Reduction::new(0.001).apply(&document.scene, clip(&document, 0), &Progress::default()).unwrap();
        assert!(reduced.keys_after <= 5500 && reduced.worst.unwrap().distance <= 0.001);
        let scene = Scene { animations: Vec::new(), ..document.scene }.with("long", reduced.clip);
        assert!(scene.bake(lissom::Packing::Smallest).unwrap().len() < 199_000);
    }
}
