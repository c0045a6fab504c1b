//! What compiling refuses. Each limit is far above real use, and together they bound the cost of a sample.

use crate::Time;

/// The most nodes in a scene.
pub const NODES: usize = 1 << 20;
/// The most numbers in one property, such as a list of morph weights.
pub const PROPERTY_WIDTH: usize = 4096;
/// The largest size of any value or slope.
pub const VALUE: f32 = 1e12;
/// The latest time, and the longest animation: a hundred years.
pub const TIME: Time = Time::from_ticks(Time::TICKS_PER_SECOND * 60 * 60 * 24 * 365 * 100);
/// The fastest that an animation may be played, and the inverse of the slowest.
pub const SPEED: f64 = 1e6;
/// How deeply groups of steps may nest in one timeline.
pub const STEP_DEPTH: usize = 64;
/// The most steps in a timeline, counting those of a cascade over nodes once for each node.
pub const STEPS: usize = 1 << 21;
/// How deeply animations may play or blend one another.
pub const NESTING: usize = 32;
/// The most fades, or wiggles, that may be under way on one channel at once.
pub const OVERLAPPING_FADES: usize = 64;
/// The most bounces of one throw.
pub const BOUNCES: usize = 1000;
/// The most inputs of one blend.
pub const BLEND_INPUTS: usize = 4096;
/// The most axes of a blend space.
pub const SPACE_AXES: usize = 12;
/// The most work in one sample or one step of an event query. A unit is about the cost of evaluating one curve.
pub const WORK: u64 = 1 << 24;
/// The most work, in the same units, that timelines and blends may add to compiling a scene.
pub const COMPILE_WORK: u64 = 1 << 25;

/// Anything that sampling computes is kept within this, so that even its square is finite.
pub(crate) const RESULT: f32 = 1e17;
