//! The channel list, and many curves at once.

use super::*;

fn two_curves() -> Window {
    open(Clip::new().track(Y, track(&HOP)).track(X, track(&[(0.0, 100.0), (3.0, 300.0)])))
}

fn flip_switch(window: &mut Window, verb: &str, row: &str) {
    window.move_to(window.rect(row).center());
    window.click(&format!("{verb} {row}"));
}

/// How many keys of x and of y a marquee over everything takes.
fn reachable(window: &mut Window) -> [usize; 2] {
    let graph = window.rect("Curve graph").shrink(10.0);
    window.drag(graph.left_top(), graph.right_bottom());
    [X, Y].map(|target| window.selected(target).len())
}

#[test]
fn hidden_locked_and_unsoloed_curves_leave_the_selection_and_cannot_be_taken() {
    for (verb, expected) in [("Hide", [2, 0]), ("Lock", [2, 0]), ("Solo", [0, 4])] {
        let mut window = two_curves();
        window.press("A");
        assert_eq!(reachable(&mut window), [2, 4]);
        flip_switch(&mut window, verb, "translation.y");
        assert_eq!([X, Y].map(|target| window.selected(target).len()), expected, "{verb}");
        assert_eq!(reachable(&mut window), expected, "{verb}");
    }
}

#[test]
fn picking_a_channel_frames_it_and_keeps_the_others_out_of_reach() {
    let mut window = two_curves();
    window.click("translation.x");
    assert!(window.view().keys.values.contains(300.0) && !window.view().keys.values.contains(2.0));
    assert_eq!(reachable(&mut window), [2, 0]);
}

#[test]
fn the_filter_and_the_selected_nodes_narrow_the_list() {
    let mut window = open(Clip::new().track(Y, track(&HOP)).track("box/opacity", track(&[(0.0, 1.0)])));
    let listed = |window: &Window| ["translation.y", "opacity"].map(|row| window.shows(row));
    window.editor().session.select(|selection| selection.nodes = vec!["box".into()]);
    window.settle();
    assert_eq!(listed(&window), [false, true]);
    window.run("curves.follow_nodes");
    assert_eq!(listed(&window), [true, true]);
    window.fill("Filter channels", "BALL .y");
    assert_eq!(listed(&window), [true, false]);
}

#[test]
fn a_normalised_drag_moves_each_curve_in_its_own_units() {
    let mut window = two_curves();
    window.press("N");
    window.press("K");
    window.drag(window.at(0.0, -1.0), window.at(0.0, -0.5));
    assert_near(window.points(X)[0].1, 150.0, 0.01);
    assert_near(window.points(Y)[0].1, 0.5, 1e-4);
}

#[test]
fn deleting_a_key_of_one_component_keeps_the_others_and_the_pick() {
    let keys = HOP.map(|(time, value)| Key::new(time, [value + 10.0, value, 0.0]));
    let mut window = open(Clip::new().track("ball/translation", Track::new(keys)));
    window.click("translation.y");
    window.tap_key(1);
    window.press("Delete");
    assert_eq!((window.points(Y), window.points(X)[1]), (vec![HOP[0], HOP[2], HOP[3]], (1.0, 12.0)));
    window.press("Ctrl+A");
    assert_eq!([X, Y].map(|target| window.selected(target).len()), [0, 3]);
}

#[test]
fn one_copied_curve_pastes_onto_every_picked_channel() {
    let still = || track(&[(0.0, 1.0)]);
    let mut window =
        open(Clip::new().track(Y, track(&HOP)).track("ball/scale.x", still()).track("ball/scale.z", still()));
    window.clicks_at(window.rect("translation.y").center(), PointerButton::Primary, 2);
    window.run("keys.copy");
    window.click("scale.x");
    window.hold(Modifiers::SHIFT);
    window.click("scale.z");
    window.run("keys.paste");
    assert_eq!(["ball/scale.x", "ball/scale.z"].map(|target| window.points(target)), [HOP; 2]);
}
