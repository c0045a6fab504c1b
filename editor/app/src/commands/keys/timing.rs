//! Moving keys by command: nudging, reversing, flipping, staggering and rippling.

use lissom::Time;
use lissom_model::keys::{self, Grab, TimeMap, ValueMap};

use super::common::{KEY_REGIONS, change, has_clip, has_keys, has_selection, on_keys};
use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::view::Region;
use crate::words::count;

const MOVE: &str = "Move";
const RIPPLE: &str = "Ripple";

pub const COMMANDS: &[Command] = &[
    moves("keys.nudge_earlier", "A frame earlier", |editor| nudge(editor, -1)).keys("Alt+Left").repeats(),
    moves("keys.nudge_later", "A frame later", |editor| nudge(editor, 1)).keys("Alt+Right").repeats(),
    nudges_value("keys.nudge_up", "A little up", "Alt+Up"),
    nudges_value("keys.nudge_down", "A little down", "Alt+Down"),
    moves("keys.to_playhead", "To the playhead", |editor| {
        let time = editor.view.tapped_clip_time(&editor.session);
        retime(editor, "Move keys", |from, _| TimeMap::shift(time - from));
    }),
    moves("keys.to_frames", "Onto frames", |editor| {
        let snap = Some(editor.session.frame_rate());
        retime(editor, "Snap keys to frames", |_, _| TimeMap { snap, ..TimeMap::SAME });
    }),
    moves("keys.reverse", "Reverse in time", |editor| {
        retime(editor, "Reverse keys", |from, to| TimeMap { shift: to - from, ..TimeMap::scale(from, -1.0) });
    })
    .keys("Shift+R"),
    on_keys(MOVE, "keys.flip", "Flip upside down", flip).keys("Shift+F"),
    on_keys(MOVE, "keys.stagger", "Stagger tracks", stagger)
        .when(|session, _| session.selection().keys.tracks().len() > 1),
    on_keys(RIPPLE, "keys.insert_time", "Insert time at the playhead", |editor| {
        let (time, length) = (editor.view.tapped_clip_time(&editor.session), frames(editor));
        ripple(editor, "Insert time", time, time, length);
    })
    .keys("Insert Alt+I")
    .when(has_clip),
    on_keys(RIPPLE, "keys.remove_time", "Remove time at the playhead", |editor| {
        let (time, length) = (editor.view.tapped_clip_time(&editor.session), frames(editor));
        ripple(editor, "Remove time", time, time + length, Time::ZERO);
    })
    .keys("Alt+Shift+I")
    .when(has_clip),
    on_keys(RIPPLE, "keys.remove_span", "Remove the selected span", |editor| {
        if let Some((from, to)) =
            editor.session.clip().and_then(|(_, clip)| editor.session.selection().keys.span(clip))
        {
            ripple(editor, "Remove time", from, to, Time::ZERO);
        }
    })
    .keys("Shift+Delete")
    .when(|session, _| {
        session.clip().and_then(|(_, clip)| session.selection().keys.span(clip)).is_some_and(|(a, b)| a < b)
    }),
    Command::new("keys.soft", "Soft falloff", |editor| editor.view.keys.is_soft ^= true)
        .menu(Menu::Key, 5)
        .keys("O")
        .within(KEY_REGIONS)
        .checked(|_, view| view.keys.is_soft),
];

const fn moves(id: &'static str, name: &'static str, run: fn(&mut Editor)) -> Command {
    on_keys(MOVE, id, name, run).when(has_selection)
}

/// The curve editor does it, because the step depends on its zoom.
const fn nudges_value(id: &'static str, name: &'static str, keys: &'static str) -> Command {
    let command = Command::ask(id, name).menu(Menu::Key, 2).submenu(MOVE).keys(keys).repeats();
    command.within(KEY_REGIONS).when(|session, view| has_keys(session, view) && view.tab == Region::Curves)
}

fn frames(editor: &Editor) -> Time {
    editor.session.frame_rate().time(editor.view.keys.frames.into())
}

/// `map` is given the selection's first and last time.
fn retime(editor: &mut Editor, name: &str, map: impl FnOnce(Time, Time) -> TimeMap) {
    let rotations = editor.view.keys.rotations();
    change(editor, name, |clip, selection| {
        let (from, to) = selection.span(clip).unwrap_or_default();
        let map = map(from, to);
        if map.scale < 0.0 {
            keys::isolate(clip, selection);
        }
        *selection = Grab::new(clip, selection, rotations, Time::ZERO).apply(clip, map, |_| ValueMap::SAME);
    });
}

fn nudge(editor: &mut Editor, frames: i64) {
    let shift = editor.session.frame_rate().time(frames);
    retime(editor, "Nudge keys", |_, _| TimeMap::shift(shift));
}

fn flip(editor: &mut Editor) {
    let rotations = editor.view.keys.rotations();
    change(editor, "Flip keys", |clip, selection| {
        let grab = Grab::new(clip, selection, rotations, Time::ZERO);
        *selection = grab.apply(clip, TimeMap::SAME, |curve| ValueMap::scale(grab.middle(curve), -1.0));
    });
}

fn stagger(editor: &mut Editor) {
    let (nodes, every) = (editor.session.scene().nodes.clone(), frames(editor));
    change(editor, "Stagger tracks", |clip, selection| {
        *selection = keys::stagger(clip, selection, &nodes, every)
    });
}

fn ripple(editor: &mut Editor, name: &str, from: Time, to: Time, length: Time) {
    let removed = change(editor, name, |clip, selection| {
        let removed = keys::ripple(clip, from.max(Time::ZERO), to.max(Time::ZERO), length);
        if removed > 0 {
            selection.clear();
        }
        removed
    });
    let frames =
        count(editor.session.frame_rate().nearest_frame((to - from - length).abs()) as usize, "frame");
    match removed {
        Some(0) if from == to => editor.say(format!("Inserted {frames}")),
        Some(0) => editor.say(format!("Removed {frames}")),
        Some(removed) => editor.say(format!("Removed {frames}, with {removed} of the keys and events")),
        None => {}
    }
}
