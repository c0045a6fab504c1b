//! The closed forms behind the motion steps. Nothing here knows about timelines.
//!
//! Each is solved in `f64` when it is compiled and sampled in `f32`, by one formula over [`smooth::Smooth`].

mod flight;
mod oscillator;
mod outline;
mod route;
mod smooth;
mod tracing;
mod tremor;

pub use flight::{Flight, Hop};
pub use oscillator::Oscillator;
pub(crate) use route::Route;
pub(crate) use smooth::seconds_since;
pub(crate) use tremor::Tremor;
