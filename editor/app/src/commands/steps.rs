//! Commands on the open timeline.

use lissom::{Motion, Name, StepKind, Time};
use lissom_model::Session;
use lissom_model::edits::{self, Group};

use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::view::{Region, View};

const HERE: &[Region] = &[Region::Timeline];
const WAIT: f64 = 0.5;

pub const COMMANDS: &[Command] = &[
    Command::edit("animation.add_timeline", "New timeline", edits::add_timeline).menu(Menu::Add, 0),
    open(0, Command::edit("step.add.tween", "Add tween", edits::add_tween)).keys("T").within(HERE),
    open(
        0,
        Command::edit("step.add.wait", "Add wait", |draft| {
            edits::add_step(draft, StepKind::Wait(WAIT.into()))
        }),
    )
    .keys("W")
    .within(HERE),
    open(0, Command::tap("step.add.until", "Add until", edits::add_until)),
    open(0, Command::tap("step.add.label", "Add label", edits::add_label)).keys("M"),
    open(0, Command::tap("step.add.event", "Add event", edits::add_event)).keys("Shift+M"),
    open(
        1,
        Command::new("step.add.play", "Add play", |editor| {
            if let Some(name) = playable(&editor.session) {
                editor.edit("Add play", |draft| edits::add_play(draft, &name));
            }
        }),
    )
    .when(|session, view| is_open(session, view) && playable(session).is_some()),
    selected(2, Command::new("step.enter", "Edit what it plays", enter)).keys("Enter").when(|session, _| {
        session.selected_step().is_some_and(|own| matches!(*own.step.kind, StepKind::Play(_)))
    }),
    open(
        2,
        Command::new("step.leave", "Back to the timeline", |editor| {
            editor.session.select(|own| own.inside = None)
        }),
    )
    .keys("Escape")
    .when(|session, _| session.selection().inside.is_some()),
    selected(2, Command::ask("step.rename", "Rename step")).keys("F2").when(|session, _| {
        session
            .selected_step()
            .is_some_and(|own| matches!(*own.step.kind, StepKind::Label(_) | StepKind::Event(_)))
    }),
    open(2, Command::tap("step.split", "Split at the playhead", edits::split_steps)).keys("S").within(HERE),
    selected(2, Command::edit("step.mute", "Mute steps", edits::mute_steps))
        .keys("H")
        .checked(|session, _| session.selected_step().is_some_and(|own| own.step.muted)),
    selected(
        3,
        Command::edit("step.wrap.sequence", "Wrap in a sequence", |draft| {
            edits::wrap_steps(draft, Group::Sequence)
        }),
    )
    .keys("Ctrl+G"),
    selected(
        3,
        Command::edit("step.wrap.parallel", "Wrap in a parallel", |draft| {
            edits::wrap_steps(draft, Group::Parallel)
        }),
    )
    .keys("P"),
    selected(
        3,
        Command::edit("step.wrap.cascade", "Wrap in a cascade", |draft| {
            edits::wrap_steps(draft, Group::Cascade)
        }),
    )
    .keys("C"),
    selected(3, Command::edit("step.unwrap", "Unwrap", edits::unwrap_steps))
        .keys("Ctrl+Shift+G")
        .when(|session, _| session.selected_step().is_some_and(|own| own.step.kind.children().is_some())),
    selected(
        4,
        Command::new("step.cut", "Cut steps", |editor| {
            copy(editor);
            editor.edit("Cut steps", edits::delete_steps);
        }),
    )
    .keys("Ctrl+X"),
    selected(4, Command::new("step.copy", "Copy steps", copy)).keys("Ctrl+C"),
    open(
        4,
        Command::new("step.paste", "Paste steps", |editor| {
            let text = editor.clipboard().to_owned();
            editor.edit("Paste steps", |draft| edits::paste_steps(draft, &text));
        }),
    )
    .keys("Ctrl+V")
    .within(HERE),
    selected(4, Command::edit("step.duplicate", "Duplicate steps", edits::duplicate_steps)).keys("Ctrl+D"),
    selected(4, Command::edit("step.delete", "Delete steps", edits::delete_steps)).keys("Delete Backspace"),
    open(
        4,
        Command::new("step.select_all", "Select all steps", |editor| {
            let plan = editor.session.plan().clone();
            editor
                .session
                .select(|own| own.steps = plan.children(None).map(|top| plan.steps[top].step.id).collect());
        }),
    )
    .keys("Ctrl+A")
    .within(HERE),
    selected(
        4,
        Command::new("step.deselect", "Deselect steps", |editor| {
            editor.session.select(|own| own.steps.clear())
        }),
    )
    .keys("Alt+A"),
    open(5, Command::ask("step.frame", "Frame the selected steps")).keys("F").within(HERE),
    open(5, Command::ask("step.compact", "Switch the compact view")).keys("V").within(HERE),
    open(5, Command::ask("step.frame_all", "Frame all steps")).keys("A").within(HERE),
    open(5, Command::new("step.ripple", "Later steps follow", |editor| editor.view.ripple ^= true))
        .checked(|_, view| view.ripple),
    Command::new("play.next_label", "Next label", |editor| {
        to_label(editor, labels_around(&editor.session, Time::ZERO).1)
    })
    .menu(Menu::Play, 2)
    .keys("PageDown")
    .when(is_open),
    Command::new("play.previous_label", "Previous label", |editor| {
        to_label(editor, labels_around(&editor.session, Time::TICK).0)
    })
    .menu(Menu::Play, 2)
    .keys("PageUp")
    .when(is_open),
    Command::new("step.loop", "Loop this part", loop_part).menu(Menu::Play, 4).keys("Shift+L").when(is_open),
];

