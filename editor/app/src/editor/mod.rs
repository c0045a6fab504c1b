//! Everything that commands and queued actions can change.

mod documents;
mod exchange;
mod safekeeping;
mod saving;
mod sounds;
mod tasks;
mod wording;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use lissom_model::{Draft, Edited, Session};
pub use tasks::Task;

use crate::sound::Sounds;
use crate::view::View;

/// A message in the status line, which stays until the next key or click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// What is in front of the window, taking all input.
pub enum Dialog {
    Palette,
    Shortcuts,
    Export,
    Reduce,
    Retarget,
    Task(Task),
    Question(Question),
    File(FileRequest),
}

/// A message with buttons. Enter picks the first choice, and Esc none.
pub struct Question {
    pub title: String,
    pub text: String,
    pub choices: Vec<Choice>,
    /// What the button that picks none says.
    pub dismissal: &'static str,
}

pub struct Choice {
    pub label: &'static str,
    pub then: Then,
}

/// What to do once something else is done.
pub type Then = Box<dyn FnOnce(&mut Editor)>;

/// What to do with a chosen file.
pub type WithFile = Box<dyn FnOnce(&mut Editor, PathBuf)>;

pub struct FileRequest {
    pub title: &'static str,
    /// In lower case. A name to save under gets the first, unless it has one of them.
    pub extensions: &'static [&'static str],
    /// The name to suggest for a file to write, or `None` to choose a file to read.
    pub save_as: Option<String>,
    pub then: WithFile,
}

impl Choice {
    pub fn new(label: &'static str, then: impl FnOnce(&mut Editor) + 'static) -> Self {
        Self { label, then: Box::new(then) }
    }

    /// Two choices, of which the one that is picked gets `subject`.
    pub fn either<T: 'static>(subject: T, first: Use<T>, second: Use<T>) -> Vec<Self> {
        let subject = Rc::new(Cell::new(Some(subject)));
        let choice = |(label, then): Use<T>| {
            let subject = subject.clone();
            Self::new(label, move |editor| subject.take().into_iter().for_each(|own| then(editor, own)))
        };
        vec![choice(first), choice(second)]
    }
}

/// A choice's label, and what it does with a `T`.
type Use<T> = (&'static str, fn(&mut Editor, T));

pub struct Editor {
    pub session: Session,
    pub view: View,
    pub sounds: Sounds,
    pub notice: Option<Notice>,
    pub dialog: Option<Dialog>,
    /// What panels are asked to do in the next frame.
    pub(crate) asks: Vec<&'static str>,
    pub(crate) clipboard: String,
    /// Whether the system's clipboard has yet to get `clipboard`.
    pub(crate) has_copied: bool,
    /// After Esc, until the pointer is released.
    pub(crate) is_drag_cancelled: bool,
    pub(crate) is_quitting: bool,
    safekeeping: safekeeping::Safekeeping,
    saving: Option<saving::Saving>,
    /// Where each file dialog, by its title, last found a file for this document, by [`View::opened`].
    folders: BTreeMap<(u64, &'static str), PathBuf>,
}

impl Editor {
    pub fn new(session: Session, view: View) -> Self {
        Self {
            session,
            view,
            sounds: Sounds::default(),
            folders: BTreeMap::new(),
            notice: None,
            dialog: None,
            asks: Vec::new(),
            clipboard: String::new(),
            has_copied: false,
            is_drag_cancelled: false,
            is_quitting: false,
            safekeeping: Default::default(),
            saving: None,
        }
    }

    /// [`Session::edit`], with a refusal shown in the status line.
    pub fn edit(&mut self, name: &str, edit: impl FnOnce(&mut Draft) -> Edited) {
        let orphans = self.session.document().comments.orphans();
        if let Err(refusal) = self.session.edit(name, self.view.keys.linked(edit)) {
            self.complain(refusal);
        } else if self.session.document().comments.orphans() > orphans {
            self.say("The comments on what you deleted stay in the file, marked [deleted]");
        }
    }

    /// [`Session::drag`], with a refusal shown in the status line for as long as it holds.
    pub fn drag(&mut self, name: &str, edit: impl FnOnce(&mut Draft) -> Edited) {
        if !self.is_drag_cancelled {
            self.notice = None;
            if let Err(refusal) = self.session.drag(name, self.view.keys.linked(edit)) {
                self.complain(refusal);
            }
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false });
    }

    pub fn complain(&mut self, reason: impl ToString) {
        self.notice = Some(Notice { text: reason.to_string(), is_error: true });
    }

    /// Shows a message that must not be missed.
    pub fn alert(&mut self, title: impl Into<String>, text: impl ToString) {
        self.question(title, text, Vec::new());
    }

    pub fn question(&mut self, title: impl Into<String>, text: impl ToString, choices: Vec<Choice>) {
        let dismissal = if choices.is_empty() { "OK" } else { "Cancel" };
        self.put(Question { title: title.into(), text: text.to_string(), choices, dismissal });
    }

    fn put(&mut self, question: Question) {
        self.dialog = Some(Dialog::Question(question));
    }

    /// Asks for a file to read, or with `save_as` for one to write.
    pub fn choose_file(
        &mut self,
        title: &'static str,
        extensions: &'static [&'static str],
        save_as: Option<String>,
        then: impl FnOnce(&mut Self, PathBuf) + 'static,
    ) {
        let then = Box::new(move |editor: &mut Self, path: PathBuf| {
            editor.folders.extend(path.parent().map(|folder| ((editor.view.opened, title), folder.into())));
            then(editor, path);
        });
        self.dialog = Some(Dialog::File(FileRequest { title, extensions, save_as, then }));
    }

    /// Where the dialog for `request` starts.
    pub(crate) fn folder_for(&self, request: &FileRequest) -> PathBuf {
        let last = self.folders.get(&(self.view.opened, request.title)).filter(|folder| folder.is_dir());
        last.cloned().unwrap_or_else(|| self.folder())
    }

    /// Makes `Cx::asked` true of `id` for the next frame.
    pub fn ask(&mut self, id: &'static str) {
        self.asks.push(id);
    }

    /// Puts `text` on the system's clipboard.
    pub fn copy(&mut self, text: String) {
        (self.clipboard, self.has_copied) = (text, true);
    }

    /// The text that was last pasted or copied.
    pub fn clipboard(&self) -> &str {
        &self.clipboard
    }
}
