//! `docs/tutorials/capture.md`: a capture is imported, trimmed, smoothed, reduced, looped and exported, and then a
//! folder of them from the command line.

use std::f32::consts::TAU;
use std::path::Path;
use std::process::Command;

use glam::Vec3;
use lissom::{Animation, Clip, Library, Scene, Time, World};

use crate::window::Window;

const MILLIMETRE: f32 = 0.1;
const STRIDE_FRAMES: u16 = 50;
const SPEED: f32 = 100.0;

/// A leg that walks at 120 Hz, in centimetres, with jitter. Like many takes it starts with one frame of T-pose.
fn take(seed: u64) -> String {
    let (mut random, turns) = (fastrand::Rng::with_seed(seed), "Zrotation Xrotation Yrotation");
    let row = |frame: u16| {
        let (phase, time) = (TAU * f32::from(frame) / f32::from(STRIDE_FRAMES), f32::from(frame) / 120.0);
        let [thigh, shin] =
            [25.0 * phase.sin(), 30.0 + 30.0 * phase.cos()].map(|own| own + 0.3 * random.f32());
        format!("0 {} {} 0 0 0 0 {thigh} 0 0 {shin} 0\n", 90.0 + phase.cos() + time, SPEED * time)
    };
    format!(
        "HIERARCHY\nROOT hips\n{{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition {turns}\n\
         JOINT thigh\n{{\nOFFSET 9 0 0\nCHANNELS 3 {turns}\nJOINT shin\n{{\nOFFSET 0 -45 0\nCHANNELS 3 {turns}\n\
         End Site\n{{\nOFFSET 0 -45 0\n}}\n}}\n}}\n}}\nMOTION\nFrames: 161\nFrame Time: .0083333\n{}\n{}",
        "0 ".repeat(12),
        (1..=160).map(row).collect::<String>(),
    )
}

fn foot(library: &Library, time: Time) -> Vec3 {
    let mut pose = library.rest_pose();
    last(library).sample(time, &mut pose);
    World::from(&pose).position(library.rig().node("shin_end").unwrap()).into()
}

fn last(library: &Library) -> &Animation {
    library.animations().last().unwrap()
}

/// How much the foot shakes: the sum of its fourth differences, frame by frame.
fn jitter(library: &Library) -> f32 {
    let places: Vec<_> =
        (0..=STRIDE_FRAMES).map(|frame| foot(library, Time::from_frames(frame.into(), 120))).collect();
    places.array_windows().map(|[a, b, c, d, e]| (a + e - 4.0 * (b + d) + 6.0 * c).length()).sum()
}

/// Whole strides in few keys, whose end is the start moved on by the distance walked.
#[track_caller]
fn assert_is_a_walk_cycle(path: &Path) {
    let library = lissom_formats::load_library(path).unwrap();
    let (length, stride) = (last(&library).duration(), Time::from_frames(STRIDE_FRAMES.into(), 120));
    assert!([stride, stride * 2, stride * 3].contains(&length), "{length}");
    let travel = foot(&library, length) - foot(&library, Time::ZERO);
    assert!(travel.abs_diff_eq(Vec3::Z * SPEED * length.seconds() as f32, 0.01), "{travel}");
    assert!((last(&library).key_count() as f64) < 4.0 * 120.0 * length.seconds() / 4.0);
}

