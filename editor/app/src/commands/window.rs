//! Commands on the window itself.

use crate::command::{Command, Menu};
use crate::editor::Dialog;

pub const COMMANDS: &[Command] = &[
    Command::new("view.snap", "Snap to frames", |editor| editor.view.snap ^= true)
        .menu(Menu::View, 8)
        .keys("Shift+S")
        .checked(|_, view| view.snap),
    interface_size("view.larger", "Larger", "Ctrl+Plus Ctrl+Equals"),
    interface_size("view.smaller", "Smaller", "Ctrl+Minus"),
    interface_size("view.normal_size", "Normal", "Ctrl+0"),
    Command::new("help.palette", "Search commands", |editor| editor.dialog = Some(Dialog::Palette))
        .menu(Menu::Help, 0)
        .keys("Ctrl+K Ctrl+P F3"),
    Command::new("help.shortcuts", "Keyboard shortcuts…", |editor| editor.dialog = Some(Dialog::Shortcuts))
        .menu(Menu::Help, 0)
        .keys("F1"),
    Command::new("help.about", "About Lissom", |editor| {
        editor.alert(
            concat!("Lissom ", env!("CARGO_PKG_VERSION")),
            "A keyframe animation editor and a small deterministic runtime, under the MIT or Apache-2.0 licence.\n\n\
             The typeface is Inter (SIL Open Font License 1.1) and the icons are Lucide (ISC licence).",
        );
    })
    .menu(Menu::Help, 1),
];

const fn interface_size(id: &'static str, name: &'static str, keys: &'static str) -> Command {
    Command::ask(id, name).menu(Menu::View, 9).submenu("Interface size").keys(keys)
}
