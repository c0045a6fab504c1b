use std::path::Path;

use lissom::{Cascade, Placed, Sound, StepKind, Time, Timeline, Tween};
use lissom_model::Session;
use lissom_model::edits::{self, Later};

use super::{assert_timeline, id, open, random_timeline, select, shifts};

fn replace(session: &mut Session, position: usize, lengths: [Time; 2], later: Later) {
    let id = id(session, position);
    session
        .edit("Replace", |draft| edits::replace_sound(draft, id, Path::new("/new.wav"), lengths, later))
        .unwrap();
}

#[test]
fn replacing_a_sound_moves_what_follows_it_by_exactly_the_difference_and_nothing_else() {
    let (mut random, mut moved) = (fastrand::Rng::with_seed(24), 0);
    for _ in 0..300 {
        let mut session =
            open(random_timeline(&mut random, 2).sound("old.wav").then(random_timeline(&mut random, 3)));
        let before = session.plan().clone();
        let is_old = |own: &Placed| *own.step.kind == StepKind::Sound(Sound::new("old.wav"));
        let position = before.steps.iter().position(is_old).unwrap();
        let [old, new] = [1..12, 1..40].map(|tenths| Time::from_frames(random.i64(tenths), 10));
        let (start, end) = (before.steps[position].start, before.steps[position].start + old);
        replace(&mut session, position, [old, new], Later::Follow);
        for (position, shift) in shifts(&before, &session) {
            // A cascade moves as one.
            let cascades = before
                .lineage(position)
                .filter(|up| matches!(*before.steps[*up].step.kind, StepKind::Cascade(_)));
            let own = &before.steps[cascades.last().unwrap_or(position)];
            let is_later = own.start >= end || (own.start > start && own.end >= end);
            assert_eq!(
                shift,
                if is_later { new - old } else { Time::ZERO },
                "{own:?} in {:?}",
                session.motion()
            );
            moved += usize::from(is_later);
        }
    }
    assert!(moved > 500);
}

#[test]
fn replacing_a_sound_keeps_its_gain_and_moves_untils_and_the_end_unless_later_steps_stay() {
    let script = |sound: Sound, until: f64, tail: f64| {
        Timeline::new().then(Sound { gain: -3.0, ..sound }).until(until).label("next").wait(tail)
    };
    let old = || script(Sound::new("old.wav").trim(1.0, 3.0), 2.0, 1.0);
    for (later, heard, until, tail) in
        [(Later::Follow, 2, 4.4, 1.0), (Later::Follow, 3, 2.0, 3.4), (Later::Stay, 2, 2.0, 1.0)]
    {
        let (mut session, heard) = (open(old()), Time::SECOND * heard);
        replace(&mut session, 0, [heard, heard + Time::from_seconds(2.4)], later);
        assert_timeline(&session, script(Sound::new("/new.wav"), until, tail));
    }
}

#[test]
fn a_step_added_before_another_also_goes_before_the_sounds_that_start_with_it() {
    let mut session = open(Timeline::new().label("start").sound("whoosh.wav").play("hop"));
    session.edit("Add", |draft| edits::add_step(draft, StepKind::Wait(Time::SECOND))).unwrap();
    assert_timeline(&session, Timeline::new().label("start").wait(1.0).sound("whoosh.wav").play("hop"));
}

#[test]
fn a_sound_added_to_a_cascade_over_nodes_plays_for_each() {
    let cascade = |steps: Timeline| {
        Timeline::new()
            .cascade(Cascade { nodes: vec!["a".into(), "b".into()], ..Cascade::new(0.1, steps.steps) })
    };
    let fade = || Tween::to("*/opacity", 0.0, 1.0);
    for selected in [0, 1] {
        let mut session = open(cascade(Timeline::new().then(fade())));
        select(&mut session, &[selected]);
        session.edit("Add", |draft| edits::add_sounds(draft, &["/pop.wav".into()])).unwrap();
        assert_timeline(&session, cascade(Timeline::new().sound("/pop.wav").then(fade())));
    }
}
