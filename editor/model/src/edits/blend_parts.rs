//! Reaching into a blend to change it.

use std::sync::Arc;

use lissom::{Blend, Motion};

use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

pub(super) fn blend_mut<'a>(draft: &'a mut Draft, name: &str) -> Edited<&'a mut Blend> {
    match draft.document.scene.motion_mut(name) {
        Some(Motion::Blend(blend)) => Ok(Arc::make_mut(blend)),
        _ => Err(Refusal::new(format!("There is no blend `{name}`"))),
    }
}

pub(super) fn item<T>(items: &mut [T], index: usize) -> Edited<&mut T> {
    items.get_mut(index).ok_or_else(|| Refusal::new("That is no longer in the blend"))
}
