//! The RON format.
//!
//! Each type has one [`Spelling`](spelling::Spelling), which both reads and writes it; most are a list of fields
//! given to `record!`. The `ron` crate parses. The layout of what is written is ours, so that it diffs well.

mod blend;
mod clip;
mod collections;
mod document;
mod motion;
mod node;
mod numbers;
mod read;
mod record;
mod shape;
mod spelling;
mod step;
mod trail;
mod variant;
mod writer;

pub use document::VERSION;
pub(crate) use read::{locate, read};

use crate::Document;
use spelling::Spelling;

/// The document as RON text. The same document always gives the same bytes.
pub fn to_ron(document: &Document) -> String {
    let mut out = writer::Writer::default();
    for line in document.header.lines() {
        out.text("//").text(line).text("\n");
    }
    document::DocumentForm::from(document).write(&mut out);
    out.text("\n");
    out.finish()
}
