//! Selecting, adding, moving and deleting keys, and dragging handles.

use lissom::{Extrapolation, Interpolation, Tangent};

use super::*;

/// Where the leaving handle of the hop's peak is drawn while it is level and unweighted.
fn peak_handle(window: &Window) -> Pos2 {
    window.at(1.0, 2.0) + vec2(64.0, 0.0)
}

fn peak_slopes(window: &Window) -> [f32; 2] {
    let curve = window.curve(Y);
    [curve.derivatives_before(0, Time::SECOND).velocity, curve.derivatives(0, Time::SECOND).velocity]
}

#[test]
fn dragging_a_key_snaps_it_to_a_frame_in_one_undo_step() {
    let mut window = hop();
    window.drag(window.at(1.0, 2.0), window.at(1.504, 2.5));
    assert_points(window.points(Y), &[HOP[0], (1.5, 2.5), HOP[2], HOP[3]]);
    window.press("Ctrl+Z");
    assert!(!window.session().is_modified());
    window.press("Ctrl+Shift+Z");
    assert_eq!(window.points(Y)[1].0, 1.5);
}

#[test]
fn ctrl_drags_a_key_between_frames() {
    let mut window = hop();
    window.drag_holding(Modifiers::COMMAND, window.at(1.0, 2.0), window.at(1.505, 2.0));
    assert_near(window.points(Y)[1].0, 1.505, 1e-4);
}

#[test]
fn a_drag_keeps_the_keys_that_it_crosses() {
    let mut window = hop();
    window.drag(window.at(1.0, 2.0), window.at(3.5, 2.0));
    assert_points(window.points(Y), &[HOP[0], HOP[2], HOP[3], (3.5, 2.0)]);
    assert_eq!(window.selected(Y), [3]);
    window.press("Ctrl+Z");
    assert_eq!(window.points(Y), HOP);
}

#[test]
fn shift_keeps_a_drag_to_one_axis() {
    let mut window = hop();
    window.drag_holding(Modifiers::SHIFT, window.at(1.0, 2.0), window.at(1.5, 2.3));
    assert_eq!(window.points(Y)[1], (1.5, 2.0));
}

#[test]
fn escape_cancels_a_drag() {
    let mut window = hop();
    window.start_drag(window.at(1.0, 2.0), window.at(1.5, 1.0));
    assert_ne!(window.points(Y), HOP);
    window.press("Escape");
    window.move_to(window.at(1.7, 1.0));
    window.release();
    assert_eq!((window.points(Y), window.session().history().undo_name()), (HOP.to_vec(), None));
}

#[test]
fn clicks_and_marquees_select_extend_and_take_away() {
    let mut window = hop();
    window.tap_key(0);
    window.hold(Modifiers::SHIFT);
    window.tap_key(3);
    assert_eq!(window.selected(Y), [0, 3]);
    window.tap_key(0);
    window.select_middle_keys();
    assert_eq!(window.selected(Y), [1, 2, 3]);
    window.drag_holding(Modifiers::COMMAND, window.at(1.7, 3.0), window.at(2.3, -1.0));
    assert_eq!(window.selected(Y), [1, 3]);
    window.tap(window.at(4.0, 3.0));
    assert!(window.session().selection().keys.is_empty() && !window.session().is_modified());
    window.tap(window.at(0.5, 1.0));
    assert_eq!(window.selected(Y), [0, 1, 2, 3]);
}

#[test]
fn a_double_click_inserts_a_key_on_the_curve_and_ctrl_click_adds_one_anywhere() {
    let mut window = hop();
    let before = window.curve(Y);
    window.clicks_at(window.at(0.5, 1.0), PointerButton::Primary, 2);
    assert_eq!((window.points(Y)[1], window.selected(Y)), ((0.5, 1.0), vec![1]));
    for time in [0.2, 0.8, 1.4].map(Time::from_seconds) {
        assert_near(window.curve(Y).value(time), before.value(time).into(), 1e-5);
    }
    window.hold(Modifiers::COMMAND);
    window.tap(window.at(4.0, 2.5));
    assert_points(window.points(Y).split_off(5), &[(4.0, 2.5)]);
}

#[test]
fn i_keys_the_curves_at_the_playhead() {
    let mut window = hop();
    window.press("Shift+Right");
    window.press("I");
    assert_eq!(window.key(Y, 1).time, Time::from_frames(10, 60));
}

