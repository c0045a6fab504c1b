//! Commands that move the playhead.

use std::collections::HashSet;

use lissom::{Target, Time};
use lissom_model::{Direction, Session, keys};

use crate::command::{Command, Menu};
use crate::editor::Editor;

pub const COMMANDS: &[Command] = &[
    Command::new("play.toggle", "Play or pause", |editor| {
        toggle(editor, editor.session.transport().playing().unwrap_or(Direction::Forward));
    })
    .menu(Menu::Play, 0)
    .keys("Space"),
    Command::new("play.forward", "Play forwards", |editor| toggle(editor, Direction::Forward))
        .menu(Menu::Play, 0)
        .keys("L")
        .checked(|session, _| session.transport().playing() == Some(Direction::Forward)),
    Command::new("play.backward", "Play backwards", |editor| toggle(editor, Direction::Backward))
        .menu(Menu::Play, 0)
        .keys("J Shift+Space")
        .checked(|session, _| session.transport().playing() == Some(Direction::Backward)),
    step("play.next_frame", "Next frame", "Right", |editor| editor.session.step_frames(1)),
    step("play.previous_frame", "Previous frame", "Left", |editor| editor.session.step_frames(-1)),
    step("play.ten_on", "Ten frames on", "Shift+Right", |editor| editor.session.step_frames(10)),
    step("play.ten_back", "Ten frames back", "Shift+Left", |editor| editor.session.step_frames(-10)),
    step("play.next_key", "Next key", "Up", |editor| {
        jump(editor, key_beside(&editor.session, Direction::Forward))
    }),
    step("play.previous_key", "Previous key", "Down", |editor| {
        jump(editor, key_beside(&editor.session, Direction::Backward));
    }),
    step("play.start", "Go to the start", "Home", |editor| editor.session.seek(span(&editor.session).0)),
    step("play.end", "Go to the end", "End", |editor| jump(editor, Some(span(&editor.session).1))),
    Command::new("play.faster", "Faster", |editor| scale_rate(editor, 2.0))
        .menu(Menu::Play, 3)
        .keys("Ctrl+Up"),
    Command::new("play.slower", "Slower", |editor| scale_rate(editor, 0.5))
        .menu(Menu::Play, 3)
        .keys("Ctrl+Down"),
    Command::new("play.loop", "Loop", |editor| editor.session.steer(|transport| transport.looping ^= true))
        .menu(Menu::Play, 4)
        .keys("Ctrl+L")
        .checked(|session, _| session.transport().looping),
    Command::new("play.range_start", "Start the range here", |editor| {
        let (time, (_, end)) = (editor.view.tapped_time(&editor.session), span(&editor.session));
        set_range(editor, Some((time, if end > time { end } else { editor.session.end() })));
    })
    .menu(Menu::Play, 4)
    .keys("OpenBracket"),
    Command::new("play.range_end", "End the range here", |editor| {
        let (time, (start, _)) = (editor.view.tapped_time(&editor.session), span(&editor.session));
        set_range(editor, Some((if start < time { start } else { Time::ZERO }, time)));
    })
    .menu(Menu::Play, 4)
    .keys("CloseBracket"),
    Command::new("play.range_clear", "Clear the range", |editor| set_range(editor, None))
        .menu(Menu::Play, 4)
        .keys("Backslash")
        .when(|session, _| session.transport().range().is_some()),
];

const fn step(id: &'static str, name: &'static str, keys: &'static str, run: fn(&mut Editor)) -> Command {
    Command::new(id, name, run).menu(Menu::Play, 1).keys(keys).repeats()
}

fn toggle(editor: &mut Editor, direction: Direction) {
    if editor.session.transport().playing() == Some(direction) {
        return editor.session.pause();
    }
    editor.session.play(direction);
    if editor.session.transport().playing().is_none() {
        editor.complain("There is nothing to play: the animation has no length");
    }
}

fn jump(editor: &mut Editor, time: Option<Time>) {
    if let Some(time) = time {
        editor.session.pause();
        editor.session.seek(time);
    }
}

/// The nearest key of the selected nodes, or of any node if they have none. In a timeline, the nearest end of a step.
fn key_beside(session: &Session, direction: Direction) -> Option<Time> {
    let Some((_, clip)) = session.clip() else {
        let edges = session.plan().steps.iter().flat_map(|step| [step.start, step.end]);
        return match direction {
            Direction::Forward => edges.filter(|edge| *edge > session.time()).min(),
            Direction::Backward => edges.filter(|edge| *edge < session.time()).max(),
        };
    };
    let selected: HashSet<_> = session.selection().nodes.iter().collect();
    let is_selected = |target: &Target| selected.contains(&target.node);
    let is_narrowed = clip.tracks.iter().any(|(target, _)| is_selected(target));
    let wanted = |target: &Target| !is_narrowed || is_selected(target);
    let found = match direction {
        Direction::Forward => keys::key_after(clip, session.clip_time(), wanted),
        Direction::Backward => keys::key_before(clip, session.clip_time(), wanted),
    };
    found.map(|time| session.placement().shown(time))
}

fn span(session: &Session) -> (Time, Time) {
    session.transport().span(session.end())
}

fn set_range(editor: &mut Editor, range: Option<(Time, Time)>) {
    editor.session.steer(|transport| transport.set_range(range));
}

fn scale_rate(editor: &mut Editor, factor: f64) {
    editor.session.steer(|transport| transport.set_rate(transport.rate() * factor));
}
