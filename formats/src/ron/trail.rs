//! The way from the top of a file to the value being read.
//!
//! When reading fails, the trail is left as it was, and so names the place. To find the line of a fault that
//! compiling reports, the text is read again with a trail that stops there.

use std::fmt;

use lissom::{Name, Spot};
use serde::de;

/// One part of the way.
#[derive(Debug)]
pub enum Mark {
    Field(&'static str),
    Item { noun: &'static str, index: usize, name: Option<Name> },
}

#[derive(Default)]
pub struct Trail {
    marks: Vec<Mark>,
    sought: Option<Vec<Mark>>,
    /// Whether the fault is in the word before the parser's position.
    pub blames_word: bool,
}

impl Trail {
    /// A trail that fails on arriving at `place`.
    pub fn seeking(place: &[Spot]) -> Self {
        Self { sought: Some(place.iter().map(Mark::from).collect()), ..Self::default() }
    }

    pub fn within<T, E>(&mut self, mark: Mark, read: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.marks.push(mark);
        let value = read(self)?;
        self.marks.pop();
        Ok(value)
    }

    pub fn stop_if_sought<E: de::Error>(&self) -> Result<(), E> {
        let is_here = |sought: &Vec<Mark>| {
            self.telling().count() == sought.len() && self.telling().zip(sought).all(|(a, b)| a.is_at(b))
        };
        if self.sought.as_ref().is_some_and(is_here) { Err(E::custom("found")) } else { Ok(()) }
    }

    /// Names the item being read.
    pub fn name_item(&mut self, known: &Name) {
        if let Some(Mark::Item { name, .. }) = self.marks.last_mut() {
            *name = Some(known.clone()).filter(|known| !known.is_empty());
        }
    }

    pub fn blame_word<E>(&mut self, error: E) -> E {
        self.blames_word = true;
        error
    }

    /// How many items called `what` the trail is inside.
    pub fn depth_of(&self, what: &str) -> usize {
        self.marks.iter().filter(|mark| matches!(mark, Mark::Item { noun, .. } if *noun == what)).count()
    }

    /// The marks without the fields that only hold a list, as in "key 3" rather than "`keys`, key 3".
    fn telling(&self) -> impl Iterator<Item = &Mark> {
        let holds_list = |index: usize| matches!(self.marks[index..], [Mark::Field(_), Mark::Item { noun, .. }, ..] if noun != ENTRY);
        self.marks.iter().enumerate().filter(move |(index, _)| !holds_list(*index)).map(|(_, mark)| mark)
    }
}

/// The noun for items that are only known by the field that holds them.
pub const ENTRY: &str = "entry";

impl Mark {
    fn is_at(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(a), Self::Field(b)) => a == b,
            (Self::Item { noun: a, index: i, .. }, Self::Item { noun: b, index: j, .. }) => (a, i) == (b, j),
            _ => false,
        }
    }
}

impl From<&Spot> for Mark {
    fn from(spot: &Spot) -> Self {
        let (noun, index) = match *spot {
            Spot::Node(index, _) => ("node", index),
            Spot::Animation(index, _) => ("animation", index),
            Spot::Track(index, _) => ("track", index),
            Spot::Key(index) => ("key", index),
            Spot::Event(index) => ("event", index),
            Spot::Step(index) => ("step", index),
            Spot::Input(index) => ("input", index),
            Spot::Field(name) => return Self::Field(name),
        };
        Self::Item { noun, index, name: None }
    }
}

/// As the runtime displays a place.
impl fmt::Display for Trail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, mark) in self.telling().enumerate() {
            f.write_str(if position == 0 { "" } else { ", " })?;
            match mark {
                Mark::Field(name) => write!(f, "`{name}`"),
                Mark::Item { noun, name: Some(name), .. } => write!(f, "{noun} `{name}`"),
                Mark::Item { noun, index, .. } => write!(f, "{noun} {}", index + 1),
            }?;
        }
        Ok(())
    }
}
