//! Setting and keying the values of properties, for the inspector and the stage alike.

use lissom::{Motion, Property, Target};

use super::steps::{remove_tween, remove_tweens, tween_to};
use crate::draft::Draft;
use crate::keys::{self, KeyState};
use crate::pending::PendingChange;
use crate::refusal::{Edited, Refusal};

/// Makes `target` show `value` at the playhead, in the way that suits what is open.
///
/// | Open | With auto-key | Without |
/// |---|---|---|
/// | Nothing | the rest value | the rest value |
/// | A clip | a key | pending |
/// | A timeline | a tween | pending |
/// | A blend | pending | pending |
pub fn set_property(draft: &mut Draft, target: &Target, value: &[f32]) -> Edited {
    check_value(draft, target, value)?;
    match draft.selection.motion(draft.scene()) {
        None => set_rest_value(draft, target, value),
        Some(Motion::Clip(_) | Motion::Timeline(_)) if draft.auto_key => key_value(draft, target, value),
        Some(_) => {
            let (animation, time) = (draft.animation()?, draft.time);
            draft.pending.set(PendingChange { animation, time, target: target.clone(), value: value.into() });
            Ok(())
        }
    }
}

/// Sets the value that `target` has where nothing drives it.
pub fn set_rest_value(draft: &mut Draft, target: &Target, value: &[f32]) -> Edited {
    check_value(draft, target, value)?;
    let rest = draft.node_mut(&target.node)?.rest_mut(&target.property);
    let first = usize::from(target.component.unwrap_or(0));
    let numbers = rest.and_then(|rest| rest.get_mut(first..first + value.len()));
    numbers.ok_or_else(|| Refusal::new(format!("There is no `{target}`")))?.copy_from_slice(value);
    Ok(())
}

/// Makes `target` show its rest value at the playhead.
pub fn reset_property(draft: &mut Draft, target: &Target) -> Edited {
    let channel = draft.library.rig().channel(target.clone())?;
    set_property(draft, target, &draft.library.rest_pose().get(channel))
}

/// Keys the value that `target` shows.
pub fn key_property(draft: &mut Draft, target: &Target) -> Edited {
    key_value(draft, target, &draft.value(target)?)
}

/// Removes the key that `target` has at the playhead.
pub fn remove_key(draft: &mut Draft, target: &Target) -> Edited {
    if is_tweened(draft) {
        return remove_tween(draft, target);
    }
    let time = draft.clip_time();
    let (clip, selection) = draft.clip_and_selection()?;
    keys::remove_key(clip, target, time);
    selection.keys.clear();
    Ok(())
}

/// Removes the tracks that drive `target` from the clip being edited, or its tweens from the timeline.
pub fn remove_tracks(draft: &mut Draft, target: &Target) -> Edited {
    if is_tweened(draft) {
        return remove_tweens(draft, target);
    }
    draft.clip_mut()?.tracks.retain(|(own, _)| !own.overlaps(target));
    Ok(())
}

/// Keys whatever is animated or pending on each selected node; if nothing is, its transform.
pub fn key_selected_nodes(draft: &mut Draft) -> Edited {
    let animation = draft.animation()?;
    for node in draft.selection.nodes.clone() {
        let tracks = draft.selection.clip(draft.scene()).into_iter().flat_map(|(_, clip)| &clip.tracks);
        let pending = draft.pending.at(Some(&animation), draft.time).map(|change| &change.target);
        let changed = tracks.map(|(target, _)| target).chain(pending);
        let mut targets: Vec<_> = changed.filter(|target| target.node == node).cloned().collect();
        if targets.is_empty() {
            let turn = draft.scene().node(&node).map_or(Property::Angles, |node| {
                if node.origin.is_some() { Property::Rotation } else { Property::Angles }
            });
            targets.extend(
                [Property::Translation, turn, Property::Scale].map(|own| Target::new(node.clone(), own)),
            );
        }
        targets.iter().try_for_each(|target| key_property(draft, target))?;
    }
    Ok(())
}

/// Keys each change that is pending in the open animation, at the time where it was made.
pub fn key_pending(draft: &mut Draft) -> Edited {
    let playhead = draft.time;
    for change in take_pending(draft)? {
        draft.time = change.time;
        key_value(draft, &change.target, &change.value)?;
    }
    draft.time = playhead;
    Ok(())
}

/// Makes the changes that are pending in the open animation the rest values.
pub fn rest_pending(draft: &mut Draft) -> Edited {
    take_pending(draft)?.iter().try_for_each(|change| set_rest_value(draft, &change.target, &change.value))
}

/// Drops the changes that are pending in the open animation.
pub fn discard_pending(draft: &mut Draft) -> Edited {
    take_pending(draft).map(drop)
}

fn take_pending(draft: &mut Draft) -> Edited<Vec<PendingChange>> {
    let animation = draft.animation()?;
    Ok(draft.pending.changes.extract_if(.., |change| change.animation == animation).collect())
}

fn key_value(draft: &mut Draft, target: &Target, value: &[f32]) -> Edited {
    draft.pending.forget(&draft.animation()?, draft.time, target);
    if is_tweened(draft) {
        return tween_to(draft, target, value);
    }
    let time = draft.clip_time();
    let (clip, selection) = draft.clip_and_selection()?;
    if keys::key_state(clip, target, time) != KeyState::Keyed {
        // A new key renumbers those after it.
        selection.keys.clear();
    }
    keys::set_key(clip, target, time, value);
    Ok(())
}

fn is_tweened(draft: &Draft) -> bool {
    draft.selection.inside.is_none()
        && matches!(draft.selection.motion(draft.scene()), Some(Motion::Timeline(_)))
}

fn check_value(draft: &Draft, target: &Target, value: &[f32]) -> Edited {
    let width = draft.library.rig().channel(target.clone())?.width();
    if value.len() == width && value.iter().all(|number| number.is_finite()) {
        return Ok(());
    }
    Err(Refusal::new(format!("`{target}` takes {width} finite numbers")))
}
