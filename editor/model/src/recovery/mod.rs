//! Unsaved work, kept on disk in case the editor ends without warning.
//!
//! Each editor with unsaved work has a slot: a folder of its own, which it keeps locked. The system lifts the lock
//! however the editor ends, so a slot that can be locked has been abandoned.

mod autosave;
mod slot;

pub use autosave::Autosave;
pub use slot::Abandoned;
