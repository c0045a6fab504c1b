use lissom::{Cascade, Ease, EaseShape, Follow, Play, Shape, Sound, Time, Timeline, Tween, Wiggle};
use lissom_formats::Document;
use lissom_model::Session;
use lissom_model::edits::{self, Group, Slot};

use super::{assert_timeline, id, motion, open, select};

fn labels(names: &str) -> Timeline {
    names.chars().fold(Timeline::new(), |timeline, name| timeline.label(name.to_string()))
}

#[test]
fn steps_move_within_and_between_lists_but_a_group_not_into_itself() {
    let mut session = open(labels("abc").parallel(labels("de")));
    select(&mut session, &[0, 4]);
    session.edit("Move", |draft| edits::move_steps(draft, Slot { group: None, index: 2 })).unwrap();
    assert_timeline(&session, labels("badc").parallel(labels("e")));
    select(&mut session, &[4]);
    let group = Some(id(&session, 4));
    session.edit("Move", |draft| edits::move_steps(draft, Slot { group, index: 0 })).unwrap_err();
}

#[test]
fn wrapping_and_unwrapping_are_opposites() {
    let mut session = open(labels("abcd"));
    select(&mut session, &[1, 2]);
    session.edit("Wrap", |draft| edits::wrap_steps(draft, Group::Parallel)).unwrap();
    assert_timeline(&session, labels("a").parallel(labels("bc")).label("d"));
    session.edit("Unwrap", edits::unwrap_steps).unwrap();
    assert_timeline(&session, labels("abcd"));
}

#[test]
fn a_cascade_takes_nodes_in_place_of_its_own() {
    let mut session = open(Timeline::new().cascade(Cascade::new(0.1, [Tween::to("a/opacity", 0.0, 1.0)])));
    let cascade = id(&session, 0);
    session.edit("Nodes", |draft| edits::cascade_over(draft, cascade, vec!["c".into(), "b".into()])).unwrap();
    assert_timeline(
        &session,
        Timeline::new().cascade(Cascade::each(0.1, ["c", "b"], Tween::to("*/opacity", 0.0, 1.0))),
    );
}

#[test]
fn a_step_added_at_the_playhead_splits_a_wait_or_goes_to_the_nearer_end_of_another() {
    let before = Timeline::new().tween("a/opacity", 0.0, 1.0).wait(1.0);
    let (tween, play) = (before.steps[0].clone(), Timeline::new().play("hop"));
    for (time, expected) in [
        (0.25, play.clone().then(tween.clone()).wait(1.0)),
        (0.75, Timeline::new().then(tween.clone()).play("hop").wait(1.0)),
        (1.25, Timeline::new().then(tween).wait(0.25).play("hop").wait(0.75)),
        (3.0, before.clone().wait(1.0).play("hop")),
    ] {
        let mut session = open(before.clone());
        session.seek(time.into());
        session.edit("Add", |draft| edits::add_play(draft, &"hop".into())).unwrap();
        assert_timeline(&session, expected);
    }
}

#[test]
fn deleting_a_label_that_was_tapped_during_a_step_restores_the_timeline() {
    let before = Timeline::new().play("hop").play("hop");
    let mut session = open(before.clone());
    session.seek(0.5.into());
    session.edit("Label", edits::add_label).unwrap();
    session.edit("Delete", edits::delete_steps).unwrap();
    assert_timeline(&session, before);
}

#[test]
fn split_steps_play_as_before() {
    let steps: [lissom::Step; 6] = [
        Tween::to("a/translation", [1.0, 2.0, 3.0], 2.0).ease(Ease::Hermite(5.0, 0.0)).into(),
        Tween::by("a/scale.x", 2.0, 2.0).from(3.0).ease(Ease::Out(EaseShape::Back)).into(),
        Tween::to("a/opacity", 0.0, 2.0).ease(Ease::Linear).into(),
        Play::new("hop").speed(-1.5).repeat(3).ping_pong(true).into(),
        Play::new("hop").over(2.0).skip(0.2).into(),
        lissom::StepKind::Wait(2.0.into()).into(),
    ];
    for step in steps {
        let mut session = open(Timeline::new().then(step).tween("b/opacity", 0.0, 0.5));
        let before = motion(&session, 3.0);
        session.seek(0.85.into());
        session.edit("Split", edits::split_steps).unwrap();
        assert_eq!(session.plan().steps.len(), 3);
        let worst = before.iter().zip(motion(&session, 3.0)).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(worst < 1e-4, "{worst} in {:?}", session.motion());
    }
}

#[test]
fn a_split_sound_carries_on_where_it_stopped() {
    let mut session = open(Timeline::new().then(Sound::new("voice.ogg").trim(1.0, 4.0)).wait(3.0));
    select(&mut session, &[0]);
    session.seek(Time::SECOND);
    session.edit("Split", edits::split_steps).unwrap();
    let part = |from, to| Sound::new("voice.ogg").trim(from, to);
    assert_timeline(&session, Timeline::new().then(part(1.0, 2.0)).wait(1.0).then(part(2.0, 4.0)).wait(2.0));
}

