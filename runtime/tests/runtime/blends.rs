use fastrand::Rng;
use glam::{DQuat, Quat};
use lissom::*;

use crate::random;
use crate::support::*;

const X: &str = "a/translation.x";
const TURN: &str = "a/rotation";
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A mix of one pose for each rotation.
fn turns(node: Node, inputs: &[([f32; 4], f32)]) -> [f32; 4] {
    let poses = inputs.iter().enumerate().fold(Scene::new([node]), |scene, (index, (turn, _))| {
        scene.with(index.to_string(), still(TURN, *turn))
    });
    let mix = Blend::mix(inputs.iter().enumerate().map(|(index, (_, weight))| (index.to_string(), *weight)));
    get(&pose_at(&poses.with("mix", mix).compile().unwrap(), "mix", Time::ZERO, &[]), TURN).to_array()
}

#[test]
fn any_order_of_inputs_gives_the_same_bits() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let mut base = random::timeline_scene(rng, 5);
        let mut inputs = ["a", "b", "inner"].map(|name| (name, [1.0, 1.0, rng.f32()][rng.usize(0..3)]));
        if seed == 0 {
            base = (0..3).fold(scene(&["a"]), |scene, index| {
                scene.with(inputs[index].0, still(TURN, about_z(120.0 * index as f32)))
            });
            inputs = inputs.map(|(name, _)| (name, 1.0));
        }
        let points = [[0.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
        let poses = ORDERS.map(|order| {
            let space = Blend::space(["x", "y"], order.map(|index| (inputs[index].0, points[index])));
            let library = base
                .clone()
                .with("mix", Blend::mix(order.map(|index| inputs[index])))
                .with("space", space)
                .compile()
                .unwrap();
            ["mix", "space"].map(|name| pose_at(&library, name, s(0.3), &[]))
        });
        assert!(poses.iter().all(|pose| *pose == poses[0]), "seed {seed}");
    }
}

#[test]
fn rotations_are_flipped_to_the_heaviest_summed_and_normalised() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let inputs: Vec<_> = (0..rng.usize(2..6)).map(|_| (random::rotation(rng), rng.f32())).collect();
        let heaviest = wide(&inputs.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0);
        let sum: DQuat = inputs
            .iter()
            .map(|(q, weight)| wide(q) * wide(q).dot(heaviest).signum() * f64::from(*weight))
            .sum();
        let got = turns(Node::new("a"), &inputs);
        assert!(degrees_between(wide(&got), sum.normalize()) < 1e-3, "seed {seed}");

        let negated: Vec<_> =
            inputs.iter().map(|(q, weight)| (if rng.bool() { q.map(|x| -x) } else { *q }, *weight)).collect();
        assert!([got, got.map(|x| -x)].contains(&turns(Node::new("a"), &negated)));
        assert_eq!(turns(Node::new("a"), &[&inputs[..], &[(random::rotation(rng), 0.0)]].concat()), got);
    }
}

