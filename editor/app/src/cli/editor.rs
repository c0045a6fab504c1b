//! `lissom` and `lissom FILE`

use std::path::PathBuf;

use super::report::Failure;

pub fn run(file: Option<PathBuf>) -> Result<(), Failure> {
    // Before any window, so that a script sees the cause and the status.
    file.as_ref().map(lissom_formats::load).transpose()?;
    if !has_display() {
        let cause = "the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set";
        return Err(Failure::Message(format!("{cause}; `lissom --help` lists the commands that need none")));
    }
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
