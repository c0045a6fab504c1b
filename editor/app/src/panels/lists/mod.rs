//! The lists of animations and of nodes. Only the rows in view are drawn.

mod animations;
mod header;
mod mask;
mod nodes;
mod rows;

pub(super) use animations::Animations;
pub(super) use nodes::Nodes;
