use lissom::{Blend, Clip, Interpolation, Key, Time, Track};
use lissom_model::blends::ground_path;
use lissom_model::{Session, edits};

use super::{arm, open, position, raised};

/// `arm/translation.z` runs evenly from 0 to `distance`.
fn stride(seconds: f64, distance: f32) -> Clip {
    let keys = [Key::new(0.0, 0.0).interpolation(Interpolation::Linear), Key::new(seconds, distance)];
    Clip::new().track("arm/translation.z", Track::new(keys))
}

/// Its inputs' footfalls come at unlike shares of their laps, so its phase does not run evenly with time.
fn gait() -> Session {
    let scene = arm()
        .with("stand", raised(0.0))
        .with("walk", stride(2.0, 1.0).event(0.4, "step"))
        .with("run", stride(0.5, 3.0).event(0.35, "step"))
        .with("gait", Blend::space(["speed"], [("stand", [0.0]), ("walk", [1.0]), ("run", [3.0])]));
    let mut session = open(scene, "gait");
    session.set_parameter(&"speed".into(), Some(1.0));
    session
}

#[test]
fn changing_a_parameter_keeps_the_phase_and_the_document() {
    let mut session = gait();
    session.seek(Time::from_seconds(0.4));
    for (speed, footfall) in [(3.0, 0.35), (0.0, 0.0), (1.0, 0.4)] {
        session.set_parameter(&"speed".into(), Some(speed));
        assert!((session.time().seconds() - footfall).abs() < 1e-6, "at {speed}: {:?}", session.time());
    }
    assert!(!session.is_modified() && session.history().undo_name().is_none());
}

#[test]
fn moving_a_point_and_undoing_that_keep_the_phase() {
    let mut session = gait();
    session.seek(Time::from_seconds(0.4));
    session.edit("", |draft| edits::move_point(draft, "gait", 2, &[0.5], false)).unwrap();
    session.edit("", |draft| edits::move_point(draft, "gait", 1, &[0.25], false)).unwrap();
    assert!((session.time().seconds() - 0.35).abs() < 1e-6);
    session.undo();
    assert!((session.time().seconds() - 0.4).abs() < 1e-6);
}

#[test]
fn playing_in_place_pins_the_stage_but_not_the_values() {
    let mut session = gait();
    session.select(|selection| selection.open(Some("run".into())));
    session.seek(Time::from_seconds(0.25));
    assert_eq!(position(&session, "hand").z, 1.5);
    session.change_rooting(|rooting| rooting.in_place = true);
    assert_eq!(position(&session, "hand").z, 0.0);
    assert_eq!(session.value(&"arm/translation.z".into()).unwrap()[0], 1.5);
    let path = ground_path(session.animation().unwrap(), session.parameters(), &session.root().unwrap(), 4);
    assert_eq!(path.iter().map(|place| place.travel[2]).collect::<Vec<_>>(), [0.0, 0.75, 1.5, 2.25, 3.0]);
    assert!(!session.is_modified());
}
