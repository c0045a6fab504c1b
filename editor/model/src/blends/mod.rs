//! What can be read from blends and poses, for the blend panel and the rotation lens. The edits are in
//! [`edits`](crate::edits).

mod arcs;
mod graph;
mod lattice;
mod masks;
mod pops;
mod roots;

pub use arcs::{Difference, Method, Turn, degrees_between};
pub(crate) use graph::parameter_names;
pub use graph::{blend, inputs, usable};
pub use lattice::Lattice;
pub use masks::mask_weights;
pub(crate) use masks::shortest_mask;
pub use pops::{Pop, PopKind, pops};
pub use roots::{Going, carrying, ground_path, likely_root, speed};
