//! The dialogs. An action asks for one through [`Editor::dialog`], and it lives here while it is open.

mod browser;
mod buttons;
mod export;
mod palette;
mod question;
mod reduce;
mod retarget;
mod shortcuts;
mod system_files;
mod task;

use std::collections::VecDeque;

use egui::{Align2, Color32, Context, Frame, Id, Modal, Ui, vec2};

use crate::editor::{Dialog, Editor, Question, Task};
use crate::panel::Cx;
use crate::theme;

enum Open {
    Palette(palette::Palette),
    Shortcuts(shortcuts::Shortcuts),
    Export(export::Export),
    Reduce(reduce::Reduce),
    Retarget(retarget::Retarget),
    Task(Task),
    Question(Question),
    Browser(browser::Browser),
    System(system_files::SystemDialog),
}

#[derive(Default)]
pub(crate) struct Dialogs {
    open: Option<Open>,
    /// Messages that came, as from a finished export, while a dialog was open.
    waiting: VecDeque<Question>,
    has_system_dialogs: bool,
}

impl Dialogs {
    pub fn use_system_dialogs(&mut self) {
        self.has_system_dialogs = system_files::has_desktop();
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the open dialog shows its result as a drag, which it ends itself.
    pub fn is_previewing(&self) -> bool {
        matches!(self.open, Some(Open::Reduce(_)))
    }

    pub fn has_task(&self) -> bool {
        matches!(self.open, Some(Open::Task(_)))
    }

    pub fn open_requested(&mut self, context: &Context, editor: &mut Editor) {
        let dialog = match editor.dialog.take() {
            Some(Dialog::Question(message)) if message.choices.is_empty() && self.is_open() => {
                return self.waiting.push_back(message);
            }
            Some(dialog) => dialog,
            None if !self.is_open()
                && let Some(message) = self.waiting.pop_front() =>
            {
                Dialog::Question(message)
            }
            None => return,
        };
        if self.is_previewing() {
            editor.session.cancel_drag();
        }
        self.open = Some(match dialog {
            Dialog::Palette => Open::Palette(palette::Palette::default()),
            Dialog::Shortcuts => Open::Shortcuts(shortcuts::Shortcuts::default()),
            Dialog::Export => Open::Export(export::Export::new(&editor.session)),
            Dialog::Reduce => match reduce::Reduce::new(&editor.session) {
                Some(own) => Open::Reduce(own),
                None => return,
            },
            Dialog::Retarget => match retarget::Retarget::new(&editor.session) {
                Some(retarget) => Open::Retarget(retarget),
                None => return editor.complain("The open animation moves no skeleton"),
            },
            Dialog::Task(task) => Open::Task(task),
            Dialog::Question(question) => Open::Question(question),
            Dialog::File(request) => {
                let folder = editor.folder_for(&request);
                match self.has_system_dialogs {
                    true => Open::System(system_files::SystemDialog::new(context, request, folder)),
                    false => Open::Browser(browser::Browser::new(request, folder)),
                }
            }
        });
    }

    pub fn show(&mut self, context: &Context, cx: &mut Cx) {
        let Some(open) = self.open.take() else { return };
        self.open = match open {
            Open::Palette(own) => modal(context, "palette", 520.0, |ui| own.show(ui, cx)).map(Open::Palette),
            Open::Shortcuts(own) => modal(context, "keys", 620.0, |ui| own.show(ui, cx)).map(Open::Shortcuts),
            Open::Export(own) => modal(context, "export", 470.0, |ui| own.show(ui, cx)).map(Open::Export),
            Open::Reduce(own) => {
                let own = beside_stage(context, "reduce", |ui| own.show(ui, cx));
                if own.is_none() {
                    cx.act(|editor| editor.session.cancel_drag());
                }
                own.map(Open::Reduce)
            }
            Open::Retarget(own) => {
                modal(context, "retarget", 500.0, |ui| own.show(ui, cx)).map(Open::Retarget)
            }
            Open::Task(own) => {
                // A stray click outside must not cancel it.
                let mut running = None;
                modal(context, "task", 400.0, |ui| {
                    running = task::show(ui, cx, own);
                    Some(())
                });
                running.map(Open::Task)
            }
            Open::Question(own) => {
                modal(context, "question", 440.0, |ui| question::show(ui, cx, own)).map(Open::Question)
            }
            Open::Browser(own) => modal(context, "files", 600.0, |ui| own.show(ui, cx)).map(Open::Browser),
            Open::System(own) => match own.poll(cx) {
                system_files::Answer::Waiting(own) => {
                    Modal::new(Id::unique("waiting"))
                        .show(context, |ui| ui.label("Choose a file in the other window"));
                    Some(Open::System(own))
                }
                system_files::Answer::Unavailable(request, folder) => {
                    self.has_system_dialogs = false;
                    context.request_repaint();
                    Some(Open::Browser(browser::Browser::new(request, folder)))
                }
                system_files::Answer::Given => None,
            },
        };
        if self.open.is_none() {
            context.request_repaint();
        }
    }
}

/// `contents` gives back the dialog's state if it stays open. Esc or a click outside closes it.
fn modal<T>(
    context: &Context,
    name: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let id = Id::unique(name);
    let drop = (context.content_rect().height() * 0.14).round();
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, drop));
    let frame = Frame::window(&context.global_style());
    let modal = Modal::new(id).area(area).frame(frame).backdrop_color(theme::SHADOW.gamma_multiply(0.45));
    let shown = modal.show(context, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    if shown.should_close() { None } else { shown.inner }
}

/// For a dialog that previews: over the inspector, with nothing dimmed, and not closed by a stray click.
fn beside_stage<T>(context: &Context, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let id = Id::unique(name);
    let area = Modal::default_area(id).anchor(Align2::RIGHT_TOP, vec2(-4.0, 44.0));
    let frame = Frame::window(&context.global_style());
    let modal = Modal::new(id).area(area).frame(frame).backdrop_color(Color32::TRANSPARENT);
    let shown = modal.show(context, |ui| {
        ui.set_width(270.0);
        contents(ui)
    });
    shown.inner
}
