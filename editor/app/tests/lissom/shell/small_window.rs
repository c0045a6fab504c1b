//! At 1280 by 720, where the inspector scrolls and the lists compete for room.

use egui::vec2;
use egui_kittest::kittest::Queryable;
use lissom::Shape;

use super::{pick, row};
use crate::window::Window;

fn small_window() -> Window {
    let text = r#"(version: 1, nodes: [(name: "a", shape: Rectangle()), (name: "b"), (name: "c"), (name: "d")],
        animations: {"intro": Timeline([Tween(target: "a/translation.x", to: 1.0, over: 1.0)])})"#;
    let mut window = Window::new(lissom_formats::from_ron(text).unwrap());
    window.harness.set_size(vec2(1280.0, 720.0));
    window.settle();
    window
}

/// The inspector and the lists end where the stage does.
fn is_in_view(window: &Window, rect: egui::Rect) -> bool {
    let stage = window.rect("Stage");
    rect.top() >= stage.top() && rect.bottom() <= stage.bottom() + 1.0
}

#[test]
fn entering_a_colour_closes_the_picker_and_leaves_the_inspector_where_it_was() {
    let mut window = small_window();
    pick(&mut window, "a");
    let before = window.rect("Translation y");
    window.click("Colour");
    window.fill("Hex colour", "#ff0000");
    window.harness.run_steps(30);
    assert_eq!(window.session().value(&"a/color".into()).unwrap().to_array(), [1.0, 0.0, 0.0]);
    assert_eq!((window.rect("Translation y"), window.shows("Hue")), (before, false));
}

#[test]
fn a_picked_step_is_scrolled_to() {
    let mut window = small_window();
    pick(&mut window, "a");
    window.harness.get_by_label("Frame rate").scroll_to_me();
    window.harness.run_steps(30);
    assert!(!window.shows("Translation y"));
    window.click("Step: translation.x → 1");
    assert!(is_in_view(&window, window.rect("Property to move")));
}

#[test]
fn a_new_text_is_in_view_and_ready_to_type_over() {
    let mut window = small_window();
    window.click("Step: translation.x → 1");
    window.run("node.add.Text");
    assert!(window.session().selection().steps.is_empty());
    assert!(is_in_view(&window, window.rect("Text to show").shrink(6.0)));
    window.enter("Hello");
    let shape = &window.session().scene().nodes[4].shape;
    assert!(matches!(shape, Some(Shape::Text { text, .. }) if **text == *"Hello"), "{shape:?}");
}

#[test]
fn the_animations_take_only_the_room_they_need_until_their_border_is_dragged() {
    let mut window = small_window();
    let top = |window: &Window| row(window, "a").top();
    let first = top(&window);
    window.run("animation.duplicate");
    assert_eq!(top(&window), first + 24.0);
    (0..9).for_each(|_| window.run("animation.duplicate"));
    assert!(is_in_view(&window, row(&window, "d")));

    let (crowded, border) = (top(&window), window.rect("Add node").left_top() - vec2(100.0, 6.0));
    window.drag(border, border - vec2(0.0, 40.0));
    window.run("animation.duplicate");
    assert!((top(&window) - (crowded - 40.0)).abs() < 3.0, "{} after {crowded}", top(&window));
}
