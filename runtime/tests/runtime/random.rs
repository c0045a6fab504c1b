//! Seeded scenes for property tests. Times lie on a grid of twentieths, so that ties and seams are common.

use fastrand::Rng;
use lissom::*;

use crate::support::s;

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

pub fn grid_time(rng: &mut Rng, most: i64) -> Time {
    Time::from_frames(rng.i64(0..=most), 20)
}

/// From a little before 0 to a little after `length`, half of them on the grid.
pub fn any_time(rng: &mut Rng, length: Time) -> Time {
    let time = s(rng.f64() * (length.seconds() + 1.0) - 0.5);
    if rng.bool() { FrameRate::new(20, 1).unwrap().snap(time) } else { time }
}

pub fn rotation(rng: &mut Rng) -> [f32; 4] {
    glam::Quat::from_array([(); 4].map(|()| between(rng, -1.0, 1.0))).normalize().to_array()
}

pub fn value(rng: &mut Rng, width: usize, is_rotation: bool) -> Value {
    if is_rotation { rotation(rng).into() } else { (0..width).map(|_| between(rng, -3.0, 3.0)).collect() }
}

pub fn key(rng: &mut Rng, time: Time, width: usize, is_rotation: bool, weighted: bool) -> Key {
    let tangent = match rng.u8(0..7) {
        0 => Tangent::Smooth,
        1 => Tangent::Flat,
        2 => Tangent::Slope(value(rng, width, false)),
        3 => Tangent::Broken(value(rng, width, false), value(rng, width, false)),
        _ => Tangent::Auto,
    };
    let interpolation =
        [Interpolation::Hermite, Interpolation::Hermite, Interpolation::Linear, Interpolation::Step];
    let key = Key::new(time, value(rng, width, is_rotation))
        .tangent(tangent)
        .interpolation(interpolation[rng.usize(0..4)]);
    if weighted && rng.bool() { key.weights(between(rng, 0.1, 0.8), between(rng, 0.1, 0.8)) } else { key }
}

pub fn key_times(rng: &mut Rng, most: usize) -> Vec<Time> {
    let mut time = grid_time(rng, 4);
    (0..rng.usize(1..=most))
        .map(|_| {
            let now = time;
            time += grid_time(rng, 8);
            now
        })
        .collect()
}

/// With every kind of key and of extrapolation.
pub fn track(rng: &mut Rng, width: usize, is_rotation: bool) -> Track {
    use Extrapolation::*;
    let mut keys: Vec<_> =
        key_times(rng, 7).into_iter().map(|time| key(rng, time, width, is_rotation, true)).collect();
    if rng.u8(0..3) == 0 {
        keys.last_mut().unwrap().value = keys[0].value.clone();
    }
    let [before, after] = [(); 2].map(|()| [Hold, Hold, Linear, Loop, PingPong, Offset][rng.usize(0..6)]);
    Track::new(keys).extrapolate(before, after)
}

/// `n0`, `n1`, … in a tree whose parents come in any order.
pub fn nodes(rng: &mut Rng, count: usize) -> Vec<Node> {
    let mut nodes: Vec<_> = (0..count)
        .map(|index| Node {
            parent: (index > 0 && rng.u8(0..8) > 0).then(|| format!("n{}", rng.usize(0..index)).into()),
            translation: value(rng, 3, false).to_array(),
            rotation: rotation(rng),
            scale: [(); 3].map(|()| between(rng, 0.7, 1.3)),
            angles: if rng.u8(0..6) == 0 { [(); 3].map(|()| between(rng, -400.0, 400.0)) } else { [0.0; 3] },
            weights: vec![0.0; [0, 0, 2, 7][rng.usize(0..4)]],
            blend_from_rest: rng.u8(0..8) == 0,
            ..Node::new(format!("n{index}"))
        })
        .collect();
    rng.shuffle(&mut nodes);
    nodes
}

/// A mixture of tracks that share their times, tracks that do not, constants and oddities.
pub fn clip(rng: &mut Rng, nodes: &[Node]) -> Clip {
    let shared = [key_times(rng, 9), key_times(rng, 9)];
    let (density, mut clip) = (between(rng, 0.1, 1.0), Clip::new());
    for node in nodes {
        for (property, rest) in node.rest_values() {
            let is_rotation = property == Property::Rotation;
            if rng.f32() > density * if is_rotation || property == Property::Translation { 1.0 } else { 0.2 }
            {
                continue;
            }
            let (mut target, mut width) = (Target::new(node.name.clone(), property), rest.len());
            if !is_rotation && rng.u8(0..4) == 0 {
                (target, width) = (target.with_component(rng.u16(0..width as u16)), 1);
            }
            let own_times = key_times(rng, 70);
            let track = match rng.u8(0..10) {
                0 => track(rng, width, is_rotation),
                1 => Track::new([Key::new(0.0, value(rng, width, is_rotation))]),
                2 | 3 => Track::new(
                    own_times.iter().map(|time| key(rng, time.scaled(0.1), width, is_rotation, false)),
                ),
                kind => Track::new(shared[usize::from(kind == 4)].iter().map(|time| {
                    let interpolation = if kind > 6 { Interpolation::Linear } else { Interpolation::Hermite };
                    key(rng, *time, width, is_rotation, false).interpolation(interpolation)
                })),
            };
            clip = clip.track(target, track);
        }
    }
    let length = clip.duration();
    (0..rng.u8(0..4))
        .fold(clip, |clip, index| clip.event(grid_time(rng, 30).min(length), format!("e{}", index % 2)))
}

