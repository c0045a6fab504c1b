//! Bringing sound files in, and pointing steps at files that have moved.

use std::path::PathBuf;

use lissom::{Motion, Name, Sound, Timeline};

use super::insert::pin_step;
use super::tree::replan;
use crate::draft::Draft;
use crate::edits::add_animation;
use crate::plan::with_new_ids;
use crate::refusal::Edited;

/// Starts each file at the playhead; nothing moves. Only timelines hold sounds, so any other open animation gets a
/// new timeline that plays it.
pub fn add_sounds(draft: &mut Draft, paths: &[PathBuf]) -> Edited {
    if !matches!(draft.motion_mut(), Ok(Motion::Timeline(_))) {
        let played = draft.animation().ok();
        let name = played.as_ref().map_or("timeline".into(), |played| format!("{played} with sound"));
        let steps = played.map(|played| with_new_ids(lissom::Play::new(played))).into_iter().collect();
        add_animation(draft, &name, Timeline { steps })?;
    }
    paths.iter().try_for_each(|path| {
        let (plan, sound) = (replan(draft)?, Sound::new(draft.document.reference(path)));
        draft.with_plan(&plan, |draft| pin_step(draft, draft.time, sound))
    })
}

/// Makes every Sound step that names the first of a pair name the second instead. Trim, gain and fades stay.
pub fn relink_sounds(draft: &mut Draft, links: &[(Name, PathBuf)]) -> Edited {
    let links: Vec<_> = links.iter().map(|(old, path)| (old, draft.document.reference(path))).collect();
    draft.document.change_files(&mut |file| {
        if let Some((_, new)) = links.iter().find(|(old, _)| *old == file) {
            *file = new.clone();
        }
    });
    Ok(())
}
