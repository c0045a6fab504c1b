//! The `lissom` program's commands, run as a user would with no display.

use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const SCENE: &str = r#"(
    version: 1,
    nodes: [
        (name: "arm", angles: (0, 0, 180), shape: Sphere(radius: 0.25), properties: {"name": (1, 7.038531e-26)}),
        (name: "hand", parent: "arm", translation: (1, 0, 0), weights: [0.5]),
    ],
    animations: {
        "cube": Clip(
            tracks: {
                "arm/translation.y": (keys: [(time: 0, value: 0), (time: 2, value: 8, tangent: Slope(12))]),
                "arm/radius": (interpolation: Linear, keys: [(time: 0, value: 0), (time: 2, value: 1)]),
            },
            events: [(time: 0, name: "start"), (time: 0.1, name: "say \"hi\"")],
        ),
        "0": Clip(tracks: {"arm/opacity": (keys: [(time: 0, value: 0)])}),
        "mix": Mix([(animation: "cube", weight: 1), (animation: "0", weight: 0)]),
    },
)"#;

/// A folder that holds `scene.ron`, and `bad.ron` with a fault on line 5.
struct Folder(TempDir);

struct Outcome {
    status: i32,
    out: String,
    messages: String,
}

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("scene.ron"), SCENE).unwrap();
        std::fs::write(folder.path().join("bad.ron"), SCENE.replace("parent", "parnet")).unwrap();
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lissom"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, messages }
    }

    fn json(&self, line: &str) -> Value {
        let outcome = self.run(line);
        assert_eq!((outcome.status, outcome.messages.as_str()), (0, ""));
        serde_json::from_str(&outcome.out).unwrap()
    }
}

#[test]
fn sample_prints_every_node_at_the_times_asked() {
    let samples = Folder::new().json("sample scene.ron --time 1 --time -1e-3 --time=-0.5");
    assert_eq!([0, 1, 2].map(|index| samples[index]["time"].as_f64().unwrap()), [1.0, -0.001, -0.5]);
    let (arm, hand) = (&samples[0]["nodes"][0], &samples[0]["nodes"][1]);
    let expected = json!({
        "name": "hand", "translation": [1.0, 0.0, 0.0], "rotation": [0.0, 0.0, 0.0, 1.0], "scale": [1.0, 1.0, 1.0],
        "color": [1.0, 1.0, 1.0], "opacity": 1.0, "weights": [0.5], "world": [-1.0, 1.0, 0.0],
    });
    assert_eq!(*hand, expected);
    assert_eq!((arm["rotation"][2].as_f64(), arm["properties"]["radius"].as_f64()), (Some(1.0), Some(0.5)));
    assert_eq!(arm["properties"]["name"][1].as_f64().unwrap() as f32, 7.038531e-26);
}

#[test]
fn derivatives_are_per_second() {
    // The height is t³.
    for (order, height, radius) in [(1, 3.0, 0.5), (2, 6.0, 0.0), (3, 6.0, 0.0)] {
        let samples = Folder::new().json(&format!("sample scene.ron --time 1 --derivative {order}"));
        let arm = &samples[0]["nodes"][0];
        assert_eq!(
            [&arm["translation"][1], &arm["properties"]["radius"], &arm["scale"][0]],
            [height, radius, 0.0]
        );
        assert_eq!(arm["world"], json!([0.0, 1.0, 0.0]));
    }
}

#[test]
fn an_animation_is_chosen_by_name_before_index_and_set_steers_it() {
    let folder = Folder::new();
    let opacity = |options| {
        folder.json(&format!("sample scene.ron --time 0 {options}"))[0]["nodes"][0]["opacity"].take()
    };
    let options = ["", "--animation 0", "--animation 1", "--animation mix", "--animation 2 --set 0=3"];
    assert_eq!(options.map(opacity), [1.0, 0.0, 0.0, 1.0, 0.25]);
}

#[test]
fn events_come_in_the_order_passed() {
    let (folder, start) = (Folder::new(), json!({"time": 0.0, "name": "start"}));
    let greeting = json!({"time": 0.1, "name": "say \"hi\""});
    assert_eq!(folder.json("events scene.ron --from -1 --to 0.1"), json!([start, greeting]));
    assert_eq!(folder.json("events scene.ron --from 1e300 --to 0"), json!([greeting, start]));
    assert_eq!(folder.json("events scene.ron --from 0 --to 0"), json!([]));
}