#[test]
fn a_capture_is_cleaned_and_exported_in_the_editor() {
    let (folder, mut window) =
        (tempfile::tempdir().unwrap(), Window::new(Scene::default().with("clip", Clip::new())));
    let [bvh, glb] = ["walk.bvh", "walk.glb"].map(|name| folder.path().join(name));
    std::fs::write(&bvh, take(1)).unwrap();
    window.press("Ctrl+I");
    window.enter(bvh.to_str().unwrap());
    let imported = window.session().library().clone();
    assert_eq!(imported.animations().len(), 1);

    window.run("clip.trim");
    assert!(window.editor().notice.as_ref().unwrap().text.starts_with("Mark the part to keep"));
    window.press("Right");
    window.press("OpenBracket");
    window.run("clip.find_loop");
    let (from, _) = window.session().transport().range().unwrap();
    window.run("clip.trim");
    let trimmed = window.session().library().clone();
    assert!(from > Time::ZERO && window.session().transport().range().is_none());
    assert_eq!(foot(&trimmed, Time::ZERO), foot(&imported, from));

    window.press("Alt+Shift+S");
    window.press("Alt+Shift+S");
    let smoothed = window.session().library().clone();
    assert!(jitter(&smoothed) < jitter(&trimmed) / 4.0);

    window.run("keys.reduce");
    window.click("Tolerance");
    window.press("Ctrl+A");
    window.enter(&MILLIMETRE.to_string());
    window.wait_for("%)");
    window.click("Reduce");
    let reduced = window.session().library().clone();
    let times = (0..=1700).map(|step| last(&reduced).duration().scaled(f64::from(step) / 1700.0));
    let worst = times.map(|time| foot(&reduced, time).distance(foot(&smoothed, time))).fold(0.0, f32::max);
    assert!(worst > MILLIMETRE / 2.0 && worst <= MILLIMETRE, "{worst}");

    window.run("clip.loop_travelling");
    window.run("export.glb_one");
    window.enter(glb.to_str().unwrap());
    assert_is_a_walk_cycle(&glb);

    (0..5).for_each(|_| window.press("Ctrl+Z"));
    assert_eq!(last(window.session().library()).key_count(), last(&imported).key_count());
}

/// Whether `lissom` succeeds in `folder`, and its messages.
fn lissom(folder: &Path, line: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lissom"));
    let output = command.args(line.split_whitespace()).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("takes")).unwrap();
    files
        .iter()
        .for_each(|(name, text)| std::fs::write(folder.path().join("takes").join(name), text).unwrap());
    folder
}

#[test]
fn the_tutorial_s_command_cleans_a_folder_and_carries_on_past_a_bad_file() {
    let tutorial = include_str!("../../../../../docs/tutorials/capture.md");
    let line = tutorial.lines().find_map(|line| line.strip_prefix("lissom ")).unwrap();
    let line = line.replace("0.018", &MILLIMETRE.to_string());
    let folder = folder_of(&[
        ("walk.v2.bvh", &take(2)),
        ("ходьба 1.BVH", &take(3)),
        ("._walk.bvh", ""),
        ("notes.txt", ""),
    ]);
    let (is_done, messages) = lissom(folder.path(), &line);
    assert!(is_done && messages.contains("Converted 2 of 2 files"), "{messages}");

    std::fs::remove_dir_all(folder.path().join("loops")).unwrap();
    std::fs::write(folder.path().join("takes/cut.bvh"), &take(4)[..900]).unwrap();
    let (is_done, messages) = lissom(folder.path(), &line);
    assert!(!is_done && messages.contains("cut.bvh") && messages.contains("Converted 2 of 3"), "{messages}");
    for name in ["walk.v2.glb", "ходьба 1.glb"] {
        assert_is_a_walk_cycle(&folder.path().join("loops").join(name));
    }
}

#[test]
fn a_folder_s_conversion_never_writes_over_an_input_or_over_its_own_results() {
    let (text, scene) = (take(5), "(version: 1)");
    let folder = folder_of(&[("a.bvh", &text)]);
    let (is_done, messages) = lissom(folder.path(), "convert takes ./takes --format bvh --smooth 1");
    assert!(!is_done && messages.contains("written over"), "{messages}");
    assert_eq!(std::fs::read_to_string(folder.path().join("takes/a.bvh")).unwrap(), text);
    let (is_done, messages) = lissom(folder.path(), "convert takes/a.bvh a.ron --from 9");
    assert!(!is_done && messages.contains("nothing is left"), "{messages}");

    let folder = folder_of(&[("a.bvh", &text), ("A.ron", scene)]);
    let (is_done, messages) = lissom(folder.path(), "convert takes out --format glb");
    assert!(!is_done && messages.contains("both") && !folder.path().join("out").exists(), "{messages}");
}
