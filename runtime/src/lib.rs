//! A small, deterministic keyframe animation runtime.
//!
//! An animation is a pure function of time. Nothing is stepped or simulated, so playing backwards, scrubbing and
//! rolling back all cost the same and give the same bits, on every CPU.
//!
//! ```
//! use lissom::{Clip, Key, Node, Scene, Time, Track};
//!
//! let hop = Track::new([Key::new(0.0, 0.0).slope(4.0), Key::new(1.0, 0.0).slope(-4.0)]);
//! let library = Scene::new([Node::new("ball")]).with("hop", Clip::new().track("ball/translation.y", hop)).compile()?;
//!
//! let (hop, ball) = (library.animation("hop")?, library.rig().node("ball")?);
//! let mut pose = library.rest_pose();
//! hop.sample(Time::from_frames(30, 60), &mut pose);
//! assert_eq!(pose.translation(ball), [0.0, 1.0, 0.0]);
//! # Ok::<(), lissom::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Author, in code or through `lissom-formats` | [`Scene`], [`Node`], [`Clip`], [`Timeline`], [`Blend`] |
//! | Compile | [`Scene::compile`], or a [`Compiler`] while editing |
//! | Ship | [`Scene::bake`], [`Library::from_baked`], [`Packing`] |
//! | Sample | [`Library`], [`Animation`], [`Pose`], [`World`] |
//! | Keep time in a game | [`Playhead`], [`Crossfader`], [`Parameters`], [`Root`] |
//! | Mix and adjust poses by hand | [`Pose::blend`], [`Pose::overlay`], [`Pose::add`], [`Pose::reach`], [`Pose::aim`] |
//! | State motion instead of keying it | [`Throw`], [`Spring`], [`Float`], [`Wiggle`], [`Follow`] |
//! | Animate one number, with no nodes | [`Curve`], [`Ease`], [`Oscillator`] |
//!
//! The crate is `no_std` with `alloc`. The `std` feature, on by default, picks the SIMD level at run time; `glam`
//! and `mint` add conversions.

#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod animation;
mod baked;
mod blend;
mod body;
mod check;
mod clip;
mod clock;
mod codec;
mod color;
mod compiler;
mod constraints;
mod cubic;
mod curve;
mod ease;
mod error;
mod inputs;
#[cfg(any(feature = "glam", feature = "mint"))]
mod interop;
mod laps;
mod library;
pub mod limits;
mod link;
mod marks;
mod mixing;
mod names;
mod noise;
mod number;
mod order;
mod parameters;
mod physics;
mod playback;
mod pose;
mod quat;
mod root;
mod search;
mod simd;
mod source;
mod time;
mod timeline;
mod timing;
mod vector;

pub use animation::{Animation, Cue, Fired};
pub use clip::Packing;
pub use compiler::Compiler;
pub use curve::{Curve, Extremum};
pub use ease::{Ease, EaseShape};
pub use error::{Cause, Error, Spot};
pub use library::Library;
pub use mixing::{Mask, nlerp};
pub use number::Derivatives;
pub use parameters::{Parameter, Parameters};
pub use physics::{Flight, Hop, Oscillator};
pub use playback::{Crossfader, Faded, Looping, Passed, Playhead};
pub use pose::{Channel, Matrix, NodeId, Pose, Rig, World};
pub use root::{Root, RootMotion};
pub use simd::SimdLevel;
pub use source::*;
pub use time::{FrameRate, Time};
pub use timeline::{Placed, Schedule};
