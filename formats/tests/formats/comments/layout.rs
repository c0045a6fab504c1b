//! A person's own layout and spellings, through saving.

use super::*;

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
fn a_long_file_keeps_its_layout_too() {
    let old = format!("{HANDWRITTEN}\r\n// {}", "-".repeat(4 << 20));
    let mut document = from_ron(&old).unwrap();
    change_keys(&mut document, |keys| keys[1].value = 8.0.into());
    assert!(saved_like(&document, &old) == old.replace("1e1", "8.0"));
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
fn a_field_that_is_added_after_a_comment_gets_a_line() {
    let old = "(version: 1, nodes: [(name:\"a\", // One.\n  scale:(2,2,2) // Two.\n)])";
    let mut document = from_ron(old).unwrap();
    Arc::make_mut(&mut document.scene.nodes)[0].opacity = 0.5;
    assert_eq!(saved_like(&document, old), old.replace(" // Two.", ", // Two.\n  opacity: 0.5"));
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
    let old = with_keys(&keys);
    let mut document = from_ron(&old).unwrap();
    change_keys(&mut document, |keys| keys[7].value = 0.5.into());
    assert_eq!(saved_like(&document, &old), old.replace("value: 7)", "value: 0.5)"));
}

#[test]
fn even_keys_with_comments_inside_keep_them_there() {
    let old = with_keys(
        &(0..20).map(|at| format!("(time: {at}, /* Metres. */ value: {at}),\n")).collect::<String>(),
    );
    let mut document = from_ron(&old).unwrap();
    assert!(to_ron(&document).contains("(time: 7.0, /* Metres. */ value: 7.0),"));
    change_keys(&mut document, |keys| keys[7].value = 0.5.into());
    assert_eq!(saved_like(&document, &old), old.replace("value: 7)", "value: 0.5)"));
}

#[test]
fn removing_a_step_leaves_its_twins_and_its_neighbours_as_they_were() {
    let old = r#"(version: 1, animations: {"it": Timeline([
  Event("x"),
  Wait(1),
  Sequence([ // Outer.
    Wait(2),
    Wait(1e0), // Inner.
  ]),
  Wait(1.00), // Last.
])})"#;
    let mut document = from_ron(old).unwrap();
    let Motion::Timeline(timeline) = &mut document.scene.animations[0].motion else {
        panic!("not a timeline")
    };
    Arc::make_mut(timeline).steps.remove(1);
    assert_eq!(saved_like(&document, old), old.replace("  Wait(1),\n", ""));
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

#[test]
fn one_stray_line_end_does_not_change_all_the_others() {
    let plain = to_ron(&from_ron(CLIP).unwrap());
    let (document, windows) = (from_ron(&plain).unwrap(), plain.replace('\n', "\r\n"));
    assert_eq!(saved_like(&document, &plain.replacen('\n', "\r\n", 1)), plain);
    assert_eq!(saved_like(&document, &windows.replacen("\r\n", "\n", 1)), windows);
}
