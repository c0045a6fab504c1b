//! What a panel is, and what it is given. A panel reads state and queues actions; it never imports another panel.

use std::borrow::Cow;

use egui::{Response, Ui};
use lissom::Time;
use lissom_model::{Draft, Edited, Selection, Session};

use crate::command::{Command, Commands};
use crate::editor::Editor;
use crate::sound::Sounds;
use crate::view::{Region, View};
use crate::widgets::{self, Icon};

pub trait Panel {
    /// Where it goes.
    fn region(&self) -> Region;

    /// Whether it has a place in the window now.
    fn applies(&self, _session: &Session) -> bool {
        true
    }

    /// Controls for the right end of its title strip, laid out from right to left.
    fn header(&mut self, _ui: &mut Ui, _cx: &mut Cx) {}

    /// `ui` fills the region, with no margin.
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx);
}

pub(crate) type Action = Box<dyn FnOnce(&mut Editor)>;

/// One frame's view of the editor. Actions run in order once everything has been drawn.
pub struct Cx<'a> {
    pub session: &'a Session,
    pub view: &'a mut View,
    pub sounds: &'a Sounds,
    pub commands: &'a Commands,
    pub(crate) asks: &'a [&'static str],
    pub(crate) actions: Vec<Action>,
    pub(crate) hint: Cow<'static, str>,
}

impl Cx<'_> {
    pub fn act(&mut self, action: impl FnOnce(&mut Editor) + 'static) {
        self.actions.push(Box::new(action));
    }

    /// Makes one undo step. A refusal shows in the status line.
    pub fn edit(&mut self, name: impl Into<String>, edit: impl FnOnce(&mut Draft) -> Edited + 'static) {
        self.change(false, name, edit);
    }

    /// Call it on each frame of a drag with the whole change so far: `edit` gets the state as it was at the press.
    /// Releasing the pointer makes one undo step, and Esc restores.
    pub fn drag(&mut self, name: impl Into<String>, edit: impl FnOnce(&mut Draft) -> Edited + 'static) {
        self.change(true, name, edit);
    }

    /// [`drag`](Self::drag) or [`edit`](Self::edit), for a control that can be both dragged and typed into.
    pub fn change(
        &mut self,
        is_drag: bool,
        name: impl Into<String>,
        edit: impl FnOnce(&mut Draft) -> Edited + 'static,
    ) {
        let name = name.into();
        self.act(move |editor| if is_drag { editor.drag(&name, edit) } else { editor.edit(&name, edit) });
    }

    pub fn select(&mut self, change: impl FnOnce(&mut Selection) + 'static) {
        self.act(move |editor| editor.session.select(change));
    }

    pub fn seek(&mut self, time: Time) {
        self.act(move |editor| editor.session.seek(time));
    }

    /// The time in a field of seconds: on a frame if it was dragged while snapping, and otherwise as typed.
    pub fn dragged_time(&self, change: widgets::Change) -> Time {
        let time = Time::from_seconds(change.value);
        if change.is_drag && self.view.snap { self.session.frame_rate().snap(time) } else { time }
    }

    pub fn run(&mut self, id: &str) {
        let command = *self.commands.get(id);
        self.act(move |editor| command.run(editor));
    }

    /// Whether a [`Command::ask`] with this id has just run.
    pub fn asked(&self, id: &str) -> bool {
        self.asks.contains(&id)
    }

    /// Says in the status line what the pointer can do now. The last call in a frame counts.
    pub fn hint(&mut self, text: impl Into<Cow<'static, str>>) {
        self.hint = text.into();
    }

    pub fn applies(&self, command: &Command) -> bool {
        (command.applies)(self.session, self.view)
    }

    pub fn is_checked(&self, command: &Command) -> bool {
        command.checked.is_some_and(|checked| checked(self.session, self.view))
    }

    /// The command's first shortcut as menus show it, or nothing.
    pub fn shortcut_label(&self, ui: &Ui, command: &Command) -> String {
        command.shortcuts(self.view).next().map(|shortcut| shortcut.label(ui.ctx())).unwrap_or_default()
    }

    /// Fills a context menu with those of `ids` that apply. `"-"` is a line between groups.
    pub fn menu_items(&mut self, ui: &mut Ui, ids: &[&str]) {
        let (mut has_items, mut wants_line) = (false, false);
        for id in ids {
            if *id == "-" {
                wants_line = has_items;
            } else if self.applies(self.commands.get(id)) {
                if std::mem::take(&mut wants_line) {
                    ui.separator();
                }
                self.menu_item(ui, self.commands.get(id), self.commands.get(id).name);
                has_items = true;
            }
        }
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: &Command, label: &str) {
        let (keys, is_checked) = (self.shortcut_label(ui, command), self.is_checked(command));
        let item = |ui: &mut Ui| widgets::menu_item(ui, label, &keys, is_checked);
        if ui.add_enabled(self.applies(command), item).clicked() {
            self.run(command.id);
        }
    }

    /// A button that runs a command, lit while the command is checked.
    pub fn icon_button(&mut self, ui: &mut Ui, icon: Icon, id: &str) -> Response {
        self.button(ui, id, |ui, name, is_on| widgets::icon_button(ui, icon, name, is_on))
    }

    /// A word that runs a command, lit while the command is checked.
    pub fn chip(&mut self, ui: &mut Ui, label: &str, id: &str) -> Response {
        self.button(ui, id, |ui, _, is_on| widgets::chip(ui, label, is_on))
    }

    /// Lets `show` draw a command's button from its name and whether it is checked.
    pub fn button(
        &mut self,
        ui: &mut Ui,
        id: &str,
        show: impl FnOnce(&mut Ui, &str, bool) -> Response,
    ) -> Response {
        let command = self.commands.get(id);
        let is_checked = self.is_checked(command);
        let response =
            ui.add_enabled(self.applies(command), |ui: &mut Ui| show(ui, command.name, is_checked));
        if response.clicked() {
            self.run(id);
        }
        response.on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.label(command.full_name());
                ui.weak(self.shortcut_label(ui, command));
            });
        })
    }
}