#[test]
fn pasted_steps_bring_the_animations_that_they_play_into_another_document() {
    let mut source = open(Timeline::new().wait(1.0).wait(-0.5).play("hop"));
    select(&mut source, &[1, 2]);
    let text = edits::copied_steps(source.document(), source.plan(), source.selection());
    let scene = lissom::Scene::new([lissom::Node::new("c")]).with("other", Timeline::new().wait(2.0));
    let mut session = Session::new(scene.into()).unwrap();
    select(&mut session, &[0]);
    session.edit("Paste", |draft| edits::paste_steps(draft, "not steps")).unwrap_err();
    session.edit("Paste", |draft| edits::paste_steps(draft, &text)).unwrap();
    assert_timeline(&session, Timeline::new().wait(2.0).wait(-0.5).play("hop"));
    assert_eq!(session.scene().motion("hop"), source.scene().motion("hop"));
}

#[test]
fn keying_past_the_end_of_a_clip_in_context_ripples_the_timeline() {
    let mut session = open(Timeline::new().wait(1.0).then(Play::new("hop").speed(2.0)).label("end"));
    let (scene, play) = (session.scene().clone(), session.plan().steps[1].clone());
    session.select(|selection| selection.enter(&scene, &play));
    session.seek(2.0.into());
    session.edit("Key", |draft| edits::set_property(draft, &"c/translation.y".into(), &[5.0])).unwrap();
    assert_eq!(session.clip().unwrap().1.duration(), 2.0.into());
    assert_eq!(session.animation().unwrap().label("end"), Ok(2.0.into()));
}

fn copied(session: &mut Session, positions: &[usize]) -> String {
    select(session, positions);
    edits::copied_steps(session.document(), session.plan(), session.selection())
}

#[test]
fn a_group_that_begins_by_going_back_can_be_pasted() {
    let group = || Timeline::new().wait(-0.5).play("hop");
    let mut session = open(Timeline::new().wait(1.0).then(group()));
    let text = copied(&mut session, &[1]);
    session.edit("Paste", |draft| edits::paste_steps(draft, &text)).unwrap();
    assert_timeline(&session, Timeline::new().wait(1.0).then(group()).then(group()));
}

#[test]
fn a_pasted_sound_names_the_same_file_from_any_folder() {
    let root = tempfile::tempdir().unwrap();
    let open_in = |folder: &str, timeline: Timeline| {
        std::fs::create_dir_all(root.path().join(folder)).unwrap();
        let scene = lissom::Scene::default().with("story", timeline);
        Session::new(Document { folder: Some(root.path().join(folder)), ..scene.into() }).unwrap()
    };
    let mut source = open_in("one", Timeline::new().sound("./pop.wav"));
    let (text, mut other) = (copied(&mut source, &[0]), open_in("two", Timeline::new()));
    for (session, file) in [(&mut source, "./pop.wav"), (&mut other, "../one/pop.wav")] {
        session.edit("Paste", |draft| edits::paste_steps(draft, &text)).unwrap();
        assert_eq!(session.document().files(), [file.into()].into());
    }
}

/// A cascade with no stagger over `a` and `b`, which are rings.
fn on_both(steps: Timeline) -> Session {
    let cascade = Cascade { nodes: vec!["a".into(), "b".into()], ..Cascade::new(0.0, steps.steps) };
    let mut session = open(Timeline::new());
    let ring = Shape::all().into_iter().find(Shape::is_path);
    let set_up = |draft: &mut lissom_model::Draft| {
        ["a", "b"].into_iter().try_for_each(|node| edits::set_shape(draft, node, ring.clone()))?;
        edits::add_step(draft, lissom::StepKind::Cascade(cascade))
    };
    session.edit("Set up", set_up).unwrap();
    session
}

#[test]
fn a_cascade_over_nodes_that_becomes_a_parallel_keeps_each_nodes_steps_in_turn() {
    let steps = Timeline::new().tween("*/opacity", 0.0, 1.0).then(Follow::new("c", "*", 1.0));
    let mut session = on_both(steps);
    let (before, cascade) = (motion(&session, 2.0), id(&session, 0));
    session.edit("Regroup", |draft| edits::regroup_step(draft, cascade, Group::Parallel)).unwrap();
    assert!(motion(&session, 2.0) == before);
}

#[test]
fn wiggles_from_a_cascade_do_not_fall_into_step() {
    let mut session = on_both(Timeline::new().then(Wiggle::new("*/translation.x", 1.0, 1.0)));
    let cascade = id(&session, 0);
    session.edit("Regroup", |draft| edits::regroup_step(draft, cascade, Group::Parallel)).unwrap();
    session.seek(0.5.into());
    assert_ne!(session.value(&"a/translation.x".into()), session.value(&"b/translation.x".into()));
}

#[test]
fn a_tween_that_is_split_under_a_wiggle_plays_as_before() {
    let shake = Wiggle::new("a/translation.x", 1.0, 3.0);
    let moves = Timeline::new().wait(0.55).tween("a/translation.x", 2.0, 2.0);
    let mut session = open(Timeline::new().parallel(Timeline::new().then(shake).then(moves)));
    let before = motion(&session, 3.0);
    session.seek(Time::SECOND);
    session.edit("Split", edits::split_steps).unwrap();
    assert!(before.iter().zip(motion(&session, 3.0)).all(|(a, b)| (a - b).abs() < 1e-4));
}
