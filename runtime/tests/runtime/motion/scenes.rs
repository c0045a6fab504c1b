//! Random timelines of motion steps, against the reference and against the runtime's promises.

use std::sync::Arc;

use fastrand::Rng;
use lissom::*;

use super::reference::{inherited, settling_time, shown};
use super::*;
use crate::random::{self, between, grid_time};

pub fn path(spline: Spline, points: Vec<[f32; 3]>, closed: bool) -> Shape {
    Shape::Path {
        spline,
        points,
        closed,
        thickness: 0.1,
        cap: Cap::Round,
        dash: [0.0; 2],
        draw: 1.0,
        erase: 0.0,
    }
}

pub fn vector(rng: &mut Rng) -> [f32; 3] {
    random::value(rng, 3, false).to_array()
}

pub fn spring(rng: &mut Rng, target: &str, to: Value) -> Spring {
    let damping = [between(rng, 0.15, 1.0), 1.0, between(rng, 1.0, 2.5)][rng.usize(0..3)];
    Spring::to(target, to).frequency(between(rng, 1.0, 4.0)).damping(damping)
}

/// Nests steps from `leaf` in every kind of group. A negative wait goes back no further than a wait before it went on.
fn tree(rng: &mut Rng, depth: u32, leaf: &dyn Fn(&mut Rng) -> Step) -> Timeline {
    (0..rng.usize(1..5)).fold(Timeline::new(), |timeline, _| {
        match rng.u8(0..if depth == 0 { 6 } else { 9 }) {
            0 => timeline.wait(grid_time(rng, 10)),
            1 => timeline
                .then(Timeline::new().wait(0.5).then(leaf(rng)).wait(-grid_time(rng, 10)).then(leaf(rng))),
            2..6 => timeline.then(Step { muted: rng.u8(0..12) == 0, ..leaf(rng) }),
            6 => timeline.then(tree(rng, depth - 1, leaf)),
            7 => timeline.parallel(tree(rng, depth - 1, leaf)),
            _ => timeline.cascade(Cascade::new(grid_time(rng, 6), tree(rng, depth - 1, leaf).steps)),
        }
    })
}

fn any_step(rng: &mut Rng) -> Step {
    let (node, over) = (format!("n{}", rng.u8(0..3)), grid_time(rng, 20) + s(0.05));
    let targets = [("translation", 3), ("translation.y", 1), ("opacity", 1), ("angles", 3), ("rotation", 4)];
    let (property, width) = targets[rng.usize(0..5)];
    let (target, value) = (format!("{node}/{property}"), random::value(rng, width, width == 4));
    let drag = [0.0, between(rng, 0.0, 2.0)][rng.usize(0..2)];
    match rng.u8(0..10) {
        0 => Throw::at(node, vector(rng), over).drag(drag).bounces(rng.u32(0..3)).into(),
        1 => Throw::to(node, vector(rng), over).drag(drag).bounces(rng.u32(0..3)).into(),
        2 => Throw::lob(node, vector(rng), between(rng, 0.1, 2.0)).drag(drag).bounces(rng.u32(0..9)).into(),
        3 | 4 => spring(rng, &target, value).into(),
        5 => Float::new(node, value[0]).into(),
        6 if width < 4 => Wiggle::new(target, value, over).octaves(rng.u32(1..4)).seed(rng.u64(..)).into(),
        7 => {
            let follow =
                Follow::new(node, "path", over).between(between(rng, -0.5, 1.0), between(rng, 0.0, 2.0));
            Follow { face: rng.bool().then(|| vector(rng)), ..follow }.ease(random::ease(rng)).into()
        }
        8 => Play::new("a").fade(grid_time(rng, 8)).into(),
        _ => Tween::to(target, value, over).ease(random::ease(rng)).into(),
    }
}

/// A clip `a`, a timeline `motion` with every kind of motion step, and `around`, which plays that backwards.
pub fn motion_scene(rng: &mut Rng) -> Scene {
    let nodes = random::nodes(rng, 3);
    let mut scene = Scene::new(nodes.clone()).with("a", random::clip(rng, &nodes));
    let shape = path(Spline::CatmullRom, (0..5).map(|_| vector(rng)).collect(), rng.bool());
    Arc::make_mut(&mut scene.nodes).push(Node { shape: Some(shape), ..Node::new("path") });
    // One lane for each step, so that no length feeds back on itself.
    let lane =
        |rng: &mut Rng| Timeline::new().wait(grid_time(rng, 40)).then(any_step(rng)).then(any_step(rng));
    let lanes = (0..12).fold(Timeline::new(), |lanes, _| lanes.then(lane(rng)));
    let around = Timeline::new().then(Play::new("motion").speed(-2.0).fade(0.3)).then(any_step(rng));
    scene.with("motion", Timeline::new().parallel(lanes)).with("around", around)
}

