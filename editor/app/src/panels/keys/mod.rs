//! The curve editor and the dope sheet: two views of the same channels, keys and selection.
//!
//! They share the channel `list`, the `canvas` under the ruler, the `drag`s that move and scale keys, the typed
//! `fields`, the `menus` and the `tools`. The `graph` draws curves and their handles, and the `sheet` rows of keys.

mod canvas;
mod drag;
mod events;
mod fields;
mod graph;
mod list;
mod marker;
mod menus;
mod sheet;
mod tools;

pub use graph::CurveEditor;
pub use sheet::DopeSheet;
