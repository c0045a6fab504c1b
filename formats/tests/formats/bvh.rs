use lissom::{Clip, Key, Node, Scene, Time, Track, World};
use lissom_formats::{Document, load};

use crate::support::*;

const ARM: &str = include_str!("../models/arm.bvh");

fn read(text: &str) -> Document {
    load_bytes("take.bvh", text.as_bytes()).unwrap().document
}

fn last_position(document: &Document, node: &str) -> [f32; 3] {
    let library = document.compile().unwrap();
    let (mut pose, mut world) = (library.rest_pose(), World::default());
    library.animation("take").unwrap().sample(Time::MAX, &mut pose);
    world.update(&pose);
    world.position(library.rig().node(node).unwrap())
}

#[test]
fn each_joint_turns_in_its_own_order_and_positions_replace_offsets() {
    let document = read(ARM);
    // Rz·Rx takes y to z, and x to y; Rx·Rz takes y to −x.
    assert_near(&last_position(&document, "rig:Upper Arm"), &[1.0, 0.0, 0.0], 1e-6);
    assert_near(&last_position(&document, "hand"), &[1.0, 0.0, 2.5], 1e-5);
    assert_near(&last_position(&document, "hand_end"), &[1.0, -1.0, 2.5], 1e-5);
}

#[test]
fn positions_near_zero_add_to_offsets() {
    let document = read(&ARM.replace("0 0 0 2 0 0", "0 0 0 0 0 0").replace("2.5", "0.5"));
    assert_near(&last_position(&document, "hand"), &[1.0, 9.0, 2.5], 1e-5);
}

#[test]
fn a_rounded_frame_time_gives_the_exact_rate() {
    for (period, ratio) in [
        (".0083333", (120, 1)),
        (".03333", (30, 1)),
        ("0.041667", (24, 1)),
        ("0.033367", (30_000, 1_001)),
        ("3.3e-2", (1_000, 33)),
        ("2", (1, 2)),
    ] {
        let document = read(&ARM.replace(".0083333", period));
        assert_eq!(
            (document.frame_rate.ratio(), clip(&document, 0).duration()),
            (ratio, document.frame_rate.time(1))
        );
    }
}

#[test]
fn layout_and_letter_case_do_not_matter() {
    let plain = ARM.replace('\r', "");
    let restyled = plain.replace("\n{", " {").replace("End Site", "end site").replace("Frames: ", "FRAMES:");
    let wrapped = format!("\u{feff}{}\n\n", plain.replace("0 2.5", "0\n\t2.5"));
    for text in
        [plain.replace('\n', " \r\n"), plain.replace('\n', "\r"), plain.trim().into(), restyled, wrapped]
    {
        assert_eq!(read(&text).scene, read(ARM).scene);
    }
}

#[test]
fn faults_are_refused_with_their_line() {
    for (old, new, line, cause) in [
        ("Frames: 2", "Frames: 4000000000", 17, "states 4000000000 frames but has 2"),
        ("0 0 0 1 0", "0 0 1 0", 20, "frame 1: it does not have the 12 numbers"),
        ("2.5", "nan", 20, "frame 2: expected a finite number, but found `nan`"),
        ("0 90 90 0", "0 90", 21, "but the file ends"),
        ("6 Xposition", "6 Wposition", 9, "expected a channel"),
        (".0083333", "0", 18, "a frame must last"),
    ] {
        let error = load_bytes("a.bvh", ARM.replacen(old, new, 1).as_bytes()).unwrap_err();
        assert!(error.position.unwrap().line == line && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn frames_past_the_stated_count_are_kept_with_a_warning() {
    let loaded = load_bytes("a.bvh", ARM.replace("Frames: 2", "Frames: 1").as_bytes()).unwrap();
    assert_eq!((track(&loaded.document).keys.len(), loaded.warnings.len()), (2, 1));
}

fn through_bvh(document: &Document) -> Document {
    load_bytes("take.bvh", &exported(document, "take.bvh").0).unwrap().document
}

#[test]
fn export_keeps_world_positions_through_scale_and_several_roots() {
    let nodes = [
        Node { translation: [0.0, 2.0, 0.0], ..Node::child("ball", "big") },
        Node { scale: [3.0, 2.0, 1.0], angles: [0.0, 30.0, 0.0], ..Node::new("big") },
        Node { translation: [1.0, 1.0, 0.0], ..Node::child("tip", "ball") },
        Node::new("other"),
    ];
    let clip = Clip::new()
        .track("ball/translation.y", Track::new([Key::new(0.0, 0.0), Key::new(1.0, 0.5)]))
        .track("ball/angles", Track::new([Key::new(0.0, [0.0; 3]), Key::new(1.0, [200.0, 100.0, 720.0])]));
    let document = Scene::new(nodes).with("it", clip).into();
    let frames: Vec<_> = (0..=60).map(|frame| Time::from_frames(frame, 60)).collect();
    assert_same_motion(&document, &through_bvh(&document), &frames, 0.0, 1e-4);
}

#[test]
fn exported_angles_do_not_wrap() {
    let spin = Track::new([Key::new(0.0, 0.0), Key::new(1.0, 720.0)]);
    let text =
        String::from_utf8(exported(&document_of(Clip::new().track("a/angles.x", spin)), "a.bvh").0).unwrap();
    let last: Vec<f32> = text.lines().last().unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
    assert_near(&last, &[0.0, 0.0, 0.0, 0.0, 720.0, 0.0], 1e-3);
}

#[test]
fn export_names_what_it_leaves_out() {
    let clip = Clip::new().track("a/opacity", Track::new([Key::new(0.0, 0.5)])).event(0.0, "go");
    assert_eq!(exported(&document_of(clip), "a.bvh").1, ["BVH has no place for `opacity`, events"]);
}

#[test]
fn the_corpus_survives_export() {
    for file in corpus("bvh", &["bvh"]).into_iter().filter(|file| file.metadata().unwrap().len() < 300_000) {
        let document = load(&file).unwrap();
        let copy = through_bvh(&document);
        assert_eq!(
            (copy.frame_rate, copy.scene.nodes.len()),
            (document.frame_rate, document.scene.nodes.len())
        );
        assert_same_motion(&document, &copy, &[0.0, 0.21, 1.0, 99.0].map(Time::from_seconds), 1.0, 2e-3);
    }
}
