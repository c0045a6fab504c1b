//! Undo by snapshots. They share whatever an edit left alone, so no edit needs an inverse.

use std::collections::VecDeque;

use lissom_formats::Document;

use crate::footprint::bytes_apart;
use crate::pending::Pending;
use crate::selection::Selection;

/// Everything that undo restores.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub document: Document,
    pub selection: Selection,
    pub pending: Pending,
    /// Equal versions hold equal documents.
    pub version: u64,
}

#[derive(Debug)]
struct Entry {
    name: String,
    snapshot: Snapshot,
    bytes: usize,
}

impl Entry {
    /// `neighbour` is the state that the entry leads back from, which already holds what they share.
    fn new(name: String, snapshot: Snapshot, neighbour: &Snapshot) -> Self {
        let Selection { nodes, keys, steps, .. } = &snapshot.selection;
        let selection = size_of_val(&nodes[..]) + keys.bytes() + steps.len() * size_of::<lissom::StepId>();
        let document = bytes_apart(&snapshot.document.scene, &neighbour.document.scene);
        let bytes = size_of::<Self>() + document + selection + size_of_val(&snapshot.pending.changes[..]);
        Self { name, snapshot, bytes }
    }
}

/// The steps that can be undone and redone.
#[derive(Debug)]
pub struct History {
    past: VecDeque<Entry>,
    future: Vec<Entry>,
    pub(crate) limit: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), limit: Self::DEFAULT_LIMIT }
    }
}

impl History {
    /// Past this many bytes the oldest steps are forgotten. The latest is always kept.
    pub const DEFAULT_LIMIT: usize = 256 << 20;

    /// The name of the step that undo would take back.
    pub fn undo_name(&self) -> Option<&str> {
        self.past.back().map(|entry| entry.name.as_str())
    }

    /// The name of the step that redo would make again.
    pub fn redo_name(&self) -> Option<&str> {
        self.future.last().map(|entry| entry.name.as_str())
    }

    /// The memory that history holds beyond the document itself.
    pub fn bytes(&self) -> usize {
        self.past.iter().chain(&self.future).map(|entry| entry.bytes).sum()
    }

    pub(crate) fn record(&mut self, name: String, before: Snapshot, after: &Snapshot) {
        self.future.clear();
        self.past.push_back(Entry::new(name, before, after));
        let mut bytes = self.bytes();
        while bytes > self.limit && self.past.len() > 1 {
            bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    /// Returns whether there was a step to undo.
    pub(crate) fn undo(&mut self, present: &mut Snapshot) -> bool {
        self.past.pop_back().map(|entry| self.future.push(exchange(entry, present))).is_some()
    }

    /// Returns whether there was a step to redo.
    pub(crate) fn redo(&mut self, present: &mut Snapshot) -> bool {
        self.future.pop().map(|entry| self.past.push_back(exchange(entry, present))).is_some()
    }
}

fn exchange(entry: Entry, present: &mut Snapshot) -> Entry {
    let left = std::mem::replace(present, entry.snapshot);
    Entry::new(entry.name, left, present)
}