#[test]
fn info_describes_each_animation() {
    let folder = Folder::new();
    let animations = folder.json("info scene.ron --json")["animations"].take();
    let first = ["name", "kind", "duration", "keys"].map(|field| animations[0][field].clone());
    assert_eq!(first, [json!("cube"), json!("Clip"), json!(2.0), json!(4)]);
    assert!(animations[0]["bytes"].as_u64() > Some(0) && animations[2]["parameters"][0]["name"] == "cube");
    assert!(folder.run("info scene.ron").out.contains("  2  mix   Blend"));
}

#[test]
fn check_reports_every_file() {
    let folder = Folder::new();
    let outcome = folder.run("check bad.ron gone.glb scene.ron");
    assert_eq!((outcome.status, outcome.out.as_str()), (1, "scene.ron: ok\n"));
    let lines: Vec<_> = outcome.messages.lines().collect();
    assert_eq!(lines[0], "error: bad.ron:5:24: node `hand`: unknown field `parnet`; did you mean `parent`?");
    assert!(lines[1].starts_with("error: gone.glb: cannot read the file"));
    assert_eq!(folder.run("check scene.ron").status, 0);
}

#[test]
fn check_names_a_missing_texture_unless_it_is_relinked() {
    let folder = Folder::new();
    let write = |name: &str, text: &str| std::fs::write(folder.0.path().join(name), text).unwrap();
    let images = json!([{"uri": "my%20paint.png"}, {"uri": "there.png"}, {"uri": "data:,"}]);
    std::fs::create_dir(folder.0.path().join("art")).unwrap();
    write("art/a.gltf", &json!({"asset": {"version": "2.0"}, "images": images}).to_string());
    write("art/there.png", "");
    write("art/my pant.png", "");
    write("a.ron", r#"(version: 1, models: [(file: "art/a.gltf")])"#);
    write(
        "b.ron",
        r#"(version: 1, models: [(file: "art/a.gltf", textures: {"my paint.png": "art/there.png"})])"#,
    );
    let outcome = folder.run("check a.ron b.ron");
    let warning =
        "model `art/a.gltf`: it refers to `my paint.png`, which is not there; did you mean `my pant.png`?";
    assert_eq!((outcome.status, outcome.messages), (0, format!("warning: a.ron: {warning}\n")));
    assert!(folder.run("check art/a.gltf").messages.contains("`my paint.png`, which is not there"));
}

#[test]
fn converting_keeps_the_motion_and_twice_gives_the_same_bytes() {
    let folder = Folder::new();
    for line in ["convert scene.ron a.RON", "convert a.RON b.ron", "convert b.ron c.glb --animation cube"] {
        assert_eq!(folder.run(line).status, 0);
    }
    let [once, twice] = ["a.RON", "b.ron"].map(|name| std::fs::read(folder.0.path().join(name)).unwrap());
    assert_eq!(once, twice);
    assert_eq!(folder.json("sample b.ron --time 0.3"), folder.json("sample scene.ron --time 0.3"));
    assert_eq!(folder.json("info c.glb --json")["animations"].as_array().unwrap().len(), 1);
}

#[test]
fn a_baked_file_plays_with_the_same_bits_but_cannot_be_edited() {
    let folder = Folder::new();
    for line in [
        "convert scene.ron a.lissom",
        "convert scene.ron b.lissom --packing smallest",
        "check a.lissom b.lissom",
    ] {
        assert_eq!(folder.run(line).status, 0);
    }
    for command in ["sample FILE --time 0.3 --animation mix --set 0=0.3", "events FILE --from -1 --to 1"] {
        assert_eq!(
            folder.json(&command.replace("FILE", "a.lissom")),
            folder.json(&command.replace("FILE", "scene.ron"))
        );
    }
    assert_eq!(folder.json("info b.lissom --json")["nodes"][1]["parent"], "arm");
    for line in ["convert a.lissom a.ron", "a.lissom"] {
        assert!(folder.run(line).messages.starts_with("error: a.lissom: a baked file can only be played"));
    }
    assert!(folder.run("convert scene.ron a.glb --packing exact").messages.contains("must end in .lissom"));
}

#[test]
fn bad_input_exits_1_with_the_file_and_cause() {
    let folder = Folder::new();
    for (line, message) in [
        (
            "sample scene.ron --time 0 --animation cueb",
            "scene.ron: there is no animation `cueb`; did you mean `cube`?",
        ),
        (
            "sample scene.ron --time 0 --set speed=1",
            "scene.ron: animation `cube`: there is no parameter `speed`",
        ),
        ("convert scene.ron out.txt", "out.txt: unknown format"),
        ("convert scene.ron no/such/out.ron", "out.ron: cannot write the file"),
        ("bad.ron", "bad.ron:5:24: "),
        #[cfg(target_os = "linux")]
        ("scene.ron", "the editor needs a display"),
    ] {
        let outcome = folder.run(line);
        assert!(
            outcome.status == 1 && outcome.out.is_empty() && outcome.messages.contains(message),
            "{}",
            outcome.messages
        );
    }
}

#[test]
fn wrong_usage_exits_2() {
    let folder = Folder::new();
    let options = [
        "",
        "--time NaN",
        "--time -inf",
        "--time 0 --derivative 4",
        "--time 0 --set a",
        "--time 0 --set a=inf",
    ];
    let lines = options.map(|options| format!("sample scene.ron {options}"));
    for line in lines.iter().map(String::as_str).chain(["check", "events scene.ron --from 0", "--frobnicate"])
    {
        assert_eq!(folder.run(line).status, 2, "{line}");
    }
    assert_eq!(folder.run("--version").out, concat!("lissom ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(folder.run("sample --help").out.contains("--derivative"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (folder, line) = (Folder::new(), format!("sample scene.ron {}", "--time 1 ".repeat(1_000)));
    let mut child = folder.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn no_command_writes_a_document_over_its_own_model() {
    let folder = Folder::new();
    let clip = r#"Clip(tracks: {"a/translation.x": (keys: [(time: 0, value: 0), (time: 1, value: 1)])})"#;
    let text = format!(
        r#"(version: 1, nodes: [(name: "a", shape: Sphere(radius: 1))], animations: {{"go": {clip}}})"#
    );
    std::fs::write(folder.0.path().join("ball.ron"), text).unwrap();
    for command in ["convert ball.ron hero.glb", "convert hero.glb hero.ron"] {
        assert_eq!(folder.run(command).status, 0);
    }
    let model = || std::fs::read(folder.0.path().join("hero.glb")).unwrap();
    let before = model();
    for command in ["convert hero.ron ./hero.glb --to 0.5", "contacts hero.ron --mark --output hero.glb"] {
        let outcome = folder.run(command);
        assert!(outcome.status == 1 && outcome.messages.contains("hero.ron uses that file"), "{command}");
    }
    assert_eq!(model(), before);
    assert_eq!(folder.run("convert hero.glb hero.glb --to 0.5").status, 0);
    assert_eq!(folder.json("info hero.glb --json")["animations"][0]["duration"], 0.5);
}

#[test]
fn convert_reduces_keys_within_a_tolerance_above_zero() {
    let folder = Folder::new();
    let keys: String = (0..=20).map(|at| format!("(time: {at}, value: {}),", 2 * at)).collect();
    let clip = format!(r#"Clip(tracks: {{"a/translation.x": (interpolation: Linear, keys: [{keys}])}})"#);
    let text = format!(r#"(version: 1, nodes: [(name: "a")], animations: {{"slide": {clip}}})"#);
    std::fs::write(folder.0.path().join("dense.ron"), text).unwrap();
    let outcome = folder.run("convert dense.ron out.ron --tolerance 0.01");
    assert!(
        outcome.status == 0 && outcome.messages.starts_with("slide: 2 of 21 keys"),
        "{}",
        outcome.messages
    );
    assert_eq!(folder.json("info out.ron --json")["animations"][0]["keys"], 2);
    for bad in ["0", "-1", "nan", "inf", "1mm"] {
        assert_eq!(folder.run(&format!("convert dense.ron out.ron --tolerance {bad}")).status, 2);
        assert_eq!(folder.run(&format!("convert dense.ron out.ron --tolerance 1 --skin {bad}")).status, 2);
    }
    assert_eq!(folder.run("convert dense.ron out.ron --skin 1").status, 2);
}

#[test]
fn every_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let outcome = Folder::new().run(&format!("completions {shell}"));
        assert!(outcome.status == 0 && outcome.out.contains("tolerance"), "{shell}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_options_and_values() {
    let script = Folder::new().run("completions bash").out;
    for (typed, expected) in
        [("sam", "sample"), ("convert --tol", "--tolerance"), ("convert --packing sm", "smallest")]
    {
        let press_tab = format!(
            r#"COMP_WORDS=(lissom {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _lissom lissom "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo -n "${{COMPREPLY[@]}}""#
        );
        let output = Command::new("bash").args(["-c", &format!("{script}\n{press_tab}")]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}

#[test]
fn a_misspelt_command_gets_a_suggestion() {
    for line in ["smaple", "smaple scene.ron --time 0"] {
        let Outcome { status, messages, .. } = Folder::new().run(line);
        assert!(status == 2 && messages.contains("did you mean `sample`?"), "{messages}");
    }
}
