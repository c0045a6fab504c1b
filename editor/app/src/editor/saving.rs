//! Saving, on another thread. Editing goes on meanwhile; only what would leave the document waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use lissom_model::{Refusal, Save, Saved, Session, Unsaved};

use super::wording::file_name;
use super::{Choice, Editor, Then};
use crate::sound::write_embedded;

/// On success, also the sample's sounds that were already there with other contents.
type Outcome = Result<(Saved, Vec<&'static str>), Unsaved>;

/// A save that the editor has yet to take in. Dropping it waits for the file to be written.
pub(super) struct Saving {
    path: PathBuf,
    outcome: Arc<OnceLock<Outcome>>,
    thread: Option<JoinHandle<()>>,
    /// What a dialog is waiting to do next, unless that has been cancelled.
    awaited: Option<Then>,
    /// Whether Save was asked for again meanwhile.
    is_due_again: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Over {
    /// Only what the editor last read or wrote.
    Known,
    /// The user has been asked.
    Anything,
}

impl Drop for Saving {
    fn drop(&mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Editor {
    /// Saves, asking where if the document has no RON file yet.
    pub fn save(&mut self) {
        match &mut self.saving {
            Some(saving) => saving.is_due_again = true,
            None => self.save_before(None),
        }
    }

    pub fn save_as(&mut self) {
        self.save_as_before(None);
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// Takes in a save that has ended. Call it on each frame with no dialog and no drag.
    pub fn follow_save(&mut self) {
        self.end_save(None);
    }

    /// Goes on to `next` only if saving succeeds.
    pub(super) fn save_before(&mut self, next: Option<Then>) {
        match self.session.save_path().map(Path::to_owned) {
            Some(path) => self.write(path, Over::Known, next),
            None => self.save_as_before(next),
        }
    }

    /// Runs `next` once any save that is under way has succeeded, behind a dialog if that takes long.
    pub(super) fn after_saving(&mut self, next: impl FnOnce(&mut Self) + 'static) {
        let Some(saving) = &mut self.saving else { return next(self) };
        saving.awaited = Some(Box::new(next));
        let (title, outcome) = (format!("Saving {}", file_name(&saving.path)), saving.outcome.clone());
        self.in_background(
            title,
            move |_| _ = outcome.wait(),
            |editor, ()| {
                let next = editor.saving.as_mut().and_then(|saving| saving.awaited.take());
                editor.end_save(next);
            },
        );
    }

    fn save_as_before(&mut self, next: Option<Then>) {
        let name = Path::new(&self.session.title()).with_extension(Session::EXTENSION);
        let name = Some(name.to_string_lossy().into_owned());
        self.choose_file("Save as", &[Session::EXTENSION], name, |editor, path| {
            editor.write(path, Over::Anything, next)
        });
    }

    fn write(&mut self, path: PathBuf, over: Over, next: Option<Then>) {
        self.after_saving(move |editor| {
            let (save, outcome) = (editor.session.start_save(&path), Arc::<OnceLock<Outcome>>::default());
            let save = if over == Over::Anything { save.overwriting() } else { save };
            let (told, to) = (outcome.clone(), path.clone());
            let thread = Some(std::thread::spawn(move || {
                let crashed = |_| Err(Unsaved::Failed(Refusal::new("Saving crashed.")));
                _ = told.set(catch_unwind(AssertUnwindSafe(|| write_all(save, &to))).unwrap_or_else(crashed));
            }));
            editor.saving = Some(Saving { path, outcome, thread, awaited: None, is_due_again: false });
            next.into_iter().for_each(|next| editor.after_saving(next));
        });
    }

    fn end_save(&mut self, next: Option<Then>) {
        let Some(saving) = self.saving.take_if(|saving| saving.outcome.get().is_some()) else { return };
        let (saved, different) = match saving.outcome.wait().clone() {
            Ok(done) => done,
            Err(unsaved) => return self.explain(unsaved, saving.path.clone(), next),
        };
        self.session.finish_save(saved);
        self.remember_file();
        let caveat = match (self.session.is_modified(), self.session.pending().is_empty()) {
            (true, _) => ", without your latest changes",
            (false, false) => ", without the unkeyed changes",
            (false, true) => "",
        };
        self.say(format!("Saved {}{caveat}", self.session.title()));
        if saving.is_due_again && self.session.needs_saving() {
            self.save_before(None);
        }
        if different.is_empty() {
            return next.into_iter().for_each(|next| self.after_saving(next));
        }
        let text = "These were already there with other contents. They were kept, and the saved document plays them:";
        self.alert("Saved, with other sounds", format!("{text}\n\n{}", different.join("\n")));
    }

    fn explain(&mut self, unsaved: Unsaved, path: PathBuf, next: Option<Then>) {
        match unsaved {
            Unsaved::ChangedOnDisk => self.question(
                format!("{} has changed on disk", file_name(&path)),
                "Something else has written to it since it was opened or saved here. Overwriting loses that change.",
                Choice::either(
                    (path, next),
                    ("Save as…", |editor, (_, next)| editor.save_as_before(next)),
                    ("Overwrite", |editor, (path, next)| editor.write(path, Over::Anything, next)),
                ),
            ),
            Unsaved::Failed(refusal) => self.question(
                "Could not save",
                format!("{refusal}\n\nYour work is still here, and the file is as it was."),
                vec![Choice::new("Save as…", |editor| editor.save_as_before(next))],
            ),
        }
    }
}

fn write_all(save: Save, path: &Path) -> Outcome {
    // A sample's sounds go first, so that the document never names files that are not there.
    let different = write_embedded(save.document(), path).map_err(|error| {
        Unsaved::Failed(Refusal::new(format!("cannot write the sample's sounds: {error}")))
    })?;
    Ok((save.write()?, different))
}
