use lissom::*;

use crate::support::*;

#[track_caller]
fn assert_refused(scene: Scene, message: &str) {
    let (error, incremental) =
        (scene.compile().unwrap_err(), Compiler::default().compile(&scene).unwrap_err());
    assert!(error.to_string().contains(message), "{error}");
    assert_eq!(error.to_string(), incremental.to_string());
}

fn with(motion: impl Into<Motion>) -> Scene {
    scene(&["a"]).with("hop", ramp("a/opacity", 0.0, 1.0, 1.0)).with("it", motion)
}

#[test]
fn bad_nodes_are_named() {
    assert_refused(scene(&["a", "b", "a"]), "node `a`: the name `a` is used twice");
    assert_refused(Scene::new([Node::child("a", "b")]), "node `a`, `parent`: there is no node called `b`");
    assert_refused(
        Scene::new([Node::child("c", "a"), Node::child("a", "b"), Node::child("b", "a")]),
        "circle: a → b → a",
    );
    assert_refused(
        Scene::new([Node { scale: [1.0, f32::NAN, 1.0], ..Node::new("a") }]),
        "`scale`: NaN is not",
    );
    assert_refused(
        Scene::new([Node { rotation: [0.0; 4], ..Node::new("a") }]),
        "`rotation`: a rotation cannot be all zeros",
    );
    for name in ["scale", "weights"] {
        assert_refused(
            Scene::new([Node { properties: vec![(name.into(), 1.0.into())], ..Node::new("a") }]),
            "is used twice",
        );
    }
}

#[test]
fn bad_tracks_are_named() {
    assert_refused(
        with(still("b/opacity", 1.0)),
        "animation `it`, track `b/opacity`: there is no node called `b`",
    );
    assert_refused(with(still("a/radius", 1.0)), "node `a` has no property `radius`");
    assert_refused(with(still("opacity", 1.0)), "`opacity` is not a target");
    assert_refused(with(still("a/rotation.x", 1.0)), "no component targets");
    assert_refused(with(still("a/scale.w", 1.0)), "the property has 3");
    assert_refused(with(still("a/scale", 1.0)), "key 1, `value`: it has 1 number, but needs 3");
    assert_refused(with(still("a/opacity", f32::INFINITY)), "inf is not a finite number");
    assert_refused(
        with(still("a/scale", [1.0; 3]).track("a/scale.y", Track::new([Key::new(0.0, 1.0)]))),
        "overlaps the track `a/scale`",
    );
    let keys = |keys: &[Key]| with(Clip::new().track("a/opacity", Track::new(keys.to_vec())));
    assert_refused(keys(&[]), "at least one key");
    assert_refused(keys(&[Key::new(-1.0, 0.0)]), "`time`: -1.0 s is negative");
    assert_refused(keys(&[Key::new(0.0, 0.0).slope([1.0, 2.0])]), "`tangent`");
    assert_refused(keys(&[Key::new(0.0, 0.0).weights(0.5, 1.5)]), "`weights`: 1.5 is not between 0 and 1");
}

#[test]
fn bad_steps_are_named() {
    let nested = Timeline::new().wait(0.5).then(Timeline::new().wait(-1.0).event("early"));
    assert_refused(with(nested), "animation `it`, step 2, step 2: it would start at -0.5 s");
    assert_refused(
        with(Timeline::new().then(Play::new("hop").speed(0.0))),
        "`speed`: a speed cannot be zero",
    );
    assert_refused(with(Timeline::new().then(Play::new("hop").speed(f64::NAN))), "`speed`");
    assert_refused(with(Timeline::new().then(Play::new("hop").repeat(0))), "`repeat`");
    assert_refused(
        with(Timeline::new().then(Play::new("hop").set("x", 1.0))),
        "no blend parameter called `x`",
    );
    assert_refused(
        with(Timeline::new().then(Play::new("hop").repeat(u32::MAX).speed(1e-6))),
        "past the limit",
    );
    assert_refused(
        with(Timeline::new().play("skip")),
        "step 1, `animation`: there is no animation called `skip`",
    );
    assert_refused(with(Timeline::new().play("it")), "circle: it → it");
    assert_refused(with(Timeline::new().tween("a/scale", 1.0, 1.0)), "step 1, `to`: it has 1");
    assert_refused(with(Timeline::new().tween("a/opacity", 1.0, -1.0)), "`over`: -1.0 s is negative");
    assert_refused(with(Timeline::new().tween("*/opacity", 1.0, 1.0)), "no node called `*`");
    assert_refused(
        with(Timeline::new().then(Sound::new("a.wav").trim(2.0, 1.0))),
        "`to`: it is before `from`",
    );
}

