//! What is past a limit is refused in words, by a program that may have only 2 GiB and 5 s of processor time.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use lissom_formats::limits::{FILE_BYTES, ITEMS};
use serde_json::{Value, json};

/// Runs `lissom` in `folder`, and gives its exit status, if it was not killed, and its messages.
fn capped(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let script = format!(r#"ulimit -d 2097152 && ulimit -t 5 && exec "$0" {arguments}"#);
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_lissom")])
        .current_dir(folder)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn folder_with(name: &str, content: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    folder
}

#[track_caller]
fn assert_refused(name: &str, content: impl AsRef<[u8]>, cause: &str) {
    let (status, messages) = capped(folder_with(name, content).path(), &format!("check {name}"));
    assert!(status == Some(1) && messages.contains(cause), "{status:?}: {messages:.500}");
}

fn ron(animations: &str) -> String {
    format!(r#"(version: 1, nodes: [(name: "a")], animations: {{{animations}}})"#)
}

fn gltf(mut parts: Value) -> String {
    parts["asset"] = json!({"version": "2.0"});
    parts.to_string()
}

#[test]
fn a_file_too_large() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.ron", "a.glb", "a.bvh", "a.fbx", "a.lissom"] {
        File::create(folder.path().join(name)).unwrap().set_len(FILE_BYTES + 1).unwrap();
        let (status, messages) = capped(folder.path(), &format!("check {name}"));
        assert!(status == Some(1) && messages.contains("the limit of 2 GiB"), "{messages}");
    }
}

#[test]
fn headers_that_promise_billions() {
    let bvh = |channels| {
        format!(
            "HIERARCHY\nROOT a\n{{\nCHANNELS {channels} Xposition\n}}\nMOTION\nFrames: 2000000000\nFrame Time: 0.01\n1\n"
        )
    };
    assert_refused("a.bvh", bvh(1), "2000000000");
    assert_refused("a.bvh", bvh(2_000_000_000), "expected a channel");
    let channel = json!({"sampler": 0, "target": {"node": 0, "path": "scale"}});
    let keys = |count: u32, channels| {
        gltf(json!({
            "nodes": [{}], "accessors": [{"componentType": 5126, "count": count, "type": "SCALAR"}],
            "animations": [{"samplers": [{"input": 0, "output": 0}], "channels": vec![&channel; channels]}],
        }))
    };
    assert_refused("a.gltf", keys(2_000_000_000, 1), "past the limit of 32000000 keys");
    assert_refused("a.gltf", keys(1_000_000, 2000), "past the limit of 32000000 keys");
    let packed = json!({"buffer": 0, "byteLength": 200_000, "byteStride": 4, "count": 50_000_000, "mode": "ATTRIBUTES"});
    let view = json!({"buffer": 0, "byteLength": 0, "extensions": {"EXT_meshopt_compression": packed}});
    assert_refused(
        "a.gltf",
        gltf(json!({"bufferViews": vec![view; 100]})),
        "unpacks past the limit of 2 GiB",
    );
    let words = [u32::from_le_bytes(*b"glTF"), 2, u32::MAX, u32::MAX, u32::from_le_bytes(*b"JSON")];
    assert_refused("a.glb", words.map(u32::to_le_bytes).concat(), "cut short");
}

#[test]
fn lists_too_long() {
    let nodes = "{},".repeat(5 * ITEMS);
    assert_refused(
        "a.gltf",
        format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{nodes}{{}}]}}"#),
        "limit of 2097152",
    );
}

