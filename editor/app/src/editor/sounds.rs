//! Where sound meets the rest of the editor: dropped and replaced files, and saying that there is no device.

use std::path::PathBuf;
use std::time::Instant;

use lissom::{StepKind, Time};
use lissom_model::edits::{self, Later};
use lissom_sound::Recording;

use super::Editor;
use super::wording::file_name;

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

    /// Puts the file at `path` in place of the selected sound. With Ripple on, what follows moves by the difference.
    pub fn replace_sound(&mut self, path: PathBuf) {
        let Some(step) = self.session.selected_step().map(|placed| placed.step.clone()) else { return };
        let StepKind::Sound(sound) = StepKind::clone(&step.kind) else { return };
        let (bank, old_path) = (self.sounds.bank.clone(), self.session.document().resolve(&sound.file));
        let name = file_name(&path);
        let title = format!("Reading {name}");
        let read = move |_: &_| ([&old_path, &path].map(|path| bank.wait(path)), path);
        self.in_background(title, read, move |editor, ([old, new], path)| {
            let Some(new) = new.recording().map(Recording::length) else {
                return editor.alert("Could not replace the sound", new.problem(&name).unwrap_or_default());
            };
            // A missing file that was not trimmed has no known length, so nothing moves.
            let end = sound.to.into_iter().chain(old.recording().map(Recording::length)).min();
            let old = end.map_or(new, |end| (end - sound.from).max(Time::ZERO));
            let later = if editor.view.ripple { Later::Follow } else { Later::Stay };
            editor.say(format!("{name} changes the length by {:+.3} s", (new - old).seconds()));
            editor.edit("Replace sound", |draft| {
                edits::replace_sound(draft, step.id, &path, [old, new], later)
            });
        });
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
}
