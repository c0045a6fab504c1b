//! Commands for throws, springs and the other motion steps, and for contacts.

use lissom::{Animation, Motion, Parameters, StepKind};
use lissom_model::contacts::{self, Contact, Marking, Query};
use lissom_model::{Draft, Edited, Session, edits};

use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::view::View;
use crate::words;

pub const COMMANDS: &[Command] = &[
    add(Command::edit("step.add.throw", "Throw", edits::add_throw)),
    add(Command::edit("step.add.spring", "Spring", edits::add_spring)),
    add(Command::edit("step.add.float", "Float", edits::add_float)),
    add(Command::edit("step.add.wiggle", "Wiggle", edits::add_wiggle)),
    add(Command::edit("step.add.follow", "Follow a path", edits::add_follow)),
    Command::edit("step.bake", "Bake to keys", edits::bake_step)
        .menu(Menu::Step, 2)
        .when(|session, _| session.selected_step().is_some_and(|own| edits::is_motion(&own.step.kind))),
    Command::new("step.bounce", "Bounce off shapes", bounce).menu(Menu::Step, 2).when(|session, _| {
        session.selected_step().is_some_and(|own| matches!(*own.step.kind, StepKind::Throw(_)))
    }),
    marking(Command::new("contacts.footfalls", "Footfalls", mark_footfalls)),
    marking(Command::new("contacts.touches", "Events at touches", |editor| mark(editor, Marking::Touches))),
    marking(Command::new("contacts.both", "Events at touches and partings", |editor| {
        mark(editor, Marking::Both)
    })),
    marking(Command::new("contacts.sounds", "A sound at touches…", choose_sound)).when(is_timeline),
    Command::edit("node.add.Blob", "Blob", |draft| edits::add_blob(draft, false))
        .menu(Menu::Add, 2)
        .submenu("Solid"),
    Command::edit("node.add.flat_blob", "Blob", |draft| edits::add_blob(draft, true))
        .menu(Menu::Add, 2)
        .submenu("Flat shape"),
];

const fn add(command: Command) -> Command {
    command.menu(Menu::Step, 0).submenu("Add motion").when(is_timeline)
}

const fn marking(command: Command) -> Command {
    let command = command.menu(Menu::Add, 5).submenu("Mark contacts");
    command.when(|session, _| matches!(session.motion(), Some(Motion::Clip(_) | Motion::Timeline(_))))
}

fn is_timeline(session: &Session, _: &View) -> bool {
    matches!(session.motion(), Some(Motion::Timeline(_)))
}

fn choose_sound(editor: &mut Editor) {
    editor.choose_file("Sound", lissom_sound::EXTENSIONS, None, |editor, path| {
        mark(editor, Marking::Sound(editor.session.document().reference(&path)));
    });
}

/// Of the selected nodes, or with none selected of every shape.
fn mark(editor: &mut Editor, marking: Marking) {
    mark_found(editor, "contact", marking, |draft, animation, parameters| {
        let query = Query { subjects: draft.selection.nodes.clone(), margin: 0.0 };
        contacts::find((draft.scene(), draft.library), animation, parameters, &query)
    });
}

fn mark_footfalls(editor: &mut Editor) {
    mark_found(editor, "footfall", Marking::Touches, |draft, animation, parameters| {
        contacts::footfalls(draft.library, animation, parameters, &draft.selection.nodes)
    });
}

fn mark_found(
    editor: &mut Editor,
    noun: &'static str,
    marking: Marking,
    find: fn(&Draft, &Animation, &Parameters) -> Edited<Vec<Contact>>,
) {
    let parameters = editor.session.parameters().clone();
    editor.edit_in_background(
        [format!("Finding {noun}s"), format!("Mark {noun}s")],
        move |draft, _| {
            let found = find(draft, draft.library.animation(&draft.animation()?)?, &parameters)?;
            contacts::mark(draft.motion_mut()?, &found, &marking)
        },
        move |editor, marked| match marked {
            Ok(count) => editor.say(format!("Marked {}", words::count(count, noun))),
            Err(refusal) => editor.complain(refusal),
        },
    );
}

fn bounce(editor: &mut Editor) {
    editor.edit_in_background(
        ["Finding bounces".into(), "Bounce off shapes".into()],
        |draft, _| contacts::bounce_off_shapes(draft),
        |editor, bounced| bounced.unwrap_or_else(|refusal| editor.complain(refusal)),
    );
}
