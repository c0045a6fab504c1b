//! Comments, and a person's own layout, through opening and saving.

mod anywhere;
mod layout;
mod lists;

use std::collections::HashSet;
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

fn with_keys(keys: &str) -> String {
    format!(
        r#"(version: 1, nodes: [(name: "a")], animations: {{"it": Clip(tracks: {{"a/scale.x": (keys: [{keys}])}})}})"#
    )
}

/// How many lines of `new` are not in `old`.
fn new_lines(old: &str, new: &str) -> usize {
    let old: HashSet<_> = old.lines().collect();
    new.lines().filter(|line| !old.contains(line)).count()
}

#[test]
fn every_comment_is_written_back_where_it_was() {
    assert_eq!(to_ron(&from_ron(COMMENTED).unwrap()), COMMENTED);
    assert_eq!(to_ron(&from_ron(&COMMENTED.replace('\n', "\r\n")).unwrap()), COMMENTED);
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

#[test]
fn comments_in_a_row_keep_their_order() {
    let text =
        to_ron(&from_ron("(version: 1, nodes: [\n/* a */ /* b */ // c\n/* d */ (name: \"n\")])").unwrap());
    assert!(text.contains("/* a */\n        /* b */\n        // c\n        /* d */ (name"), "{text}");
}

#[test]
fn a_comment_above_a_leading_comma_is_on_the_item_after_it() {
    let text = "(version: 1, nodes:\n[ (name: \"a\") // On a.\n// On b.\n, (name: \"b\")\n])";
    let mut document = from_ron(text).unwrap();
    Arc::make_mut(&mut document.scene.nodes).reverse();
    let text = to_ron(&document);
    assert!(text.contains("// On b.\n        (name: \"b\"),\n        (name: \"a\"), // On a.\n"), "{text}");
}

#[test]
fn a_key_that_passes_others_takes_its_own_comment_along() {
    for values in [[0, 1, 0, 1], [0, 0, 0, 1], [0, 0, 0, 0], [3, 1, 2, 0]] {
        let keys: String = (0..)
            .zip(values)
            .map(|(time, value)| format!("(time: {time}, value: {value}), // Was {time}.\n"))
            .collect();
        for to in [1.5, 2.5, 4.5] {
            let mut document = from_ron(&with_keys(&keys)).unwrap();
            change_keys(&mut document, |keys| {
                keys[0].time = to.into();
                keys.sort_by_key(|key| key.time);
            });
            let text = to_ron(&document);
            for ((was, time), value) in (0..).zip([to, 1.0, 2.0, 3.0]).zip(values) {
                assert!(
                    text.contains(&format!("(time: {time:?}, value: {value}.0), // Was {was}.")),
                    "{text}"
                );
            }
        }
    }
}
