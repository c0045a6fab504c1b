//! Commands on a whole clip, which clean a capture: trimming, smoothing and looping.

use lissom_model::{Session, capture, keys};

use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::view::View;
use crate::words::seconds;

pub const COMMANDS: &[Command] = &[
    on_clip("clip.find_loop", "Find a loop", find_loop),
    on_clip("clip.trim", "Trim to the range", trim),
    on_clip("clip.smooth", "Smooth every track", smooth).keys("Alt+Shift+S"),
    on_clip("clip.loop", "Loop in place", |editor| close_loop(editor, false)),
    on_clip("clip.loop_travelling", "Loop and keep travelling", |editor| close_loop(editor, true)),
];

const fn on_clip(id: &'static str, name: &'static str, run: fn(&mut Editor)) -> Command {
    Command::new(id, name, run).menu(Menu::Key, 3).submenu("Whole clip").when(is_open_alone)
}

/// Within a timeline, the range and the root would be the timeline's.
fn is_open_alone(session: &Session, _: &View) -> bool {
    session.selection().inside.is_none() && session.clip().is_some_and(|(_, clip)| !clip.tracks.is_empty())
}

fn find_loop(editor: &mut Editor) {
    let session = &editor.session;
    let Some(animation) = session.animation() else { return };
    let (root, span) = (session.root().map(|root| root.node), session.transport().span(session.duration()));
    let (from, to) = capture::find_cycle(animation, session.library(), root, session.frame_rate(), span);
    editor.session.steer(|transport| {
        transport.set_range(Some((from, to)));
        transport.seek(from);
    });
    editor.say(format!(
        "The range is now the best loop, {} to {}. Play it, then trim to it",
        seconds(from),
        seconds(to)
    ));
}

fn trim(editor: &mut Editor) {
    let duration = editor.session.duration();
    let range = editor.session.transport().range().map(|(from, to)| (from, to.min(duration)));
    let Some((from, to)) = range.filter(|(from, to)| from < to) else {
        return editor
            .complain("Mark the part to keep first: [ starts the range at the playhead, and ] ends it");
    };
    let trimmed = editor.session.edit("Trim", |draft| {
        let (clip, selection) = draft.clip_and_selection()?;
        keys::trim(clip, from, to);
        selection.keys.clear();
        Ok(())
    });
    if let Err(refusal) = trimmed {
        return editor.complain(refusal);
    }
    editor.session.steer(|transport| {
        transport.set_range(None);
        transport.seek((transport.time() - from).min(to - from));
    });
    editor.ask("keys.frame_all");
    editor.say(format!("Trimmed to {}", seconds(to - from)));
}

fn smooth(editor: &mut Editor) {
    editor.edit_in_background(
        ["Smoothing".into(), "Smooth every track".into()],
        |draft, _| draft.clip_mut().map(|clip| capture::smooth(clip, 1)),
        |editor, smoothed| match smoothed {
            Ok(()) => editor.say("Smoothed every track. Repeat it for more"),
            Err(refusal) => editor.complain(refusal),
        },
    );
}

fn close_loop(editor: &mut Editor, travels: bool) {
    let traveller = editor.session.root().map(|root| root.node).filter(|_| travels);
    let closed = editor.session.edit("Loop", |draft| {
        let scene = draft.scene().clone();
        Ok(capture::close_loop(draft.clip_mut()?, &scene, traveller)?)
    });
    match (closed, traveller.map(|node| editor.session.library().rig().name(node))) {
        (Err(refusal), _) => editor.complain(refusal),
        (_, Some(node)) => {
            editor.say(format!("The clip ends as it starts, but for the root motion of {node}"))
        }
        (_, None) => editor.say("The clip ends as it starts"),
    }
}