#[test]
fn two_inputs_take_the_short_way_and_signs_never_matter() {
    assert_rotation(
        &turns(Node::new("a"), &[(about_z(178.0), 1.0), (about_z(-178.0), 1.0)]),
        &about_z(180.0),
    );
    let half_turn = |signs: [f32; 2]| {
        turns(Node::new("a"), &[([0.0, 0.0, 0.0, signs[0]], 2.0), ([0.0, 0.0, signs[1], 0.0], 1.0)])
    };
    [[1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .into_iter()
        .for_each(|signs| assert_rotation(&half_turn(signs), &half_turn([1.0, 1.0])));
}

#[test]
fn the_result_is_continuous_while_inputs_are_near_or_the_rest_is_the_reference() {
    let worst_step = |node: &Node, inputs: [[f32; 4]; 3]| {
        let at = |step: u8| {
            let share = f32::from(step) / 50.0;
            wide(&turns(node.clone(), &[(inputs[0], 1.0 - share), (inputs[1], share), (inputs[2], 0.4)]))
        };
        (0..50).map(|step| degrees_between(at(step), at(step + 1))).fold(0.0, f64::max)
    };
    for seed in 0..10 {
        let rng = &mut Rng::with_seed(seed);
        let centre = Quat::from_array(random::rotation(rng));
        let near = [(); 3].map(|()| {
            (centre * Quat::from_axis_angle(Quat::from_array(random::rotation(rng)).xyz().normalize(), 1.55))
                .to_array()
        });
        assert!(worst_step(&Node::new("a"), near) < 5.0, "seed {seed}");
    }
    let far = [130.0, -130.0, 0.0].map(about_z);
    assert!(worst_step(&Node::new("a"), far) > 45.0);
    assert!(worst_step(&Node { blend_from_rest: true, ..Node::new("a") }, far) < 6.0);
}

#[test]
fn what_an_input_does_not_drive_counts_as_rest_and_no_weight_is_rest() {
    let node = Node { translation: [2.0, 0.1, 0.0], rotation: about_z(250.0), ..Node::new("a") };
    let scene = Scene::new([node]).with("moved", still(X, 6.0)).with("spun", still("a/angles.z", 720.0));
    let library = scene.with("mix", Blend::mix([("moved", 1.0), ("spun", 3.0)])).compile().unwrap();
    let pose = pose_at(&library, "mix", Time::ZERO, &[]);
    assert_eq!(
        (get(&pose, "a/translation").to_array(), get(&pose, "a/angles.z")[0]),
        ([3.0, 0.1, 0.0], 540.0)
    );
    assert_eq!(get(&pose, TURN), get(&library.rest_pose(), TURN));
    assert_eq!(pose_at(&library, "mix", Time::ZERO, &[("moved", 0.0), ("spun", -1.0)]), library.rest_pose());
}

#[test]
fn inputs_share_a_phase_and_the_length_is_the_mean_of_those_that_have_one() {
    let scene = scene(&["a"])
        .with("one", ramp(X, 0.0, 4.0, 1.0).event(0.5, "one"))
        .with("three", ramp(X, 0.0, 8.0, 3.0).event(0.75, "three"));
    let library = scene
        .with("pose", still(X, 0.0))
        .with("mix", Blend::mix([("one", 1.0), ("three", 1.0), ("pose", 0.0)]))
        .compile()
        .unwrap();
    let mix = library.animation("mix").unwrap();
    assert_eq!(mix.duration_with(&parameters(&library, &[("pose", 9.0)])), s(2.0));
    assert_near(number(&library, "mix", X, 0.5), 1.5, 1e-6);
    assert_near(mix.derivatives(library.rig().channel(X).unwrap(), 0, s(0.5)).velocity, 3.0, 1e-6);
    assert_eq!(listed(mix.events(s(0.0), s(9.0))), [(1.0, "one")]);
    assert_eq!(
        listed(mix.events_with(s(0.0), s(9.0), &parameters(&library, &[("three", 3.0)]))),
        [(0.625, "three")]
    );
    assert_eq!(pose_at(&library, "mix", s(0.77), &[("one", 0.0)]), pose_at(&library, "three", s(0.77), &[]));
}

/// A space whose inputs each set x to an affine function of their own place.
fn affine<const AXES: usize>(places: &[[f32; AXES]]) -> (Blend, Library) {
    let height =
        |place: &[f32; AXES]| place.iter().zip(1..).map(|(at, slope)| at * slope as f32).sum::<f32>();
    let poses = places
        .iter()
        .enumerate()
        .fold(scene(&["a"]), |scene, (index, place)| scene.with(index.to_string(), still(X, height(place))));
    let space = Blend::space(
        std::array::from_fn(|axis| ["x", "y", "z"][axis]),
        places.iter().enumerate().map(|(index, place)| (index.to_string(), *place)),
    );
    (space.clone(), poses.with("space", space).compile().unwrap())
}

fn height(library: &Library, cursor: &[f32]) -> f32 {
    get(
        &pose_at(
            library,
            "space",
            Time::ZERO,
            &["x", "y", "z"].into_iter().zip(cursor.iter().copied()).collect::<Vec<_>>(),
        ),
        X,
    )[0]
}

#[test]
fn lines_and_grids_interpolate_along_each_axis_and_clamp() {
    let (_, line) = affine(&[[3.0], [1.0], [8.0]]);
    assert_eq!([&[][..], &[2.5], &[99.0]].map(|cursor| height(&line, cursor)), [1.0, 2.5, 8.0]);
    let corners: Vec<_> =
        (0..12).map(|index| [(index % 3) as f32, (index / 3 % 2) as f32, (index / 6) as f32 * 4.0]).collect();
    let (space, grid) = affine(&corners);
    assert_near(height(&grid, &[1.5, 0.25, 9.0]), 1.5 + 0.5 + 12.0, 1e-6);
    let weights = space.weights(&parameters(&grid, &[("x", 0.5), ("y", 0.25)])).unwrap();
    assert_eq!(weights[..5], [0.375, 0.375, 0.0, 0.125, 0.125]);
}

#[test]
fn scattered_points_are_barycentric_inside_and_take_the_nearest_edge_outside() {
    let (space, library) = affine(&[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [1.0, 1.0]]);
    assert_eq!(space.triangles().len(), 3);
    assert_near(height(&library, &[2.0, 0.5]), 3.0, 1e-6);
    assert_near(height(&library, &[9.0, 7.0]), 3.0 + 2.0, 1e-6);
    assert_eq!(
        space.weights(&parameters(&library, &[("x", 1.0), ("y", 1.0)])).unwrap(),
        [0.0, 0.0, 0.0, 1.0]
    );
    let (space, collinear) = affine(&[[0.1, 0.3], [0.7, 2.1], [0.2, 0.6]]);
    assert!(space.triangles().is_empty());
    assert_near(height(&collinear, &[0.5 - 0.3, 1.5 + 0.1]), 3.5, 1e-5);
}

#[test]
fn weights_vary_continuously_across_a_space() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let mut cells: Vec<_> = (0..16).map(|cell| [(cell % 4) as f32, (cell / 4) as f32]).collect();
        rng.shuffle(&mut cells);
        let (space, library) = affine(&cells[..rng.usize(2..=16)]);
        let [from, to] =
            [(); 2].map(|()| glam::vec2(random::between(rng, -1.0, 4.0), random::between(rng, -1.0, 4.0)));
        let weights = |step: u16| {
            let at = from.lerp(to, f32::from(step) / 400.0);
            space.weights(&parameters(&library, &[("x", at.x), ("y", at.y)])).unwrap()
        };
        for step in 0..400 {
            let (now, next) = (weights(step), weights(step + 1));
            assert_near(now.iter().sum::<f32>(), 1.0, 1e-5);
            assert!(
                now.iter().zip(&next).all(|(a, b)| *a >= 0.0 && (a - b).abs() < 0.08),
                "seed {seed}: {now:?} to {next:?}"
            );
        }
    }
}

