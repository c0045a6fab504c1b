//! Mixing poses: the `formulas` for one value, and the loops that apply them to whole frames, as a weighted `mean`
//! or as a layer under a `cover`. `bare` offers them on poses; timelines, blends and crossfades use the same ones,
//! the last two by way of a `sampled` mean.

mod bare;
mod cover;
mod formulas;
mod mean;
mod sampled;

pub use bare::Mask;
pub(crate) use cover::Cover;
pub use formulas::nlerp;
pub(crate) use formulas::{add_value, mix_rotations, mix_value};
pub(crate) use mean::ValueMean;
pub(crate) use sampled::SampledMean;
