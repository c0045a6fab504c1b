//! Keying and splitting in timelines with overlaps, pins, muted steps and cascades over nodes.

use lissom::{Cascade, Play, Step, Time, Timeline};
use lissom_model::{Session, edits};

use super::{motion, open, shifts};

fn tangled(random: &mut fastrand::Rng, depth: usize, node: Option<&str>) -> Timeline {
    (0..random.usize(1..5)).fold(Timeline::new(), |timeline, _| {
        let length = Time::from_frames(random.i64(1..10), 10);
        let target = format!("{}/translation.x", node.unwrap_or(["a", "b"][random.usize(..2)]));
        let inner = |random: &mut fastrand::Rng, node| tangled(random, depth - 1, node);
        match random.usize(..if depth == 0 { 9 } else { 13 }) {
            0 | 1 => timeline.tween(target, random.f32(), length),
            2 => timeline.wait(length),
            3 => timeline.then(Play::new("hop").fade(length * random.i64(0..2))),
            4 => timeline.event("ping"),
            5 => timeline.tween(target, random.f32(), length * 2).wait(-length),
            6 => timeline.until(length * 3),
            7 => timeline.then(Step { muted: true, ..Play::new("hop").into() }),
            8 => timeline.sound("ping.wav"),
            9 => timeline.then(inner(random, node)),
            10 => timeline.parallel(inner(random, node)),
            11 => timeline.cascade(Cascade::new(0.1, inner(random, node).steps)),
            _ => {
                let steps = inner(random, Some("*")).steps;
                timeline.cascade(Cascade { nodes: vec!["a".into(), "b".into()], ..Cascade::new(0.1, steps) })
            }
        }
    })
}

/// Each with its playhead somewhere in it. The first has a tween that a cascade takes over from.
fn sessions() -> impl Iterator<Item = Session> {
    let each = Cascade::each(0.1, ["a", "b"], lissom::Tween::to("*/translation.x", 0.8, 0.3));
    let overtaken = Timeline::new().tween("a/translation.x", 0.5, 1.6).wait(-0.8).cascade(each);
    let seeded = (0..100).map(|seed| {
        let random = &mut fastrand::Rng::with_seed(seed);
        (tangled(random, 2, None), random.i64(0..30))
    });
    [(overtaken, 21)].into_iter().chain(seeded).map(|(timeline, frame)| {
        let mut session = open(timeline);
        session.seek(Time::from_frames(frame, 20));
        session
    })
}

#[test]
fn a_keyed_value_shows_and_no_step_moves() {
    for mut session in sessions() {
        let (before, target) = (session.plan().clone(), "a/translation.x".into());
        session.edit("Set", |draft| edits::set_property(draft, &target, &[7.0])).unwrap();
        assert!((session.value(&target).unwrap()[0] - 7.0).abs() < 1e-4, "{:?}", session.motion());
        // A step in a cascade over nodes is found by its first start.
        let is_first = |position: usize| before.position(before.steps[position].step.id) == Some(position);
        assert!(shifts(&before, &session).iter().all(|(own, shift)| *shift == Time::ZERO || !is_first(*own)));
    }
}

#[test]
fn whatever_is_split_plays_as_before() {
    let mut count = 0;
    for mut session in sessions() {
        let before = motion(&session, 3.0);
        count += usize::from(session.edit("Split", edits::split_steps).is_ok());
        assert!(
            before.iter().zip(motion(&session, 3.0)).all(|(a, b)| (a - b).abs() < 1e-4),
            "{:?}",
            session.motion()
        );
    }
    assert!(count > 30);
}
