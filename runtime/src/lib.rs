//! A small, deterministic keyframe animation runtime.

#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod cubic;
mod ease;
mod number;
mod source;
mod time;

pub use ease::{Ease, EaseShape};
pub use number::Derivatives;
pub use source::*;
pub use time::{FrameRate, Time};
