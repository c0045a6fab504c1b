//! One frame: take input, draw everything, then run what was queued.

use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Popup, Ui, ViewportCommand};
use lissom_model::Session;

use crate::command::Commands;
use crate::dialogs::Dialogs;
use crate::editor::{Dialog, Editor};
use crate::panel::{Cx, Panel};
use crate::shortcut::Shortcut;
use crate::{chrome, commands, panels, theme};

const VIEW_KEY: &str = "view";
/// What a panel is asked when it is to open a text field.
const TYPING_ASKS: [&str; 6] =
    ["node.find", "node.rename", "node.type_text", "animation.rename", "step.rename", "keys.rename_event"];

pub struct App {
    pub editor: Editor,
    pub commands: Commands,
    panels: Vec<Box<dyn Panel>>,
    dialogs: Dialogs,
    title: String,
    /// egui's clock at the last frame, while playing.
    played_at: Option<f64>,
    has_fonts: bool,
}

/// The window's title.
pub(crate) fn title(session: &Session) -> String {
    format!("{}{} - Lissom", session.title(), if session.needs_saving() { "*" } else { "" })
}

/// Asks for a frame, from any thread.
pub(crate) fn waker(context: &Context) -> impl Fn() + Send + use<> {
    let context = context.clone();
    move || context.request_repaint()
}

impl App {
    pub fn new(context: &eframe::CreationContext, session: Session) -> Self {
        theme::install(&context.egui_ctx);
        // Zooming is a command like any other.
        context.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let view =
            context.storage.and_then(|storage| eframe::get_value(storage, VIEW_KEY)).unwrap_or_default();
        Self {
            editor: Editor::new(session, view),
            commands: commands::all(),
            panels: panels::all(context),
            dialogs: Dialogs::default(),
            title: String::new(),
            played_at: None,
            has_fonts: false,
        }
    }

    /// Chooses files with the desktop's dialog where there is one.
    #[must_use]
    pub fn with_system_dialogs(mut self) -> Self {
        self.dialogs.use_system_dialogs();
        self
    }

    /// Whether it is waiting for work on another thread, such as reading a file.
    pub fn is_working(&self) -> bool {
        self.dialogs.has_task()
            || matches!(self.editor.dialog, Some(Dialog::Task(_)))
            || (self.editor.is_saving() && !self.is_engaged())
    }

    /// Whether a dialog or a drag is under way.
    fn is_engaged(&self) -> bool {
        self.dialogs.is_open() || self.editor.dialog.is_some() || self.editor.session.before_drag().is_some()
    }

    /// Whether a text field will have the focus after the next frame.
    fn awaits_field(&self) -> bool {
        self.editor.asks.iter().any(|id| TYPING_ASKS.contains(id))
    }

    fn play(&mut self, context: &Context) {
        if let Some(before) = self.played_at {
            let Editor { session, sounds, .. } = &mut self.editor;
            sounds.advance(session, Instant::now(), context.time() - before);
        }
    }

