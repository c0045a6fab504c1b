use lissom::{Clip, Key, Node, Scene, Time, Track};
use lissom_model::{Draft, Edited, Refusal, Session, edits};

use super::{hopping_ball, shown};

fn lift(by: f32) -> impl FnOnce(&mut Draft) -> Edited {
    move |draft| {
        draft.node_mut("spot")?.translation[1] += by;
        Ok(())
    }
}

#[test]
fn an_edit_that_fails_or_does_not_compile_changes_nothing_and_says_why() {
    let mut session = hopping_ball();
    let (document, selection) = (session.document().clone(), session.selection().clone());
    let refused = session.edit("Fail", |draft| edits::add_node(draft, None).and(Err(Refusal::new("no"))));
    assert_eq!(refused, Err(Refusal::new("no")));
    let circle =
        session.edit("Circle", |draft| draft.node_mut("ball").map(|ball| ball.parent = Some("spot".into())));
    assert!(circle.unwrap_err().to_string().contains("circle"));
    assert_eq!((session.document(), session.selection()), (&document, &selection));
    assert_eq!((session.history().undo_name(), session.is_modified()), (None, false));
}

#[test]
fn a_drag_applies_its_total_to_the_press_and_is_one_step() {
    let mut session = hopping_ball();
    for total in [1.0, 5.0, 3.0] {
        session.drag("Lift", lift(total)).unwrap();
    }
    session.drag("Lift", lift(f32::NAN)).unwrap_err();
    session.end_drag();
    assert_eq!((shown(&session, "spot/translation.y"), session.history().undo_name()), (3.0, Some("Lift")));
    session.undo();
    assert_eq!((shown(&session, "spot/translation.y"), session.history().undo_name()), (0.0, None));
    session.redo();
    assert_eq!(shown(&session, "spot/translation.y"), 3.0);
}

#[test]
fn a_drag_that_is_cancelled_or_returns_leaves_no_trace() {
    let mut session = hopping_ball();
    session.drag("Lift", lift(1.0)).unwrap();
    session.cancel_drag();
    session.drag("Lift", lift(1.0)).unwrap();
    session.drag("Lift", lift(0.0)).unwrap();
    session.end_drag();
    assert_eq!(shown(&session, "spot/translation.y"), 0.0);
    assert_eq!((session.history().undo_name(), session.is_modified()), (None, false));
}

#[test]
fn undo_restores_the_selection_and_the_open_animation() {
    let mut session = hopping_ball();
    session.select(|selection| selection.pick_node("spot".into(), false));
    let selection = session.selection().clone();
    session.edit("Delete", edits::delete_nodes).unwrap();
    session.edit("Delete", edits::delete_animation).unwrap();
    assert_eq!(*session.selection(), Default::default());
    session.undo();
    session.undo();
    assert_eq!(*session.selection(), selection);
}

fn long_track() -> Session {
    let keys = (0..1_000_000).map(|frame| Key::new(Time::from_frames(frame, 60), (frame % 7) as f32));
    let clip = Clip::new().track("ball/translation.y", Track::new(keys));
    Session::new(Scene::new([Node::new("ball")]).with("long", clip).into()).unwrap()
}

#[test]
fn a_small_edit_of_a_million_keys_adds_under_100_kb_and_history_keeps_within_its_cap() {
    let mut session = long_track();
    let key = |session: &mut Session, second: i64| {
        session.seek(Time::SECOND * second * 100);
        session
            .edit("Key", |draft| edits::set_property(draft, &"ball/translation.y".into(), &[-1.0]))
            .unwrap();
    };
    key(&mut session, 1);
    let one = session.history().bytes();
    assert!((4_000..100_000).contains(&one), "{one}");

    session.limit_history(one * 7 / 2);
    (2..10).for_each(|second| key(&mut session, second));
    assert!(session.history().bytes() <= one * 7 / 2);
    let undone =
        std::iter::from_fn(|| session.history().undo_name().map(drop).map(|()| session.undo())).count();
    assert_eq!(undone, 3);
}
