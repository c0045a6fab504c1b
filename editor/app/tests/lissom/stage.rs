//! Picking and posing on the stage. Each document has an orthographic camera, so places on the screen are known.

use egui::{Modifiers, PointerButton, Pos2, vec2};
use lissom::{Shape, Target, Time};

use crate::window::Window;

const BALL: &str = r#"(name: "ball", shape: Sphere(radius: 1.0))"#;
const STILL: &str = "Clip(tracks: {}, length: 2.0)";

/// The camera sees 10 units from top to bottom.
pub fn open(nodes: &str, motion: &str) -> Window {
    let camera = r#"(name: "camera", translation: (0.0, 0.0, 9.0), shape: Camera(projection: Orthographic, height: 10.0))"#;
    let text = format!(r#"(version: 1, nodes: [{nodes}, {camera}], animations: {{"act": {motion}}})"#);
    Window::new(lissom_formats::from_ron(&text).unwrap())
}

/// The output frame is 16 by 9, and 12 points inside the panel.
fn at(window: &Window, x: f32, y: f32) -> Pos2 {
    let stage = window.rect("Stage");
    let frame = stage.shrink(12.0);
    stage.center() + vec2(x, -y) * frame.height().min(frame.width() * 9.0 / 16.0) / 10.0
}

pub fn click(window: &mut Window, x: f32, y: f32) {
    window.clicks_at(at(window, x, y), PointerButton::Primary, 1);
}

pub fn drag(window: &mut Window, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2]) {
    window.drag(at(window, x, y), at(window, to_x, to_y));
}

pub fn selected(window: &Window) -> Vec<&str> {
    window.session().selection().nodes.iter().map(|name| &**name).collect()
}

#[track_caller]
pub fn assert_near(actual: &[f32], expected: &[f32], tolerance: f32) {
    assert!(
        actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance),
        "{actual:?} is not {expected:?}"
    );
}

#[track_caller]
fn assert_shows(window: &Window, target: &str, expected: &[f32], tolerance: f32) {
    assert_near(&window.session().value(&Target::from(target)).unwrap(), expected, tolerance);
}

#[track_caller]
fn assert_lies_at(window: &Window, node: &str, expected: [f32; 3]) {
    let session = window.session();
    assert_near(&session.world().position(session.library().rig().node(node).unwrap()), &expected, 0.03);
}

#[test]
fn a_click_picks_what_is_on_top_and_shift_adds() {
    let mut window = open(
        r#"(name: "card", shape: Rectangle(size: (8.0, 6.0))), (name: "hair", shape: Line(to: (0.0, -3.0, 0.0), thickness: 0.01)),
        (name: "ball", translation: (3.0, 2.0, 1.0), shape: Sphere())"#,
        STILL,
    );
    click(&mut window, 0.05, -2.5);
    assert_eq!(selected(&window), ["hair"]);
    click(&mut window, -3.0, -2.0);
    window.hold(Modifiers::SHIFT);
    click(&mut window, 3.0, 2.0);
    assert_eq!(selected(&window), ["card", "ball"]);
    window.hold(Modifiers::NONE);
    click(&mut window, -7.0, 0.0);
    assert_eq!(selected(&window), [""; 0]);
}

#[test]
fn an_axis_moves_only_along_itself_and_makes_one_undo_step_of_keys() {
    let mut window = open(BALL, STILL);
    click(&mut window, 0.0, 0.0);
    let from = at(&window, 0.0, 0.0) + vec2(60.0, 0.0);
    window.drag(from, from + (at(&window, 2.0, 3.0) - at(&window, 0.0, 0.0)));
    assert_shows(&window, "ball/translation.x", &[2.0], 0.02);
    assert_shows(&window, "ball/translation.y", &[0.0], 0.0);
    assert!(window.session().clip().unwrap().1.find(&"ball/translation.x".into()).is_some());
    window.press("Ctrl+Z");
    assert!(!window.session().is_modified());
}