    fn take_window_events(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.editor.is_quitting {
            self.editor.quit();
            if !self.editor.is_quitting {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        let dropped: Vec<_> =
            context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        // A dialog counts on the document staying as it is.
        if dropped.is_empty() || !self.dialogs.is_open() {
            self.editor.take_dropped(dropped);
        } else {
            self.editor.complain("Close the dialog first, and then drop the file again");
        }
        let is_press = |event: &Event| {
            matches!(event, Event::PointerButton { pressed: true, .. } | Event::Key { pressed: true, .. })
        };
        if context.input(|input| input.events.iter().any(is_press)) {
            self.editor.notice = None;
        }
        if context.input(|input| input.key_pressed(Key::Escape) && input.pointer.any_down()) {
            self.editor.session.cancel_drag();
            self.editor.is_drag_cancelled = true;
        }
    }

    fn follow_disk(&mut self, context: &Context) {
        if !self.is_engaged() {
            self.editor.follow_save();
        }
        let is_busy = self.is_engaged()
            || context.input(|input| input.pointer.any_down())
            || context.text_edit_focused();
        if !is_busy {
            self.editor.follow_disk(waker(context));
        }
    }

    /// Removes the key presses that are shortcuts from the input. Each comes with whether it is a repeat.
    fn take_shortcuts(&mut self, context: &Context) -> Vec<(Shortcut, bool)> {
        let mut pressed = Vec::new();
        let is_busy = self.editor.session.before_drag().is_some() || self.editor.is_drag_cancelled;
        if is_busy || self.dialogs.is_open() || Popup::is_any_open(context) {
            return pressed;
        }
        let is_typing = context.text_edit_focused() || self.awaits_field();
        context.input_mut(|input| {
            let held = input.modifiers;
            input.events.retain(|event| {
                let shortcut =
                    Shortcut::pressed(event, held).filter(|own| !is_typing || own.works_while_typing());
                if let (Some(_), Event::Paste(text)) = (shortcut, event) {
                    self.editor.clipboard.clone_from(text);
                }
                let bound =
                    shortcut.filter(|shortcut| self.commands.bound(*shortcut, &self.editor).is_some());
                pressed.extend(shortcut.map(|own| (own, matches!(event, Event::Key { repeat: true, .. }))));
                bound.is_none()
            });
        });
        if is_typing && !pressed.is_empty() {
            // What was typed takes effect before the command does.
            context.memory_mut(|memory| memory.stop_text_input());
        }
        pressed
    }

    /// What tells whether the frame just drawn is out of date, for actions that repeat on every frame of a drag.
    fn fingerprint(&self) -> impl PartialEq + use<> {
        let Editor { session, notice, .. } = &self.editor;
        (
            session.revision(),
            session.end(),
            *session.transport(),
            session.pending().clone(),
            session.parameters().clone(),
            notice.clone(),
        )
    }

    fn finish(&mut self, context: &Context) {
        let editor = &mut self.editor;
        if !context.input(|input| input.pointer.any_down()) {
            editor.is_drag_cancelled = false;
            if editor.session.before_drag().is_some() && !self.dialogs.is_previewing() {
                editor.session.end_drag();
                context.request_repaint();
            }
        }
        editor.autosave();
        if std::mem::take(&mut editor.has_copied) {
            context.copy_text(editor.clipboard.clone());
        }
        if editor.is_quitting {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.played_at = editor.session.transport().playing().map(|_| context.time());
        if self.played_at.is_some() || editor.dialog.is_some() || !editor.asks.is_empty() {
            context.request_repaint();
        }
        if editor.is_saving() {
            context.request_repaint_after(Duration::from_millis(50));
        }
        let title = title(&editor.session) + if editor.is_saving() { " (saving)" } else { "" };
        if self.title != title {
            self.title = title;
            context.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        // Fonts that are set during a frame arrive with the next.
        if !std::mem::replace(&mut self.has_fonts, true) {
            return context.request_repaint();
        }
        self.play(&context);
        self.take_window_events(&context);
        self.follow_disk(&context);
        self.dialogs.open_requested(&context, &mut self.editor);
        let shortcuts = self.take_shortcuts(&context);

        let asks = std::mem::take(&mut self.editor.asks);
        let Editor { session, view, notice, sounds, .. } = &mut self.editor;
        view.follow_blend(session);
        let commands = &self.commands;
        let mut cx =
            Cx { session, view, sounds, commands, asks: &asks, actions: Vec::new(), hint: "".into() };
        chrome::show(ui, &mut cx, &mut self.panels, notice.as_ref());
        self.dialogs.show(&context, &mut cx);

        let (actions, drawn) = (cx.actions, self.fingerprint());
        let is_held_still = context.input(|input| input.pointer.any_down() && input.events.is_empty());
        let has_acted = !shortcuts.is_empty() || !(actions.is_empty() || is_held_still);
        actions.into_iter().for_each(|action| action(&mut self.editor));
        for (shortcut, is_repeat) in shortcuts {
            // In a slow frame, what follows the key that opens a dialog or a field was typed for that.
            if self.editor.dialog.is_some() || self.awaits_field() {
                break;
            }
            let command = self.commands.bound(shortcut, &self.editor);
            command.filter(|own| own.repeats || !is_repeat).inspect(|command| command.run(&mut self.editor));
        }
        self.editor.follow_sound(Instant::now());
        if has_acted || drawn != self.fingerprint() {
            context.request_repaint();
        }
        self.finish(&context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, VIEW_KEY, &self.editor.view);
    }

    fn clear_color(&self, _visuals: &egui::Visuals) -> [f32; 4] {
        theme::PANEL.to_normalized_gamma_f32()
    }
}
