//! Nodes as they are compiled, and their values at one instant.
//!
//! A [`Rig`] fixes a `layout`; a `frame` is numbers in that layout; a [`Pose`] is a frame that knows its rig; and a
//! [`World`] holds the matrices made from one.

mod constraint;
mod frame;
mod layout;
mod local;
mod rig;
mod world;

pub(crate) use constraint::{Constraint, Goal};
pub(crate) use frame::Frame;
pub use layout::{Channel, NodeId};
pub(crate) use layout::{Plane, Planes};
pub use local::Pose;
pub use rig::Rig;
pub use world::{Matrix, World};
