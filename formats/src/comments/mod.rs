//! What people wrote in a file beside its data.
//!
//! Comments hang on a tree that mirrors the file: fields and entries by name, and the items of lists by position.
//! They remember which document those positions are of, so that they can follow what they describe into another.

mod follow;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

pub(crate) use follow::Files;
use lissom::Scene;

/// A document's comments. Saving puts each beside what it described, wherever that is now. If that is gone, the
/// comment stays where it was, and says so.
#[derive(Clone, Debug, Default)]
pub struct Comments {
    notes: Arc<Notes>,
    /// These two are empty if every comment is on the file as a whole.
    scene: Scene,
    files: Arc<Files>,
}

/// The comments on one value, and on its parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    pub own: Vec<Comment>,
    pub within: BTreeMap<Part, Notes>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Name(String),
    Index(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comment {
    /// With its `//`, or its `/*` and `*/`.
    pub text: Arc<str>,
    pub side: Side,
    /// Whether a blank line comes before it.
    pub is_set_apart: bool,
}

/// Where a comment stands, by the value that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Above,
    /// On the same line.
    Before,
    /// On the line of its opening bracket.
    Opening,
    /// Below its last item.
    Closing,
    /// On the line where it ends.
    After,
    /// At the end of the file.
    Below,
}

impl Comments {
    pub(crate) fn new(notes: Notes, scene: &Scene, files: Files) -> Self {
        let (scene, files) =
            if notes.within.is_empty() { Default::default() } else { (scene.clone(), files) };
        Self { notes: Arc::new(notes), scene, files: files.into() }
    }

    /// Moves those on nodes and animations to where their subjects are in `scene`.
    /// [`Document::follow_comments`](crate::Document::follow_comments) moves them all.
    pub fn follow(&mut self, scene: &Scene) {
        self.follow_all(scene, &self.files.clone());
    }

    pub(crate) fn follow_all(&mut self, scene: &Scene, files: &Files) {
        if self.notes.within.is_empty() {
            return;
        }
        let notes = self.placed_in(scene, files);
        if notes != *self.notes {
            self.notes = Arc::new(notes);
        }
        self.scene = scene.clone();
        if *self.files != *files {
            self.files = files.clone().into();
        }
    }

    /// How many say that their subject was deleted.
    pub fn orphans(&self) -> usize {
        self.notes.count_orphans()
    }

    pub(crate) fn placed_in(&self, scene: &Scene, files: &Files) -> Notes {
        let mut notes = Notes::clone(&self.notes);
        follow::scene(&mut notes, &self.scene, scene);
        self.files.follow(&mut notes, files);
        notes
    }
}

impl PartialEq for Comments {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.notes, &other.notes) || self.notes == other.notes
    }
}

impl Part {
    pub fn field(name: &str) -> Self {
        // A track may be written either way.
        Self::Name(if name == "values" { "keys" } else { name }.into())
    }

    pub fn key(key: impl Display) -> Self {
        Self::Name(key.to_string())
    }
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.within.is_empty()
    }

    pub fn absorb(&mut self, other: Self) {
        self.own.extend(other.own);
        other.within.into_iter().for_each(|(part, notes)| self.within.entry(part).or_default().absorb(notes));
    }

    /// Removes the value's own comments on one side.
    pub fn take(&mut self, side: Side) -> Vec<Comment> {
        self.own.extract_if(.., |comment| comment.side == side).collect()
    }

    /// Whether the value's items must stand one a line.
    pub fn needs_lines(&self) -> bool {
        let ends_line = |comment: &Comment| {
            comment.side == Side::Above || (comment.side == Side::After && comment.text.starts_with("//"))
        };
        self.own.iter().any(|comment| matches!(comment.side, Side::Opening | Side::Closing))
            || self.within.values().flat_map(|notes| &notes.own).any(ends_line)
    }

    /// Every comment, from the top down.
    pub fn flatten(mut self) -> Vec<Comment> {
        let late = [self.take(Side::Closing), self.take(Side::After)];
        self.own.extend(self.within.into_values().flat_map(Self::flatten).chain(late.into_iter().flatten()));
        self.own
    }

    fn count_orphans(&self) -> usize {
        let own = self.own.iter().filter(|comment| comment.is_orphan()).count();
        own + self.within.values().map(Self::count_orphans).sum::<usize>()
    }
}

impl Comment {
    const ORPHAN: &str = " [deleted ";

    fn is_orphan(&self) -> bool {
        self.text[2..].starts_with(Self::ORPHAN)
    }

    /// The same on a line of its own, saying that `subject` is gone.
    fn orphaned(self, subject: &str) -> Self {
        // A name could otherwise end the comment, or open another.
        let subject = subject.replace(|letter: char| letter.is_control() || letter == '*', "_");
        let (mark, words) = self.text.split_at(2);
        let text = format!("{mark}{}{subject}]{words}", Self::ORPHAN).into();
        Self { text: if self.is_orphan() { self.text.clone() } else { text }, side: Side::Above, ..self }
    }
}