/// A loop whose x is 1 as the left foot lands, −1 as the right does, and straight between.
fn gait(length: f64, left: f64, right: f64) -> Clip {
    let mut keys = [(left, 1.0), (right, -1.0)];
    keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    let seam = (keys[0].1 + (keys[1].1 - keys[0].1) * keys[0].0 / (keys[0].0 + length - keys[1].0)) as f32;
    let track = Track::new(
        [(0.0, seam), (keys[0].0, keys[0].1 as f32), (keys[1].0, keys[1].1 as f32), (length, seam)]
            .map(|(time, x)| linear(time, x)),
    );
    Clip::new().track(X, track).event(left, "left").event(right, "right")
}

fn gaits() -> Scene {
    let clips = scene(&["a"])
        .with("walk", gait(1.2, 0.0, 0.6))
        .with("run", gait(0.6, 0.45, 0.2))
        .with("idle", ramp("a/opacity", 1.0, 1.0, 4.0).event(1.0, "blink"));
    clips.with("gait", Blend::space(["speed"], [("idle", [0.0]), ("walk", [1.0]), ("run", [2.0])]))
}

#[test]
fn shared_events_keep_inputs_in_step_whichever_foot_they_start_on() {
    let library = gaits()
        .with("limp", gait(1.0, 0.1, 0.3))
        .with("outer", Blend::mix([("gait", 1.0), ("limp", 0.7)]))
        .compile()
        .unwrap();
    for (name, speed) in [("gait", 1.0), ("gait", 1.3), ("gait", 1.8), ("gait", 2.0), ("outer", 1.6)] {
        let (blend, values) = (library.animation(name).unwrap(), [("speed", speed)]);
        let parameters = parameters(&library, &values);
        let steps: Vec<_> = blend.events_with(s(-1.0), s(9.0), &parameters).collect();
        assert_eq!(steps.len(), 2);
        for step in &steps {
            assert_near(
                get(&pose_at(&library, name, step.time, &values), X)[0],
                if step.name == "left" { 1.0 } else { -1.0 },
                1e-5,
            );
        }
        if name == "gait" {
            let (length, stride) =
                (blend.duration_with(&parameters).seconds(), (steps[1].time - steps[0].time).seconds());
            assert_near(length, 1.2 - 0.6 * f64::from(speed - 1.0), 1e-6);
            assert_near(
                if steps[0].name == "left" { stride } else { length - stride },
                0.6 - 0.25 * f64::from(speed - 1.0),
                1e-6,
            );
        }
    }
}

