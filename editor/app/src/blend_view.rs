//! What the blend panel shows and has selected, which its commands and the node tree share.

use lissom::{Blend, Layer, Name, StepKind};
use lissom_model::{Session, blends};

#[derive(Clone, Debug)]
pub struct BlendView {
    /// The selected one of [`blends::inputs`].
    pub input: Option<usize>,
    /// Whether the node tree paints the selected layer's mask.
    pub is_painting: bool,
    /// The weight that is painted.
    pub brush: f32,
    /// Whether painting a node paints those under it too.
    pub covers_children: bool,
    /// The blend that was shown in the last frame.
    pub(crate) shown: Option<Name>,
}

impl Default for BlendView {
    fn default() -> Self {
        Self { input: None, is_painting: false, brush: 1.0, covers_children: true, shown: None }
    }
}

/// The open blend, or the one that the selected step plays.
pub fn shown_blend(session: &Session) -> Option<(&Name, &Blend)> {
    let name = match session.selected_step().map(|placed| &*placed.step.kind) {
        Some(StepKind::Play(play)) => &play.animation,
        _ => session.selection().animation.as_ref()?,
    };
    Some((name, blends::blend(session.scene(), name)?))
}

impl BlendView {
    /// The shown blend's name, and the index of its selected input.
    pub fn selected(&self, session: &Session) -> Option<(Name, usize)> {
        let (name, blend) = shown_blend(session)?;
        self.input.filter(|input| *input < blends::inputs(blend).len()).map(|input| (name.clone(), input))
    }

    /// The shown blend's name, and its selected layer with its index among the layers.
    pub fn layer<'a>(&self, session: &'a Session) -> Option<(&'a Name, usize, &'a Layer)> {
        let (name, Blend::Layers { layers, .. }) = shown_blend(session)? else { return None };
        let index = self.input?.checked_sub(1)?;
        Some((name, index, layers.get(index)?))
    }
}
