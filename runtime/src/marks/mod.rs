//! Events and sound cues, found by search so that neither laps nor nesting are ever unrolled.
//!
//! Anything with marks answers two questions ([`Marked`]): where the nearest one is, and which is the n-th at an
//! instant. A `table` answers them for what an animation lists, `adapt` carries them through laps and changes of
//! pace, and a [`Passage`] asks them in turn to list a range in order, without allocating.

mod adapt;
mod table;

pub(crate) use adapt::{Lapped, Warped};
pub(crate) use table::{MarkTable, Nested};

use crate::laps::Position;
use crate::{Name, Sound, Time};

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Event(Name),
    Sound(Sound),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    Event,
    Sound,
}

/// What is looked for, and in which direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub kind: MarkKind,
    pub forwards: bool,
}

impl Search {
    pub fn reversed_if(self, reverse: bool) -> Self {
        Self { forwards: self.forwards != reverse, ..self }
    }

    /// Two things that are in order when going forwards.
    pub fn in_order<T>(self, earlier: T, later: T) -> [T; 2] {
        if self.forwards { [earlier, later] } else { [later, earlier] }
    }
}

/// Positions from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub low: Position,
    pub high: Position,
}

impl Stretch {
    pub fn new(low: impl Into<Position>, high: impl Into<Position>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    /// What is passed in moving from one position to another: the end, but not the start.
    pub fn passed(from: Position, to: Position) -> Self {
        if from <= to { Self::new(from + 1, to) } else { Self::new(to, from - 1) }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// What lies past `position` in the direction of the search.
    pub fn beyond(self, position: Position, search: Search) -> Self {
        if search.forwards { Self { low: position + 1, ..self } } else { Self { high: position - 1, ..self } }
    }
}

/// A mark, and how fast the timeline that holds it is running.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit<'a> {
    pub mark: &'a Mark,
    pub speed: f64,
    /// Where it lies in the outermost lap.
    pub local: Time,
}

pub(crate) trait Marked<'a> {
    /// The first position with a mark that a search of `stretch` meets.
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position>;

    /// The mark at `position` that comes after `skip` others. If there is none, `skip` goes down by their count.
    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'a>>;
}

/// A walk through the marks in a stretch, in the order passed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    ahead: Stretch,
    search: Search,
    /// The position being listed, and how many of its marks have been.
    here: Option<(Position, usize)>,
}

impl Passage {
    pub fn new(ahead: Stretch, search: Search) -> Self {
        Self { ahead, search, here: None }
    }

    pub fn next<'a>(&mut self, source: &impl Marked<'a>) -> Option<(Position, Hit<'a>)> {
        loop {
            if let Some((position, listed)) = &mut self.here {
                if let Some(hit) = source.nth(*position, self.search, &mut { *listed }) {
                    *listed += 1;
                    return Some((*position, hit));
                }
                self.here = None;
            }
            let position =
                source.nearest(Some(self.ahead).filter(|ahead| !ahead.is_empty())?, self.search)?;
            self.ahead = self.ahead.beyond(position, self.search);
            self.here = Some((position, 0));
        }
    }
}

impl<'a> Marked<'a> for &(dyn Marked<'a> + '_) {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position> {
        (**self).nearest(stretch, search)
    }

    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'a>> {
        (**self).nth(position, search, skip)
    }
}
