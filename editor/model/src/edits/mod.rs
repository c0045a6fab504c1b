//! The edits: functions on a [`Draft`](crate::Draft), for [`Session::edit`](crate::Session::edit) and
//! [`Session::drag`](crate::Session::drag).
//!
//! An edit need not check its result, because the session compiles it. It refuses by itself only where it can give
//! a better reason.

mod animations;
mod names;
mod nodes;
mod posing;
mod properties;
mod references;
mod steps;
mod shapes;
mod values;

pub use animations::*;
pub use names::unique_name;
pub use nodes::*;
pub use posing::*;
pub use properties::*;
pub use steps::*;
pub use shapes::*;
pub use values::*;
