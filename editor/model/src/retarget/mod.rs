//! Moving an animation from one skeleton in a scene to another.
//!
//! `anatomy` finds the parts of a body, helped by `stance`. `naming` proposes which joint follows which, `fitting`
//! measures how the two skeletons differ, and `bake` samples the one to key the other.

mod anatomy;
mod bake;
mod fitting;
mod naming;
mod stance;

use std::collections::BTreeMap;

pub use anatomy::{driven_skeleton, joints, skeletons};
use lissom::Name;
pub use naming::propose;

/// What to retarget, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Retargeting {
    pub animation: Name,
    /// For each joint that is to move, the one that it follows. Any other keeps its rest pose.
    pub map: BTreeMap<Name, Name>,
    /// Whether the animation's first frame stands for its skeleton's rest pose, where that is no natural stance.
    pub matches_first_frame: bool,
    /// What travel is multiplied by. With none, it is the ratio of the two skeletons' legs.
    pub scale: Option<f32>,
}