const fn open(group: u8, command: Command) -> Command {
    command.menu(Menu::Step, group).when(is_open)
}

const fn selected(group: u8, command: Command) -> Command {
    command.menu(Menu::Step, group).within(HERE).when(|session, _| !session.selection().steps.is_empty())
}

fn is_open(session: &Session, _: &View) -> bool {
    matches!(session.motion(), Some(Motion::Timeline(_)))
}

/// The first clip or blend.
fn playable(session: &Session) -> Option<Name> {
    let mut others =
        session.scene().animations.iter().filter(|own| !matches!(own.motion, Motion::Timeline(_)));
    others.next().map(|source| source.name.clone())
}

fn copy(editor: &mut Editor) {
    let session = &editor.session;
    editor.copy(edits::copied_steps(session.document(), session.plan(), session.selection()));
}

fn enter(editor: &mut Editor) {
    let Some(placed) = editor.session.selected_step().cloned() else { return };
    let scene = editor.session.scene().clone();
    editor.session.select(|selection| selection.enter(&scene, &placed));
    if let Some((_, clip)) = editor.session.clip().filter(|_| editor.session.selection().inside.is_some()) {
        let first_lap = placed.start..=editor.session.placement().shown(clip.duration());
        if !first_lap.contains(&editor.session.time()) {
            editor.session.seek(placed.start);
        }
    }
}

/// The last label at least `margin` before the playhead, and the first after it.
fn labels_around(session: &Session, margin: Time) -> (Option<Time>, Option<Time>) {
    let labels = || session.animation().into_iter().flat_map(|open| open.labels()).map(|(_, time)| *time);
    let time = session.time();
    (labels().filter(|label| *label + margin <= time).max(), labels().filter(|label| *label > time).min())
}

fn to_label(editor: &mut Editor, time: Option<Time>) {
    time.into_iter().for_each(|time| editor.session.seek(time));
}

/// Loops the selected steps, or else the stretch between the labels around the playhead.
fn loop_part(editor: &mut Editor) {
    let session = &editor.session;
    let steps = session.plan().steps.iter().filter(|own| session.selection().steps.contains(&own.step.id));
    let selected = steps.map(|own| (own.start, own.end)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (before, after) = labels_around(session, Time::ZERO);
    let between = (before.unwrap_or_default(), after.unwrap_or(session.end()));
    let range = selected.filter(|(start, end)| start < end).unwrap_or(between);
    editor.session.steer(|transport| {
        transport.set_range(Some(range).filter(|range| transport.range() != Some(*range)));
        transport.looping = true;
    });
}
