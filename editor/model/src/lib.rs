//! What the Lissom editor knows and can do, with no window.
//!
//! A [`Session`] owns the document. Everything that changes it is a function on a [`Draft`], most of them in
//! [`edits`]; the session compiles the result, and keeps it only if that succeeds.
//!
//! ```
//! use lissom_model::{Session, edits};
//! let mut session = Session::default();
//! session.edit("Add node", |draft| edits::add_node(draft, None))?;
//! assert!(session.is_modified());
//! session.undo();
//! assert!(session.scene().nodes.is_empty() && !session.is_modified());
//! # Ok::<(), lissom_model::Refusal>(())
//! ```

pub mod blends;
pub mod capture;
pub mod contacts;
mod draft;
pub mod edits;
mod footprint;
mod history;
pub mod keys;
mod outline;
mod pending;
mod placement;
mod plan;
pub mod recovery;
mod refusal;
pub mod retarget;
mod selection;
mod session;
mod transport;

pub use draft::Draft;
pub use history::History;
pub use outline::{Outline, Row};
pub use pending::{Pending, PendingChange};
pub use placement::Placement;
pub use plan::{Plan, is_gap, is_mark};
pub use refusal::{Edited, Refusal};
pub use selection::{Inside, Selection};
pub use session::{Aside, DiskChange, DiskWatch, Revision, Rooting, Save, Saved, Session, Unsaved};
pub use transport::{Direction, Transport};
