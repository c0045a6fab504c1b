//! A command is defined once, and the menus, the palette, context menus, shortcuts and tests all use that.

use lissom_model::{Draft, Edited, Session};

use crate::editor::Editor;
use crate::shortcut::Shortcut;
use crate::view::{Region, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Add,
    Key,
    Step,
    Pose,
    Play,
    View,
    Help,
}

impl Menu {
    pub const ALL: [Self; 9] = [
        Self::File,
        Self::Edit,
        Self::Add,
        Self::Key,
        Self::Step,
        Self::Pose,
        Self::Play,
        Self::View,
        Self::Help,
    ];
}

/// A question about the editor's state.
pub type Condition = fn(&Session, &View) -> bool;

#[derive(Clone, Copy)]
enum Effect {
    Run(fn(&mut Editor)),
    Edit(fn(&mut Draft) -> Edited),
    Tap(fn(&mut Draft) -> Edited),
    Ask,
}

#[derive(Clone, Copy)]
pub struct Command {
    /// Never changes, because remapped shortcuts are stored under it.
    pub id: &'static str,
    pub name: &'static str,
    /// The menu, and the group within it. Lines part the groups.
    pub menu: Option<(Menu, u8)>,
    pub submenu: Option<&'static str>,
    /// The default shortcuts, with spaces between.
    pub keys: &'static str,
    /// Where the pointer must be for the shortcuts to work. Empty is anywhere.
    pub regions: &'static [Region],
    /// Whether holding the shortcut runs it again and again.
    pub repeats: bool,
    pub applies: Condition,
    pub checked: Option<Condition>,
    effect: Effect,
}

impl Command {
    /// A command that does anything to the editor.
    pub const fn new(id: &'static str, name: &'static str, run: fn(&mut Editor)) -> Self {
        Self { effect: Effect::Run(run), ..Self::ask(id, name) }
    }

    /// A command that makes one undo step, named after it.
    pub const fn edit(id: &'static str, name: &'static str, edit: fn(&mut Draft) -> Edited) -> Self {
        Self { effect: Effect::Edit(edit), ..Self::ask(id, name) }
    }

    /// An [`edit`](Self::edit) whose playhead is [`View::tapped_time`]. It must not read the pose, which is not moved.
    pub const fn tap(id: &'static str, name: &'static str, edit: fn(&mut Draft) -> Edited) -> Self {
        Self { effect: Effect::Tap(edit), ..Self::ask(id, name) }
    }

    /// A command that a panel carries out when it sees `Cx::asked`.
    pub const fn ask(id: &'static str, name: &'static str) -> Self {
        Self {
            id,
            name,
            menu: None,
            submenu: None,
            keys: "",
            regions: &[],
            repeats: false,
            applies: |_, _| true,
            checked: None,
            effect: Effect::Ask,
        }
    }

    pub const fn menu(self, menu: Menu, group: u8) -> Self {
        Self { menu: Some((menu, group)), ..self }
    }

    pub const fn submenu(self, title: &'static str) -> Self {
        Self { submenu: Some(title), ..self }
    }

    pub const fn keys(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    pub const fn within(self, regions: &'static [Region]) -> Self {
        Self { regions, ..self }
    }

    pub const fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub const fn when(self, applies: Condition) -> Self {
        Self { applies, ..self }
    }

    /// Makes it a switch, which is on while `checked` holds.
    pub const fn checked(self, checked: Condition) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// The name, with the submenu's title where there is no menu to show that.
    pub fn full_name(&self) -> String {
        self.submenu.map_or_else(|| self.name.into(), |title| format!("{title}: {}", self.name))
    }

    /// The user's shortcuts, or else the defaults.
    pub fn shortcuts<'a>(&self, view: &'a View) -> impl Iterator<Item = Shortcut> + use<'a> {
        let keys = view.shortcuts.get(self.id).map_or(self.keys, String::as_str);
        keys.split_whitespace().filter_map(Shortcut::parse)
    }

    /// Whether one key press could mean either command, if they had the same shortcut.
    pub fn competes_with(&self, other: &Self) -> bool {
        let are_global = self.regions.is_empty() && other.regions.is_empty();
        self.id != other.id && (are_global || self.regions.iter().any(|own| other.regions.contains(own)))
    }

    /// Does nothing where the command does not apply.
    pub fn run(&self, editor: &mut Editor) {
        if (self.applies)(&editor.session, &editor.view) {
            match self.effect {
                Effect::Run(run) => run(editor),
                Effect::Edit(edit) => editor.edit(&self.full_name(), edit),
                Effect::Tap(edit) => {
                    let time = editor.view.tapped_time(&editor.session);
                    editor.edit(&self.full_name(), |draft| {
                        draft.time = time;
                        edit(draft)
                    });
                }
                Effect::Ask => editor.ask(self.id),
            }
        }
    }
}

/// Every command.
pub struct Commands(Vec<Command>);

impl Commands {
    pub fn join(tables: &[&[Command]]) -> Self {
        Self(tables.concat())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Command> {
        self.0.iter()
    }

    /// Panics on an id that no table holds.
    pub fn get(&self, id: &str) -> &Command {
        self.iter().find(|command| command.id == id).unwrap_or_else(|| panic!("there is no command `{id}`"))
    }

    /// What a shortcut means now. A command for the region under the pointer comes before one for anywhere.
    pub fn bound(&self, shortcut: Shortcut, editor: &Editor) -> Option<&Command> {
        let Editor { session, view, .. } = editor;
        let candidates = || {
            let bound = self.iter().filter(|command| command.shortcuts(view).any(|own| own == shortcut));
            bound.filter(|command| (command.applies)(session, view))
        };
        let pointed =
            candidates().find(|command| view.pointed.is_some_and(|at| command.regions.contains(&at)));
        pointed.or_else(|| candidates().find(|command| command.regions.is_empty()))
    }
}
