//! The RON format.
//!
//! Each type has one [`Spelling`](spelling::Spelling), which both reads and writes it; most are a list of fields
//! given to `record!`. The `ron` crate parses. The layout of what is written is ours, so that it diffs well.

mod blend;
mod clip;
mod collections;
mod comments;
mod dense;
mod document;
mod motion;
mod node;
mod numbers;
mod read;
mod record;
mod respell;
mod shape;
mod spelling;
mod step;
mod style;
mod syntax;
mod trail;
mod variant;
mod writer;

pub use document::VERSION;
pub(crate) use read::{locate, read};
pub(crate) use style::in_style_of;

use crate::Document;
use document::DocumentForm;
use writer::Density;

/// The document as RON text. The same document always gives the same bytes.
pub fn to_ron(document: &Document) -> String {
    DocumentForm::text(document, Density::default())
}
