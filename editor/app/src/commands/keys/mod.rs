//! The commands on keys, tracks and events, and on how they are shown.

mod clipboard;
mod common;
mod shape;
mod timing;
mod view;

pub use clipboard::COMMANDS as CLIPBOARD;
pub use shape::COMMANDS as SHAPE;
pub use timing::COMMANDS as TIMING;
pub use view::COMMANDS as VIEW;
