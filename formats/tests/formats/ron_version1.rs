//! What version 1 files mean. The expected values are built in code.

use lissom::Extrapolation::{Linear, Loop, Offset, PingPong};
use lissom::*;
use lissom_formats::{Model, from_ron, to_ron};

use crate::support::*;

#[test]
fn every_fixture_is_written_back_byte_for_byte() {
    for text in VERSION_1 {
        assert_eq!(to_ron(&from_ron(text).unwrap()), text.replace('\r', ""));
    }
}

#[test]
fn nodes_read_with_every_field() {
    let document = from_ron(NODES).unwrap();
    let odd = "ünï \"code\"\\\n";
    let expected = [
        Node {
            translation: [1.0, 2.0, 3.0],
            rotation: [0.0, 0.6, 0.0, 0.8],
            angles: [10.0, 20.0, 30.0],
            scale: [2.0, 2.0, -2.0],
            origin: Some(Origin { model: 0, node: 7 }),
            ..Node::new("arm")
        },
        Node {
            translation: [1.0, 0.0, 0.0],
            color: [0.25, 0.5, 0.75],
            opacity: 0.5,
            weights: vec![0.0, 1.0],
            blend_from_rest: true,
            ..Node::child("elbow", "arm")
        },
        Node {
            translation: [1.0, 0.0, 0.0],
            reach: Some(Reach { target: "cup".into(), pole: Some(odd.into()), weight: 0.5 }),
            ..Node::child("hand", "elbow")
        },
        Node {
            properties: vec![("glow".into(), 0.5.into()), ("wind".into(), [1.0, 2.0].into())],
            aim: Some(Aim {
                target: "cup".into(),
                forward: [1.0, 0.0, 0.0],
                up: [0.0, 0.0, 1.0],
                weight: 0.25,
            }),
            ..Node::new("eye")
        },
        Node::new("cup"),
        Node::new(odd),
    ];
    assert_eq!(document.scene, Scene::new(expected));
    assert_eq!(document.frame_rate.ratio(), (30_000, 1_001));
    assert_eq!(document.models, [Model::new("models/hero.glb")]);
}

#[test]
fn shapes_read_over_their_defaults() {
    let document = from_ron(SHAPES).unwrap();
    let shape = |index: usize| document.scene.nodes[index].shape.clone().unwrap();
    assert_eq!(shape(0), Shape::Box { size: [1.0, 2.0, 3.0] });
    assert_eq!(shape(1), Shape::Sphere { radius: 0.5 });
    let Shape::Path { spline: Spline::Bezier, points, closed: true, .. } = shape(3) else {
        panic!("not the path")
    };
    assert_eq!(points[..2], [[0.0, 1.0, 0.0], [1.0, 2.0, 3.0]]);
    assert!(matches!(shape(4), Shape::Text { text, align: Align::Left, .. } if &*text == "Hi"));
}

#[test]
fn clips_read_with_every_field() {
    let x = [
        Key::new(0.1, 0.0),
        Key::new(0.5, 1.0).tangent(Tangent::Smooth).interpolation(Interpolation::Step),
        Key::new(1.0, 2.0).tangent(Tangent::Flat).weights(0.25, 0.75),
        Key::new(1.0, 3.0).slope(-1.5).interpolation(Interpolation::Linear),
        Key::new(2.0, 1e-7).tangent(Tangent::Broken(1.0.into(), 2.0.into())),
    ];
    let scale = [
        Key::new(0.0, [1.0, 2.0, 3.0]).slope([0.0, 1.0, 0.0]),
        Key::new(1.0, [1.0; 3]).tangent(Tangent::Broken([1.0, 0.0, 0.0].into(), [0.0, 0.0, 1.0].into())),
    ];
    let stepped = |at: u8| {
        Key::new(f64::from(at), f32::from(at)).tangent(Tangent::Smooth).interpolation(Interpolation::Step)
    };
    let dense = |at: u8| {
        Key::new(Time::from_frames(5 + i64::from(at), 10), f32::from(at * at))
            .interpolation(Interpolation::Linear)
    };
    let expected = Clip::new()
        .length(3.0)
        .track("rig/ball.left/translation.x", Track::new(x).extrapolate(Linear, PingPong))
        .track("rig/ball.left/scale", Track::new(scale).extrapolate(Loop, Offset))
        .track("rig/ball.left/color.g", Track::new((0..2).map(stepped)))
        .track("rig/ball.left/weights.1", Track::new((0..16).map(dense)))
        .event(1.0, "thud");
    assert_eq!(*clip(&from_ron(CLIP).unwrap(), 0), expected);
}

