use lissom::{Time, Timeline};
use lissom_model::keys::KeyState;
use lissom_model::{Session, edits};

use super::{assert_timeline, open, random_timeline, shifts};

fn set(session: &mut Session, time: impl Into<Time>, target: &str, value: &[f32]) {
    session.seek(time.into());
    session.edit("Set", |draft| edits::set_property(draft, &target.into(), value)).unwrap();
}

#[test]
fn changing_a_property_makes_a_tween_that_arrives_at_the_playhead_and_then_updates_it() {
    let mut session = open(Timeline::new());
    set(&mut session, 2.0, "a/translation.x", &[1.0]);
    set(&mut session, 2.0, "a/translation.y", &[2.0]);
    set(&mut session, 2.25, "a/translation.y", &[3.0]);
    let first = Timeline::new().wait(1.5).tween("a/translation", [1.0, 2.0, 0.0], 0.5);
    assert_timeline(&session, first.clone().tween("a/translation", [1.0, 3.0, 0.0], 0.25));

    assert_eq!(session.key_state(&"a/translation".into()), KeyState::Keyed);
    session.edit("Remove", |draft| edits::remove_key(draft, &"a/translation".into())).unwrap();
    assert_timeline(&session, first.wait(0.25));
}

#[test]
fn in_any_timeline_the_property_then_shows_the_value_and_no_step_has_moved() {
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut session = open(random_timeline(&mut random, 2));
        for _ in 0..3 {
            let (before, time) = (session.plan().clone(), Time::from_frames(random.i64(0..60), 20));
            let target =
                ["a/translation.x", "a/translation", "c/translation.y", "b/opacity"][random.usize(..4)];
            let value: Vec<_> = session.value(&target.into()).unwrap().iter().map(|_| random.f32()).collect();
            set(&mut session, time, target, &value);
            let shown = session.value(&target.into()).unwrap();
            assert!(
                shown.iter().zip(&value).all(|(a, b)| (a - b).abs() < 1e-5),
                "seed {seed}, {target} at {time}: {shown:?} for {value:?} in {}",
                lissom_formats::to_ron(session.document())
            );
            assert!(shifts(&before, &session).iter().all(|(_, shift)| *shift == Time::ZERO), "seed {seed}");
        }
    }
}
