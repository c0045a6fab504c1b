//! Edits of timelines.

mod sounds;
mod structure;
mod tangled;
mod timing;
mod tweens;

use lissom::{Clip, Key, Node, Scene, StepId, Time, Timeline, Track};
use lissom_model::Session;

/// Nodes `a`, `b` and `c`, a clip `hop` of one second on `c`, and `timeline`, which is open.
fn open(timeline: Timeline) -> Session {
    let hop = Clip::new().track("c/translation.y", Track::new([Key::new(0.0, 0.0), Key::new(1.0, 1.0)]));
    Session::new(Scene::new(["a", "b", "c"].map(Node::new)).with("story", timeline).with("hop", hop).into())
        .unwrap()
}

/// The step at a position in the plan.
fn id(session: &Session, position: usize) -> StepId {
    session.plan().steps[position].step.id
}

fn select(session: &mut Session, positions: &[usize]) {
    let steps = positions.iter().map(|position| id(session, *position)).collect();
    session.select(|selection| selection.steps = steps);
}

#[track_caller]
fn assert_timeline(session: &Session, expected: Timeline) {
    assert_eq!(session.motion(), Some(&expected.into()));
}

/// Every number of the pose, at each twentieth of a second up to `end`.
fn motion(session: &Session, end: f64) -> Vec<f32> {
    let mut pose = session.library().rest_pose();
    let at = |frame| {
        session.sample(Time::from_frames(frame, 20), &mut pose);
        pose.bits().map(f32::from_bits).collect::<Vec<_>>()
    };
    (0..=(end * 20.0) as i64).flat_map(at).collect()
}

/// A seeded timeline of every kind of step, nested.
fn random_timeline(random: &mut fastrand::Rng, depth: usize) -> Timeline {
    (0..random.usize(1..5)).fold(Timeline::new(), |timeline, _| {
        let length = Time::from_frames(random.i64(1..10), 10);
        let target = format!("{}/translation.x", ["a", "b"][random.usize(..2)]);
        match random.usize(..if depth == 0 { 6 } else { 9 }) {
            0 | 1 => timeline.tween(target, random.f32(), length),
            2 => timeline.wait(length),
            3 => timeline.play("hop"),
            4 => timeline.event("ping"),
            5 => timeline.sound("ping.wav"),
            6 => timeline.then(random_timeline(random, depth - 1)),
            7 => timeline.parallel(random_timeline(random, depth - 1)),
            _ => timeline.cascade(lissom::Cascade::new(0.1, random_timeline(random, depth - 1).steps)),
        }
    })
}

/// When each step of `before` that is no wait or group starts now, less when it did, in the order of the file.
fn shifts(before: &lissom_model::Plan, session: &Session) -> Vec<(usize, Time)> {
    let leaves = before
        .steps
        .iter()
        .enumerate()
        .filter(|(_, own)| own.step.kind.children().is_none() && !lissom_model::is_gap(&own.step.kind));
    leaves
        .map(|(position, own)| (position, session.plan().get(own.step.id).unwrap().start - own.start))
        .collect()
}
