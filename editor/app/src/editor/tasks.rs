//! Slow work on another thread, behind a dialog that shows its progress and can cancel it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{Dialog, Editor, Then};

/// Work that ends this soon shows no dialog.
const GLANCE: Duration = Duration::from_millis(120);

/// What to do with the work's result.
type Outcome = Box<dyn FnOnce(&mut Editor) + Send>;

/// What the work and its dialog share.
#[derive(Default)]
pub struct Progress {
    /// The bits of a share from 0 to 1, which stays 0 for work that cannot tell.
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Says how much is done, and learns whether to stop.
    pub fn report(&self, share: f32) -> ControlFlow<()> {
        self.share.store(share.to_bits(), Ordering::Relaxed);
        if self.is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Dropping it cancels the work, and whatever that still gives is thrown away.
pub struct Task {
    pub title: String,
    progress: Arc<Progress>,
    outcome: Receiver<Outcome>,
}

impl Task {
    /// How much is done, if the work can tell.
    pub fn share(&self) -> Option<f32> {
        Some(f32::from_bits(self.progress.share.load(Ordering::Relaxed))).filter(|share| *share > 0.0)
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
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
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
        let task = Task { title: title.into(), progress: Arc::default(), outcome };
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
}
