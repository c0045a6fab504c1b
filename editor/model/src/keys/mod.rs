//! Edits of a clip's keys, tracks and events, as plain functions on a [`lissom::Clip`].
//!
//! An edit that renumbers keys returns the [`KeySelection`] that follows them. Values are given in the numbers that
//! the editor shows, which for a quaternion track may be angles; a [`Lens`] goes between those and the stored ones.
//! Edits of a few keys copy only the chunks around them, however long the track.

mod additive;
pub mod clipboard;
mod convert;
mod ease;
mod events;
mod filters;
mod guide;
mod handles;
mod indices;
mod insert;
mod keying;
mod lens;
mod mirror;
mod numbers;
mod remap;
mod rewrite;
mod ripple;
mod rotation;
mod seam;
mod selection;
mod sides;
mod slopes;
mod trace;
mod tracks;
mod transform;
mod trim;

pub use additive::make_additive;
pub use convert::convert_rotation;
pub use ease::apply_ease;
pub use events::{add_event, events_between};
pub use filters::{push, resample, resampled_count, set_values, smooth};
pub use guide::AngleGuide;
pub use handles::{Handle, HandleMove, TangentMode, handle, reset_weights, set_interpolation, set_tangents};
pub use indices::Indices;
pub use keying::{KeyState, add_key, insert_keys, key_after, key_before, key_state, remove_key, set_key};
pub use lens::{Lens, OpenTrack, Rotations};
pub use mirror::Mirror;
pub(crate) use numbers::resized;
pub use numbers::sampled;
pub use ripple::ripple;
pub use rotation::{angles_near, from_angles, is_rotation, quaternion};
pub use seam::{close_seam, follow_ends};
pub use selection::{CurveId, KeySelection, TrackSelection, width};
pub(crate) use sides::{BodySide, swap_sides, without_side};
pub use slopes::Side;
pub(crate) use trace::trace;
pub(crate) use tracks::resize_track;
pub use tracks::{can_split, delete, isolate, split_components};
pub use transform::{Grab, TimeMap, ValueMap, stagger};
pub use trim::trim;
