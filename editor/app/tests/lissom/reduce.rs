//! The dialog that reduces keys.

use lissom::{Clip, Interpolation, Key, Node, Scene, Time, Track};
use lissom_model::keys::{CurveId, KeySelection};

use crate::window::Window;

/// A straight line of 61 keys.
fn window() -> Window {
    let key = |frame: u8| {
        Key::new(Time::from_frames(frame.into(), 60), f32::from(frame)).interpolation(Interpolation::Linear)
    };
    let clip = Clip::new().track("a/translation.x", Track::new((0..=60).map(key)));
    Window::new(Scene::new([Node::new("a")]).with("slide", clip))
}

fn key_count(window: &Window) -> usize {
    window.session().animation().unwrap().key_count()
}

#[test]
fn the_result_is_previewed_and_escape_puts_the_keys_back() {
    let mut window = window();
    window.run("keys.reduce");
    window.wait_for("2 of 61 (3.3%)");
    assert_eq!(key_count(&window), 2);
    window.press("Escape");
    assert_eq!((key_count(&window), window.session().is_modified()), (61, false));
}

#[test]
fn selected_keys_can_be_protected_and_applying_is_one_undo_step() {
    let mut window = window();
    let selected = KeySelection::of(&CurveId::new("a/translation.x", 0), 20..22);
    window.editor().session.select(|selection| selection.keys = selected);
    window.run("keys.reduce");
    window.wait_for("2 of 61 (3.3%)");
    window.click("The selected keys (2)");
    window.wait_for("4 of 61 (6.6%)");
    window.click("Reduce");
    assert_eq!((key_count(&window), window.session().before_drag()), (4, None));
    window.press("Ctrl+Z");
    assert_eq!((key_count(&window), window.session().is_modified()), (61, false));
}

#[test]
fn escape_in_a_field_drops_what_was_typed_but_not_the_dialog() {
    let mut window = window();
    window.run("keys.reduce");
    window.wait_for("2 of 61 (3.3%)");
    window.click("Tolerance");
    window.press("Escape");
    assert!(window.shows("2 of 61 (3.3%)"));
}

#[test]
fn a_message_waits_for_the_dialog_and_enter_applies_it() {
    let mut window = window();
    window.run("keys.reduce");
    window.wait_for("2 of 61 (3.3%)");
    window.editor().alert("Exported with warnings", "");
    window.settle();
    assert!(!window.shows("Exported with warnings"));
    window.press("Enter");
    assert!(window.shows("Exported with warnings"));
    assert_eq!((key_count(&window), window.session().before_drag()), (2, None));
}

#[test]
fn a_file_dropped_on_the_dialog_does_not_keep_its_preview() {
    let mut window = window();
    window.run("keys.reduce");
    window.wait_for("2 of 61 (3.3%)");
    window.drop_file("voice.wav");
    window.press("Escape");
    assert_eq!((key_count(&window), window.session().is_modified()), (61, false));
    window.drop_file("voice.wav");
    assert_eq!(window.session().document().files().len(), 1);
}

#[test]
fn a_nearer_skin_lets_a_leaf_s_jitter_go() {
    let key = |frame: u8| {
        let half_turn = 1f32.to_radians() / 2.0 * if frame.is_multiple_of(2) { 1.0 } else { -1.0 };
        Key::new(Time::from_frames(frame.into(), 60), [half_turn.sin(), 0.0, 0.0, half_turn.cos()])
            .interpolation(Interpolation::Linear)
    };
    let clip = Clip::new().track("a/rotation", Track::new((0..=60).map(key)));
    let mut window = Window::new(Scene::new([Node::new("a")]).with("shiver", clip));
    window.run("keys.reduce");
    window.wait_for("%)");
    assert!(window.shows("Nodes turn at most 0.57° off") && key_count(&window) > 20);
    window.fill("Skin", "0.02");
    window.wait_for("2 of 61 (3.3%)");
    assert!(window.shows("Nodes turn at most 2.9° off"));
    window.click("Automatic");
    window.wait_until(|window| key_count(window) > 20);
}
