//! Edits of throws, springs, floats, wiggles and follows.

mod add;
mod bake;

pub use add::{add_float, add_follow, add_spring, add_throw, add_wiggle, aim_throw};
pub(crate) use bake::selected_motion;
pub use bake::{bake_step, is_motion};
