//! Files that each grow in one direction.

use std::path::Path;

use base64::Engine;
use lissom::Packing;

type Make = fn(usize) -> Vec<u8>;

/// Each one's file name, a size that a large project might reach, and how to make it at any size.
pub const ALL: &[(&str, usize, Make)] = &[
    ("keys.ron", 20_000, |n| ron(1, clip(0, n))),
    ("values.ron", 100_000, |n| {
        let values = list(n, |i| format!("({i}.5, 0.25, 1.0)"));
        ron(1, format!(r#""a": Clip(tracks: {{"n0/scale": (rate: 120, values: [{values}])}})"#))
    }),
    ("tracks.ron", 2000, |n| ron(n, format!(r#""a": Clip(tracks: {{{}}})"#, list(n, |i| track(i, 4))))),
    ("clips.ron", 1000, |n| {
        ron(100, list(n, |i| format!(r#""c{i}": Clip(tracks: {{{}}})"#, track(i % 100, 4))))
    }),
    ("events.ron", 5000, |n| {
        ron(
            1,
            format!(
                r#""a": Clip(length: {n}, events: [{}])"#,
                list(n, |i| format!(r#"(time: {i}, name: "e{i}")"#))
            ),
        )
    }),
    ("chain.ron", 2000, |n| nodes(n, |i| format!(r#"parent: "n{}""#, i - 1))),
    ("constraints.ron", 2000, |n| nodes(n, |_| r#"translation: (1, 0, 0), aim: "n0""#.into())),
    ("properties.ron", 2000, |n| {
        let properties = list(n, |i| format!(r#""p{i}": 0"#));
        let tweens = list(n, |i| format!(r#"Tween(target: "a/p{i}", to: 1, over: 1)"#));
        let animations = format!(r#""a": Timeline([{tweens}])"#);
        format!(r#"(version: 1, nodes: [(name: "a", properties: {{{properties}}})], animations: {{{animations}}})"#).into()
    }),
    ("cascade.ron", 2000, |n| {
        let (nodes, tween) =
            (list(n, |i| format!(r#""n{i}""#)), r#"Tween(target: "*/opacity", to: 0, over: 1)"#);
        ron(n, format!(r#""a": Timeline([Cascade(every: 0.1, nodes: [{nodes}], steps: [{tween}])])"#))
    }),
    ("cast.ron", 500, |n| ron(n, list(n, |i| format!(r#""c{i}": Clip(tracks: {{{}}})"#, track(i, 4))))),
    ("steps.ron", 5000, |n| timeline(1, n, |i| format!(r#"Tween(target: "n0/opacity", to: {i}, over: 1)"#))),
    ("channels.ron", 2000, |n| {
        timeline(n, n, |i| format!(r#"Tween(target: "n{i}/opacity", to: 0, over: 1)"#))
    }),
    ("plays.ron", 2000, |n| timeline(1, n, |_| r#"Play(animation: "c0", fade: 0.1)"#.into())),
    ("retargets.ron", 1000, |n| timeline(n, n, |i| format!(r#"Play(animation: "c0", on: "n{i}")"#))),
    ("springs.ron", 1000, |n| {
        timeline(1, n, |i| {
            format!(r#"Spring(target: "n0/opacity", to: {}, frequency: 2, damping: 0.5)"#, i % 2)
        })
    }),
    ("cues.ron", 2000, |n| {
        timeline(1, n, |i| format!(r#"Label("l{i}"), Event("e{i}"), Sound("s{i}.wav"), Wait(1)"#))
    }),
    ("mix.ron", 400, |n| {
        blend(n, format!("Mix([{}])", list(n, |i| format!(r#"(animation: "c{i}", weight: 1)"#))))
    }),
    ("space.ron", 400, |n| {
        let point = |i| {
            format!(
                r#"(animation: "c{i}", at: [{}, {}])"#,
                (i as f32 * 0.618_034).fract(),
                i as f32 / n as f32
            )
        };
        blend(n, format!(r#"Space(axes: ["x", "y"], points: [{}])"#, list(n, point)))
    }),
    ("layers.ron", 400, |n| {
        blend(
            n,
            format!(r#"Layers(base: "c0", layers: [{}])"#, list(n, |i| format!(r#"(animation: "c{i}")"#))),
        )
    }),
    ("frames.bvh", 3000, |n| bvh(30, n)),
    ("joints.bvh", 1000, |n| bvh(n, 10)),
    ("keys.gltf", 10_000, |n| gltf(30, 1, n)),
    ("nodes.gltf", 2000, |n| gltf(n, 1, 4)),
    ("animations.gltf", 200, |n| gltf(30, n, 4)),
    ("frames.lissom", 6000, |n| {
        let loaded = lissom_formats::load_bytes(Path::new("a.bvh"), bvh(30, n)).expect("it is valid");
        loaded.document.scene.bake(Packing::Exact).expect("it has compiled")
    }),
];

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",\n")
}

fn ron(nodes: usize, animations: String) -> Vec<u8> {
    let nodes = list(nodes, |i| format!(r#"(name: "n{i}")"#));
    format!("(version: 1, nodes: [{nodes}], animations: {{{animations}}})").into()
}

fn nodes(count: usize, fields: fn(usize) -> String) -> Vec<u8> {
    let nodes = list(count, |i| format!(r#"(name: "n{}", {})"#, i + 1, fields(i + 1)));
    format!(r#"(version: 1, nodes: [(name: "n0"), {nodes}], animations: {{{}}})"#, clip(0, 2)).into()
}

/// Its times are unlike any other node's.
fn track(node: usize, keys: usize) -> String {
    let keys = list(keys, |i| format!("(time: {i}.{node:06}, value: {})", i % 7));
    format!(r#""n{node}/translation.x": (keys: [{keys}])"#)
}

fn clip(index: usize, keys: usize) -> String {
    format!(r#""c{index}": Clip(tracks: {{{}}})"#, track(0, keys))
}

fn timeline(nodes: usize, steps: usize, step: fn(usize) -> String) -> Vec<u8> {
    ron(nodes, format!(r#"{}, "a": Timeline([{}])"#, clip(0, 2), list(steps, step)))
}

fn blend(inputs: usize, blend: String) -> Vec<u8> {
    ron(1, format!(r#"{}, "a": {blend}"#, list(inputs, |i| clip(i, 2))))
}

fn bvh(joints: usize, frames: usize) -> Vec<u8> {
    let body = "{ OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation\n";
    let hierarchy =
        format!("ROOT a\n{body}{}{}", format!("JOINT a\n{body}").repeat(joints - 1), "}\n".repeat(joints));
    let rows: String = (0..frames).map(|i| format!("{}.25 ", i % 9).repeat(3 * joints) + "\n").collect();
    format!("HIERARCHY\n{hierarchy}MOTION\nFrames: {frames}\nFrame Time: 0.01\n{rows}").into()
}

fn gltf(nodes: usize, animations: usize, keys: usize) -> Vec<u8> {
    let bytes: Vec<_> = (0..3 * keys).flat_map(|i| (i as f32 / 30.0).to_le_bytes()).collect();
    let channels =
        list(nodes, |i| format!(r#"{{"sampler": 0, "target": {{"node": {i}, "path": "scale"}}}}"#));
    let animation = |_| format!(r#"{{"samplers": [{{"input": 0, "output": 1}}], "channels": [{channels}]}}"#);
    let accessor =
        |kind| format!(r#"{{"bufferView": 0, "componentType": 5126, "count": {keys}, "type": "{kind}"}}"#);
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}], "animations": [{}], "accessors": [{}, {}],
        "bufferViews": [{{"buffer": 0, "byteLength": {}}}], "buffers": [{{"uri": "data:;base64,{}"}}]}}"#,
        list(nodes, |_| r#"{"name": "twin"}"#.into()),
        list(animations, animation),
        accessor("SCALAR"),
        accessor("VEC3"),
        bytes.len(),
        base64::prelude::BASE64_STANDARD.encode(&bytes),
    )
    .into()
}
