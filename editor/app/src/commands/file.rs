//! Commands on whole documents.

use lissom_formats::READABLE_EXTENSIONS;

use crate::command::{Command, Menu};
use crate::editor::Editor;

pub const COMMANDS: &[Command] = &[
    Command::new("file.new", "New", Editor::new_document).menu(Menu::File, 0).keys("Ctrl+N"),
    Command::new("file.open", "Open…", |editor| {
        editor.choose_file("Open", READABLE_EXTENSIONS, None, Editor::open)
    })
    .menu(Menu::File, 0)
    .keys("Ctrl+O"),
    Command::new("file.recover", "Recover unsaved work…", |editor| {
        if !editor.offer_recovery() {
            editor.say("There is no unsaved work to recover");
        }
    })
    .menu(Menu::File, 0),
    Command::new("file.save", "Save", Editor::save).menu(Menu::File, 1).keys("Ctrl+S"),
    Command::new("file.save_as", "Save as…", Editor::save_as).menu(Menu::File, 1).keys("Ctrl+Shift+S"),
    Command::new("file.quit", "Quit", Editor::quit).menu(Menu::File, 9).keys("Ctrl+Q"),
];