#[test]
fn bad_blends_are_named() {
    assert_refused(with(Blend::mix([("hop", -1.0)])), "input 1, `weight`: a weight cannot be negative");
    assert_refused(with(Blend::mix([("hop", 1.0), ("hop", 1.0)])), "input 2: the name `hop` is used twice");
    assert_refused(
        with(Blend::mix([("other", 1.0)])).with("other", Timeline::new().play("it")),
        "circle: it → other → it",
    );
    assert_refused(
        with(Blend::space(["x"], [("hop", [0.0]), ("hop", [-0.0])])),
        "input 2, `at`: `hop` is already at",
    );
    assert_refused(
        with(Blend::space(["x", "y", "z"], [("hop", [0.0; 3]), ("hop", [1.0; 3])])),
        "none is at [1.0, 0.0, 0.0]",
    );
    assert_refused(
        with(Blend::Layers { base: "none".into(), layers: Vec::new() }),
        "`base`: there is no animation",
    );
    let layer = Layer { mask: Some(vec![("b".into(), 1.0)]), ..Layer::new("hop") };
    assert_refused(
        with(Blend::Layers { base: "hop".into(), layers: vec![layer] }),
        "input 1, `mask`: there is no node called `b`",
    );
}

#[test]
fn bad_constraints_are_named() {
    assert_refused(
        Scene::new([Node { reach: Some(Reach::new("a")), ..Node::new("a") }]),
        "a parent and a grandparent",
    );
    let looks_at_its_child = Node { aim: Some(Aim::new("b")), ..Node::new("a") };
    assert_refused(
        Scene::new([looks_at_its_child, Node::child("b", "a")]),
        "move their own targets or bones: a → a",
    );
}

/// Each level uses the one below twice.
fn doubling(levels: usize, double: impl Fn(Play) -> Timeline) -> Scene {
    let base = scene(&["a"]).with("0", ramp("a/opacity", 0.0, 1.0, 1.0).event(0.5, "tick"));
    (1..=levels)
        .fold(base, |scene, level| scene.with(level.to_string(), double(Play::new((level - 1).to_string()))))
}

#[test]
fn doubling_in_length_is_not_unrolled() {
    let library = doubling(28, |play| Timeline::new().then(play.clone()).then(play)).compile().unwrap();
    let top = library.animation("28").unwrap();
    assert_eq!(top.duration(), Time::SECOND * (1 << 28));
    assert_eq!(number(&library, "28", "a/opacity", 200_000_000.25), 0.25);
    assert_eq!(
        listed(top.events(s(200_000_000.0), s(200_000_002.0))),
        [(200_000_000.5, "tick"), (200_000_001.5, "tick")]
    );
}

#[test]
fn doubling_in_work_is_refused() {
    let together =
        |first: Play, second: Play| Timeline::new().parallel(Timeline::new().then(first).then(second));
    assert_refused(doubling(28, |play| together(play.clone(), play.fade(1.0))), "past the limit");
    assert_refused(doubling(28, |play| together(play.clone(), play)), "past the limit");
    assert_refused(doubling(40, |play| Timeline::new().then(play)), "levels of animations");
    let cascades = (0..30).fold(Step::from(Tween::to("*/opacity", 1.0, 1.0)), |step, _| {
        Cascade::each(0.0, ["a", "a"], step).into()
    });
    assert_refused(with(Timeline::new().then(cascades)), "steps");
    let deep = (0..100).fold(Timeline::new().wait(1.0), |inner, _| Timeline::new().then(inner));
    assert_refused(with(deep), "levels of steps");
}

#[test]
fn work_added_edit_by_edit_is_refused_where_compiling_afresh_would_be() {
    let mut scene = doubling(18, |play| {
        Timeline::new().parallel(Timeline::new().then(play.clone()).then(play.fade(1.0)))
    });
    let mut compiler = Compiler::default();
    while compiler.compile(&scene).is_ok() {
        assert!(scene.check().is_ok(), "with {} animations", scene.animations.len());
        let name = format!("again{}", scene.animations.len());
        scene = scene.with(name, Timeline::new().play("18"));
    }
    assert!(scene.animations.len() > 20);
    assert_refused(scene, "work to compile");
}

#[test]
fn what_is_probably_a_mistake_is_a_warning() {
    let library = with(Timeline::new().wait(2.0).until(1.5))
        .with("late", Clip::new().event(1.0, "never"))
        .compile()
        .unwrap();
    let warnings: Vec<_> = library.warnings().iter().map(Error::to_string).collect();
    assert_eq!(
        warnings[0],
        "animation `it`, step 2: Until(1.5) is overrun: the steps before it last until 2.0 s"
    );
    assert!(warnings[1].starts_with("animation `late`, event 1: the event at 1.0 s lies past"));
}
