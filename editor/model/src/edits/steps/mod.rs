//! Edits of the open timeline. Steps store only lengths, so most of these ripple without doing anything about it.
//!
//! Each finds its steps through the draft's plan, which is from before the edit.

mod clipboard;
mod drivers;
mod inherited;
mod insert;
mod pace;
mod ripple;
mod sounds;
mod split;
mod structure;
mod timing;
mod tree;
mod tweens;

pub use clipboard::{copied_steps, paste_steps};
pub(crate) use inherited::{start_value, up_to};
pub use insert::{
    add_event, add_label, add_play, add_step, add_tween, add_until, insert_steps, pin_step, rename_step,
};
pub use sounds::{add_sounds, replace_sound};
pub use split::split_steps;
pub use structure::{
    Group, cascade_over, delete_steps, duplicate_steps, move_steps, mute_steps, regroup_step, unwrap_steps,
    wrap_steps,
};
pub use timing::{Later, Stretch, move_start, slide_step, stagger_cascade, stretch_step};
pub(crate) use tree::replan;
pub use tree::{Slot, change_step, step_name};
pub use tweens::{ease_tweens, retarget_tween};
pub(crate) use tweens::{remove_tween, remove_tweens, tween_ending_at, tween_to};