#[test]
fn deleting_says_what_went() {
    let mut window = hop();
    window.select_middle_keys();
    window.press("Delete");
    assert_eq!((window.points(Y), window.said()), (vec![HOP[0], HOP[3]], "Deleted 2 keys"));
    window.press("Ctrl+A");
    window.press("Delete");
    assert_eq!(window.said(), "Deleted 2 keys, and with them 1 track");
}

#[test]
fn dragging_a_handle_turns_both_and_alt_breaks_it() {
    let mut window = hop();
    window.tap_key(1);
    window.drag(peak_handle(&window), window.at(1.5, 3.0));
    peak_slopes(&window).into_iter().for_each(|slope| assert_near(slope, 2.0, 1e-3));
    window.press("Ctrl+Z");
    window.drag_holding(Modifiers::ALT, peak_handle(&window), window.at(1.5, 0.0));
    assert_eq!((peak_slopes(&window)[0], window.key(Y, 1).weights), (0.0, Key::PLAIN_WEIGHTS));
    assert_near(peak_slopes(&window)[1], -4.0, 1e-3);
}

#[test]
fn ctrl_drags_a_handles_reach_up_to_its_whole_segment() {
    let mut window = hop();
    window.tap_key(1);
    window.drag_holding(Modifiers::COMMAND, peak_handle(&window), window.at(1.8, 2.0));
    assert_near(window.key(Y, 1).weights[1], 0.8, 1e-3);
    window.drag(window.at(1.8, 2.0), window.at(3.0, 2.0));
    assert_eq!(window.key(Y, 1).weights[1], 1.0);
}

#[test]
fn a_handle_bends_one_curve_of_an_imported_vector_track() {
    let keys =
        [(0.0, 0.0), (1.0, 2.0), (2.0, 2.0)].map(|(time, y)| Key::new(time, [time as f32 * 0.4, y, -1.0]));
    let moves = Track::new(keys.map(|key| key.interpolation(Interpolation::Linear)));
    let mut window = open(Clip::new().track("ball/translation", moves));
    window.tap_key(1);
    window.drag(peak_handle(&window), window.at(1.5, 3.0));
    let (curve, time) = (window.curve("ball/translation"), Time::from_seconds(1.25));
    assert_near(curve.derivatives(1, Time::SECOND).velocity, 2.0, 1e-3);
    assert_near(curve.component(0, time), 0.5, 1e-6);
    assert_eq!(curve.component(2, time), -1.0);
}

#[test]
fn a_quaternion_key_is_dragged_as_an_angle() {
    let about_z = |degrees: f32| glam::Quat::from_rotation_z(degrees.to_radians());
    let keys = [(0.0, about_z(0.0)), (1.0, -about_z(120.0)), (2.0, about_z(240.0))];
    let mut window = open(
        Clip::new()
            .track("ball/rotation", Track::new(keys.map(|(time, turn)| Key::new(time, turn.to_array())))),
    );
    window.editor().view.keys.values = Axis { from: -50.0, to: 350.0 };
    window.drag(window.at(2.0, 240.0), window.at(2.0, 270.0));
    let stored = glam::Quat::from_slice(&window.key("ball/rotation", 2).value);
    assert!(stored.abs_diff_eq(about_z(270.0), 1e-4), "{stored}");
}

#[test]
fn a_right_click_offers_modes_for_the_key_under_it() {
    let mut window = hop();
    for path in [["Tangent", "Flat"], ["Interpolation", "Linear"], ["After the keys", "Ping-pong"]] {
        window.clicks_at(window.at(2.0, 0.5), PointerButton::Secondary, 1);
        path.into_iter().for_each(|item| window.click(item));
    }
    assert_eq!(
        window.key(Y, 2),
        Key::new(2.0, 0.5).tangent(Tangent::Flat).interpolation(Interpolation::Linear)
    );
    assert_eq!(window.edited_clip().tracks[0].1.after, Extrapolation::PingPong);
}

#[test]
fn one_key_among_a_hundred_thousand_can_be_taken_and_dragged() {
    let key = |index: u32| Key::new(f64::from(index) * 4e-5, 1.0);
    let mut window = open(Clip::new().track(Y, Track::new((0..100_000).map(key))));
    window.drag(window.at(2.0, 1.0), window.at(2.0, 2.0));
    assert_near(window.key(Y, window.selected(Y)[0]).value[0], 2.0, 1e-3);
    assert_eq!(window.points(Y).iter().filter(|(_, value)| *value != 1.0).count(), 1);
    assert!(window.session().history().bytes() < 100_000);
}
