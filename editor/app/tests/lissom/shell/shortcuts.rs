use egui::{Event, Key, Modifiers};
use lissom::Time;

use super::hopping_ball;

#[test]
fn a_shortcut_can_be_taken_from_another_command_and_all_can_be_reset() {
    let mut window = hopping_ball();
    let search = |window: &mut crate::window::Window| {
        window.press("F1");
        window.enter("go to the end");
    };
    search(&mut window);
    window.click("Play › Go to the end");
    window.press("Right");
    window.click("Done");
    window.press("Right");
    assert_eq!(window.session().time(), Time::SECOND * 2);

    search(&mut window);
    window.click("Reset all");
    window.press("Escape");
    window.press("Right");
    assert_eq!(window.session().time(), Time::from_frames(121, 60));
}

#[test]
fn letters_typed_into_a_field_are_no_shortcuts() {
    let mut window = hopping_ball();
    window.click("Time");
    window.press("Space");
    assert_eq!(window.session().transport().playing(), None);
}

#[test]
fn keys_typed_in_the_frame_that_opens_the_palette_are_not_shortcuts() {
    let mut window = hopping_ball();
    super::pick(&mut window, "lamp");
    for (key, modifiers) in [(Key::K, Modifiers::COMMAND), (Key::I, Modifiers::NONE)] {
        let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        window.harness.input_mut().events.push(press);
    }
    window.settle();
    assert!(!window.session().is_modified());
    window.enter("go to the end");
    assert_eq!(window.session().time(), Time::SECOND * 2);
}
