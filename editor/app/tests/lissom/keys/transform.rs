//! The transform box, and moving keys by command.

use super::*;

/// The middle keys of the hop selected, and the place of the box's right edge.
fn boxed() -> (Window, Pos2) {
    let mut window = open(Clip::new().track(Y, track(&HOP)).event(2.5, "land"));
    window.select_middle_keys();
    let edge = window.at(2.0, 1.5) + vec2(13.0, 0.0);
    (window, edge)
}

fn by(window: &Window, seconds: f64, rise: f64) -> egui::Vec2 {
    window.at(seconds, rise) - window.at(0.0, 0.0)
}

fn times(window: &Window) -> Vec<f64> {
    window.points(Y).into_iter().map(|(time, _)| time).collect()
}

#[test]
fn the_inside_of_the_box_moves_the_keys() {
    let (mut window, _) = boxed();
    window.drag(window.at(1.2, 0.7), window.at(1.7, 1.2));
    assert_points(window.points(Y), &[HOP[0], (1.5, 2.5), (2.5, 1.0), HOP[3]]);
}

#[test]
fn an_edge_scales_about_the_other_and_reverses_past_it() {
    let (mut window, edge) = boxed();
    window.drag(edge, edge + by(&window, 0.5, 0.0));
    assert_eq!(times(&window), [0.0, 1.0, 2.5, 3.0]);
    window.press("Ctrl+Z");
    window.drag(edge, edge + by(&window, -1.5, 0.0));
    assert_eq!(window.points(Y), [HOP[0], (0.5, 0.5), HOP[1], HOP[3]]);
}

#[test]
fn alt_scales_about_the_playhead() {
    let (mut window, edge) = boxed();
    window.drag_holding(Modifiers::ALT, edge, edge + by(&window, 0.5, 0.0));
    assert_eq!(times(&window), [0.0, 1.25, 2.5, 3.0]);
}

#[test]
fn ctrl_ripples_later_keys_and_events() {
    let (mut window, edge) = boxed();
    window.drag_holding(Modifiers::COMMAND, edge, edge + by(&window, 1.0, 0.0));
    assert_eq!((times(&window), window.edited_clip().events[0].time), (vec![0.0, 1.0, 3.0, 4.0], 3.5.into()));
}

#[test]
fn the_top_edge_scales_values_and_flips_past_the_bottom() {
    let (mut window, _) = boxed();
    let edge = window.at(1.6, 2.0) - vec2(0.0, 13.0);
    window.drag(edge, edge + by(&window, 0.0, -2.25));
    assert_points(window.points(Y), &[HOP[0], (1.0, -0.25), HOP[2], HOP[3]]);
}

#[test]
fn shortcuts_reverse_flip_and_nudge() {
    let (mut window, _) = boxed();
    window.press("Shift+R");
    assert_eq!(window.points(Y), [HOP[0], (1.0, 0.5), (2.0, 2.0), HOP[3]]);
    window.press("Shift+F");
    assert_eq!(window.points(Y), HOP);
    window.press("Alt+Right");
    window.press("Alt+Up");
    assert_eq!(window.key(Y, 1).time, Time::from_frames(61, 60));
    assert!((2.001..2.2).contains(&window.key(Y, 1).value[0]));
}

#[test]
fn a_soft_falloff_draws_neighbours_along() {
    let mut window = hop();
    window.editor().view.keys.falloff = 120;
    window.press("O");
    window.drag(window.at(1.0, 2.0), window.at(1.0, 3.0));
    assert_points(window.points(Y), &[(0.0, 0.5), (1.0, 3.0), (2.0, 1.0), HOP[3]]);
}

#[test]
fn linked_ends_move_together() {
    let mut window = open(Clip::new().track(Y, track(&[(0.0, 0.0), (1.0, 2.0), (2.0, 0.0)])));
    window.run("keys.link_ends");
    window.drag(window.at(2.0, 0.0), window.at(2.0, 1.0));
    assert_points(window.points(Y), &[(0.0, 1.0), (1.0, 2.0), (2.0, 1.0)]);
}

#[test]
fn linked_ends_follow_a_change_made_outside_the_graph() {
    let mut window = open(Clip::new().track(Y, track(&[(0.0, 0.0), (1.0, 2.0), (2.0, 0.0)])));
    window.run("keys.link_ends");
    window.editor().edit("Set", |draft| lissom_model::edits::set_property(draft, &Y.into(), &[1.0]));
    assert_eq!(window.points(Y), [(0.0, 1.0), (1.0, 2.0), (2.0, 1.0)]);
}

#[test]
fn flipping_a_squash_keeps_its_equal_ends() {
    let mut window = open(Clip::new().track(Y, track(&[(0.0, 1.0), (1.0, 0.25), (2.0, 1.0)])));
    window.press("Ctrl+A");
    window.press("Shift+F");
    assert_eq!(window.points(Y), [(0.0, 1.0), (1.0, 1.75), (2.0, 1.0)]);
}