#[test]
fn springs_inherit_and_last_by_the_rules_in_any_tree() {
    let leaf = |rng: &mut Rng| -> Step {
        let to = vector(rng);
        match rng.u8(0..4) {
            0 => {
                Throw::at("a", to, grid_time(rng, 10) + s(0.05)).drag(between(rng, -1.0, 2.0).max(0.0)).into()
            }
            1 => Tween::to(PLACE, to, grid_time(rng, 10)).ease(Ease::Linear).into(),
            _ => spring(rng, PLACE, to.into()).into(),
        }
    };
    let mut checked = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let timeline = tree(rng, 2, &leaf);
        let library = match scene(&["a"]).with("it", timeline.clone()).compile() {
            Ok(library) => library,
            Err(error) if error.to_string().contains("depends on its length") => continue,
            Err(error) => panic!("seed {seed}: {error}"),
        };
        let (schedule, animation) = (library.schedule(&timeline).unwrap(), library.animation("it").unwrap());
        assert_eq!(schedule.length, animation.duration());
        let steps = inherited(&schedule);
        for (own, start) in &steps {
            let StepKind::Spring(spring) = &*own.step.kind else { continue };
            let [least, most] = [1.01e-3, 0.99e-3].map(|share| settling_time(spring, *start, share));
            assert!((least..=most + 1e-3).contains(&(own.end - own.start).seconds()), "seed {seed}: {own:?}");
        }
        for time in (0..12).map(|_| random::any_time(rng, schedule.length).clamp(Time::ZERO, schedule.length))
        {
            assert_close(motion(animation, 0, time), shown(&steps, time, time)[0], 2e-4);
        }
        checked += 1;
    }
    assert!(checked > 35, "{checked}");
}

#[test]
fn every_way_of_sampling_gives_the_same_bits_without_allocating() {
    for seed in 0..16 {
        let rng = &mut Rng::with_seed(seed);
        let scene = motion_scene(rng);
        let (library, baked) = (scene.compile().unwrap(), scene.bake(Packing::Exact).unwrap());
        let (loaded, mut used) = (Library::from_baked(&baked).unwrap(), library.rest_pose());
        let exact = scene.compile_with(Packing::Exact).unwrap();
        for animation in library.animations()[1..].iter().cycle().take(24) {
            let (time, name) = (random::any_time(rng, animation.duration()), animation.name());
            assert_every_way_agrees(&library, animation, time, Parameters::DEFAULTS, &mut used);
            assert_eq!(allocation_counter::measure(|| animation.sample(time, &mut used)).count_total, 0);
            assert_eq!(pose_at(&loaded, name, time, &[]), pose_at(&exact, name, time, &[]));
        }
    }
}

#[test]
fn moving_it_all_by_days_changes_no_bit() {
    for seed in 0..16 {
        let rng = &mut Rng::with_seed(seed);
        let (scene, shift) = (motion_scene(rng), Time::from_ticks(rng.i64(1..1 << 50)));
        let Some(Motion::Timeline(steps)) = scene.motion("motion").cloned() else { panic!("no timeline") };
        let library =
            scene.with("later", Timeline::new().wait(shift).then((*steps).clone())).compile().unwrap();
        let length = library.animation("motion").unwrap().duration();
        assert_eq!(library.animation("later").unwrap().duration(), length + shift);
        for time in (0..20).map(|_| random::any_time(rng, length).abs()) {
            assert_eq!(pose_at(&library, "motion", time, &[]), pose_at(&library, "later", time + shift, &[]));
        }
    }
}

#[test]
fn each_derivative_is_the_slope_of_the_one_before() {
    let ring = Shape::all().into_iter().find(|shape| shape.name() == "Ring");
    let steps: [Step; 7] = [
        Throw::at("a", [1.0, 2.0, 3.0], 2.0).into(),
        Throw::at("a", [1.0, 2.0, 3.0], 2.0).drag(0.4).into(),
        Spring::to(PLACE, [1.0, 2.0, 3.0]).frequency(0.5).into(),
        Spring::to(PLACE, [1.0, 2.0, 3.0]).frequency(0.5).damping(1.0).into(),
        Spring::to(PLACE, [1.0, 2.0, 3.0]).frequency(0.5).damping(1.5).into(),
        Wiggle::new(PLACE, 1.0, 2.0).frequency(1.0).octaves(2).fade_in(0.5).fade_out(1.0).into(),
        Follow::new("a", "ring", 2.0).ease(Ease::default()).into(),
    ];
    for step in steps {
        // A path is followed by cubics, so only its velocity is smooth.
        let orders = if matches!(*step.kind, StepKind::Follow(_)) { 1 } else { 3 };
        let scene = Scene::new([Node::new("a"), Node { shape: ring.clone(), ..Node::new("ring") }]);
        let library = scene.with("it", Timeline::new().then(step)).compile().unwrap();
        let animation = library.animation("it").unwrap();
        for (order, time) in (0..orders).flat_map(|order| [0.3, 0.8, 1.3].map(|time| (order, time))) {
            let rise = motion(animation, order, s(time + 0.004)) - motion(animation, order, s(time - 0.004));
            assert_close(motion(animation, order + 1, s(time)), rise / 0.008, 2e-3);
        }
    }
}
