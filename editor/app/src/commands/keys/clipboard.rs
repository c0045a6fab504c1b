//! Selecting, adding, copying, pasting and deleting keys and events.

use lissom::{Clip, Event, Time};
use lissom_model::keys::{self, CurveId, KeySelection, clipboard};

use super::common::{KEY_REGIONS, change, change_apart, describe, has_clip, has_selection, has_tracks};
use crate::channels;
use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::view::Region;
use crate::words::count;

pub const COMMANDS: &[Command] = &[
    edit("keys.cut", "Cut keys", "Ctrl+X", |editor| {
        copy(editor);
        delete(editor, "Cut");
    }),
    edit("keys.copy", "Copy keys", "Ctrl+C", copy),
    edit("keys.paste", "Paste keys", "Ctrl+V", |editor| paste(editor, false)).when(has_clip),
    edit("keys.paste_mirrored", "Paste mirrored", "Ctrl+Shift+V", |editor| paste(editor, true))
        .when(has_clip),
    edit("keys.duplicate", "Duplicate keys", "Ctrl+D", duplicate),
    edit("keys.delete", "Delete keys", "Delete Backspace X", |editor| delete(editor, "Deleted")),
    select("keys.select_all", "All", "Ctrl+A", |editor| select_between(editor, Time::MIN, Time::MAX)),
    select("keys.select_none", "None", "Alt+A", |editor| {
        editor.session.select(|selection| selection.keys.clear())
    })
    .when(has_selection),
    select("keys.select_column", "At the playhead", "K", |editor| {
        select_between(editor, editor.session.clip_time(), editor.session.clip_time());
    }),
    select("keys.select_earlier", "Up to the playhead", "Ctrl+OpenBracket", |editor| {
        select_between(editor, Time::MIN, editor.session.clip_time());
    }),
    select("keys.select_later", "From the playhead on", "Ctrl+CloseBracket", |editor| {
        select_between(editor, editor.session.clip_time(), Time::MAX);
    }),
    Command::new("keys.insert", "Insert keys on the curves", insert)
        .menu(Menu::Key, 1)
        .keys("I")
        .within(KEY_REGIONS)
        // Otherwise the same key is left to the command that keys nodes and their unkeyed changes.
        .when(|session, view| {
            session.pending().changes.is_empty() && !channels::focused(session, &view.keys).is_empty()
        }),
    Command::new("keys.add_event", "Add an event", add_event)
        .menu(Menu::Key, 1)
        .keys("M")
        .within(KEY_REGIONS)
        .when(has_clip),
    Command::new("keys.rename_event", "Rename the event", name_event)
        .menu(Menu::Key, 1)
        .keys("F2")
        .within(KEY_REGIONS)
        .when(|session, _| session.selection().keys.events.len() == 1),
];

const fn edit(id: &'static str, name: &'static str, keys: &'static str, run: fn(&mut Editor)) -> Command {
    Command::new(id, name, run).menu(Menu::Edit, 2).keys(keys).within(KEY_REGIONS).when(has_selection)
}

const fn select(id: &'static str, name: &'static str, keys: &'static str, run: fn(&mut Editor)) -> Command {
    edit(id, name, keys, run).submenu("Select keys").when(has_tracks)
}

/// In the dope sheet that is every row and the events; in the curve editor, the curves in focus.
fn select_between(editor: &mut Editor, from: Time, to: Time) {
    let is_sheet = editor.view.tab == Region::DopeSheet;
    let listed = channels::listed(&editor.session, &editor.view.keys);
    let shown = listed.iter().filter(|channel| is_sheet || channel.is_focused);
    let mut found = channels::keys_between(&editor.session, shown, (from, to));
    if let Some((_, clip)) = editor.session.clip().filter(|_| is_sheet) {
        found.events = keys::events_between(clip, from, to);
    }
    editor.session.select(|selection| selection.keys = found);
}

fn insert(editor: &mut Editor) {
    let (curves, time) = (
        channels::focused(&editor.session, &editor.view.keys),
        editor.view.tapped_clip_time(&editor.session),
    );
    change(editor, "Insert keys", |clip, selection| *selection = keys::insert_keys(clip, &curves, time));
}