#[test]
fn animations_that_do_not_loop_line_events_up_but_keep_their_ends() {
    let swing = |hit: f64| {
        Clip::new()
            .track(X, Track::new([linear(0.0, 0.0), linear(hit, 1.0), linear(1.0, 2.0)]))
            .event(hit, "hit")
    };
    let library = scene(&["a"])
        .with("quick", swing(0.2))
        .with("slow", swing(0.8))
        .with("mix", Blend::mix([("quick", 1.0), ("slow", 3.0)]))
        .compile()
        .unwrap();
    assert_all_near(&[0.0, 0.65, 1.0].map(|time| number(&library, "mix", X, time)), &[0.0, 1.0, 2.0], 1e-6);
    assert_eq!(listed(library.animation("mix").unwrap().events(s(0.0), s(1.0))), [(0.65, "hit")]);
}

#[test]
fn a_timeline_that_tweens_a_parameter_integrates_the_phase() {
    let mut play = Play::new("gait").set("speed", 1.0).tween("speed", 0.0, 1.0, 4.0).over(9.0);
    play.tweens[0].ease = Ease::Linear;
    let clips = scene(&["a"])
        .with("short", ramp(X, 0.0, 1.0, 1.0).event(1.0, "lap"))
        .with("long", ramp(X, 0.0, 1.0, 3.0).event(3.0, "lap"));
    let scene = clips
        .with("gait", Blend::space(["speed"], [("short", [1.0]), ("long", [0.0])]))
        .with("it", Timeline::new().then(play));
    let library = scene.compile().unwrap();
    // The length grows as 1 + (t − 1) / 2, whose inverse integrates to a logarithm.
    let laps =
        |t: f64| t.min(1.0) + 2.0 * (1.0 + (t.clamp(1.0, 5.0) - 1.0) / 2.0).ln() + (t - 5.0).max(0.0) / 3.0;
    for time in (0..90).map(|step| 0.05 + f64::from(step) / 10.0) {
        assert_near(number(&library, "it", X, time), laps(time).fract(), 2e-4);
    }
    let fired: Vec<_> = library
        .animation("it")
        .unwrap()
        .events(s(0.0), s(9.0))
        .map(|event| laps(event.time.seconds()) as f32)
        .collect();
    assert_all_near(&fired, &[1.0, 2.0, 3.0, 4.0], 2e-4);
}

#[test]
fn no_footfall_is_lost_or_doubled_as_the_heaviest_input_changes() {
    let play = Play::new("gait")
        .set("speed", 1.0)
        .tween("speed", 2.0, 0.0, 3.0)
        .tween("speed", 1.0, 3.3, 2.0)
        .over(8.0);
    let library = gaits().with("it", Timeline::new().then(play)).compile().unwrap();
    let steps: Vec<_> = library.animation("it").unwrap().events(s(-1.0), s(8.0)).collect();
    assert!(steps.len() > 14 && steps.windows(2).all(|pair| pair[0].name != pair[1].name), "{steps:?}");
    steps
        .iter()
        .for_each(|step| assert_near(number(&library, "it", X, step.time.seconds()).abs(), 1.0, 1e-5));
}

