//! Comments stay beside what they describe through the editor's edits.

use lissom::{Name, StepId, Time};
use lissom_formats::to_ron;
use lissom_model::edits::{self, Group, NodePlace};
use lissom_model::keys::{CurveId, Grab, KeySelection, Rotations, TimeMap, ValueMap};
use lissom_model::{Draft, Edited, Session};

const TEXT: &str = r#"(
    version: 1,
    nodes: [
        (name: "ball"), // hero
        (name: "lamp"), // light
        (name: "floor"),
    ],
    animations: {
        // bounce
        "hop": Clip(
            tracks: {
                // height
                "ball/translation.y": (keys: [
                    (time: 0.0, value: 0.0), // start
                    (time: 1.0, value: 2.0), // peak
                    (time: 2.0, value: 0.0), // end
                ]),
            },
        ),
        "story": Timeline([
            Play("hop"), // opener
            Tween(target: "lamp/opacity", to: 0.5, over: 1.0), // dim
            Event("done"), // cue
        ]),
    },
)
"#;

fn edited(session: &mut Session, edit: impl FnOnce(&mut Draft) -> Edited) {
    session.edit("Edit", edit).unwrap();
}

#[track_caller]
fn assert_has(session: &Session, pieces: &[&str]) {
    let text = to_ron(session.document()).lines().map(str::trim).collect::<Vec<_>>().join("\n");
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "{piece} is not in\n{text}"));
}

#[track_caller]
fn assert_undo_restores(session: &mut Session) {
    while session.history().undo_name().is_some() {
        session.undo();
    }
    assert_eq!(to_ron(session.document()), TEXT);
}

fn select_steps(session: &mut Session, positions: &[usize]) {
    session.select(|selection| selection.open(Some("story".into())));
    let ids: Vec<StepId> = positions.iter().map(|at| session.plan().steps[*at].step.id).collect();
    session.select(|selection| selection.steps = ids.into_iter().collect());
}

#[test]
fn through_renaming_and_reordering() {
    let session = &mut Session::from_text("it", TEXT).unwrap();
    edited(session, |draft| edits::rename_node(draft, "ball", "orb"));
    edited(session, |draft| {
        edits::move_nodes(draft, &[Name::from("orb")], &NodePlace::After("floor".into()))
    });
    edited(session, |draft| edits::rename_animation(draft, "hop", "leap"));
    edited(session, |draft| edits::move_animation(draft, "leap", 2));
    assert_has(
        session,
        &[
            "(name: \"lamp\"), // light\n(name: \"floor\"),\n(name: \"orb\"), // hero",
            "]),\n// bounce\n\"leap\"",
            "// height\n\"orb/translation.y\"",
            "Play(\"leap\"), // opener",
        ],
    );
    assert_undo_restores(session);
}

#[test]
fn through_dragging_a_key_past_one_with_the_same_value() {
    let session = &mut Session::from_text("it", TEXT).unwrap();
    let first = KeySelection::of(&CurveId::new("ball/translation.y", 0), 0..1);
    for seconds in [0.5, 1.5, 2.5] {
        let map = TimeMap::shift(Time::from_seconds(seconds));
        let drag = |draft: &mut Draft| {
            let clip = draft.clip_mut()?;
            Grab::new(clip, &first, Rotations::Angles, Time::ZERO).apply(clip, map, |_| ValueMap::shift(0.0));
            Ok(())
        };
        session.drag("Move", drag).unwrap();
    }
    session.end_drag();
    assert_has(
        session,
        &["2.0), // peak\n(time: 2.0, value: 0.0), // end\n(time: 2.5, value: 0.0), // start"],
    );
    assert_undo_restores(session);
}

#[test]
fn through_grouping_and_copying_steps() {
    let session = &mut Session::from_text("it", TEXT).unwrap();
    select_steps(session, &[0, 1]);
    edited(session, |draft| edits::wrap_steps(draft, Group::Cascade));
    select_steps(session, &[1]);
    edited(session, edits::duplicate_steps);
    assert_has(
        session,
        &["steps: [\nPlay(\"hop\"), // opener\nPlay(\"hop\"),\n", "// dim\n]),\nEvent(\"done\"), // cue"],
    );
    assert_undo_restores(session);
}

#[test]
fn a_comment_outlives_its_subject_and_says_so() {
    let session = &mut Session::from_text("it", TEXT).unwrap();
    session.select(|selection| selection.nodes = vec!["lamp".into()]);
    edited(session, edits::delete_nodes);
    assert_has(
        session,
        &["// [deleted node `lamp`] light\n(name: \"floor\")", "// [deleted step] dim\nWait(1.0)"],
    );
    edited(session, edits::delete_animation);
    assert_has(session, &["// [deleted animation `hop`] bounce\n// [deleted animation `hop`] height"]);
    assert_eq!(to_ron(session.document()).matches("//").count(), TEXT.matches("//").count());
    assert_undo_restores(session);
}

#[test]
fn through_random_edits_and_saves_of_a_file_with_a_layout_of_its_own() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(7));
    let path = folder.path().join("a.ron");
    let step = |index| format!("\tEvent(\"e{index}\"),  // <{index}>\r\n\tWait(1),\r\n");
    let steps: String = (0..8).map(step).collect();
    let changes: [fn(&mut Draft) -> Edited; 7] = [
        edits::delete_steps,
        edits::duplicate_steps,
        edits::mute_steps,
        edits::unwrap_steps,
        |draft| edits::wrap_steps(draft, Group::Cascade),
        |draft| edits::wrap_steps(draft, Group::Parallel),
        |draft| edits::move_steps(draft, edits::Slot { group: None, index: 0 }),
    ];
    for _ in 0..12 {
        std::fs::write(&path, format!("(version: 1, animations: {{\"story\": Timeline([\r\n{steps}])}})"))
            .unwrap();
        let session = &mut Session::open(&path).unwrap().0;
        for _ in 0..10 {
            let count = session.plan().steps.len();
            if count == 0 {
                break;
            }
            select_steps(session, &[random.usize(..count), random.usize(..count)]);
            // Some are refused, such as unwrapping what is no group.
            _ = session.edit("Edit", random.choice(changes).unwrap());
            session.save_as(&path).unwrap();
            let text = std::fs::read_to_string(&path).unwrap();
            for index in 0..8 {
                let lines: Vec<_> =
                    text.lines().filter(|line| line.contains(&format!("<{index}>"))).collect();
                let is_placed =
                    |line: &str| line.contains(&format!("e{index}")) || line.contains("[deleted step]");
                assert!(matches!(lines[..], [line] if is_placed(line)), "<{index}> in\n{text}");
            }
            assert_eq!(lissom_formats::load(&path).unwrap().scene, *session.scene());
        }
    }
}