pub fn ease(rng: &mut Rng) -> Ease {
    match rng.u8(0..4) {
        0 => Ease::Hermite(between(rng, 0.0, 5.0), between(rng, 0.0, 2.0)),
        1 => Ease::Linear,
        2 => Ease::default(),
        _ => {
            Ease::all_named().filter(|ease| !ease.to_string().contains("Circ")).nth(rng.usize(0..28)).unwrap()
        }
    }
}

/// Steps on the first three nodes that play `animations`. No step starts before its group.
pub fn steps(rng: &mut Rng, animations: &[&str], depth: u32) -> Vec<Step> {
    (0..rng.usize(1..6)).flat_map(|_| step(rng, animations, depth)).collect()
}

fn step(rng: &mut Rng, animations: &[&str], depth: u32) -> Vec<Step> {
    let kind = match rng.u8(0..if depth == 0 { 10 } else { 13 }) {
        0..=3 => {
            let targets =
                [("translation", 3), ("translation.x", 1), ("opacity", 1), ("rotation", 4), ("scale.y", 1)];
            let (property, width) = targets[rng.usize(0..5)];
            let make = if rng.u8(0..4) == 0 { Tween::by } else { Tween::to };
            let tween = make(
                format!("n{}/{property}", rng.u8(0..3)),
                value(rng, width, width == 4),
                grid_time(rng, 20),
            );
            let from = (rng.u8(0..4) == 0).then(|| value(rng, width, width == 4));
            StepKind::Tween(Tween { from, ..tween }.ease(ease(rng)))
        }
        4 => StepKind::Wait(grid_time(rng, 10)),
        5 => StepKind::Event(format!("own{}", rng.u8(..)).into()),
        6 if rng.bool() => {
            return vec![StepKind::Wait(s(0.5)).into(), StepKind::Wait(-grid_time(rng, 10)).into()];
        }
        6 => StepKind::Label("label".into()),
        7..=9 => {
            let mut play = Play::new(animations[rng.usize(0..animations.len())])
                .speed([1.0, 1.0, 2.0, 0.5, -1.0, -4.0][rng.usize(0..6)])
                .repeat(rng.u32(1..4))
                .ping_pong(rng.u8(0..4) == 0)
                .fade(if rng.bool() { grid_time(rng, 12) } else { Time::ZERO });
            if rng.u8(0..4) == 0 {
                let from = grid_time(rng, 5);
                play = play.trim(from, from + grid_time(rng, 12));
            }
            StepKind::Play(play)
        }
        10 => StepKind::Sequence(steps(rng, animations, depth - 1)),
        11 => StepKind::Parallel(grouped(rng, animations, depth - 1)),
        _ => StepKind::Cascade(Cascade::new(grid_time(rng, 4), grouped(rng, animations, depth - 1))),
    };
    vec![Step { muted: rng.u8(0..20) == 0, ..kind.into() }]
}

fn grouped(rng: &mut Rng, animations: &[&str], depth: u32) -> Vec<Step> {
    let whole = |mut steps: Vec<Step>| {
        if steps.len() == 1 { steps.remove(0) } else { StepKind::Sequence(steps).into() }
    };
    (0..rng.usize(1..4)).map(|_| whole(step(rng, animations, depth))).collect()
}

/// Clips `a` and `b`, a timeline `inner` that plays them, and `outer`, which plays all three.
pub fn timeline_scene(rng: &mut Rng, node_count: usize) -> Scene {
    let nodes = nodes(rng, node_count);
    let scene = Scene::new(nodes.clone()).with("a", clip(rng, &nodes)).with("b", clip(rng, &nodes));
    let inner = Timeline { steps: steps(rng, &["a", "b"], 1) };
    scene.with("inner", inner).with("outer", Timeline { steps: steps(rng, &["a", "b", "inner"], 2) })
}

/// The same with blends of every kind, and a timeline that steers one.
pub fn full_scene(rng: &mut Rng, node_count: usize) -> Scene {
    let masked =
        Layer { mask: Some(vec![("n0".into(), 0.6), ("n1".into(), 1.0)]), weight: 0.8, ..Layer::new("b") };
    let added = Layer { mode: LayerMode::AddFrom("b".into()), weight: 0.5, ..Layer::new("a") };
    let steered = Play::new("plane")
        .over(3.0)
        .set("x", 0.2)
        .tween("x", 1.0, 0.5, 1.0)
        .tween("y", 0.8, 1.0, 1.5)
        .fade(0.4);
    timeline_scene(rng, node_count)
        .with("mix", Blend::mix(["a", "b", "inner"].map(|name| (name, rng.f32()))))
        .with(
            "plane",
            Blend::space(
                ["x", "y"],
                [("a", [0.0, 0.0]), ("b", [1.0, 0.1]), ("mix", [0.2, 1.0]), ("a", [-1.0, -1.0])],
            ),
        )
        .with("layers", Blend::Layers { base: "plane".into(), layers: vec![masked, added] })
        .with(
            "steered",
            Timeline::new().play("a").wait(0.1).then(steered).then(Play::new("layers").repeat(2).fade(0.3)),
        )
}
