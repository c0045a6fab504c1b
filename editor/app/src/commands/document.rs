//! Undo, and commands on nodes, animations and pending changes.

use lissom::Clip;
use lissom_model::Session;
use lissom_model::edits::{self, NodePlace};

use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::view::{Region, View};

const NODE_REGIONS: &[Region] = &[Region::Nodes, Region::Stage, Region::Inspector];

pub const COMMANDS: &[Command] = &[
    Command::new("edit.undo", "Undo", undo)
        .menu(Menu::Edit, 0)
        .keys("Ctrl+Z")
        .repeats()
        .when(|session, _| session.history().undo_name().is_some()),
    Command::new("edit.redo", "Redo", redo)
        .menu(Menu::Edit, 0)
        .keys("Ctrl+Shift+Z Ctrl+Y")
        .repeats()
        .when(|session, _| session.history().redo_name().is_some()),
    Command::edit("animation.add_clip", "New clip", |draft| edits::add_animation(draft, "clip", Clip::new()))
        .menu(Menu::Add, 0),
    Command::edit("node.add", "Empty node", |draft| edits::add_node(draft, None)).menu(Menu::Add, 1),
    Command::edit("node.add_child", "Child node", edits::add_child_node).menu(Menu::Add, 1).when(has_nodes),
    on_nodes(Command::ask("node.rename", "Rename node")).keys("F2"),
    on_nodes(Command::edit("node.duplicate", "Duplicate nodes", edits::duplicate_nodes)).keys("Ctrl+D"),
    on_nodes(Command::edit("node.unparent", "Move nodes to the top level", |draft| {
        edits::move_nodes(draft, &draft.selection.nodes.clone(), &NodePlace::Top)
    })),
    on_nodes(Command::edit("node.delete", "Delete nodes", edits::delete_nodes)).keys("Delete Backspace"),
    on_nodes(Command::new("node.deselect", "Deselect nodes", |editor| {
        editor.session.select(|selection| selection.nodes.clear());
    }))
    .keys("Alt+A"),
    Command::new("node.select_all", "Select all nodes", |editor| {
        let nodes = editor.session.scene().nodes.iter().map(|node| node.name.clone()).collect();
        editor.session.select(|selection| selection.nodes = nodes);
    })
    .menu(Menu::Edit, 6)
    .within(NODE_REGIONS)
    .keys("Ctrl+A"),
    Command::ask("node.find", "Find a node").menu(Menu::Edit, 6).keys("Ctrl+F"),
    on_animation(Command::ask("animation.rename", "Rename animation")).keys("F2"),
    on_animation(Command::edit("animation.duplicate", "Duplicate animation", edits::duplicate_animation))
        .keys("Ctrl+D"),
    on_animation(Command::edit("animation.delete", "Delete animation", edits::delete_animation))
        .keys("Delete Backspace"),
    Command::edit("key.nodes", "Key selected nodes", edits::key_selected_nodes)
        .menu(Menu::Key, 0)
        .keys("I")
        .when(|session, view| has_nodes(session, view) && session.can_key()),
    Command::new("key.auto", "Auto-key", |editor| editor.session.auto_key ^= true)
        .menu(Menu::Key, 0)
        .keys("Shift+K")
        .checked(|session, _| session.auto_key),
    on_pending(Command::edit("pending.key", "Key", edits::key_pending))
        .when(|session, view| has_pending(session, view) && session.can_key()),
    on_pending(Command::edit("pending.rest", "Make rest", edits::rest_pending)),
    on_pending(Command::edit("pending.discard", "Discard", edits::discard_pending)),
];

const fn on_nodes(command: Command) -> Command {
    command.menu(Menu::Edit, 6).within(NODE_REGIONS).when(has_nodes)
}

const fn on_animation(command: Command) -> Command {
    command.menu(Menu::Edit, 7).within(&[Region::Animations]).when(|session, _| session.motion().is_some())
}

const fn on_pending(command: Command) -> Command {
    command.menu(Menu::Key, 0).submenu("Unkeyed changes").when(has_pending)
}

fn has_nodes(session: &Session, _: &View) -> bool {
    !session.selection().nodes.is_empty()
}

fn has_pending(session: &Session, _: &View) -> bool {
    let open = session.selection().animation.as_ref();
    session.pending().changes.iter().any(|change| Some(&change.animation) == open)
}

fn undo(editor: &mut Editor) {
    editor.say(format!("Undone: {}", editor.session.history().undo_name().unwrap_or_default()));
    editor.session.undo();
}

fn redo(editor: &mut Editor) {
    editor.say(format!("Redone: {}", editor.session.history().redo_name().unwrap_or_default()));
    editor.session.redo();
}
