use egui::{Modifiers, vec2};
use lissom::{Shape, Time};
use lissom_model::keys::KeyState;

use super::{hopping_ball, pick, shown};

#[test]
fn dragging_a_field_keys_it_in_one_step_and_escape_cancels() {
    let mut window = hopping_ball();
    pick(&mut window, "ball");
    window.editor().session.seek(Time::SECOND);
    let field = window.rect("Translation y").center();
    window.start_drag(field, field - vec2(50.0, 0.0));
    assert_eq!(shown(&window, "ball/translation.y"), 0.5);
    window.press("Escape");
    window.move_to(field - vec2(80.0, 0.0));
    window.release();
    assert!(!window.session().is_modified());

    window.drag(field, field - vec2(75.0, 0.0));
    assert_eq!(shown(&window, "ball/translation.y"), 0.25);
    window.press("Ctrl+Z");
    assert_eq!((shown(&window, "ball/translation.y"), window.session().is_modified()), (1.0, false));
    window.press("Ctrl+Shift+Z");
    assert_eq!(shown(&window, "ball/translation.y"), 0.25);
}

#[test]
fn a_field_that_is_only_visited_changes_nothing_and_tab_moves_on() {
    let mut window = hopping_ball();
    pick(&mut window, "ball");
    window.click("Scale x");
    window.press("Tab");
    assert!(!window.session().is_modified());
    window.enter("3");
    assert_eq!(*window.session().value(&"ball/scale".into()).unwrap(), [1.0, 3.0, 1.0]);
}

#[test]
fn a_rotation_is_typed_in_degrees_on_every_selected_node() {
    let mut window = hopping_ball();
    pick(&mut window, "Rest pose");
    pick(&mut window, "ball");
    window.hold(Modifiers::COMMAND);
    pick(&mut window, "lamp");
    window.hold(Modifiers::NONE);
    window.click("Rotation y");
    window.enter("120°");
    for name in ["ball", "lamp"] {
        let rotation = glam::Vec4::from(window.session().scene().node(name).unwrap().rotation);
        assert!(rotation.abs_diff_eq(glam::vec4(0.0, 0.75_f32.sqrt(), 0.0, 0.5), 1e-6), "{rotation}");
    }
}

#[test]
fn a_key_button_adds_and_removes_the_key_at_the_playhead() {
    let mut window = hopping_ball();
    pick(&mut window, "lamp");
    for state in [KeyState::Keyed, KeyState::Still] {
        window.click("Key opacity");
        assert_eq!(window.session().key_state(&"lamp/opacity".into()), state);
    }
}

#[test]
fn an_unkeyed_change_is_shown_until_it_is_keyed() {
    let mut window = hopping_ball();
    pick(&mut window, "lamp");
    window.click("Auto-key");
    window.click("Opacity");
    window.enter("0.5");
    assert!(window.shows("1 unkeyed change") && !window.session().is_modified());
    window.click("Key opacity");
    assert!(!window.shows("1 unkeyed change") && window.session().is_modified());
    assert_eq!(shown(&window, "lamp/opacity"), 0.5);
}

#[test]
fn a_node_gets_a_shape_and_a_property_of_its_own() {
    let mut window = hopping_ball();
    pick(&mut window, "Rest pose");
    pick(&mut window, "lamp");
    window.click("Choose a shape");
    window.click("Sphere");
    window.click("Radius");
    window.enter("2");
    window.click("Add property");
    window.click("Two numbers");
    window.click("Rename value");
    window.enter("glow");
    let lamp = window.session().scene().node("lamp").unwrap();
    assert_eq!(lamp.shape, Some(Shape::Sphere { radius: 2.0 }));
    assert_eq!(lamp.properties, [("glow".into(), [0.0; 2].into())]);
}

#[test]
fn the_length_of_a_clip_and_the_frame_rate_are_typed() {
    let mut window = hopping_ball();
    window.click("Clip length");
    window.enter("3");
    window.click("Frame rate");
    window.enter("29.97");
    assert_eq!(
        (window.session().duration(), window.session().frame_rate().ratio()),
        (3.0.into(), (30_000, 1001))
    );
}

#[test]
fn a_colour_is_dragged_out_of_the_picker_in_one_undo_step() {
    let mut window = hopping_ball();
    pick(&mut window, "lamp");
    window.click("Colour");
    let (hues, shades) = (window.rect("Hue"), window.rect("Shade"));
    window.drag(hues.center(), hues.lerp_inside(egui::vec2(2.0 / 3.0, 0.5)));
    window.drag(shades.center(), shades.right_center() + egui::vec2(5.0, 0.0));
    assert_eq!(*window.session().value(&"lamp/color".into()).unwrap(), [0.0, 0.0, 0.5]);
    window.press("Escape");
    window.press("Ctrl+Z");
    assert_eq!(*window.session().value(&"lamp/color".into()).unwrap(), [1.0; 3]);
}
