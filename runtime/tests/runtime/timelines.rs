use std::sync::Arc;

use fastrand::Rng;
use lissom::*;

use crate::random;
use crate::reference_timeline::{Reference, widen};
use crate::support::*;

const X: &str = "a/translation.x";

fn compiled(timeline: Timeline) -> Library {
    scene(&["a", "b"])
        .with("ramp", ramp(X, 0.0, 1.0, 1.0))
        .with("five", still(X, 5.0))
        .with("it", timeline)
        .compile()
        .unwrap()
}

#[track_caller]
fn assert_x<const N: usize>(timeline: Timeline, expected: [(f64, f32); N]) {
    let library = compiled(timeline);
    assert_all_near(
        &expected.map(|(time, _)| number(&library, "it", X, time)),
        &expected.map(|(_, x)| x),
        1e-6,
    );
}

fn steady(to: f32, over: f64) -> Tween {
    Tween::to(X, to, over).ease(Ease::Linear)
}

#[test]
fn random_timelines_follow_the_rules() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let scene = random::timeline_scene(rng, 3);
        let library = scene.compile().unwrap();
        let (reference, outer) =
            (Reference { scene: &scene, library: &library }, library.animation("outer").unwrap());
        assert_eq!(outer.duration(), reference.length("outer"), "seed {seed}");
        for _ in 0..12 {
            let time = random::any_time(rng, outer.duration());
            let pose = pose_at(&library, "outer", time, &[]);
            for property in ["translation.x", "translation.z", "opacity", "rotation", "scale.y"] {
                let target = format!("n{}/{property}", rng.u8(0..3));
                let (got, want) =
                    (widen(&get(&pose, &target)), reference.value("outer", &target.as_str().into(), time));
                let error = if property == "rotation" {
                    got.distance(want).min(got.distance(-want))
                } else {
                    got.distance(want)
                };
                assert!(
                    error < 1e-4 * want.length().max(1.0),
                    "seed {seed}, {target} at {time:?}: {got}, not {want}"
                );
            }
        }
    }
}

#[test]
fn any_order_and_way_of_sampling_gives_the_same_bits() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let scene = random::full_scene(rng, [3, 18][seed as usize % 2]);
        let (library, editable) = (scene.compile().unwrap(), Compiler::default().compile(&scene).unwrap());
        let (mut used, values) =
            (library.rest_pose(), [("x", random::between(rng, -1.5, 1.5)), ("y", rng.f32())]);
        for animation in library.animations()[2..].iter().cycle().take(18) {
            let time = random::any_time(rng, animation.duration());
            assert_every_way_agrees(&library, animation, time, &parameters(&library, &values), &mut used);
            assert_eq!(pose_at(&editable, animation.name(), time, &values), used);
        }
    }
}

#[test]
fn after_a_ripple_what_follows_has_the_same_bits_later() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let base = random::timeline_scene(rng, 3);
        let [before, after] =
            [(); 2].map(|()| Timeline { steps: random::steps(rng, &["a", "b", "inner"], 2) });
        let shift = Time::from_ticks(rng.i64(1..1 << 50));
        let version =
            |gap: Time| Timeline::new().then(before.clone()).wait(gap).label("cut").then(after.clone());
        let library = base.with("old", version(Time::ZERO)).with("new", version(shift)).compile().unwrap();
        let (old, new) = (library.animation("old").unwrap(), library.animation("new").unwrap());
        let cut = old.label("cut").unwrap();
        assert_eq!((new.label("cut").unwrap(), new.duration()), (cut + shift, old.duration() + shift));
        for _ in 0..10 {
            let time = cut + random::any_time(rng, old.duration() - cut).abs();
            assert_eq!(
                pose_at(&library, "old", time, &[]),
                pose_at(&library, "new", time + shift, &[]),
                "seed {seed}"
            );
        }
        assert!(
            old.events(cut, Time::MAX)
                .map(|event| Fired { time: event.time + shift, ..event })
                .eq(new.events(cut + shift, Time::MAX))
        );
    }
}

#[test]
fn until_absorbs_a_ripple() {
    let end = |wait: f64| {
        compiled(Timeline::new().wait(wait).until(2.0).label("end"))
            .animation("it")
            .unwrap()
            .label("end")
            .unwrap()
    };
    assert_eq!([0.5, 1.5, 3.0].map(end), [s(2.0), s(2.0), s(3.0)]);
}

#[test]
fn a_tween_takes_over_from_where_the_channel_is() {
    assert_x(
        Timeline::new().then(steady(4.0, 2.0)).wait(-1.0).then(steady(0.0, 2.0)),
        [(0.5, 1.0), (1.0, 2.0), (2.0, 1.0), (9.0, 0.0)],
    );
    assert_x(
        Timeline::new().wait(1.0).then(steady(4.0, 1.0).from(2.0)).then(Tween::by(X, 1.0, 0.0)),
        [(0.9, 0.0), (1.5, 3.0), (2.0, 5.0)],
    );
    assert_x(
        Timeline::new().parallel(Timeline::new().then(steady(8.0, 1.0)).then(steady(-2.0, 1.0))),
        [(0.5, -1.0)],
    );
}

