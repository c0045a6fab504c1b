//! Text with indentation.

use std::fmt::{Display, Write};

#[derive(Default)]
pub struct Writer {
    text: String,
    depth: usize,
}

/// How the items between two brackets are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// All on the current line.
    Inline,
    /// One a line, indented.
    Tall,
}

/// The items between two brackets, as they are being written.
pub struct Group<'a> {
    out: &'a mut Writer,
    layout: Layout,
    is_empty: bool,
}

impl Writer {
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    pub fn display(&mut self, value: impl Display) -> &mut Self {
        write!(self.text, "{value}").expect("a string takes any text");
        self
    }

    pub fn quoted(&mut self, text: &str) {
        self.text.push('"');
        for letter in text.chars() {
            if letter.is_control() || matches!(letter, '"' | '\\') {
                self.text.extend(letter.escape_default());
            } else {
                self.text.push(letter);
            }
        }
        self.text.push('"');
    }

    pub fn group(&mut self, [open, close]: [char; 2], layout: Layout, items: impl FnOnce(&mut Group)) {
        let indent = usize::from(layout == Layout::Tall);
        self.text.push(open);
        self.depth += indent;
        let mut group = Group { out: self, layout, is_empty: true };
        items(&mut group);
        let ends_line = layout == Layout::Tall && !group.is_empty;
        self.depth -= indent;
        if ends_line {
            self.text(",").new_line();
        }
        self.text.push(close);
    }

    pub fn finish(self) -> String {
        self.text
    }

    fn new_line(&mut self) -> &mut Self {
        self.text.push('\n');
        (0..self.depth).for_each(|_| self.text.push_str("    "));
        self
    }
}

impl Group<'_> {
    /// Starts the next item.
    pub fn item(&mut self) -> &mut Writer {
        match (self.layout, std::mem::replace(&mut self.is_empty, false)) {
            (Layout::Inline, true) => self.out,
            (Layout::Inline, false) => self.out.text(", "),
            (Layout::Tall, true) => self.out.new_line(),
            (Layout::Tall, false) => self.out.text(",").new_line(),
        }
    }

    /// Starts the next item as a named field.
    pub fn field(&mut self, name: &str) -> &mut Writer {
        self.item().text(name).text(": ")
    }
}

pub const PARENTHESES: [char; 2] = ['(', ')'];
