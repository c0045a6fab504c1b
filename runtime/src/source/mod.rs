//! What can be authored: plain data that refers to things by name.
//!
//! Nothing here is checked until it is compiled. Cloning is cheap, because anything large sits behind an `Arc`;
//! change it through `Arc::make_mut` and the copy shares everything else with the original.

mod blend;
mod builder;
mod chunk;
mod clip;
mod key;
mod keys;
mod motion_step;
mod node;
mod run;
mod scene;
mod shape;
mod shape_field;
mod step;
mod survey;
mod target;
mod value;

pub use blend::{Blend, Layer, LayerMode, MixInput, SpacePoint};
pub use clip::{Clip, Event, Extrapolation, Track};
pub use key::{Interpolation, Key, Tangent};
pub use keys::Keys;
pub use motion_step::{Float, Follow, Launch, Spring, Throw, Wiggle};
pub use node::{Aim, Node, Origin, Reach};
pub use scene::{AnimationSource, Motion, Scene};
pub use shape::Shape;
pub use shape_field::{Align, Cap, Choice, Field, FieldMut, Projection, Spline};
pub use step::{
    Cascade, EACH_NODE, Goal, Order, ParameterTween, Play, Sound, Step, StepId, StepKind, Timeline, Tween,
};
pub use target::{Property, Target, TargetSyntaxError};
pub use value::Value;

pub(crate) use chunk::{Chunk, Columns, are_same_times};
pub(crate) use run::Run;
pub(crate) use survey::{Survey, turn_gently};

/// The name of a node, animation, property, event or label. Make one with `"ball".into()`.
pub type Name = alloc::sync::Arc<str>;
