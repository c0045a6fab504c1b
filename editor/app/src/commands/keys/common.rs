//! What the tables of key commands share.

use lissom::Clip;
use lissom_model::Session;
use lissom_model::keys::{self, KeySelection};

use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::key_view::key_edit;
use crate::view::{Region, View};
use crate::words::count;

pub const KEY_REGIONS: &[Region] = &[Region::Curves, Region::DopeSheet];

pub fn has_clip(session: &Session, _: &View) -> bool {
    session.clip().is_some()
}

pub fn has_tracks(session: &Session, _: &View) -> bool {
    session.clip().is_some_and(|(_, clip)| !clip.tracks.is_empty())
}

/// Keys or events.
pub fn has_selection(session: &Session, _: &View) -> bool {
    !session.selection().keys.is_empty()
}

pub fn has_keys(session: &Session, _: &View) -> bool {
    session.selection().keys.tracks().len() > 0
}

/// A command on the selected keys, in a submenu of the Key menu.
pub const fn on_keys(
    submenu: &'static str,
    id: &'static str,
    name: &'static str,
    run: fn(&mut Editor),
) -> Command {
    Command::new(id, name, run).menu(Menu::Key, 2).submenu(submenu).within(KEY_REGIONS).when(has_keys)
}

/// Changes the open clip and its selected keys as one undo step. Returns the result, unless the edit was refused.
pub fn change<T>(
    editor: &mut Editor,
    name: &str,
    change: impl FnOnce(&mut Clip, &mut KeySelection) -> T,
) -> Option<T> {
    let mut result = None;
    let edit = key_edit(|clip, selection| result = Some(change(clip, selection)));
    editor
        .session
        .edit(name, editor.view.keys.linked(edit))
        .map_err(|refusal| editor.complain(refusal))
        .ok()?;
    result
}

/// [`change`], for an edit of whole keys that must leave a vector's unselected curves alone.
pub fn change_apart<T>(
    editor: &mut Editor,
    name: &str,
    edit: impl FnOnce(&mut Clip, &mut KeySelection) -> T,
) -> Option<T> {
    change(editor, name, |clip, selection| {
        keys::isolate(clip, selection);
        edit(clip, selection)
    })
}

/// Such as `2 keys and 1 event`.
pub fn describe(selection: &KeySelection) -> String {
    let parts = [(selection.key_count(), "key"), (selection.events.len(), "event")];
    let parts =
        parts.into_iter().filter(|(number, _)| *number > 0).map(|(number, thing)| count(number, thing));
    parts.collect::<Vec<_>>().join(" and ")
}
