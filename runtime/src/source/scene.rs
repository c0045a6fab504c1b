use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Blend, Clip, LayerMode, Name, Node, StepKind, Timeline};

/// Nodes and the animations that move them: everything that is compiled.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// In the order that poses use.
    pub nodes: Arc<Vec<Node>>,
    /// They may play and blend each other, but not in a circle.
    pub animations: Vec<AnimationSource>,
}

/// An animation as it is authored.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationSource {
    /// Unique among the animations.
    pub name: Name,
    /// What it is.
    pub motion: Motion,
}

/// The three things that can be authored.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// Curves on properties.
    Clip(Arc<Clip>),
    /// Steps that store lengths.
    Timeline(Arc<Timeline>),
    /// Other animations, mixed.
    Blend(Arc<Blend>),
}

impl Motion {
    /// `Clip`, `Timeline` or `Blend`.
    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::Clip(_) => "Clip",
            Self::Timeline(_) => "Timeline",
            Self::Blend(_) => "Blend",
        }
    }

    /// The animations that this one plays or blends directly, sorted, each once.
    pub fn uses(&self) -> Vec<Name> {
        let mut names = Vec::new();
        match self {
            Self::Clip(_) => {}
            Self::Timeline(timeline) => {
                let mut pending: Vec<_> = timeline.steps.iter().collect();
                while let Some(step) = pending.pop() {
                    match &*step.kind {
                        StepKind::Play(play) => names.push(play.animation.clone()),
                        kind => pending.extend(kind.children().unwrap_or_default()),
                    }
                }
            }
            Self::Blend(blend) => match &**blend {
                Blend::Mix(inputs) => names.extend(inputs.iter().map(|input| input.animation.clone())),
                Blend::Space { points, .. } => {
                    names.extend(points.iter().map(|point| point.animation.clone()))
                }
                Blend::Layers { base, layers } => {
                    names.push(base.clone());
                    for layer in layers {
                        names.push(layer.animation.clone());
                        if let LayerMode::AddFrom(reference) = &layer.mode {
                            names.push(reference.clone());
                        }
                    }
                }
            },
        }
        names.sort_unstable();
        names.dedup();
        names
    }
}

macro_rules! motions_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Motion {
            fn from(source: $kind) -> Self {
                Self::$kind(Arc::new(source))
            }
        }
    )*};
}

motions_from!(Clip, Timeline, Blend);

impl Scene {
    /// A scene with no animations.
    pub fn new(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self { nodes: Arc::new(nodes.into_iter().collect()), animations: Vec::new() }
    }

    /// Adds an animation.
    #[must_use]
    pub fn with(mut self, name: impl Into<Name>, motion: impl Into<Motion>) -> Self {
        self.animations.push(AnimationSource { name: name.into(), motion: motion.into() });
        self
    }

    /// The node called `name`.
    pub fn node(&self, name: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| *node.name == *name)
    }

    /// The node called `name`, to change.
    pub fn node_mut(&mut self, name: &str) -> Option<&mut Node> {
        let index = self.nodes.iter().position(|node| *node.name == *name)?;
        Some(&mut Arc::make_mut(&mut self.nodes)[index])
    }

    /// The animation called `name`.
    pub fn motion(&self, name: &str) -> Option<&Motion> {
        self.animations.iter().find(|source| *source.name == *name).map(|source| &source.motion)
    }

    /// The animation called `name`, to change.
    pub fn motion_mut(&mut self, name: &str) -> Option<&mut Motion> {
        self.animations.iter_mut().find(|source| *source.name == *name).map(|source| &mut source.motion)
    }
}
