//! The runtime, through its public interface. Expected values come from plain references in f64, from `glam`, or
//! from answers that other programs computed.

#![expect(
    clippy::disallowed_methods,
    reason = "references are meant to be independent of the runtime's maths"
)]

mod baked;
mod blends;
mod captures;
mod clips;
mod constraints;
mod curves;
mod eases;
mod errors;
mod events;
mod mixing;
mod motion;
mod oracles;
mod playback;
mod random;
mod reference_curve;
mod reference_timeline;
mod root_motion;
mod support;
mod time;
mod timelines;
