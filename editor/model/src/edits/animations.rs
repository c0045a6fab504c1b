//! Adding, renaming, ordering and deleting animations.

use lissom::{AnimationSource, Blend, Clip, Compiler, Motion, Time, Timeline};

use super::names::{typed_name, unique_name};
use super::padding::keep_times;
use super::references::{follow_animations, follow_parameters};
use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

/// Adds an animation called `name` or the next free name, and opens it.
pub fn add_animation(draft: &mut Draft, name: &str, motion: impl Into<Motion>) -> Edited {
    let name = unique_name(name, |name| draft.scene().motion(name).is_some());
    draft.document.scene.animations.push(AnimationSource { name: name.clone(), motion: motion.into() });
    draft.selection.open(Some(name));
    Ok(())
}

/// The empty clip that a new document starts with.
pub const FIRST_CLIP: &str = "clip";

/// Adds an empty timeline and opens it. It takes the place of a first clip that was never used, which would
/// otherwise be what opens, plays and renders.
pub fn add_timeline(draft: &mut Draft) -> Edited {
    if has_only_the_first_clip(draft) {
        draft.document.scene.animations.clear();
    }
    add_animation(draft, "timeline", Timeline::new())
}

pub(super) fn has_only_the_first_clip(draft: &Draft) -> bool {
    let is_unused = draft.scene().motion(FIRST_CLIP) == Some(&Clip::new().into());
    is_unused && draft.scene().animations.len() == 1 && draft.pending.is_empty()
}

/// Copies the open animation, and opens the copy.
pub fn duplicate_animation(draft: &mut Draft) -> Edited {
    let (name, motion) = (draft.animation()?, draft.motion_mut()?.clone());
    add_animation(draft, &name, motion)?;
    move_animation(draft, &draft.animation()?, position(draft, &name)? + 1)
}

pub fn rename_animation(draft: &mut Draft, old: &str, typed: &str) -> Edited {
    let new = typed_name("an animation", old, typed, |name| draft.scene().motion(name).is_some())?;
    let index = position(draft, old)?;
    draft.document.scene.animations[index].name = new.clone();
    follow_animations(draft, &|name| Some(if **name == *old { &new } else { name }.clone()));
    Ok(())
}

/// Puts an animation before the one that is now at `index`.
pub fn move_animation(draft: &mut Draft, name: &str, index: usize) -> Edited {
    let from = position(draft, name)?;
    let animations = &mut draft.document.scene.animations;
    let source = animations.remove(from);
    animations.insert((index - usize::from(index > from)).min(animations.len()), source);
    Ok(())
}

/// Deletes the open animation and opens its neighbour. Steps that played it become waits, and blends lose it.
pub fn delete_animation(draft: &mut Draft) -> Edited {
    let gone = draft.animation()?;
    let (index, before) = (position(draft, &gone)?, draft.scene().clone());
    let animations = &mut draft.document.scene.animations;
    animations.remove(index);
    draft.selection.open(animations.get(index).or(animations.last()).map(|source| source.name.clone()));
    follow_animations(draft, &|name| (*name != gone).then(|| name.clone()));
    let is_emptied = |source: &&AnimationSource| match &source.motion {
        Motion::Blend(blend) => match &**blend {
            Blend::Space { points, .. } => points.is_empty(),
            Blend::Layers { base, .. } => *base == gone,
            Blend::Mix(_) => false,
        },
        Motion::Clip(_) | Motion::Timeline(_) => false,
    };
    if let Some(blend) = draft.scene().animations.iter().find(is_emptied) {
        return Err(Refusal::new(format!("`{}` blends only `{gone}`, so delete that first", blend.name)));
    }
    follow_parameters(draft, None);
    // A blend's length is the mean of its inputs'.
    let blends_it = |source: &AnimationSource| {
        matches!(source.motion, Motion::Blend(_)) && source.motion.uses().contains(&gone)
    };
    let compiled =
        before.animations.iter().any(blends_it).then(|| Compiler::default().compile(draft.scene()));
    keep_times(draft, &before, compiled.transpose()?.as_ref().unwrap_or(draft.library));
    Ok(())
}

/// States the clip's length, or with `None` lets its last key decide.
pub fn set_clip_length(draft: &mut Draft, length: Option<Time>) -> Edited {
    draft.clip_mut()?.length = length;
    Ok(())
}

/// Changes the grid; nothing moves. A rate such as 29.97 stands for its exact ratio, 30,000 in 1,001.
pub fn set_frame_rate(draft: &mut Draft, per_second: f64) -> Edited {
    let rate = lissom_formats::rate_from_decimal(per_second);
    draft.document.frame_rate = rate.ok_or_else(|| Refusal::new("A frame rate must be above zero"))?;
    Ok(())
}

fn position(draft: &Draft, name: &str) -> Edited<usize> {
    let index = draft.scene().animations.iter().position(|source| *source.name == *name);
    index.ok_or_else(|| Refusal::new(format!("There is no animation `{name}`")))
}
