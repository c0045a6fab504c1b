//! Text with indentation, and comments beside what they describe.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};
use std::mem::take;

use crate::comments::{Comment, Notes, Part, Side};

#[derive(Default)]
pub struct Writer {
    pub density: Density,
    text: String,
    depth: usize,
    line_start: usize,
    /// The comments on the value that is being written, which have yet to be placed.
    notes: Notes,
}

/// When a track is written as `values`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Density {
    #[default]
    WhereEven,
    Never,
}

/// How the items between two brackets are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// All on the current line, unless a comment needs a line to end.
    Inline,
    /// One a line, indented.
    Tall,
}

/// The items between two brackets, as they are being written.
pub struct Group<'a> {
    out: &'a mut Writer,
    layout: Layout,
    count: usize,
    notes: Notes,
    /// Where the line starts that the latest item starts on.
    item_line: usize,
}

impl Writer {
    /// The text of a file whose outermost value `write` writes.
    pub fn file(notes: Notes, density: Density, write: impl FnOnce(&mut Self)) -> String {
        let mut out = Self { notes, density, ..Self::default() };
        let below = out.notes.take(Side::Below);
        out.start_item();
        let line = out.line_start;
        write(&mut out);
        out.end_item(line, "");
        below.iter().for_each(|comment| _ = out.new_line().on_its_line(comment));
        out.text + "\n"
    }

    /// The places of the items that have a comment on a field, in the list that is the next record's `field`.
    pub fn commented_records(&self, field: &str) -> BTreeSet<usize> {
        let items = self.notes.within.get(&Part::field(field)).into_iter().flat_map(|list| &list.within);
        let place = |(part, notes): (&Part, &Notes)| match (part, notes.within.keys().next()) {
            (Part::Index(index), Some(Part::Name(_))) => Some(*index),
            _ => None,
        };
        items.filter_map(place).collect()
    }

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

    /// Parentheses around one list or variant, which share its comments.
    pub fn wrap(&mut self, write: impl FnOnce(&mut Self)) {
        write(self.text("("));
        self.text(")");
    }

    pub fn group(&mut self, [open, close]: [char; 2], layout: Layout, items: impl FnOnce(&mut Group)) {
        let mut notes = take(&mut self.notes);
        let layout = if notes.needs_lines() { Layout::Tall } else { layout };
        let indent = usize::from(layout == Layout::Tall);
        let (opening, closing) = (notes.take(Side::Opening), notes.take(Side::Closing));
        self.text.push(open);
        self.depth += indent;
        opening.iter().for_each(|comment| _ = self.text(" ").text(&comment.text));
        let mut group = Group { out: self, layout, count: 0, notes, item_line: 0 };
        items(&mut group);
        group.end_item();
        let ends_line = layout == Layout::Tall && group.count + opening.len() + closing.len() > 0;
        self.notes = group.notes;
        closing.iter().for_each(|comment| _ = self.new_line().on_its_line(comment));
        self.depth -= indent;
        if ends_line {
            self.new_line();
        }
        self.text.push(close);
    }

    fn start_item(&mut self) -> &mut Self {
        self.notes.take(Side::Above).iter().for_each(|comment| _ = self.on_its_line(comment).new_line());
        self.notes.take(Side::Before).iter().for_each(|comment| _ = self.text(&comment.text).text(" "));
        self
    }

    /// Comments on parts of the item that were not written go above the `line` that it started on.
    fn end_item(&mut self, line: usize, comma: &str) {
        self.text(comma);
        if self.notes.is_empty() {
            return;
        }
        self.notes.take(Side::After).iter().for_each(|comment| _ = self.text(" ").text(&comment.text));
        let indent = &self.text[line..self.text.len() - self.text[line..].trim_start_matches(' ').len()];
        let rest = take(&mut self.notes).flatten();
        let lines: String = rest.iter().flat_map(|comment| [indent, &comment.text, "\n"]).collect();
        self.text.insert_str(line, &lines);
        self.line_start += lines.len();
    }

    fn on_its_line(&mut self, comment: &Comment) -> &mut Self {
        if comment.is_set_apart && self.line_start > 0 {
            self.text.insert(self.line_start, '\n');
            self.line_start += 1;
        }
        self.text(&comment.text)
    }

    fn new_line(&mut self) -> &mut Self {
        self.text.push('\n');
        self.line_start = self.text.len();
        (0..self.depth).for_each(|_| self.text.push_str("    "));
        self
    }
}

impl Group<'_> {
    /// Starts the next item.
    pub fn item(&mut self) -> &mut Writer {
        let index = self.count;
        self.start(|| Part::Index(index))
    }

    /// Starts the next item as a named field.
    pub fn field(&mut self, name: &str) -> &mut Writer {
        self.start(|| Part::field(name)).text(name).text(": ")
    }

    /// Starts the next item as a map's entry, before its key.
    pub fn entry(&mut self, key: impl Display) -> &mut Writer {
        self.start(|| Part::key(key))
    }

    /// Whether a field is worth writing for the sake of its comments.
    pub fn is_commented(&self, field: &str) -> bool {
        !self.notes.within.is_empty() && self.notes.within.contains_key(&Part::field(field))
    }

    fn start(&mut self, part: impl FnOnce() -> Part) -> &mut Writer {
        self.end_item();
        match self.layout {
            Layout::Tall => _ = self.out.new_line(),
            Layout::Inline if self.count > 0 => _ = self.out.text(", "),
            Layout::Inline => {}
        }
        self.count += 1;
        if !self.notes.within.is_empty() {
            self.out.notes = self.notes.within.remove(&part()).unwrap_or_default();
            self.out.start_item();
        }
        self.item_line = self.out.line_start;
        self.out
    }

    fn end_item(&mut self) {
        if self.count > 0 {
            self.out.end_item(self.item_line, if self.layout == Layout::Tall { "," } else { "" });
        }
    }
}

pub const PARENTHESES: [char; 2] = ['(', ')'];