fn add_event(editor: &mut Editor) {
    let time = editor.view.tapped_clip_time(&editor.session).max(Time::ZERO);
    change(editor, "Add an event", |clip, selection| {
        *selection = keys::add_event(clip, Event { time, name: "event".into() })
    });
    // During playback the next tap is another event, and no name.
    if editor.session.transport().playing().is_none() {
        name_event(editor);
    }
}

fn name_event(editor: &mut Editor) {
    editor.view.tab = Region::DopeSheet;
    editor.ask("keys.rename_event");
}

fn selected(editor: &Editor) -> Option<Clip> {
    editor.session.clip().map(|(_, clip)| clipboard::extract(clip, &editor.session.selection().keys))
}

fn copy(editor: &mut Editor) {
    if let Some(copied) = selected(editor) {
        editor.copy(clipboard::to_text(editor.session.scene(), copied));
        editor.say(format!("Copied {}", describe(&editor.session.selection().keys)));
    }
}

fn delete(editor: &mut Editor, verb: &str) {
    let deleted = change_apart(editor, "Delete keys", |clip, selection| {
        let (tracks, selection) = (clip.tracks.len(), std::mem::take(selection));
        keys::delete(clip, &selection);
        (describe(&selection), tracks - clip.tracks.len())
    });
    match deleted {
        Some((what, 0)) => editor.say(format!("{verb} {what}")),
        Some((what, tracks)) => {
            editor.say(format!("{verb} {what}, and with them {}", count(tracks, "track")))
        }
        None => {}
    }
}

fn paste(editor: &mut Editor, mirrors: bool) {
    let (Some(mut copied), Some((_, clip))) =
        (clipboard::from_text(editor.clipboard()), editor.session.clip())
    else {
        return editor.complain("The clipboard holds no keys");
    };
    if mirrors {
        keys::Mirror::new(editor.session.scene()).apply(&mut copied);
    } else {
        let focused = channels::focused(&editor.session, &editor.view.keys);
        let listed = |picked: &CurveId| focused.iter().find(|curve| curve.of_property() == *picked).cloned();
        let picked: Vec<_> = editor.view.keys.curves.picked.iter().filter_map(listed).collect();
        let nodes = &editor.session.selection().nodes;
        clipboard::redirect(&mut copied, clip, &picked, nodes.first().filter(|_| nodes.len() == 1));
    }
    place(editor, "Paste keys", &copied, editor.view.tapped_clip_time(&editor.session));
}

/// The copy starts at the playhead, or just after the selection if the playhead is within it.
fn duplicate(editor: &mut Editor) {
    let span = editor.session.clip().and_then(|(_, clip)| editor.session.selection().keys.span(clip));
    if let Some((copied, (from, to))) = selected(editor).zip(span) {
        let time = editor.view.tapped_clip_time(&editor.session);
        let start = if (from..=to).contains(&time) { to + editor.session.frame_rate().time(1) } else { time };
        place(editor, "Duplicate keys", &copied, start);
    }
}

fn place(editor: &mut Editor, name: &str, copied: &Clip, start: Time) {
    let is_pasted_on =
        |locked: &&lissom::Target| copied.tracks.iter().any(|(target, _)| target.overlaps(locked));
    if let Some(locked) = editor.view.keys.curves.locked.iter().find(is_pasted_on) {
        return editor.complain(format!("`{locked}` is locked"));
    }
    let pasted = change(editor, name, |clip, selection: &mut KeySelection| {
        let replaced;
        (*selection, replaced) = clipboard::paste(clip, copied, start);
        (describe(selection), replaced)
    });
    let Some((what, replaced)) = pasted else { return };
    editor.say(match replaced {
        0 => format!("Added {what}"),
        _ => format!("Added {what}, in place of {} at the same times", count(replaced, "key")),
    });
    // The list follows the selected nodes, and what was pasted should be in it.
    editor.session.select(|selection| {
        for (target, _) in copied.tracks.iter().filter(|_| !selection.nodes.is_empty()).collect::<Vec<_>>() {
            if !selection.nodes.contains(&target.node) {
                selection.nodes.push(target.node.clone());
            }
        }
    });
}