/// Animations `0` to `28`, each of which uses the one before twice, as `PLAY` in `body`.
fn doubling(body: &str) -> String {
    let level =
        |level: u32| format!(r#""{level}": {},"#, body.replace("PLAY", &format!(r#""{}""#, level - 1)));
    let first = r#""0": Timeline([Tween(target: "a/translation.x", to: 1, over: 1), Event("tick")]),"#;
    ron(&(1..=28).map(level).fold(first.to_owned(), |all, next| all + &next))
}

#[test]
fn work_that_doubles_at_each_level() {
    assert_refused(
        "a.ron",
        doubling("Timeline([Parallel([Play(PLAY), Play(animation: PLAY, fade: 1)])])"),
        "past the limit",
    );
    let space = r#"Space(axes: ["x"], points: [(animation: PLAY, at: [0]), (animation: PLAY, at: [1])])"#;
    assert_refused("a.ron", doubling(space), "past the limit");
    let cascades =
        r#"Cascade(every: 0, nodes: ["a", "a"], steps: ["#.repeat(28) + "Wait(1)" + &"])".repeat(28);
    assert_refused("a.ron", ron(&format!(r#""a": Timeline([{cascades}])"#)), "past the limit");
}

#[test]
fn length_that_doubles_at_each_level_plays_but_is_not_exported() {
    let folder = folder_with("a.ron", doubling("Timeline([Play(PLAY), Play(PLAY)])"));
    for arguments in
        ["sample a.ron --animation 28 --time 2e8", "events a.ron --animation 28 --from 2e8 --to 200000009"]
    {
        assert_eq!(capped(folder.path(), arguments), (Some(0), String::new()));
    }
    for arguments in
        ["convert a.ron a.csv", "convert a.ron a.bvh", "convert a.ron a.glb", "render a.ron a.gif"]
    {
        let (status, messages) = capped(folder.path(), &format!("{arguments} --animation 28"));
        assert!(status == Some(1) && messages.contains("limit"), "{arguments}: {status:?}, {messages}");
    }
}

#[test]
fn nesting_too_deep() {
    assert_refused("a.ron", ron(&format!(r#""a": Timeline([{}"#, "Sequence([".repeat(100_000))), "nested");
    assert_refused("a.ron", format!("(colour: {}", "(".repeat(1_000_000)), "unknown field");
    assert_refused("a.gltf", format!(r#"{{"extras": {}"#, "[".repeat(1_000_000)), "bad JSON");
    let link = |index| format!(r#""{index}": Timeline([Play("{}")]),"#, index + 1);
    assert_refused(
        "a.ron",
        ron(&((0..5000).map(link).collect::<String>() + r#""5000": Clip()"#)),
        "limit of 32 levels",
    );
}

#[test]
fn a_long_slope_that_every_key_would_copy() {
    let numbers = "0,".repeat(50_000);
    let track = format!("(tangent: Slope(({numbers})), rate: 60, values: [{numbers}])");
    assert_refused("a.ron", ron(&format!(r#""a": Clip(tracks: {{"a/opacity": {track}}})"#)), "50000 numbers");
}

#[test]
fn frames_too_large_or_too_many() {
    let folder = folder_with("a.ron", ron(r#""a": Clip(length: 1)"#));
    for (arguments, cause) in
        [("--size 100000x100000", "8192"), ("--to 1e9", "1000000"), ("--to 1000", "16384")]
    {
        let (status, messages) = capped(folder.path(), &format!("render a.ron a.png {arguments}"));
        assert!(status == Some(1) && messages.contains(cause), "{arguments}: {messages}");
    }
}

/// What cannot be drawn is stood in for, so these are warnings.
#[test]
fn pictures_and_meshes_too_large() {
    let text = r#"(version: 1, models: ["a.gltf"], nodes: [
        (name: "a", origin: (node: 0)), (name: "b", shape: Image(file: "a.jpg")), (name: "c", shape: Image(file: "b.png")),
    ])"#;
    let folder = folder_with("a.ron", text);
    let model = gltf(json!({
        "nodes": [{"mesh": 0}], "accessors": [{"componentType": 5126, "count": 4_000_000, "type": "VEC3"}],
        "meshes": [{"primitives": vec![json!({"attributes": {"POSITION": 0}}); 1000]}],
    }));
    fs::write(folder.path().join("a.gltf"), model).unwrap();
    // The headers of a grey picture 65,000 pixels a side.
    let jpeg =
        b"\xff\xd8\xff\xc0\0\x0b\x08\xfd\xe8\xfd\xe8\x01\x01\x11\0\xff\xda\0\x08\x01\x01\0\0\x3f\0\xff\xd9";
    fs::write(folder.path().join("a.jpg"), jpeg).unwrap();
    File::create(folder.path().join("b.png")).unwrap().set_len(FILE_BYTES + 1).unwrap();
    let (status, messages) = capped(folder.path(), "render a.ron out.png --size 16x16");
    if messages.contains("no graphics driver") && std::env::var_os("LISSOM_REQUIRE_GPU").is_none() {
        return eprintln!("skipped: {messages}");
    }
    for cause in
        ["meshes are past the limit of 2 GiB", "512 MiB of pixels", "file is past the limit of 2 GiB"]
    {
        assert!(status == Some(0) && messages.contains(cause), "{status:?}: {messages}");
    }
}
