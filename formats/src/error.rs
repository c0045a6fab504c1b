//! What went wrong, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written. It displays as `file:line:column: path: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The file, unless the text came from memory.
    pub file: Option<PathBuf>,
    /// Where in a text file.
    pub position: Option<Position>,
    /// Where in the data; empty when it concerns the whole file.
    pub path: String,
    /// What is wrong.
    pub cause: String,
}

/// Something that did not stop a file from opening, such as data that could not be carried over.
pub type Warning = Error;

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Position {
    /// Where the byte at `offset` of `text` is.
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        let lines = text[..offset].split('\n');
        Self { line: lines.clone().count(), column: lines.rev().take(1).flat_map(str::chars).count() + 1 }
    }
}

impl Error {
    /// An error with no place yet.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, position: None, path: String::new(), cause: cause.to_string() }
    }

    /// The same error inside `outer`, such as `accessor 3`.
    #[must_use]
    pub fn within(self, outer: impl fmt::Display) -> Self {
        let path = if self.path.is_empty() { outer.to_string() } else { format!("{outer}, {}", self.path) };
        Self { path, ..self }
    }

    /// The same error with a `hint` after its cause, if there is one.
    #[must_use]
    pub fn hinting(mut self, hint: Option<String>) -> Self {
        self.cause.extend(hint.map(|hint| format!("; {hint}")));
        self
    }

    /// The same error in `file`, unless it already names one.
    #[must_use]
    pub fn in_file(self, file: &Path) -> Self {
        Self { file: self.file.or_else(|| Some(file.into())), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some(Position { line, column })) => {
                write!(f, "{}:{line}:{column}: ", file.display())?
            }
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(Position { line, column })) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        if !self.path.is_empty() {
            write!(f, "{}: ", visible(&self.path))?;
        }
        f.write_str(&visible(&self.cause))
    }
}

/// Spells out the characters from a file that a reader would not see, or that a terminal would obey.
fn visible(text: &str) -> String {
    let is_unseen = |letter: char| {
        letter.is_control()
            || (letter.is_whitespace() && letter != ' ')
            || "\u{200b}\u{feff}".contains(letter)
    };
    text.chars()
        .map(|own| if is_unseen(own) { own.escape_default().to_string() } else { own.into() })
        .collect()
}

impl std::error::Error for Error {}

impl From<lissom::Error> for Error {
    fn from(error: lissom::Error) -> Self {
        error.place.iter().rev().fold(Self::new(error.cause), Self::within)
    }
}
