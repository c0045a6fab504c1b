use lissom::Time;
use lissom_model::keys::KeyState;
use lissom_model::{Session, edits};

use super::{hopping_ball, shown};

const HEIGHT: &str = "ball/translation.y";

fn set(session: &mut Session, value: f32) {
    session.edit("Set", |draft| edits::set_property(draft, &HEIGHT.into(), &[value])).unwrap();
}

#[test]
fn a_value_is_keyed_in_a_clip_and_is_the_rest_value_with_nothing_open() {
    let mut session = hopping_ball();
    session.seek(Time::SECOND);
    set(&mut session, 5.0);
    assert_eq!((shown(&session, HEIGHT), session.key_state(&HEIGHT.into())), (5.0, KeyState::Keyed));
    assert_eq!(session.scene().nodes[0].translation, [0.0; 3]);
    session.select(|selection| selection.open(None));
    set(&mut session, 7.0);
    assert_eq!(session.scene().nodes[0].translation, [0.0, 7.0, 0.0]);
}

#[test]
fn with_auto_key_off_a_change_waits_where_it_was_made_until_it_is_keyed() {
    let mut session = hopping_ball();
    session.auto_key = false;
    session.seek(Time::SECOND);
    set(&mut session, 5.0);
    assert_eq!(
        (shown(&session, HEIGHT), session.is_modified(), session.has_unsaved_work()),
        (5.0, false, true)
    );
    session.seek(0.5.into());
    assert_eq!(shown(&session, HEIGHT), 0.5);
    session.edit("Key", edits::key_pending).unwrap();
    session.seek(Time::SECOND);
    assert!(session.pending().is_empty());
    assert_eq!((shown(&session, HEIGHT), session.key_state(&HEIGHT.into())), (5.0, KeyState::Keyed));
    session.undo();
    assert!(session.is_pending(&HEIGHT.into()) && !session.is_modified());
}

#[test]
fn a_typed_frame_rate_becomes_its_exact_ratio() {
    let mut session = hopping_ball();
    for (typed, ratio) in
        [(29.97, (30_000, 1001)), (23.976, (24_000, 1001)), (24.0, (24, 1)), (12.5, (25, 2))]
    {
        session.edit("Rate", |draft| edits::set_frame_rate(draft, typed)).unwrap();
        assert_eq!(session.frame_rate().ratio(), ratio);
    }
}
