//! Comments, and a person's own layout, through opening and saving.

use std::sync::Arc;

use lissom::{Clip, Key, Motion, Tangent, Time, Track};
use lissom_formats::{Document, from_ron, save_like, to_ron};

use crate::support::*;

/// A comment in every kind of place, laid out as saving does.
const COMMENTED: &str = r#"// The top.
/* A block,
   /* nested */ too. */
( // The record.
    version: 1, // Always.
    nodes: [
        // The hero.
        (name: "a", translation: (/* left */ -1.0, 0.0 /* floor */, 0.0)),

        // Props, at "http://example.org/*".
        (
            name: "b // c",
            opacity: 1.0, // The default, spelt out.
            shape: Sphere(radius: 0.5 /* as usual */),
        ),
        // More to come.
    ],
    animations: {
        "hop": Clip(
            tracks: {
                // Height.
                "a/translation.y": (keys: [ // Two keys.
                    (time: 0.0, value: 0.0), // Take-off.
                    (time: 1.0, value: 2.0),
                ]), // End of height.
            },
            events: [
                // None yet.
            ],
        ),
        "story": Timeline([
            // First.
            Play("hop"),
            Muted(Sequence([
                Wait(1.0), // A breath.
            ])),
            Cascade(every: 0.1, steps: [
                // Inside.
                Event("x"),
            ]),
        ]),
    },
) // The end.
// Below.
"#;

fn saved_like(document: &Document, old: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let text = save_like(document, old.as_bytes(), folder.path().join("a.ron")).unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("a.ron")).unwrap(), text);
    assert_eq!(from_ron(&text).unwrap().scene, document.scene);
    text
}

fn change_keys(document: &mut Document, change: impl FnOnce(&mut Vec<Key>)) {
    let Motion::Clip(clip) = &mut document.scene.animations[0].motion else { panic!("not a clip") };
    let track = Arc::make_mut(&mut Arc::make_mut(clip).tracks[0].1);
    let mut keys = track.keys.iter().collect();
    change(&mut keys);
    track.keys = keys.into_iter().collect();
}

/// How many lines of `new` are not in `old`.
fn new_lines(old: &str, new: &str) -> usize {
    new.lines().filter(|line| !old.lines().any(|own| own == *line)).count()
}

#[test]
fn every_comment_is_written_back_where_it_was() {
    assert_eq!(to_ron(&from_ron(COMMENTED).unwrap()), COMMENTED);
    assert_eq!(to_ron(&from_ron(&COMMENTED.replace('\n', "\r\n")).unwrap()), COMMENTED);
}

#[test]
fn a_comment_between_any_two_tokens_survives_once() {
    let mut random = fastrand::Rng::with_seed(3);
    for text in VERSION_1.into_iter().cycle().take(60) {
        let (mut commented, mut count, mut is_quoted, mut last) = (String::new(), 0, false, ' ');
        for letter in text[text.find("(\n").unwrap()..].chars() {
            is_quoted ^= letter == '"' && last != '\\';
            let is_boundary = "([{,:".contains(last) || ")]},".contains(letter);
            if is_boundary && !is_quoted && letter != '"' && random.u8(..8) == 0 {
                count += 1;
                let forms =
                    [format!("/* <{count}> */"), format!("// <{count}>\n"), format!("\n// <{count}>\n")];
                commented += &random.choice(forms).unwrap();
            }
            commented.push(letter);
            last = letter;
        }
        let document = from_ron(&commented).unwrap();
        let written = to_ron(&document);
        (1..=count).for_each(|own| assert_eq!(written.matches(&format!("<{own}>")).count(), 1, "{written}"));
        let again = from_ron(&written).unwrap();
        assert_eq!(again.scene, from_ron(text).unwrap().scene);
        assert_eq!(to_ron(&again), written);
        assert_eq!(saved_like(&document, &commented), commented);
    }
}

#[test]
fn comments_follow_changes_that_a_program_makes() {
    let mut document = from_ron(COMMENTED).unwrap();
    Arc::make_mut(&mut document.scene.nodes).reverse();
    change_keys(&mut document, |keys| keys.iter_mut().for_each(|key| key.time += Time::SECOND));
    document.comments.follow(&document.scene);
    change_keys(&mut document, |keys| keys.insert(0, Key::new(0.0, 7.0)));
    let Motion::Timeline(story) = &mut document.scene.animations[1].motion else { panic!("not a timeline") };
    Arc::make_mut(story).steps.remove(0);
    document.scene.animations.reverse();
    let text = to_ron(&document);
    for kept in [
        "),\n        // The hero.\n        (name: \"a\"",
        "(time: 1.0, value: 0.0), // Take-off.",
        "// [deleted step] First.\n            Muted(",
        "Wait(1.0), // A breath.",
        "// Inside.\n                Event(\"x\")",
    ] {
        assert!(text.contains(kept), "{kept} is not in {text}");
    }
}

