//! Motion steps, blobs and contacts, in the window and on the command line.

use std::process::Command;

use egui::Modifiers;
use lissom::{Launch, StepKind, Time};

use crate::stage::{assert_near, click, drag, open, selected};
use crate::window::Window;

const BALL: &str = r#"(name: "ball", translation: (-3.0, 0.0, 0.0), shape: Sphere(radius: 0.25))"#;
const FLOOR: &str = r#"(name: "floor", translation: (0.0, -2.75, 0.0), shape: Box(size: (40.0, 1.0, 1.0)))"#;
const LOB: &str =
    r#"Timeline([Throw(node: "ball", to: (1.0, 0.0, 0.0), peak: 1.25, gravity: (0.0, -10.0, 0.0))])"#;

fn lobbed() -> Window {
    let mut window = open(&format!("{BALL}, {FLOOR}"), LOB);
    window.click("Step: throw");
    window
}

fn launch(window: &Window) -> Launch {
    let StepKind::Throw(throw) = &*window.session().plan().steps[0].step.kind else { panic!("not a throw") };
    throw.launch
}

#[test]
fn a_throws_landing_point_peak_and_arrow_are_dragged_on_the_stage() {
    let mut window = lobbed();
    drag(&mut window, [1.0, 0.0], [3.0, 0.0]);
    drag(&mut window, [0.0, 1.25], [0.0, 3.2]);
    let Launch::Peaked { to, peak } = launch(&window) else { panic!("not aimed by its peak") };
    assert_near(&[to[0], to[1], to[2], peak], &[3.0, 0.0, 0.0, 3.2], 0.05);
    // It leaves at (3.75, 8), and the arrow is a fifth of that.
    drag(&mut window, [-2.25, 1.6], [-2.0, 1.0]);
    let Launch::Velocity { velocity, over: None, .. } = launch(&window) else {
        panic!("not aimed by velocity")
    };
    assert_near(&velocity, &[5.0, 5.0, 0.0], 0.2);
    assert_near(&[window.session().duration().seconds() as f32], &[1.0], 0.04);
}

#[test]
fn seen_from_above_a_landing_point_keeps_its_height_unless_shift_is_held() {
    let eye = r#"(name: "eye", translation: (0.0, 4.5, 7.794), angles: (-30.0, 0.0, 0.0),
        shape: Camera(projection: Orthographic, height: 10.0))"#;
    // A unit down the screen is 1 / sin 30° along the ground, or 1 / cos 30° straight down.
    for (held, expected) in [(Modifiers::NONE, [3.0, 0.0, 2.0]), (Modifiers::SHIFT, [3.0, -1.155, 0.0])] {
        let mut window = open(&format!("{BALL}, {eye}"), LOB);
        window.click("Step: throw");
        window.hold(held);
        drag(&mut window, [1.0, 0.0], [3.0, -1.0]);
        let Launch::Peaked { to, .. } = launch(&window) else { panic!("not aimed by its peak") };
        assert_near(&to, &expected, 0.08);
    }
}

#[test]
fn the_inspector_restates_a_throw_without_changing_it_and_bakes_it() {
    let mut window = lobbed();
    window.click("Timing");
    assert_eq!(launch(&window), Launch::Timed { to: [1.0, 0.0, 0.0], over: Time::SECOND });
    window.run("step.bake");
    assert_eq!(window.session().library().animation("ball throw").unwrap().key_count(), 2);
}

#[test]
fn a_click_on_a_blob_picks_the_ball_there() {
    let ball = |name, x| {
        format!(
            r#"(name: "{name}", parent: "goo", translation: ({x}, 0.0, 0.0), shape: Sphere(radius: 1.0))"#
        )
    };
    let mut window = open(
        &format!(r#"(name: "goo", shape: Blob()), {}, {}"#, ball("a", -1.2), ball("b", 1.2)),
        "Timeline([])",
    );
    // In the neck, where neither sphere alone reaches.
    click(&mut window, 0.1, 0.1);
    assert_eq!(selected(&window), ["b"]);
}

#[test]
fn the_command_line_bounces_a_throw_and_marks_its_contacts() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!(r#"(version: 1, nodes: [{FLOOR}, {BALL}], animations: {{"it": {LOB}}})"#);
    std::fs::write(folder.path().join("in.ron"), text).unwrap();
    let run = |arguments: &str| {
        let output = Command::new(env!("CARGO_BIN_EXE_lissom"))
            .args(arguments.split(' '))
            .current_dir(&folder)
            .output()
            .unwrap();
        (output.status.code(), serde_json::from_slice(&output.stdout).unwrap_or(serde_json::Value::Null))
    };
    assert_eq!(run("contacts in.ron"), (Some(0), serde_json::json!([])));
    assert_eq!([run("contacts in.ron --mark").0, run("contacts in.ron --node bat").0], [Some(2), Some(1)]);
    let (_, found) = run("contacts in.ron --bounce --mark -o out.ron");
    // Up for 0.5 s, then down 3.25.
    assert_near(&[found[0]["time"].as_f64().unwrap() as f32], &[0.5 + 0.65_f32.sqrt()], 1e-4);
    let (_, events) = run("events out.ron --from 0 --to 60");
    assert_eq!((&events[0]["time"], &events[0]["name"]), (&found[0]["time"], &"ball touches floor".into()));
    let touches = found.as_array().unwrap().iter().filter(|own| own["kind"] == "touch");
    assert_eq!((touches.count(), events.as_array().unwrap().len()), (7, 7));
}
