//! The marks that one animation lists, with the animations nested in it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Hit, Mark, Marked, Search, Stretch};
use crate::Time;
use crate::laps::Position;

/// An animation inside another, as [`Marked`] in the outer one's time.
pub(crate) trait Nested: Send + Sync {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position>;
    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'_>>;
}

enum Leaf {
    Own(Mark),
    Nested(Box<dyn Nested>),
}

/// What lies under a branch of the tree.
#[derive(Clone, Copy)]
struct Branch {
    start: Time,
    end: Time,
    /// Whether every leaf is a mark of its own, so that counting leaves counts marks.
    is_plain: bool,
}

impl Branch {
    fn stretch(self) -> Stretch {
        Stretch::new(self.start.ticks(), self.end.ticks())
    }
}

/// Marks of one kind in the order that they fire at a shared instant, under a binary tree of their time spans.
#[derive(Default)]
pub(crate) struct MarkTable {
    leaves: Vec<Leaf>,
    /// In order: leaf `i` is at `2 * i`, and the branch whose second half starts with it at `2 * i - 1`.
    branches: Vec<Branch>,
}

/// The leaves under a branch.
#[derive(Clone, Copy)]
struct Subtree(usize, usize);

impl Subtree {
    fn halves(self) -> Option<[Self; 2]> {
        let middle = self.0.midpoint(self.1);
        (middle > self.0).then_some([Self(self.0, middle), Self(middle, self.1)])
    }

    fn index(self) -> usize {
        self.halves().map_or(2 * self.0, |[_, second]| 2 * second.0 - 1)
    }
}

impl MarkTable {
    pub fn push(&mut self, time: Time, mark: Mark) {
        self.push_leaf(Branch { start: time, end: time, is_plain: true }, Leaf::Own(mark));
    }

    pub fn push_nested(&mut self, start: Time, end: Time, nested: Box<dyn Nested>) {
        self.push_leaf(Branch { start, end, is_plain: false }, Leaf::Nested(nested));
    }

    fn push_leaf(&mut self, branch: Branch, leaf: Leaf) {
        self.branches.extend(core::iter::repeat_n(branch, if self.leaves.is_empty() { 1 } else { 2 }));
        self.leaves.push(leaf);
    }

    /// Builds the tree, once every leaf is in.
    pub fn finish(mut self) -> Self {
        if let Some(all) = self.all() {
            self.summarise(all);
        }
        self
    }

    fn summarise(&mut self, subtree: Subtree) -> Branch {
        if let Some(halves) = subtree.halves() {
            let [a, b] = halves.map(|half| self.summarise(half));
            self.branches[subtree.index()] = Branch {
                start: a.start.min(b.start),
                end: a.end.max(b.end),
                is_plain: a.is_plain && b.is_plain,
            };
        }
        self.branches[subtree.index()]
    }

    fn all(&self) -> Option<Subtree> {
        (!self.leaves.is_empty()).then_some(Subtree(0, self.leaves.len()))
    }

    fn nearest_in(&self, subtree: Subtree, stretch: Stretch, search: Search) -> Option<Position> {
        let branch = self.branches[subtree.index()];
        let shared = Some(stretch.within(branch.stretch())).filter(|shared| !shared.is_empty())?;
        let [near_end, _] = search.in_order(shared.low, shared.high);
        if branch.is_plain && shared == branch.stretch() {
            return Some(near_end);
        }
        let Some([earlier, later]) = subtree.halves() else {
            return match &self.leaves[subtree.0] {
                Leaf::Own(_) => Some(near_end),
                Leaf::Nested(nested) => nested.nearest(shared, search),
            };
        };
        let [near, far] = search.in_order(earlier, later);
        let found = self.nearest_in(near, shared, search);
        let nearer = found.map_or(shared, |found| shared.beyond(found, search.reversed_if(true)));
        self.nearest_in(far, nearer, search).or(found)
    }

    fn nth_in(
        &self,
        subtree: Subtree,
        position: Position,
        search: Search,
        skip: &mut usize,
    ) -> Option<Hit<'_>> {
        let (branch, here) = (self.branches[subtree.index()], Stretch::new(position, position));
        if here.within(branch.stretch()).is_empty() {
            return None;
        }
        if let Some(rest) =
            skip.checked_sub(subtree.1 - subtree.0).filter(|_| branch.is_plain && branch.stretch() == here)
        {
            *skip = rest;
            return None;
        }
        match (subtree.halves(), &self.leaves[subtree.0]) {
            (Some([earlier, later]), _) => search
                .in_order(earlier, later)
                .into_iter()
                .find_map(|half| self.nth_in(half, position, search, skip)),
            (None, Leaf::Own(mark)) => Some(Hit { mark, speed: 1.0, local: branch.start }),
            (None, Leaf::Nested(nested)) => nested.nth(position, search, skip),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.leaves[..]) + size_of_val(&self.branches[..])
    }
}

impl<'a> Marked<'a> for &'a MarkTable {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position> {
        self.nearest_in(self.all()?, stretch, search)
    }

    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'a>> {
        self.nth_in(self.all()?, position, search, skip)
    }
}
