//! The edits: functions on a [`Draft`](crate::Draft), for [`Session::edit`](crate::Session::edit) and
//! [`Session::drag`](crate::Session::drag).
//!
//! An edit need not check its result, because the session compiles it. It refuses by itself only where it can give
//! a better reason.

mod animations;
mod blend_parts;
mod blends;
mod blobs;
mod constraints;
mod duplicates;
mod files;
mod imports;
mod layers;
mod motion;
mod names;
mod nodes;
mod padding;
mod poses;
mod posing;
mod properties;
mod references;
mod shapes;
mod spaces;
mod steps;
mod values;

pub use animations::*;
pub use blends::*;
pub use blobs::*;
pub use constraints::*;
pub use duplicates::*;
pub use files::*;
pub use imports::*;
pub use layers::*;
pub use motion::*;
pub use names::unique_name;
pub use nodes::*;
pub use poses::*;
pub use posing::*;
pub use properties::*;
pub use shapes::*;
pub use spaces::*;
pub use steps::*;
pub use values::*;
