//! `lissom` and `lissom FILE`

use std::path::PathBuf;

use super::report::Failure;

pub fn run(file: Option<PathBuf>) -> Result<(), Failure> {
    if has_display() {
        return lissom_editor::run(file).map_err(|error| Failure::Message(error.to_string()));
    }
    // A fault in the file comes first, as it does with a display.
    file.map(lissom_formats::load).transpose()?;
    let cause = "the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set";
    Err(Failure::Message(format!("{cause}; `lissom --help` lists the commands that need none")))
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
