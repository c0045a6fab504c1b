//! The ruler, and moving the view.

use egui::{Event, MouseWheelSource, MouseWheelUnit, TouchPhase, Vec2};
use lissom::Timeline;

use super::*;

fn wheel(window: &mut Window, unit: MouseWheelUnit, delta: Vec2, modifiers: Modifiers) {
    let (phase, source) = (TouchPhase::Move, MouseWheelSource::Unknown);
    window.harness.event(Event::MouseWheel { unit, delta, phase, source, modifiers });
    window.settle();
}

fn spans(window: &Window) -> [f64; 2] {
    [window.view().time.axis.span(), window.view().keys.values.span()]
}

fn on_ruler(window: &Window, time: f64) -> Pos2 {
    pos2(window.at(time, 0.0).x, window.rect("Ruler").center().y)
}

#[test]
fn dragging_the_ruler_scrubs_backwards_through_the_same_values() {
    let mut window = hop();
    window.start_drag(on_ruler(&window, 3.0), on_ruler(&window, 2.0));
    for (time, value) in [(2.0, 0.5), (1.0, 2.0), (0.5, 1.0), (-0.3, 0.0)] {
        window.move_to(on_ruler(&window, time));
        assert_eq!(window.session().time(), Time::from_seconds(time.max(0.0)));
        assert_eq!(window.session().value(&Y.into()), Some(value.into()));
    }
    window.release();
    assert!(!window.session().is_modified());
}

#[test]
fn shift_on_the_ruler_marks_the_range_to_play() {
    let mut window = hop();
    window.drag_holding(Modifiers::SHIFT, on_ruler(&window, 2.0), on_ruler(&window, 0.5));
    assert_eq!(window.session().transport().range(), Some((0.5.into(), 2.0.into())));
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_a_modifier_picks_one_axis() {
    for (modifiers, expected) in
        [(Modifiers::NONE, [true; 2]), (Modifiers::COMMAND, [true, false]), (Modifiers::SHIFT, [false, true])]
    {
        let mut window = hop();
        let place = window.at(1.0, 2.0);
        window.move_to(place);
        wheel(&mut window, MouseWheelUnit::Line, vec2(0.0, 2.0), modifiers);
        assert_eq!(spans(&window).map(|span| span < 4.0), expected);
        assert!(window.at(1.0, 2.0).distance(place) < 0.01);
    }
}

#[test]
fn the_middle_button_and_the_trackpad_pan() {
    let mut window = hop();
    let place = window.at(1.0, 2.0);
    window.move_to(place);
    window.button(PointerButton::Middle, true);
    window.move_to(place + vec2(80.0, 30.0));
    window.button(PointerButton::Middle, false);
    wheel(&mut window, MouseWheelUnit::Point, vec2(-20.0, 10.0), Modifiers::NONE);
    assert!(window.at(1.0, 2.0).distance(place + vec2(60.0, 40.0)) < 0.01);
    assert_eq!(window.points(Y), HOP);
}

#[test]
fn framing_shows_an_overshoot_between_keys_or_just_the_selection() {
    // Slopes of 40 and −40 over one second peak at 10.
    let keys =
        [Key::new(0.0, 0.0).slope(40.0), Key::new(1.0, 0.0).slope(-40.0), Key::new(9.0, 0.0).slope(0.0)];
    let mut window = open(Clip::new().track(Y, Track::new(keys)));
    window.drag(window.at(-0.3, 1.0), window.at(1.3, -1.0));
    window.press("F");
    let (time, values) = (window.view().time.axis, window.view().keys.values);
    assert!(time.contains(1.0) && !time.contains(1.2) && values.contains(10.0) && !values.contains(12.0));
    window.press("A");
    assert!(window.view().time.axis.contains(9.0) && window.view().keys.values.contains(-47.0));
}

#[test]
fn the_view_scrolls_while_a_drag_rests_at_its_edge() {
    let mut window = hop();
    window.start_drag(window.at(3.0, 1.0), window.at(4.499, 1.0));
    window.harness.run_steps(30);
    window.release();
    assert!(window.points(Y)[3].0 > 4.8 && window.view().time.axis.contains(window.points(Y)[3].0 - 0.02));
}

#[test]
fn an_idle_editor_asks_for_no_more_frames() {
    let mut window = hop();
    window.drag(window.at(1.0, 2.0), window.at(1.5, 2.5));
    window.press("V");
    assert!(window.harness.try_run().is_ok());
}

#[test]
fn a_timelines_result_is_listed_and_cannot_be_edited() {
    let scene = Scene::new([Node::new("ball")]).with("rise", Timeline::new().tween(Y, 2.0, 1.0));
    let mut window = Window::new(scene);
    assert!(window.shows("translation.y") && !window.shows("translation.x"));
    assert!(window.view().keys.values.contains(2.0) && !window.view().keys.values.contains(3.0));
    window.clicks_at(window.at(0.5, 1.0), PointerButton::Primary, 2);
    assert!(!window.session().is_modified());
}

#[test]
fn the_graph_keeps_its_share_of_a_resized_window() {
    let mut window = hop();
    let share = |window: &Window, height: f32| window.rect("Curve graph").top() / height;
    let before = share(&window, 900.0);
    window.harness.set_size(vec2(1280.0, 720.0));
    window.settle();
    assert_near(share(&window, 720.0), before.into(), 0.02);
}
