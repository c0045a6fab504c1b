//! The blend panel, mask painting, the rotation lens, constraints and root motion.

use egui::{Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use glam::Quat;
use lissom::{
    Blend, Clip, Interpolation, Key, Layer, LayerMode, Node, Play, Scene, StepKind, Time, Timeline, Track,
};
use lissom_model::blends;

use crate::window::Window;

fn turned(degrees: f32) -> [f32; 4] {
    Quat::from_rotation_z(degrees.to_radians()).to_array()
}

/// An arm, with clips of unlike lengths that hold it at 0°, 120° and 240°.
fn poses() -> Scene {
    let joint = |name, parent| Node { translation: [1.0, 0.0, 0.0], ..Node::child(name, parent) };
    let held = |degrees, seconds: f64| {
        Clip::new().track("arm/rotation", Track::new([Key::new(0.0, turned(degrees))])).length(seconds)
    };
    Scene::new([Node::new("arm"), joint("elbow", "arm"), joint("hand", "elbow")])
        .with("idle", held(0.0, 4.0))
        .with("walk", held(120.0, 2.0))
        .with("run", held(240.0, 1.0))
}

fn open(blend: Blend) -> Window {
    let mut window = Window::new(poses().with("both", blend));
    window.click("both");
    window
}

fn shown(window: &Window) -> &Blend {
    let session = window.session();
    blends::blend(session.scene(), session.selection().animation.as_ref().unwrap()).unwrap()
}

fn shares(window: &Window) -> Vec<f32> {
    shown(window).weights(window.session().parameters()).unwrap()
}

fn layers(window: &Window) -> &[Layer] {
    let Blend::Layers { layers, .. } = shown(window) else { panic!("no layers") };
    layers
}

fn point(window: &Window, name: &str) -> Pos2 {
    window.rect(&format!("Point {name}")).center()
}

fn triangle() -> Blend {
    Blend::space(["x", "y"], [("idle", [0.0, 0.0]), ("walk", [2.0, 0.0]), ("run", [1.0, 2.0])])
}

#[test]
fn a_space_is_built_by_pointer_and_keyboard() {
    let mut window = Window::new(poses());
    window.click("Add animation");
    window.click("New blend space");
    window.fill("Rename axis x", "speed");
    window.fill("Add point", "wal");
    window.fill("Point speed", "2");
    let middle = point(&window, "0: idle").lerp(point(&window, "1: walk"), 0.5);
    window.clicks_at(middle, PointerButton::Primary, 2);
    window.enter("run");
    assert_eq!(*shown(&window), Blend::space(["speed"], [("idle", [0.0]), ("walk", [2.0]), ("run", [1.0])]));
    window.press("Delete");
    assert_eq!(blends::inputs(shown(&window)).len(), 2);
}

#[test]
fn dragging_the_cursor_sets_the_weights_and_keeps_the_phase_and_the_document() {
    let mut window = open(triangle());
    window.editor().session.seek(Time::SECOND);
    let [idle, walk, run] = ["0: idle", "1: walk", "2: run"].map(|name| point(&window, name));
    window.drag(idle.lerp(walk, 0.5), idle.lerp(walk, 0.5).lerp(run, 0.5));
    for (share, wanted) in shares(&window).into_iter().zip([0.25, 0.25, 0.5]) {
        assert!((share - wanted).abs() < 0.01, "{:?}", shares(&window));
    }
    let session = window.session();
    assert!((session.time().seconds() / session.duration().seconds() - 0.25).abs() < 1e-6);
    assert!((session.duration().seconds() - 2.0).abs() < 0.03 && !session.is_modified());
}

#[test]
fn dragging_a_point_is_one_undo_step_and_escape_restores_it() {
    let mut window = open(triangle());
    let (run, above_walk) = (point(&window, "2: run"), point(&window, "1: walk").x);
    window.start_drag(run, run + vec2(40.0, 20.0));
    assert_ne!(*shown(&window), triangle());
    window.press("Escape");
    window.release();
    assert_eq!(*shown(&window), triangle());

    window.drag(run, Pos2::new(above_walk - 3.0, run.y + 2.0));
    let Blend::Space { points, .. } = shown(&window) else { panic!("no space") };
    assert_eq!(points[2].at, [2.0, 2.0]);
    window.press("Ctrl+Z");
    assert!(*shown(&window) == triangle() && !window.session().is_modified());
}

#[test]
fn a_grid_of_three_axes_shows_the_slice_nearest_to_the_cursor() {
    let mut window = open(Blend::space(["x", "y"], [("idle", [0.0, 0.0]), ("walk", [1.0, 1.0])]));
    window.click("Fill the grid");
    window.click("Add axis");
    assert!(window.shows("Point 0: idle") && !window.shows("Point 4: idle"));
    window.fill("Value of z", "0.75");
    assert!(window.shows("Point 4: idle") && !window.shows("Point 0: idle"));
    assert_eq!(shares(&window), [0.25, 0.0, 0.0, 0.0, 0.75, 0.0, 0.0, 0.0]);
}

#[test]
fn a_mix_previews_by_its_sliders_until_the_weights_are_kept() {
    let mut window = open(Blend::mix([("idle", 1.0), ("walk", 0.0)]));
    let slider = window.rect("Slide walk");
    window.drag(slider.center(), slider.right_center());
    assert!(shares(&window) == [0.5, 0.5] && !window.session().is_modified());
    window.click("Keep as defaults");
    assert_eq!(*shown(&window), Blend::mix([("idle", 1.0), ("walk", 1.0)]));
    window.press("Ctrl+Z");
    assert_eq!(shares(&window), [1.0, 0.0]);
}

#[test]
fn a_joint_that_can_pop_is_mended_in_one_click() {
    let mut window = open(Blend::mix([("idle", 1.0), ("walk", 1.0), ("run", 1.0)]));
    assert!(window.harness.query_by_label_contains("arm can pop").is_some());
    window.click("Blend from rest");
    assert!(window.session().scene().node("arm").unwrap().blend_from_rest);
    assert!(window.harness.query_by_label_contains("arm can pop").is_none());
}

#[test]
fn layers_are_ordered_given_modes_and_painted_softly() {
    let mut window = open(Blend::Layers { base: "idle".into(), layers: vec![Layer::new("walk")] });
    window.fill("Add layer", "run");
    window.click("Lower run");
    window.click("Mode of run");
    window.click("Add from…");
    assert_eq!(layers(&window)[0], Layer { mode: LayerMode::AddFrom("run".into()), ..Layer::new("run") });

    window.click("Paint walk");
    let cell = |window: &Window, node| {
        Pos2::new(window.rect("Mask weights").center().x, window.rect(node).center().y)
    };
    let weights =
        |window: &Window| blends::mask_weights(window.session().library().rig(), &layers(window)[1]);
    window.clicks_at(cell(&window, "elbow"), PointerButton::Primary, 1);
    assert_eq!(weights(&window), [0.0, 1.0, 1.0]);
    window.clicks_at(cell(&window, "hand"), PointerButton::Secondary, 1);
    assert_eq!(weights(&window), [0.0, 1.0, 0.0]);
    window.hold(Modifiers::SHIFT);
    window.drag(cell(&window, "arm"), cell(&window, "hand"));
    window.hold(Modifiers::NONE);
    assert_eq!(weights(&window), [0.33, 0.67, 1.0]);
    window.press("Ctrl+Z");
    assert_eq!(weights(&window), [0.0, 1.0, 0.0]);
}

#[test]
fn the_parameters_of_an_inner_blend_have_sliders() {
    let scene = poses().with("inner", triangle()).with("both", Blend::mix([("inner", 1.0)]));
    let mut window = Window::new(scene);
    window.click("both");
    window.fill("Value of x", "2");
    assert_eq!(window.session().duration(), Time::SECOND * 2);
}

#[test]
fn with_a_play_selected_the_cursor_sets_the_steps_values() {
    let tour = Timeline::new().then(StepKind::Play(Play::new("both")));
    let mut window = Window::new(poses().with("both", triangle()).with("tour", tour));
    window.click("tour");
    let step = window.session().plan().steps[0].step.id;
    window.editor().session.select(|selection| selection.steps = [step].into());
    window.settle();
    window.click("Point 2: run");
    let StepKind::Play(play) = &*window.session().plan().steps[0].step.kind else { panic!("no play") };
    assert_eq!(play.set, [("x".into(), 1.0), ("y".into(), 2.0)]);

    window.harness.set_size(vec2(900.0, 560.0));
    window.settle();
    assert!(window.shows("Blend space"));
}

#[test]
fn the_lens_compares_the_keys_around_the_playhead_or_two_chosen_poses() {
    let keys = [(0.0, 0.0), (1.0, 90.0), (2.0, 120.0)].map(|(time, degrees)| Key::new(time, turned(degrees)));
    let mut window = Window::new(poses().with("swing", Clip::new().track("arm/rotation", Track::new(keys))));
    window.editor().session.select(|selection| selection.pick_node("arm".into(), false));
    window.click("swing");
    window.click("Rotation lens");
    assert!(window.shows("NLERP: Up to 0.92° off, at 22%"));
    window.editor().session.seek(Time::from_seconds(1.5));
    window.settle();
    assert!(window.shows("NLERP: Up to 0.033° off, at 21%"));
    window.fill("From animation", "idle");
    assert!(window.shows("120.00°") && window.shows("Exponential map: The same as SLERP"));
}

#[test]
fn a_reach_is_added_keyed_and_removed_in_the_inspector() {
    let mut window = Window::new(poses());
    // Tall enough for the whole inspector.
    window.harness.set_size(egui::vec2(1440.0, 1400.0));
    window.settle();
    window.click("hand");
    window.click("Add constraint");
    window.click("Add reach (two-bone IK)");
    window.fill("Reach pole", "new");
    let weight = window.harness.get_by_role_and_label(egui::accesskit::Role::SpinButton, "Reach").rect();
    window.clicks_at(weight.center(), PointerButton::Primary, 1);
    window.enter("0.5");
    let reach = window.session().scene().node("hand").unwrap().reach.clone().unwrap();
    assert_eq!((&*reach.target, reach.pole.as_deref()), ("hand_target", Some("hand_pole")));
    let is_keyed = |window: &Window| window.session().clip().unwrap().1.find(&"hand/reach".into()).is_some();
    assert!(is_keyed(&window));
    window.click("Remove reach");
    assert!(!is_keyed(&window) && window.session().scene().node("hand").unwrap().reach.is_none());
}

#[test]
fn root_motion_is_shown_and_can_be_left_out() {
    let keys = [Key::new(0.0, 0.0).interpolation(Interpolation::Linear), Key::new(2.0, 3.0)];
    let mut window =
        Window::new(poses().with("go", Clip::new().track("arm/translation.z", Track::new(keys))));
    window.click("go");
    window.editor().session.seek(Time::SECOND);
    assert!(window.shows("3.00, at 1.50 a second"));
    window.click("Play in place");
    let session = window.session();
    assert_eq!(session.world().position(session.root().unwrap().node), [0.0; 3]);
}

#[test]
fn a_figure_that_goes_far_and_most_of_the_way_back_has_travel_but_one_that_sways_has_none() {
    let wander = |far: f32| {
        let keys = [(0.0, 0.0), (1.0, far), (2.0, 0.2 * far)].map(|(time, place)| Key::new(time, place));
        Clip::new().track("arm/translation.z", Track::new(keys))
    };
    let mut window = Window::new(poses().with("roam", wander(10.0)).with("sway", wander(0.1)));
    window.click("roam");
    assert!(window.shows("2.00, at 1.00 a second") && !window.shows("Add from the feet"));
    window.click("sway");
    assert!(window.shows("Add from the feet"));
}
