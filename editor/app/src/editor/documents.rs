//! Starting, opening and leaving documents, with a question wherever work could be lost.

use std::path::{Path, PathBuf};

use lissom::Clip;
use lissom_formats::{Progress, Warning};
use lissom_model::edits::FIRST_CLIP;
use lissom_model::{Edited, Session};
use lissom_samples::Sample;

use super::wording::{file_name, warning_lines};
use super::{Choice, Editor, Then};

const RECENT_FILES: usize = 10;

impl Editor {
    /// Starts a document with no nodes and one empty clip.
    pub fn new_document(&mut self) {
        self.replace("a new document", |_| {
            Ok((Session::new(lissom::Scene::default().with(FIRST_CLIP, Clip::new()).into())?, Vec::new()))
        });
    }

    pub fn open(&mut self, path: PathBuf) {
        self.replace(&file_name(&path), move |progress| Session::open_watched(&path, progress));
    }

    pub fn open_sample(&mut self, sample: Sample) {
        self.replace(sample.name, move |_| Ok((Session::from_text(sample.name, sample.text)?, Vec::new())));
    }

    pub fn quit(&mut self) {
        let quit = |editor: &mut Self| editor.after_guarding_work(|editor| editor.is_quitting = true);
        if !self.view.export.is_running {
            return quit(self);
        }
        let text = "Quitting now stops it, and nothing is written.";
        self.question("An export is still running", text, vec![Choice::new("Quit", quit)]);
    }

    /// Puts `session` in the window, whatever was there.
    pub fn adopt(&mut self, mut session: Session, warnings: &[Warning]) {
        session.auto_key = self.session.auto_key;
        self.session = session;
        self.view.opened += 1;
        self.view.keys.curves = Default::default();
        self.remember_file();
        if !warnings.is_empty() {
            let title = format!("Opened {} with warnings", self.session.title());
            self.alert(title, warning_lines(warnings).join("\n"));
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
        self.after_saving(|editor| editor.guard_work(Box::new(then)));
    }

    fn guard_work(&mut self, then: Then) {
        if !self.session.has_unsaved_work() {
            return then(self);
        }
        let text = if self.session.pending().is_empty() {
            "Your changes will be lost if you do not save them."
        } else {
            "Some changes are not keyed. They will be lost even if you save, unless you key them first."
        };
        let save = |editor: &mut Self, then: Then| {
            // The rest of this frame may still change the document.
            let go_on =
                |own: &mut Self| if own.session.needs_saving() { own.guard_work(then) } else { then(own) };
            editor.save_before(Some(Box::new(go_on)));
        };
        let choices = Choice::either(then, ("Save", save), ("Don't save", |editor, then| then(editor)));
        self.question(format!("Save changes to {}?", self.session.title()), text, choices);
    }

    pub(super) fn remember_file(&mut self) {
        if let Some(path) = self.session.path() {
            self.view.recent.retain(|own| own != path);
            self.view.recent.insert(0, path.to_owned());
            self.view.recent.truncate(RECENT_FILES);
        }
    }
}