#[test]
fn a_play_repeats_reverses_trims_and_fades() {
    let play = |play: Play| Timeline::new().then(play);
    assert_x(
        play(Play::new("ramp").speed(2.0).repeat(2)),
        [(0.25, 0.5), (0.5, 0.0), (0.75, 0.5), (1.0, 1.0)],
    );
    assert_x(play(Play::new("ramp").speed(-1.0).trim(0.25, 0.75)), [(0.0, 0.75), (0.25, 0.5), (9.0, 0.25)]);
    assert_x(play(Play::new("ramp").ping_pong(true).over(2.5)), [(1.25, 0.75), (2.25, 0.25), (9.0, 0.5)]);
    assert_x(
        play(Play::new("ramp")).wait(-0.5).then(Play::new("five").fade(1.0)),
        [(0.5, 0.5), (0.75, 1.8125), (1.5, 5.0)],
    );
}

#[test]
fn a_play_split_in_two_shows_and_fires_the_same() {
    for (cut, ping_pong) in [(0.25, false), (1.0, false), (1.5, false), (1.0, true), (1.5, true)] {
        let whole = Play::new("clip").repeat(3).ping_pong(ping_pong);
        let clip = ramp(X, 0.0, 1.0, 1.0).event(0.0, "start").event(0.5, "middle").event(1.0, "end");
        let split = Timeline::new().then(whole.clone().over(cut)).then(whole.clone().skip(cut));
        let library = scene(&["a"])
            .with("clip", clip)
            .with("whole", Timeline::new().then(whole))
            .with("split", split)
            .compile()
            .unwrap();
        let events = |name| listed(library.animation(name).unwrap().events(s(-1.0), s(9.0)));
        assert_eq!(events("whole"), events("split"));
        assert!(
            (0..32)
                .map(|step| f64::from(step) / 10.0)
                .all(|time| number(&library, "whole", X, time) == number(&library, "split", X, time))
        );
    }
}

#[test]
fn colours_tween_through_oklab_and_end_exactly() {
    let color = |from: [f32; 3], to: [f32; 3], time: f64| {
        let library =
            compiled(Timeline::new().then(Tween::to("a/color", to, 1.0).from(from).ease(Ease::Linear)));
        get(&pose_at(&library, "it", s(time), &[]), "a/color")
    };
    // Oklab's middle grey has a lightness of a half, so an eighth of white's light.
    assert_all_near(&color([0.0; 3], [1.0; 3], 0.5), &[1.055 * 0.125_f32.powf(1.0 / 2.4) - 0.055; 3], 1e-5);
    // What browsers give for color-mix(in oklab, red, blue).
    assert_all_near(
        &color([1.0, 0.0, 0.0], [0.0, 0.0, 1.0], 0.5),
        &[140.0 / 255.0, 83.0 / 255.0, 162.0 / 255.0],
        3e-3,
    );
    assert_eq!(
        [0.0, 1.0].map(|time| color([0.1, 0.2, 0.3], [0.9, 0.8, 0.7], time).to_array()),
        [[0.1, 0.2, 0.3], [0.9, 0.8, 0.7]]
    );
}

#[test]
fn a_colour_survives_one_channel_being_taken_over() {
    let fade = Tween::to("a/color", [0.0, 0.3, 1.0], 1.0);
    let (plain, split) = (
        compiled(Timeline::new().then(fade.clone())),
        compiled(Timeline::new().then(fade).wait(-0.8).tween("a/color.g", 0.0, 0.0)),
    );
    let [plain, split] =
        [plain, split].map(|library| get(&pose_at(&library, "it", s(0.5), &[]), "a/color").to_array::<3>());
    assert_eq!(split, [plain[0], 0.0, plain[2]]);
}

#[test]
fn wide_properties_tween_whole() {
    let face = Node { weights: vec![0.0; 9], ..Node::new("face") };
    let goal: Value = (1..=9).map(|index| index as f32).collect();
    let timeline = Timeline::new().then(Tween::to("face/weights", goal, 1.0).ease(Ease::Linear)).tween(
        "face/weights.6",
        0.0,
        1.0,
    );
    let library = Scene::new([face]).with("it", timeline).compile().unwrap();
    assert_all_near(
        &get(&pose_at(&library, "it", s(1.5), &[]), "face/weights"),
        &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 3.5, 8.0, 9.0],
        1e-6,
    );
}

