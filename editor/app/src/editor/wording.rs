//! Parts of messages about files.

use std::path::Path;

use lissom_formats::Warning;

const MOST_WARNINGS: usize = 12;

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The first few, and how many more there are.
pub(super) fn warning_lines(warnings: &[Warning]) -> Vec<String> {
    let more = warnings.len().checked_sub(MOST_WARNINGS + 1).map(|more| format!("And {} more.", more + 1));
    warnings.iter().take(MOST_WARNINGS).map(Warning::to_string).chain(more).collect()
}