fn layered(base: Clip, layers: Vec<(Clip, Layer)>) -> Pose {
    let nodes = [Node::new("a"), Node::child("b", "a"), Node::child("c", "b"), Node::child("d", "c")];
    let scene = layers.iter().fold(Scene::new(nodes).with("base", base), |scene, (clip, layer)| {
        scene.with(layer.animation.clone(), clip.clone())
    });
    let blend =
        Blend::Layers { base: "base".into(), layers: layers.into_iter().map(|(_, layer)| layer).collect() };
    pose_at(&scene.with("it", blend).compile().unwrap(), "it", s(9.0), &[])
}

#[test]
fn a_mask_covers_descendants_softly_and_the_base_shows_through() {
    let all = |x: f32| {
        ["b", "c", "d"].into_iter().fold(still(X, x), |clip, node| {
            clip.track(format!("{node}/translation.x"), Track::new([Key::new(0.0, x)]))
        })
    };
    let layer =
        Layer { mask: Some(vec![("b".into(), 0.5), ("d".into(), 1.0)]), weight: 0.5, ..Layer::new("over") };
    let pose =
        layered(all(2.0).track("d/opacity", Track::new([Key::new(0.0, 0.3)])), vec![(all(6.0), layer)]);
    assert_eq!(
        ["a", "b", "c", "d"].map(|node| get(&pose, &format!("{node}/translation.x"))[0]),
        [2.0, 3.0, 3.0, 4.0]
    );
    assert_eq!(get(&pose, "d/opacity")[0], 0.3);
}

#[test]
fn additive_layers_keep_their_order_of_operands_and_every_weight() {
    let add = |name: &str, weight| Layer { mode: LayerMode::Add, weight, ..Layer::new(name) };
    let [about_x, about_y] =
        [Quat::from_rotation_x, Quat::from_rotation_y].map(|turn| turn(90_f32.to_radians()).to_array());
    assert_all_near(
        &get(&layered(still(TURN, about_x), vec![(still(TURN, about_y), add("turn", 1.0))]), TURN),
        &[0.5; 4],
        1e-6,
    );
    assert_eq!(
        get(
            &layered(
                Clip::new(),
                vec![(still(X, 10.0), add("ten", 0.5)), (still(X, 4.0), add("four", 0.25))]
            ),
            X
        )[0],
        6.0
    );
    let from_start = Layer { mode: LayerMode::AddFrom("grow".into()), ..Layer::new("grow") };
    assert_eq!(
        get(
            &layered(still("a/scale.x", 3.0), vec![(ramp("a/scale.x", 2.0, 4.0, 1.0), from_start)]),
            "a/scale.x"
        )[0],
        6.0
    );
}

#[test]
fn a_mix_of_any_size_gives_the_bits_of_its_single_values_as_inputs_come_and_go() {
    for count in 1..12 {
        let rng = &mut Rng::with_seed(count);
        let (nodes, names) = (random::nodes(rng, 20), (0..count).map(|index| format!("clip {index}")));
        let scene = names
            .clone()
            .fold(Scene::new(nodes.clone()), |scene, name| scene.with(name, random::clip(rng, &nodes)));
        let library = scene.with("mix", Blend::mix(names.clone().map(|name| (name, 1.0)))).compile().unwrap();
        let (mix, mut parameters, mut pose) =
            (library.animation("mix").unwrap(), library.parameters(), library.rest_pose());
        for _ in 0..8 {
            names.clone().for_each(|name| parameters.set(&name, rng.f32() - 0.2).unwrap());
            let time = random::any_time(rng, mix.duration_with(&parameters));
            assert_every_way_agrees(&library, mix, time, &parameters, &mut pose);
        }
    }
}
