//! Where sound meets the rest of the editor: dropped files, saving a sample, and saying that there is no device.

use std::path::{Path, PathBuf};
use std::time::Instant;

use lissom_model::edits;

use super::Editor;
use crate::sound::write_embedded;

const SILENT: &str = "Playing without sound";

impl Editor {
    /// Sound files become steps at the playhead. With none among `paths`, the first is opened.
    pub fn take_dropped(&mut self, paths: Vec<PathBuf>) {
        let (sounds, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| lissom_sound::is_sound_file(path));
        if !sounds.is_empty() {
            self.add_sounds(&sounds);
        } else if let Some(path) = others.into_iter().next() {
            self.open(path);
        }
    }

    pub fn add_sounds(&mut self, paths: &[PathBuf]) {
        self.edit("Add sound", |draft| edits::add_sounds(draft, paths));
    }

    /// Call it once a frame, after everything that could change the document or the transport.
    pub fn follow_sound(&mut self, now: Instant) {
        self.sounds.follow(&mut self.session, &self.view, now);
        let is_missed = self.session.transport().playing().is_some()
            && !self.view.mute
            && !self.sounds.score().is_silent();
        if is_missed && let Some(cause) = self.sounds.newly_without_device() {
            self.complain(format!("{SILENT}: {cause}"));
        } else if self.sounds.no_device().is_none() {
            self.notice.take_if(|notice| notice.text.starts_with(SILENT));
        }
    }

    /// Puts a sample's sounds beside the document that was just saved at `path`. Returns whether that worked.
    pub(super) fn save_embedded_sounds(&mut self, path: &Path) -> bool {
        match write_embedded(self.session.document(), path) {
            Ok(different) if different.is_empty() => return true,
            Ok(different) => {
                let text = "These were already there with other contents. They were kept, and the saved document plays them:";
                self.alert("Saved, with other sounds", format!("{text}\n\n{}", different.join("\n")));
            }
            Err(error) => {
                self.alert("Saved, but without the sounds", format!("{error}\n\nSave again to retry."))
            }
        }
        false
    }
}
