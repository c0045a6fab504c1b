//! Typed values, the tools that take an amount, and the clipboard.

use egui::Event;

use super::*;

#[test]
fn a_keys_time_value_slope_and_reach_can_be_typed() {
    let mut window = hop();
    window.tap_key(1);
    for (field, text) in
        [("Key time", "1.25"), ("Key value", "-3"), ("Leaving slope", "4"), ("Arriving reach", "75")]
    {
        window.fill(field, text);
    }
    assert_eq!(window.key(Y, 1), Key::new(1.25, -3.0).slope(4.0).weights(0.75, 1.0 / 3.0));
}

#[test]
fn several_keys_take_a_typed_span_and_one_typed_value() {
    let mut window = hop();
    window.select_middle_keys();
    window.fill("Key span", "0.5");
    window.fill("Key value", "1");
    assert_eq!(window.points(Y), [HOP[0], (1.0, 1.0), (1.5, 1.0), HOP[3]]);
}

#[test]
fn the_tools_push_scale_and_insert_time_by_an_amount() {
    let mut window = hop();
    window.select_middle_keys();
    window.click("Tools");
    window.fill("Push towards a neighbour", "-50");
    window.fill("Scale in time", "150");
    window.fill("Step frames", "30");
    window.click("Insert time");
    assert_eq!(window.points(Y), [HOP[0], (1.5, 1.0), (3.0, 0.25), (3.5, 1.0)]);
}

#[test]
fn an_ease_from_the_menu_shapes_the_selected_segment() {
    let mut window = hop();
    window.clicks_at(window.at(0.0, 0.0), PointerButton::Secondary, 1);
    window.click("Ease");
    window.click("Fall");
    assert_near(window.curve(Y).value(0.5.into()), 0.5, 1e-6);
}

#[test]
fn keys_paste_into_another_document_onto_its_selected_node() {
    let mut source = hop();
    source.select_middle_keys();
    source.harness.event(Event::Copy);
    source.settle();
    let text = source.editor().clipboard().to_owned();

    let mut window = open(Clip::new());
    window.editor().session.select(|selection| selection.nodes = vec!["box".into()]);
    window.editor().session.seek(0.5.into());
    window.harness.event(Event::Paste(text));
    window.settle();
    assert_eq!(window.points("box/translation.y"), [(0.5, 2.0), (1.5, 0.5)]);
}

#[test]
fn duplicating_onto_keys_says_how_many_it_replaced() {
    let mut window = hop();
    window.select_middle_keys();
    window.editor().session.seek(3.0.into());
    window.press("Ctrl+D");
    assert_eq!(window.points(Y)[3..], [(3.0, 2.0), (4.0, 0.5)]);
    assert_eq!(window.said(), "Added 2 keys, in place of 1 key at the same times");
}

#[test]
fn pasting_mirrored_reflects_across_x() {
    let mut window = open(Clip::new().track(X, track(&HOP[..2])));
    window.press("Ctrl+A");
    window.run("keys.copy");
    window.editor().session.seek(2.0.into());
    window.run("keys.paste_mirrored");
    assert_eq!(window.points(X)[2..], [(2.0, 0.0), (3.0, -2.0)]);
}
