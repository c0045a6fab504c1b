//! Pointing the document at files that have moved.

use std::path::{Path, PathBuf};

use lissom::Name;

use crate::draft::Draft;
use crate::refusal::{Edited, Refusal};

/// Draws model number `model` from the file at `path`, or with `texture` takes that image of it from there.
pub fn relink_model(draft: &mut Draft, model: usize, texture: Option<Name>, path: &Path) -> Edited {
    let file = draft.document.reference(path);
    let model = draft.document.models.get_mut(model).ok_or_else(|| Refusal::new("That model is gone"))?;
    match texture {
        Some(name) => {
            model.textures.retain(|(own, _)| *own != name);
            model.textures.push((name, file));
        }
        None => model.file = file,
    }
    Ok(())
}

/// Makes every sound, picture and text that names the first of a pair name the second instead.
pub fn relink_files(draft: &mut Draft, links: &[(Name, PathBuf)]) -> Edited {
    let links: Vec<_> = links.iter().map(|(old, path)| (old, draft.document.reference(path))).collect();
    draft.document.change_files(&mut |file| {
        if let Some((_, new)) = links.iter().find(|(old, _)| *old == file) {
            *file = new.clone();
        }
    });
    Ok(())
}