#[test]
fn timelines_read_with_every_field() {
    let muted = |step: Step| Step { muted: true, ..step };
    let music = Sound::new("audio/music.ogg").trim(1.0, 5.0).gain(-6.0).fade_in(0.1).fade_out(0.2);
    let grow = Tween::to("*/scale.x", 2.0, 0.25).ease(Ease::Hermite(5.0, 0.0));
    let expected = Timeline::new()
        .label("start")
        .then(Tween::to("a/opacity", 1.0, 0.5).from(0.0).ease(Ease::Out(EaseShape::Back)))
        .then(Tween::by("a/translation", [1.0, 0.0, 0.0], 0.5).ease(Ease::Bezier(0.25, 0.1, 0.25, 1.0)))
        .wait(-0.25)
        .then(muted(StepKind::Event("quiet".into()).into()))
        .until(2.0)
        .sound("pop.wav")
        .parallel(Timeline::new().then(music).then(muted(Timeline::new().play("hop").into())))
        .cascade(
            Cascade::each(0.1, ["a", "b"], grow).order(Order::Shuffle(7)).ease(Ease::In(EaseShape::Quad)),
        )
        .then(
            Play::new("hop").on("b").speed(-2.0).repeat(3).ping_pong(true).trim(0.1, 0.9).skip(0.2).fade(0.1),
        );
    assert_eq!(from_ron(TIMELINE).unwrap().scene.motion("all"), Some(&expected.into()));
}

#[test]
fn blends_read_with_every_field() {
    let layers = vec![
        Layer { weight: 0.5, mask: Some(vec![("a".into(), 1.0), ("b".into(), 0.25)]), ..Layer::new("low") },
        Layer { mode: LayerMode::Add, ..Layer::new("high") },
        Layer { mode: LayerMode::AddFrom("low".into()), ..Layer::new("still") },
    ];
    let mut play = Play::new("space").over(2.0).set("height", -1.0).tween("height", 1.0, 0.5, 1.0);
    play.tweens[0].ease = Ease::Linear;
    let expected = Scene::default()
        .with("mix", Blend::mix([("low", 0.25), ("high", 0.75)]))
        .with("space", Blend::space(["height"], [("low", [-1.0]), ("high", [1.0])]))
        .with("layers", Blend::Layers { base: "space".into(), layers })
        .with("rise", Timeline::new().then(play));
    assert_eq!(from_ron(BLEND).unwrap().scene.animations[..4], expected.animations);
}

#[test]
fn looser_spellings_mean_the_same() {
    let loose = "\u{feff}#![enable(implicit_some)]\r\nDocument(animations: {\r\n\
        \"it\": Clip(tracks: {\"a/scale\": (keys: [(value: [1, 2, 3], time: 1, interpolation: Hermite),],\r\n\
        /* for every key */ tangent: Slope(0, 1, 0), weights: (0.5, 0.5), interpolation: Step)})},\r\n\
        nodes: [Node(name: r\"a\", parent: None), (name: \"b\", parent: Some(\"a\"), aim: \"c\"), (name: \"c\")],\r\n\
        models: [\"m.glb\"], frame_rate: 29.97, version: 1) // the end";
    let key = Key::new(1.0, [1.0, 2.0, 3.0]).slope([0.0, 1.0, 0.0]).weights(0.5, 0.5);
    let nodes = [Node::new("a"), Node { aim: Some(Aim::new("c")), ..Node::child("b", "a") }, Node::new("c")];
    let document = from_ron(loose).unwrap();
    assert_eq!(document.scene, Scene::new(nodes).with("it", Clip::new().track("a/scale", Track::new([key]))));
    assert_eq!((document.frame_rate.ratio(), document.models), ((30_000, 1_001), vec![Model::new("m.glb")]));
}

#[test]
fn motion_steps_read_with_every_field() {
    let falling = Launch::Velocity { velocity: [2.0, 5.0, 0.0], over: None, floor: Some(-1.0) };
    let wiggle = Wiggle::new("a/angles", [1.0, 2.0, 3.0], 2.0).frequency(4.0).octaves(3).seed(7);
    let follow = Follow::new("a", "orbit", 3.0).ease(Ease::Out(EaseShape::Quad)).between(0.25, 2.0);
    let expected = Timeline::new()
        .then(Throw::at("a", [2.0, 5.0, 0.0], 1.0))
        .then(Throw::new("a", falling).gravity([0.0, -20.0, 0.0]).drag(0.5))
        .then(Throw::to("a", [1.0, 0.0, 0.0], 0.5))
        .then(Throw::lob("a", [0.0; 3], 2.0).bounces(3).restitution(0.5).friction(0.0))
        .then(Spring::to("a/scale.x", 2.0).frequency(3.0).damping(0.25))
        .then(Float::new("a", 1.0).frequency(0.5).damping(0.125))
        .then(wiggle.fade_in(0.0).fade_out(1.0))
        .then(follow.face([1.0, 0.0, 0.0]).up([0.0, 0.0, 1.0]));
    assert_eq!(from_ron(MOTION).unwrap().scene.motion("all"), Some(&expected.into()));
    let both = from_ron(&MOTION.replace("over: 0.5", "over: 0.5, peak: 1.0")).unwrap_err().to_string();
    assert!(both.ends_with("a throw has either `velocity`, or `to` with one of `over` and `peak`"), "{both}");
}
