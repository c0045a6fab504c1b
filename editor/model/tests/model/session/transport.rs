use lissom::Time;
use lissom_model::Direction;

use super::{hopping_ball, shown};

#[test]
fn playing_backwards_starts_from_the_end_and_wraps() {
    let mut session = hopping_ball();
    session.steer(|transport| transport.set_rate(0.5));
    session.play(Direction::Backward);
    session.advance(1.0);
    assert_eq!(shown(&session, "ball/translation.y"), 1.5);
    session.advance(3.5);
    assert_eq!(session.time(), Time::from_seconds(1.75));
    assert!(!session.is_modified());
}

#[test]
fn without_looping_playback_stops_exactly_on_the_last_key() {
    let mut session = hopping_ball();
    session.steer(|transport| transport.looping = false);
    session.seek(1.9.into());
    session.play(Direction::Forward);
    session.advance(0.4);
    assert_eq!((shown(&session, "ball/translation.y"), session.transport().playing()), (2.0, None));
}

#[test]
fn a_range_holds_playback_within_it() {
    let mut session = hopping_ball();
    session.steer(|transport| transport.set_range(Some((1.0.into(), 0.5.into()))));
    session.play(Direction::Forward);
    session.advance(0.75);
    assert_eq!(session.time(), Time::from_seconds(0.75));
}

#[test]
fn a_frame_step_from_between_frames_reaches_the_next_one_either_way() {
    let mut session = hopping_ball();
    for (count, frame) in [(1, 3), (-1, 2), (-10, 0)] {
        session.seek(Time::from_frames(5, 120));
        session.step_frames(count);
        assert_eq!(session.time(), Time::from_frames(frame, 60));
    }
}
