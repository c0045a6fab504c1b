//! Starting, opening, saving and leaving documents, with a question wherever work could be lost.

use std::path::{Path, PathBuf};

use lissom::Clip;
use lissom_formats::{Progress, Warning};
use lissom_model::edits::FIRST_CLIP;
use lissom_model::{Edited, Refusal, Session};
use lissom_samples::Sample;

use super::{Choice, Editor, Then};
use crate::sound::write_embedded;

const RECENT_FILES: usize = 10;
const WARNINGS_SHOWN: usize = 12;

impl Editor {
    /// Starts a document with no nodes and one empty clip.
    pub fn new_document(&mut self) {
        self.replace("a new document", |_| {
            Ok((Session::new(lissom::Scene::default().with(FIRST_CLIP, Clip::new()).into())?, Vec::new()))
        });
    }

    pub fn open(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        self.replace(&name, move |progress| Session::open_watched(&path, progress));
    }

    pub fn open_sample(&mut self, sample: Sample) {
        self.replace(sample.name, move |_| Ok((Session::from_text(sample.name, sample.text)?, Vec::new())));
    }

    pub fn quit(&mut self) {
        self.after_guarding_work(|editor| editor.is_quitting = true);
    }

    /// Saves, asking where if the document has no RON file yet, and goes on only if that succeeds.
    pub fn save(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        match self.session.save_path().map(Path::to_owned) {
            Some(path) if self.session.is_changed_on_disk() => self.question(
                format!("{} has changed on disk", self.session.title()),
                "Something else has written to it since it was opened or saved here. Overwriting loses that change.",
                Choice::either(
                    (path, Box::new(then) as Then),
                    ("Save as…", |editor, (_, then)| editor.save_as(then)),
                    ("Overwrite", |editor, (path, then)| editor.write(&path, then)),
                ),
            ),
            Some(path) => self.write(&path, then),
            None => self.save_as(then),
        }
    }

    pub fn save_as(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        let name = Path::new(&self.session.title()).with_extension(Session::EXTENSION);
        let name = Some(name.to_string_lossy().into_owned());
        self.choose_file("Save as", &[Session::EXTENSION], name, |editor, path| editor.write(&path, then));
    }

    /// Puts `session` in the window, whatever was there.
    pub fn adopt(&mut self, mut session: Session, warnings: &[Warning]) {
        session.auto_key = self.session.auto_key;
        self.session = session;
        self.view.opened += 1;
        self.view.keys.curves = Default::default();
        self.remember_file();
        if !warnings.is_empty() {
            let mut lines: Vec<_> = warnings.iter().take(WARNINGS_SHOWN).map(Warning::to_string).collect();
            if warnings.len() > WARNINGS_SHOWN {
                lines.push(format!("`lissom check` lists all {}.", warnings.len()));
            }
            self.alert(format!("Opened {} with warnings", self.session.title()), lines.join("\n"));
        }
    }

    /// The folder that a file dialog starts in.
    pub fn folder(&self) -> PathBuf {
        let near = self.session.path().into_iter().chain(self.view.recent.iter().map(PathBuf::as_path));
        let folder = near.filter_map(Path::parent).find(|folder| folder.is_dir());
        folder.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
    }

    fn replace(
        &mut self,
        name: &str,
        load: impl FnOnce(&Progress) -> Edited<(Session, Vec<Warning>)> + Send + 'static,
    ) {
        let name = name.to_owned();
        self.after_guarding_work(move |editor| {
            let failure = format!("Could not open {name}");
            editor.in_background(format!("Opening {name}"), load, |editor, loaded| match loaded {
                Ok((session, warnings)) => editor.adopt(session, &warnings),
                Err(refusal) => editor.alert(failure, refusal),
            });
        });
    }

    pub(super) fn after_guarding_work(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        if !self.session.has_unsaved_work() {
            return then(self);
        }
        let text = if self.session.pending().is_empty() {
            "Your changes will be lost if you do not save them."
        } else {
            "Some changes are not keyed. They will be lost even if you save, unless you key them first."
        };
        let choices = Choice::either(
            Box::new(then) as Then,
            ("Save", |editor, then| editor.save(then)),
            ("Don't save", |editor, then| then(editor)),
        );
        self.question(format!("Save changes to {}?", self.session.title()), text, choices);
    }

    fn write(&mut self, path: &Path, then: impl FnOnce(&mut Self) + 'static) {
        // A sample's sounds go first, so that the document never names files that are not there.
        let sounds = write_embedded(self.session.document(), path)
            .map_err(|error| Refusal::new(format!("cannot write the sample's sounds: {error}")));
        let different = match sounds.and_then(|different| self.session.save_as(path).map(|()| different)) {
            Ok(different) => different,
            Err(refusal) => {
                let elsewhere = Choice::new("Save as…", |editor| editor.save_as(then));
                let text = format!("{refusal}\n\nYour work is still here, and the file is as it was.");
                return self.question("Could not save", text, vec![elsewhere]);
            }
        };
        self.remember_file();
        let caveat = if self.session.pending().is_empty() { "" } else { ", without the unkeyed changes" };
        self.say(format!("Saved {}{caveat}", self.session.title()));
        if different.is_empty() {
            return then(self);
        }
        let text = "These were already there with other contents. They were kept, and the saved document plays them:";
        self.alert("Saved, with other sounds", format!("{text}\n\n{}", different.join("\n")));
    }

    fn remember_file(&mut self) {
        if let Some(path) = self.session.path() {
            self.view.recent.retain(|own| own != path);
            self.view.recent.insert(0, path.to_owned());
            self.view.recent.truncate(RECENT_FILES);
        }
    }
}
