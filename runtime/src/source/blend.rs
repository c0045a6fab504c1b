use alloc::vec::Vec;

use super::Name;

/// Animations mixed at one phase. A blend also has the parameters of every blend inside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Blend {
    /// A weighted mean. It names each animation once, and has one parameter for each, named after it.
    Mix(Vec<MixInput>),
    /// Animations placed on a line, scattered in a plane, or filling a grid, weighted by where a cursor is.
    Space {
        /// One parameter for each axis: 0 unless set, and clamped to the points.
        axes: Vec<Name>,
        /// No two at one place.
        points: Vec<SpacePoint>,
    },
    /// Animations laid over a base, in order. It has one parameter for each layer, named after its animation.
    Layers {
        /// The animation underneath, which also sets the length.
        base: Name,
        /// From the bottom up.
        layers: Vec<Layer>,
    },
}

/// One input of a [`Blend::Mix`].
#[derive(Clone, Debug, PartialEq)]
pub struct MixInput {
    /// Which animation.
    pub animation: Name,
    /// Its weight until the parameter is set. Zero or more.
    pub weight: f32,
}

/// One input of a [`Blend::Space`].
#[derive(Clone, Debug, PartialEq)]
pub struct SpacePoint {
    /// Which animation. It may stand at several points.
    pub animation: Name,
    /// One coordinate for each axis.
    pub at: Vec<f32>,
}

/// One layer of a [`Blend::Layers`].
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Which animation.
    pub animation: Name,
    /// Its weight until the parameter is set, from 0 to 1.
    pub weight: f32,
    /// Weights from 0 to 1 for nodes. Each covers its node's descendants too, down to the next one listed, and any
    /// other node gets 0. `None` covers every node fully.
    pub mask: Option<Vec<(Name, f32)>>,
    /// How it joins what is underneath.
    pub mode: LayerMode,
}

/// How a [`Layer`] joins what is underneath.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LayerMode {
    /// Replaces it, by the layer's weight.
    #[default]
    Override,
    /// Adds its difference from the rest pose.
    Add,
    /// Adds its difference from the first pose of this animation, which may be its own.
    AddFrom(Name),
}

impl Layer {
    /// An overriding layer on every node, at full weight.
    pub fn new(animation: impl Into<Name>) -> Self {
        Self { animation: animation.into(), weight: 1.0, mask: None, mode: LayerMode::Override }
    }
}

impl Blend {
    /// A mix of `(animation, weight)`.
    pub fn mix(inputs: impl IntoIterator<Item = (impl Into<Name>, f32)>) -> Self {
        Self::Mix(
            inputs.into_iter().map(|(name, weight)| MixInput { animation: name.into(), weight }).collect(),
        )
    }

    /// A space of `(animation, coordinates)`.
    pub fn space<const AXES: usize>(
        axes: [impl Into<Name>; AXES],
        points: impl IntoIterator<Item = (impl Into<Name>, [f32; AXES])>,
    ) -> Self {
        Self::Space {
            axes: axes.into_iter().map(Into::into).collect(),
            points: points
                .into_iter()
                .map(|(name, at)| SpacePoint { animation: name.into(), at: at.into() })
                .collect(),
        }
    }
}
