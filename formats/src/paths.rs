//! Paths as people type them, on any system.

use lissom::Name;

use crate::{Document, Warning};

/// Gives every path forward slashes, which all systems read. Warns of those that RON's escapes have changed.
pub(crate) fn straighten(document: &mut Document) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut straighten = |file: &mut Name| {
        if let Some(escape) = file.chars().find(|letter| letter.is_control()) {
            let (file, escape) = (file.escape_debug(), escape.escape_debug());
            warnings.push(Warning::new(format!(
                "in the path `{file}`, `{escape}` is an escape and not a folder's end; write `/` between folders"
            )));
        } else if file.contains('\\') {
            *file = file.replace('\\', "/").into();
        }
    };
    document.change_files(&mut straighten);
    document.imports.iter_mut().for_each(|import| straighten(&mut import.file));
    warnings
}
