//! Bringing another file into the document, for the first time or again.
//!
//! The document keeps an [`Import`](lissom_formats::Import) for each file, with a `digest` of everything that came from it. So a revised file
//! replaces only what the user has left as it was.

mod animations;
mod digest;
mod merge;
mod morphs;
mod nodes;
mod record;
mod report;

pub use merge::import;
pub(crate) use record::record_of;
pub use record::{Joining, joinings};
pub use report::ImportReport;
