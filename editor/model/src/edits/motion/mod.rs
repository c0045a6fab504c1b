//! Edits of throws, springs, floats, wiggles and follows.

mod add;
mod bake;
mod pace;

pub use add::{add_float, add_follow, add_spring, add_throw, add_wiggle, aim_throw};
pub use bake::{bake_step, is_motion};
pub(crate) use bake::{selected_motion, start_value};
pub(super) use pace::{resize_motion, scale_motion};
