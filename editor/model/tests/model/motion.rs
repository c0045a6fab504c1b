//! Baking, resizing and following the motion steps.

use lissom::{
    Float, Follow, Motion, Node, Scene, Shape, Spring, Step, StepId, Throw, Time, Timeline, Wiggle,
};
use lissom_model::Session;
use lissom_model::edits::{self, Later, Stretch};

const PLACE: &str = "a/translation";

fn steps() -> [Step; 6] {
    [
        Throw::lob("a", [3.0, 0.0, 1.0], 1.0).bounces(3).into(),
        Throw::at("a", [3.0, 4.0, 0.0], 1.0).drag(1.5).into(),
        Spring::to(PLACE, [3.0, 2.0, 0.0]).damping(0.3).into(),
        Float::new("a", -1.0).into(),
        Wiggle::new(PLACE, 1.0, 1.0).into(),
        Follow::new("a", "ring", 2.0).between(0.0, 1.5).face([1.0, 0.0, 0.0]).into(),
    ]
}

/// `step` is selected, after a tween and before a label.
fn open(step: Step) -> (Session, StepId) {
    let ring =
        Node { shape: Shape::all().into_iter().find(|shape| shape.name() == "Ring"), ..Node::new("ring") };
    let timeline = Timeline::new().tween(PLACE, [1.0, 0.0, 0.0], 0.5).then(step).label("after").wait(0.5);
    let mut session = Session::new(Scene::new([Node::new("a"), ring]).with("it", timeline).into()).unwrap();
    let id = session.plan().steps[1].step.id;
    session.select(|selection| selection.steps = [id].into());
    (session, id)
}

/// Where the node is and which way it points, at even times through the step.
fn course(session: &Session) -> Vec<glam::Vec3> {
    let (mut pose, own) = (session.library().rest_pose(), &session.plan().steps[1]);
    let node = pose.rig().node("a").unwrap();
    let at = |index| {
        session.sample(own.start + (own.end - own.start).scaled(f64::from(index) / 300.0), &mut pose);
        [pose.translation(node).into(), glam::Quat::from_array(pose.rotation(node)) * glam::Vec3::X]
    };
    (0..=300).flat_map(at).collect()
}

#[track_caller]
fn assert_same(a: &[glam::Vec3], b: &[glam::Vec3], tolerance: f32) {
    let worst = a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
    assert!(worst < tolerance, "{worst}");
}

#[test]
fn baked_keys_play_the_same_and_are_few() {
    // A throw is one segment between impacts.
    for (step, most) in steps().into_iter().zip([5, 6, 20, 28, 24, 40]) {
        let (mut session, _) = open(step.clone());
        let (before, length) = (course(&session), session.duration());
        session.edit("Bake", edits::bake_step).unwrap();
        assert_same(&before, &course(&session), 7e-3);
        assert_eq!(session.duration(), length);
        assert!(matches!(session.scene().animations[1].motion, Motion::Clip(_)));
        let count = session.library().animations()[1].key_count();
        assert!(count <= most, "{count} keys for {step:?}");
    }
}

#[test]
fn a_wiggle_that_keys_cannot_stand_for_is_not_baked() {
    let both = Timeline::new().then(Wiggle::new(PLACE, 1.0, 1.0)).wait(-0.5).tween(PLACE, [0.0; 3], 1.0);
    let (mut session, _) = open(both.into());
    let id = session.plan().steps[2].step.id;
    session.select(|selection| selection.steps = [id].into());
    assert!(session.edit("Bake", edits::bake_step).unwrap_err().to_string().starts_with("Keys cannot add"));
}

#[test]
fn a_stretched_group_runs_through_the_same_places() {
    for step in steps() {
        let (mut session, id) = open(Timeline::new().then(step).into());
        let (before, length) = (course(&session), session.plan().steps[1].end - Time::from(0.5));
        session
            .edit("Stretch", |draft| {
                edits::stretch_step(draft, id, length * 2, Stretch::Speed, Later::Follow)
            })
            .unwrap();
        assert_same(&before, &course(&session), 1e-3);
        assert!((session.duration() - length * 2 - Time::SECOND).abs() < 1e-4.into());
    }
}

#[test]
fn steps_follow_a_renamed_node_and_leave_their_time_when_it_goes() {
    for step in steps() {
        let (mut session, _) = open(step);
        let length = session.duration();
        for (old, new) in [("a", "b"), ("ring", "orbit")] {
            session.edit("Rename", |draft| edits::rename_node(draft, old, new)).unwrap();
        }
        assert_eq!(session.plan().steps[1].step.kind.node().map(|node| &**node), Some("b"));
        session.select(|selection| selection.nodes = vec!["b".into()]);
        session.edit("Delete", edits::delete_nodes).unwrap();
        assert_eq!(session.duration(), length);
    }
}

#[test]
fn each_new_step_moves_something() {
    for add in [edits::add_throw, edits::add_spring, edits::add_float, edits::add_wiggle, edits::add_follow] {
        let (mut session, _) = open(Timeline::new().into());
        session.edit("Add", add).unwrap();
        let own = session.selected_step().unwrap();
        assert!(edits::is_motion(&own.step.kind) && own.end > own.start);
    }
}
