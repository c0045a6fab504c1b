//! The command tables, and the ways to reach them.

use std::collections::HashSet;

use egui::vec2;
use lissom::{Scene, Time};
use lissom_editor::commands;
use lissom_editor::view::View;

use crate::window::Window;

#[test]
fn every_command_has_its_own_id_and_shortcuts_that_parse() {
    let mut ids = HashSet::new();
    for command in commands::all().iter() {
        assert!(ids.insert(command.id), "{} is defined twice", command.id);
        let written = command.keys.split_whitespace().count();
        assert_eq!(command.shortcuts(&View::default()).count(), written, "{}", command.id);
    }
}

#[test]
fn no_two_commands_compete_for_a_shortcut() {
    let (all, view) = (commands::all(), View::default());
    for command in all.iter() {
        for rival in all.iter().filter(|rival| rival.competes_with(command)) {
            let shared =
                command.shortcuts(&view).find(|own| rival.shortcuts(&view).any(|other| other == *own));
            assert_eq!(shared, None, "{} and {}", command.id, rival.id);
        }
    }
}

#[test]
fn a_menu_the_palette_and_a_shortcut_all_run_commands() {
    let mut window = Window::new(Scene::default());
    window.click("Add");
    window.click("Empty node");
    window.press("Ctrl+K");
    window.enter("empty no");
    assert_eq!(window.session().scene().nodes.len(), 2);
    assert!(!window.shows("Type a command"));
    window.press("Ctrl+Z");
    assert_eq!(window.session().scene().nodes.len(), 1);
    window.run("edit.undo");
    assert!(!window.session().is_modified());
}

#[test]
fn shift_makes_the_drag_of_a_number_finer() {
    let mut window = Window::new(Scene::default());
    window.editor().view.snap = false;
    let field = window.rect("Time").center();
    window.drag(field, field + vec2(100.0, 0.0));
    assert_eq!(window.session().time(), Time::SECOND);
    window.hold(egui::Modifiers::SHIFT);
    window.drag(field, field + vec2(100.0, 0.0));
    assert_eq!(window.session().time(), Time::from_seconds(1.1));
}
