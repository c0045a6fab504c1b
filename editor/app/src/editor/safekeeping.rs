//! Autosave, the offer to recover, and what to do when the file changes on disk.

use std::path::PathBuf;
use std::time::Duration;

use lissom_model::recovery::{Abandoned, Autosave};
use lissom_model::{DiskChange, DiskWatch, Revision};

use super::{Choice, Editor, Question};

#[derive(Default)]
pub(super) struct Safekeeping {
    autosave: Option<Autosave>,
    watch: DiskWatch,
    /// Whether to look for abandoned work when the user is next free.
    is_offer_due: bool,
}

impl Editor {
    /// Keeps unsaved work in `folder` from now on, with `pause` between writes, and offers what is already there.
    pub fn start_autosave(&mut self, folder: PathBuf, pause: Duration, wake: impl Fn() + Send + 'static) {
        self.safekeeping.autosave = Some(Autosave::new(folder, pause, wake));
        self.safekeeping.is_offer_due = true;
    }

    /// Call it once a frame, after everything that could change the document.
    pub fn autosave(&mut self) {
        let Some(autosave) = &mut self.safekeeping.autosave else { return };
        match self.is_quitting {
            true => autosave.clear(),
            false => autosave.follow(&self.session),
        }
        if let Some(fault) = autosave.fault() {
            self.complain(format!("Autosave is failing, so save often: {fault}"));
        }
    }

    /// Call it on each frame in which the user may be interrupted. `wake` asks for another.
    pub fn follow_disk(&mut self, wake: impl Fn() + Send + 'static) {
        // Until a save is taken in, it looks like another program's.
        if self.is_saving() || (std::mem::take(&mut self.safekeeping.is_offer_due) && self.offer_recovery()) {
            return;
        }
        let Some(change) = self.safekeeping.watch.poll(&mut self.session, wake) else { return };
        let title = self.session.title();
        match change {
            DiskChange::Gone => {
                self.complain(format!("{title} is no longer on disk. Saving writes it again"))
            }
            DiskChange::Broken(fault) => self.complain(format!("Could not reload {title}: {fault}")),
            DiskChange::Revised(revision) if !self.session.is_modified() => self.reload(revision),
            DiskChange::Revised(revision) if self.session.already_holds(&revision) => self.reload(revision),
            DiskChange::Revised(revision) => self.put(Question {
                title: format!("{title} has changed on disk"),
                text: "You have unsaved changes too. If you reload, Undo brings yours back.".into(),
                choices: vec![Choice::new("Reload", |editor| editor.reload(revision))],
                dismissal: "Keep mine",
            }),
        }
    }

    /// Offers the abandoned work on the open file, or else the latest. Returns whether there was any.
    pub fn offer_recovery(&mut self) -> bool {
        let folder = self.safekeeping.autosave.as_ref().map(Autosave::folder);
        let all = folder.map(Abandoned::list).unwrap_or_default();
        let others = all.len().saturating_sub(1);
        let is_elsewhere = |work: &Abandoned| work.path().is_none() || work.path() != self.session.path();
        let Some(work) = all.into_iter().min_by_key(is_elsewhere) else { return false };
        let place = work.path().map_or(String::new(), |path| {
            format!(" Recovering leaves {} as it is until you save.", path.display())
        });
        let others = match others {
            0 => String::new(),
            1 => "\n\nOne more document can be recovered, from the File menu.".into(),
            _ => format!("\n\n{others} more documents can be recovered, from the File menu."),
        };
        let age = age(work.written.elapsed().unwrap_or_default());
        let title = format!("Recover unsaved work on {}?", work.title());
        let text = format!("Lissom closed before this was saved. It was last changed {age}.{place}{others}");
        let choices = Choice::either(work, ("Recover", Self::recover), ("Discard", Self::discard));
        self.put(Question { title, text, choices, dismissal: "Later" });
        true
    }

    fn recover(&mut self, work: Abandoned) {
        self.after_guarding_work(|editor| {
            let failure = format!("Could not recover {}", work.title());
            editor.in_background(
                format!("Recovering {}", work.title()),
                |_| work.recover().map(|session| (session, work)),
                |editor, recovered| match recovered {
                    Ok((session, work)) => {
                        editor.adopt(session, &[]);
                        editor.say(format!("Recovered {}. It is not saved yet", work.title()));
                        if let Some(autosave) = &mut editor.safekeeping.autosave {
                            autosave.take_over(&editor.session, work);
                        }
                    }
                    Err(refusal) => editor.alert(failure, refusal),
                },
            );
        });
    }

    fn discard(&mut self, work: Abandoned) {
        work.discard();
        self.offer_recovery();
    }

    fn reload(&mut self, revision: Revision) {
        let is_news = !self.session.already_holds(&revision);
        match self.session.reload(revision) {
            Ok(()) if is_news => {
                self.say(format!("Reloaded {}, which changed on disk", self.session.title()))
            }
            Ok(()) => {}
            Err(refusal) => self.complain(refusal),
        }
    }
}

fn age(age: Duration) -> String {
    match age.as_secs() / 60 {
        0..2 => "a moment ago".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