#[test]
fn a_node_follows_the_pointer_under_a_turned_scaled_and_mirrored_parent() {
    let parent = r#"(name: "up", angles: (20.0, 30.0, 70.0), scale: (-2.0, 0.5, 1.5))"#;
    let mut window = open(&format!(r#"{parent}, (name: "ball", parent: "up", shape: Sphere())"#), STILL);
    click(&mut window, 0.0, 0.0);
    drag(&mut window, [0.0, 0.0], [-3.0, 1.0]);
    assert_lies_at(&window, "ball", [-3.0, 1.0, 0.0]);
}

#[test]
fn ctrl_snaps_and_escape_restores() {
    let mut window = open(BALL, STILL);
    click(&mut window, 0.0, 0.0);
    window.hold(Modifiers::COMMAND);
    window.start_drag(at(&window, 0.0, 0.0), at(&window, 1.23, -0.68));
    assert_shows(&window, "ball/translation", &[1.2, -0.7, 0.0], 1e-6);
    window.hold(Modifiers::NONE);
    window.press("Escape");
    window.release();
    assert!(!window.session().is_modified());
}

#[test]
fn a_ring_counts_whole_turns() {
    let mut window = open(BALL, STILL);
    click(&mut window, 0.0, 0.0);
    window.press("E");
    let center = at(&window, 0.0, 0.0);
    let on_ring = |degrees: f32| center + egui::Vec2::angled(-degrees.to_radians()) * 74.0;
    window.start_drag(on_ring(45.0), on_ring(90.0));
    (3..=11).for_each(|eighths| window.move_to(on_ring(45.0 * eighths as f32)));
    window.release();
    assert_shows(&window, "ball/angles", &[0.0, 0.0, 450.0], 0.5);
}

#[test]
fn a_scale_handle_stretches_one_axis() {
    let mut window = open(BALL, STILL);
    click(&mut window, 0.0, 0.0);
    window.press("R");
    let tip = at(&window, 0.0, 0.0) - vec2(0.0, 74.0);
    window.drag(tip, tip - vec2(0.0, 37.0));
    assert_shows(&window, "ball/scale", &[1.0, 1.5, 1.0], 0.01);
}

#[test]
fn reaching_bends_the_limb_and_keeps_its_bones_whole() {
    let mut window = open(
        r#"(name: "hip"), (name: "knee", parent: "hip", translation: (0.5, -2.0, 0.0)),
        (name: "foot", parent: "knee", translation: (-0.5, -2.0, 0.0)), (name: "toe", parent: "foot", translation: (1.0, 0.0, 0.0))"#,
        STILL,
    );
    click(&mut window, 0.0, -4.0);
    assert_eq!(selected(&window), ["foot"]);
    window.press("T");
    drag(&mut window, [0.0, -4.0], [1.0, -2.5]);
    assert_lies_at(&window, "foot", [1.0, -2.5, 0.0]);
    assert_lies_at(&window, "toe", [2.0, -2.5, 0.0]);
    assert_shows(&window, "foot/translation", &[-0.5, -2.0, 0.0], 0.0);
}

#[test]
fn without_auto_key_a_move_is_pending() {
    let mut window = open(BALL, STILL);
    window.run("key.auto");
    click(&mut window, 0.0, 0.0);
    drag(&mut window, [0.0, 0.0], [2.0, 0.0]);
    assert_lies_at(&window, "ball", [2.0, 0.0, 0.0]);
    assert!(window.session().clip().unwrap().1.tracks.is_empty() && window.shows("1 unkeyed change"));
}

#[test]
fn in_a_timeline_a_move_makes_a_tween() {
    let mut window = open(BALL, "Timeline([Wait(2.0)])");
    window.editor().session.seek(Time::SECOND);
    click(&mut window, 0.0, 0.0);
    drag(&mut window, [0.0, 0.0], [2.0, 1.0]);
    window.editor().session.seek(Time::SECOND * 2);
    assert_lies_at(&window, "ball", [2.0, 1.0, 0.0]);
    window.editor().session.seek(Time::ZERO);
    assert_lies_at(&window, "ball", [0.0; 3]);
}

#[test]
fn a_key_is_dragged_on_its_path_without_moving_the_playhead() {
    let keys = "(time: 0.0, value: (0.0, 0.0, 0.0)), (time: 1.0, value: (4.0, 2.0, 0.0))";
    let mut window = open(BALL, &format!(r#"Clip(tracks: {{"ball/translation": (keys: [{keys}])}})"#));
    click(&mut window, 0.0, 0.0);
    drag(&mut window, [4.0, 2.0], [5.0, -3.0]);
    assert_lies_at(&window, "ball", [0.0; 3]);
    click(&mut window, 5.0, -3.0);
    assert_eq!(
        (window.session().time(), window.session().animation().unwrap().key_count()),
        (Time::SECOND, 2)
    );
    assert_lies_at(&window, "ball", [5.0, -3.0, 0.0]);
}

#[test]
fn a_hermite_handle_stands_for_three_times_its_length() {
    let path = "Path(spline: Hermite, points: [(-6.0, 0.0), (3.0, 3.0), (-2.0, 0.0), (3.0, 0.0)])";
    let mut window = open(&format!(r#"(name: "wire", shape: {path})"#), STILL);
    click(&mut window, -6.0, 0.0);
    drag(&mut window, [-5.0, 1.0], [-5.0, 3.0]);
    assert_shows(&window, "wire/point1", &[3.0, 9.0], 0.05);
    assert_shows(&window, "wire/point1.z", &[0.0], 0.0);
    window.click("Add a segment");
    assert_shows(&window, "wire/point4", &[1.0, 0.0, 0.0], 0.0);
}

#[test]
fn text_is_typed_in_the_inspector() {
    let mut window = open(r#"(name: "title", shape: Text(text: "H", size: 4.0, bold: true))"#, STILL);
    click(&mut window, 0.0, 0.0);
    window.click("Text to show");
    window.enter("ello");
    let shape = &window.session().scene().nodes[0].shape;
    assert!(matches!(shape, Some(Shape::Text { text, .. }) if **text == *"Hello"), "{shape:?}");
}

#[test]
fn a_missing_image_is_named_and_can_be_relinked() {
    let mut window = open(r#"(name: "logo", shape: Image(file: "gone.png"))"#, STILL);
    assert!(window.shows("Cannot read the image gone.png"));
    window.click("Relink…");
    let found = concat!(env!("CARGO_MANIFEST_DIR"), "/../stage/tests/stage/snapshots/flat.png");
    window.press("Ctrl+A");
    window.enter(found);
    assert!(
        !window.shows("Relink…")
            && window.session().scene().nodes[0]
                .shape
                .as_ref()
                .unwrap()
                .file()
                .unwrap()
                .ends_with("flat.png")
    );
}

#[test]
fn the_camera_can_be_put_where_the_stage_looks_from() {
    let mut window = open(BALL, STILL);
    drag(&mut window, [6.0, 0.0], [3.0, -1.0]);
    assert!(!window.editor().view.stage.output);
    window.run("stage.place_camera");
    let session = window.session();
    let camera =
        glam::Affine3A::from(session.world().matrix(session.library().rig().node("camera").unwrap()));
    assert!(camera.translation.x > 1.0 && camera.translation.y > 1.0);
    // The view turned about a point on its old line of sight, the z axis, near the ball.
    let pivot = camera.translation - camera.z_axis * (camera.translation.x / camera.z_axis.x);
    assert!(pivot.y.abs() < 1e-3 && pivot.z.abs() < 1.0, "{pivot}");
    assert!(window.editor().view.stage.output);
}

#[test]
fn an_empty_document_is_centred_on_the_origin_in_2d() {
    let mut window = Window::new(lissom::Scene::default());
    window.run("stage.flat");
    window.run("node.add.Disc");
    window.run("node.deselect");
    window.clicks_at(window.rect("Stage").center(), PointerButton::Primary, 1);
    assert_eq!(selected(&window), ["disc"]);
}