#[test]
fn a_cascade_orders_and_eases_its_starts() {
    let offsets = |count: usize, order: Order, ease: Ease| {
        let cascade =
            Cascade::each(1.0, (0..count).map(|index| index.to_string()), StepKind::Wait(Time::ZERO))
                .order(order)
                .ease(ease);
        cascade.offsets().into_iter().map(Time::seconds).collect::<Vec<_>>()
    };
    assert_eq!(offsets(3, Order::Backward, Ease::Linear), [2.0, 1.0, 0.0]);
    assert_eq!(offsets(4, Order::Center, Ease::Linear), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(offsets(5, Order::Forward, Ease::In(EaseShape::Quad)), [0.0, 0.25, 1.0, 2.25, 4.0]);
    let mut shuffled = offsets(20, Order::Shuffle(1), Ease::Linear);
    assert_ne!(shuffled, offsets(20, Order::Shuffle(2), Ease::Linear));
    assert!(!shuffled.is_sorted());
    shuffled.sort_by(f64::total_cmp);
    assert_eq!(shuffled, offsets(20, Order::Forward, Ease::Linear));
}

#[test]
fn a_cascade_plays_an_animation_on_each_node_in_its_own_place() {
    let card = |index: usize| {
        [
            Node { translation: [index as f32, 0.0, 0.0], ..Node::new(format!("card{index}")) },
            Node::child(format!("pip{index}"), format!("card{index}")),
        ]
    };
    let hop = ramp("pip0/opacity", 0.0, 1.0, 1.0)
        .track("card0/translation", Track::new([linear(0.0, [0.0; 3]), linear(1.0, [0.0, 4.0, 0.0])]));
    let cascade = Cascade::each(0.25, ["card0", "card1", "card2"], Play::new("hop").on(EACH_NODE));
    let library = Scene::new((0..3).flat_map(card))
        .with("hop", hop)
        .with("it", Timeline::new().cascade(cascade))
        .compile()
        .unwrap();
    let pose = pose_at(&library, "it", s(0.75), &[]);
    for (index, share) in [0.75, 0.5, 0.25].into_iter().enumerate() {
        assert_all_near(
            &get(&pose, &format!("card{index}/translation")),
            &[index as f32, 4.0 * share, 0.0],
            1e-6,
        );
        assert_near(get(&pose, &format!("pip{index}/opacity"))[0], share, 1e-6);
    }
}

#[test]
fn derivatives_pass_through_speeds_eases_and_fades() {
    let slopes = |timeline: Timeline, time: f64| {
        let library = compiled(timeline);
        library.animation("it").unwrap().derivatives(library.rig().channel(X).unwrap(), 0, s(time)).to_array()
    };
    // Smoothstep over 2 s to 8 is 6t² − 2t³.
    assert_all_near(&slopes(Timeline::new().tween(X, 8.0, 2.0), 0.5), &[1.25, 4.5, 6.0, -12.0], 1e-5);
    assert_all_near(&slopes(Timeline::new().tween(X, 8.0, 2.0), 2.0), &[8.0, 0.0, -12.0, -12.0], 1e-5);
    assert_all_near(&slopes(Timeline::new().tween(X, 8.0, 2.0).wait(1.0), 2.0), &[8.0, 0.0, 0.0, 0.0], 1e-5);
    for time in [0.0, 0.5, 0.75, 1.0] {
        assert_near(
            slopes(Timeline::new().then(Play::new("ramp").speed(-2.0).repeat(2)), time)[1],
            -2.0,
            1e-5,
        );
    }
    // The ramp, t, fading in over 1 s from rest is t².
    assert_all_near(
        &slopes(Timeline::new().then(Play::new("ramp").fade(1.0)), 0.25),
        &[0.0625, 0.5, 2.0, 0.0],
        1e-5,
    );
}

#[test]
fn a_rotations_derivatives_go_with_the_sign_that_it_ends_on() {
    let [plain, negated] = [1.0, -1.0].map(|sign: f32| {
        let tween =
            Tween::to("a/rotation", about_z(90.0).map(|number| sign * number), 1.0).ease(Ease::Linear);
        let library = compiled(Timeline::new().then(tween));
        library.animation("it").unwrap().derivatives(library.rig().channel("a/rotation").unwrap(), 2, s(1.0))
    });
    assert!(plain.value > 0.0 && plain.velocity > 0.0);
    assert_eq!(negated.to_array(), plain.to_array().map(|number| -number));
}

#[test]
fn lengthening_a_clip_ripples_the_timelines_that_play_it() {
    let mut scene = scene(&["a"])
        .with("it", Timeline::new().play("clip").label("after"))
        .with("clip", ramp(X, 0.0, 1.0, 1.0));
    let mut compiler = Compiler::default();
    compiler.compile(&scene).unwrap();
    scene.animations[1].motion = Motion::Clip(Arc::new(ramp(X, 0.0, 1.0, 3.0)));
    assert_eq!(compiler.compile(&scene).unwrap().animation("it").unwrap().label("after"), Ok(s(3.0)));
}

#[test]
fn compiling_takes_memory_in_proportion_to_the_steps() {
    let bytes = |steps: usize| {
        let timeline = (0..steps).fold(Timeline::new(), |timeline, step| {
            timeline.tween(format!("{}/opacity", step % 50), 1.0, 0.1).event("tick")
        });
        let scene = Scene::new((0..50).map(|index| Node::new(index.to_string()))).with("it", timeline);
        allocation_counter::measure(|| drop(scene.compile().unwrap())).bytes_total
    };
    assert!(bytes(8_000) < 9 * bytes(1_000));
}
