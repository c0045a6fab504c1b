//! The desktop's own file dialog, waited for off the UI thread.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::Context;

use super::browser::with_extension;
use crate::editor::{Choice, FileRequest};
use crate::panel::Cx;

/// rfd answers a missing portal just as it does Cancel, only sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub(super) fn has_desktop() -> bool {
    !cfg!(target_os = "linux") || std::env::var_os("XDG_CURRENT_DESKTOP").is_some()
}

pub(super) struct SystemDialog {
    request: FileRequest,
    folder: PathBuf,
    answer: Receiver<(Option<PathBuf>, Duration)>,
}

pub(super) enum Answer {
    Waiting(SystemDialog),
    Given,
    Unavailable(FileRequest, PathBuf),
}

impl SystemDialog {
    pub fn new(context: &Context, request: FileRequest, folder: PathBuf) -> Self {
        let extensions: Vec<_> =
            request.extensions.iter().flat_map(|own| [own.to_string(), own.to_uppercase()]).collect();
        let dialog = rfd::AsyncFileDialog::new().set_title(request.title).set_directory(&folder);
        let dialog = dialog.add_filter(request.extensions.join(", "), &extensions);
        let choice: Pin<Box<dyn Future<Output = _> + Send>> = match &request.save_as {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None => Box::pin(dialog.pick_file()),
        };
        let ((sender, answer), context, opened) = (mpsc::channel(), context.clone(), Instant::now());
        std::thread::spawn(move || {
            let path = pollster::block_on(choice).map(|file| file.path().to_owned());
            if sender.send((path, opened.elapsed())).is_ok() {
                context.request_repaint();
            }
        });
        Self { request, folder, answer }
    }

    pub fn poll(self, cx: &mut Cx) -> Answer {
        let chosen = match self.answer.try_recv() {
            Err(TryRecvError::Empty) => return Answer::Waiting(self),
            Ok((Some(path), _)) => path,
            Ok((None, waited)) if waited > QUICKEST_CANCEL => return Answer::Given,
            Ok((None, _)) | Err(TryRecvError::Disconnected) => {
                return Answer::Unavailable(self.request, self.folder);
            }
        };
        let path = with_extension(chosen.clone(), &self.request);
        let then = self.request.then;
        // The desktop asked about replacing the name that was typed, not the one with its extension added.
        if path != chosen && path.exists() {
            let text = format!("{} already exists.", path.display());
            let replace = Choice::new("Replace", |editor| then(editor, path));
            cx.act(|editor| editor.question("Replace the file?", text, vec![replace]));
        } else {
            cx.act(|editor| then(editor, path));
        }
        Answer::Given
    }
}