const HANDWRITTEN: &str = "\u{feff}#![enable(implicit_some)]\r
Document(\r
  nodes: [ Node(name: \"a\", opacity: 1) ], version: 1,\r
\r
  animations: { \"it\": Clip(tracks: {\r
    \"a/translation.x\": (keys: [\r
      (value: 0,   time: 0,   interpolation: Linear),  // rest\r
      (value: 1e1, time: .5,  interpolation: Linear),  // peak\r
      (value: 3,   time: 1,   interpolation: Linear)\r
    ]),\r
    \"a/color.r\": (keys: [(time: 0, value: 1), (time: 2, value: 0)])\r
  }) }\r
)";

#[test]
fn changing_one_key_of_a_handwritten_file_changes_only_that() {
    let mut document = from_ron(HANDWRITTEN).unwrap();
    assert_eq!(saved_like(&document, HANDWRITTEN), HANDWRITTEN);
    change_keys(&mut document, |keys| keys[1].value = 8.0.into());
    assert_eq!(saved_like(&document, HANDWRITTEN), HANDWRITTEN.replace("1e1", "8.0"));
    change_keys(&mut document, |keys| keys[1].tangent = Tangent::Flat);
    let expected =
        HANDWRITTEN.replace("1e1", "8.0").replace("Linear),  // peak", "Linear, tangent: Flat),  // peak");
    assert_eq!(saved_like(&document, HANDWRITTEN), expected);
}

#[test]
fn a_new_key_that_relies_on_its_track_rewrites_only_that_track() {
    let mut document = from_ron(HANDWRITTEN).unwrap();
    change_keys(&mut document, |keys| keys.push(Key { time: Time::SECOND * 2, ..keys[0].clone() }));
    let text = saved_like(&document, HANDWRITTEN);
    let untouched = |text: &str| -> Vec<String> {
        let lines = text.lines().filter(|line| line.contains("Node(") || line.contains("color.r"));
        lines.map(Into::into).collect()
    };
    assert_eq!(untouched(&text), untouched(HANDWRITTEN));
    assert!(text.contains("value: 10.0), // peak"), "{text}");
}

#[test]
fn items_that_come_and_go_take_the_layout_of_their_neighbours() {
    let old = "(version: 1, nodes: [(name: \"a\"), (name:\"b\")], animations: {\"it\": Timeline([\n\tWait(1),\n\tWait(2)\n])})";
    let mut document = from_ron(old).unwrap();
    Arc::make_mut(&mut document.scene.nodes).insert(0, lissom::Node::new("new"));
    document.scene.animations[0].motion = lissom::Timeline::new().wait(1.0).wait(2.0).event("x").into();
    let expected = old.replace("[(name", "[(name: \"new\"), (name").replace("(2)", "(2),\n\tEvent(\"x\")");
    assert_eq!(saved_like(&document, old), expected);
}

#[test]
fn changing_one_key_of_a_long_even_track_changes_about_one_line() {
    let even =
        (0..100_u8).map(|frame| Key::new(Time::from_frames(i64::from(frame) + 1, 30), f32::from(frame)));
    let document = document_of(Clip::new().track("a/translation.x", Track::new(even)));
    let changes: [fn(&mut Vec<Key>, usize); 6] = [
        |keys, at| keys[at].value = 0.5.into(),
        |keys, at| keys[at].tangent = Tangent::Flat,
        |keys, at| keys[at].time += Time::from_seconds(0.01),
        |keys, at| keys[at].time -= Time::from_seconds(0.01),
        |keys, at| _ = keys.remove(at),
        |keys, at| keys.insert(at, Key { value: 0.5.into(), ..keys[at].clone() }),
    ];
    let old = to_ron(&document);
    for (change, at) in changes.into_iter().flat_map(|change| [0, 1, 2, 50, 99].map(|at| (change, at))) {
        let mut changed = document.clone();
        change_keys(&mut changed, |keys| change(keys, at));
        let new = saved_like(&changed, &old);
        assert!(new_lines(&old, &new) <= 2, "{new}");
    }
}

#[test]
fn even_keys_that_were_written_with_their_times_stay_so() {
    let keys: String = (0..20).map(|frame| format!("(time: {frame}, value: {frame}),\n")).collect();
    let old = format!(
        r#"(version: 1, nodes: [(name: "a")], animations: {{"it": Clip(tracks: {{"a/scale.x": (keys: [{keys}])}})}})"#
    );
    let mut document = from_ron(&old).unwrap();
    change_keys(&mut document, |keys| keys[7].value = 0.5.into());
    assert_eq!(saved_like(&document, &old), old.replace("value: 7)", "value: 0.5)"));
}

#[test]
fn a_bare_value_falls_on_the_frame_after_the_key_before_it() {
    let text = r#"(version: 1, nodes: [(name: "a")], animations: {"it": Clip(tracks: {"a/scale.x": (
        start: 1, rate: 4, values: [(time: 0.1, value: 0), 1, 2, (time: 2, value: 3), 4, (time: 2.6, value: 5), 6],
    )})})"#;
    let keys = [0.1, 1.0, 1.25, 2.0, 2.25, 2.6, 2.75].into_iter().zip(0_u8..);
    let track = Track::new(keys.map(|(time, value)| Key::new(time, f32::from(value))));
    let expected = Motion::from(Clip::new().track("a/scale.x", track));
    assert_eq!(from_ron(text).unwrap().scene.motion("it"), Some(&expected));
}
