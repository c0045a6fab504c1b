//! Slow work on another thread, behind a dialog that shows its progress and can cancel it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use lissom_formats::Progress;
use lissom_model::{Draft, Edited};

use super::{Dialog, Editor, Then};

/// Work that ends this soon shows no dialog.
const GLANCE: Duration = Duration::from_millis(120);

/// What to do with the work's result.
type Outcome = Box<dyn FnOnce(&mut Editor) + Send>;

/// Dropping it cancels the work, and whatever that still gives is thrown away.
pub struct Task {
    pub title: String,
    progress: Progress,
    outcome: Receiver<Outcome>,
}

impl Task {
    /// How much is done, if the work can tell.
    pub fn share(&self) -> Option<f32> {
        Some(self.progress.share()).filter(|share| *share > 0.0)
    }

    /// What to do next, if the work ends within `patience`.
    pub fn outcome(&self, patience: Duration) -> Option<Then> {
        match self.outcome.recv_timeout(patience) {
            Ok(then) => Some(then),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                let title = format!("{} failed", self.title);
                Some(Box::new(|editor| editor.alert(title, "It crashed. The document is as it was.")))
            }
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Editor {
    /// Runs `work` on another thread, and gives its result to `then`. The document cannot change meanwhile.
    pub fn in_background<T: Send + 'static>(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let (sender, outcome) = mpsc::channel::<Outcome>();
        let task = Task { title: title.into(), progress: Progress::default(), outcome };
        let progress = task.progress.clone();
        std::thread::spawn(move || {
            let result = work(&progress);
            // Nobody is listening if it was cancelled.
            _ = sender.send(Box::new(move |editor| then(editor, result)));
        });
        match task.outcome(GLANCE) {
            Some(then) => then(self),
            None => self.dialog = Some(Dialog::Task(task)),
        }
    }

    /// Like [`in_background`](Self::in_background), for an edit, which is compiled there too and becomes one undo step.
    pub fn edit_in_background<T: Send + 'static>(
        &mut self,
        [title, name]: [String; 2],
        edit: impl FnOnce(&mut Draft, &Progress) -> Edited<T> + Send + 'static,
        then: impl FnOnce(&mut Self, Edited<T>) + Send + 'static,
    ) {
        let aside = self.session.aside();
        self.in_background(
            title,
            move |progress| {
                // The rest is for compiling.
                let own = progress.part(0.0, 0.8);
                aside.edit(|draft| {
                    edit(draft, &own).and_then(|result| Ok(own.report(1.0).map(|()| result)?))
                })
            },
            move |editor, edited| {
                let taken = edited
                    .and_then(|(aside, result)| editor.session.take_over(&name, aside).map(|()| result));
                then(editor, taken);
            },
        );
    }
}
