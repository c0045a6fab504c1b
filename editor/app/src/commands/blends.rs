//! Commands on blends, poses, constraints and root motion.

use lissom::{Blend, Motion, Node, Parameters, Time};
use lissom_model::{Draft, Edited, Session, blends, contacts, edits};

use crate::blend_view::shown_blend;
use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::view::{Region, View};

pub const COMMANDS: &[Command] = &[
    Command::edit("blend.add_mix", "New mix", edits::add_mix).menu(Menu::Add, 0),
    Command::edit("blend.add_space", "New blend space", edits::add_space)
        .menu(Menu::Add, 0)
        .when(has_animations),
    Command::edit("blend.add_layers", "New layers", edits::add_layers)
        .menu(Menu::Add, 0)
        .when(has_animations),
    on_blend(Command::new("blend.keep", "Keep weights as defaults", keep_weights)).when(previews_weights),
    on_blend(Command::new("blend.reset", "Reset the preview", reset_preview)).when(previews),
    on_blend(Command::new("blend.open_input", "Open the input", open_input)).when(has_input),
    on_blend(Command::new("blend.remove_input", "Remove the input", remove_input))
        .keys("Delete Backspace")
        .when(has_input),
    on_blend(Command::new("blend.fill_grid", "Fill the grid", fill_grid)).when(has_gaps),
    on_blend(Command::new("blend.by_speed", "Place the points by speed", place_by_speed))
        .when(is_a_line_of_gaits),
    on_blend(Command::new("layer.raise", "Raise the layer", |editor| shift_layer(editor, 1)))
        .keys("Alt+Up")
        .when(|session, view| shifted(session, view, 1).is_some()),
    on_blend(Command::new("layer.lower", "Lower the layer", |editor| shift_layer(editor, -1)))
        .keys("Alt+Down")
        .when(|session, view| shifted(session, view, -1).is_some()),
    on_mask(Command::new("mask.paint", "Paint in the node tree", |editor| {
        editor.view.blend.is_painting ^= true
    }))
    .when(has_layer)
    .checked(|_, view| view.blend.is_painting),
    on_mask(Command::new("mask.selection", "Cover the selected nodes", |editor| {
        edit_mask(editor, edits::mask_selection);
    }))
    .when(|session, view| has_layer(session, view) && has_nodes(session, view)),
    on_mask(Command::new("mask.invert", "Invert", |editor| edit_mask(editor, edits::invert_mask))),
    on_mask(Command::new("mask.mirror", "Swap left and right", |editor| {
        edit_mask(editor, edits::mirror_mask)
    })),
    on_mask(Command::new("mask.remove", "Cover every node", |editor| edit_mask(editor, edits::remove_mask))),
    Command::new("pose.save", "Save pose as a clip", |editor| {
        edit_pose(editor, "Save pose", edits::save_pose)
    })
    .menu(Menu::Pose, 4)
    .when(has_animation),
    Command::new("pose.mirror", "Mirror pose", |editor| edit_pose(editor, "Mirror pose", edits::mirror_pose))
        .menu(Menu::Pose, 4)
        .keys("Ctrl+M")
        .when(has_animation),
    Command::new("pose.mirror_selected", "Mirror selected nodes to the other side", |editor| {
        edit_pose(editor, "Mirror selected nodes", edits::mirror_selected);
    })
    .menu(Menu::Pose, 4)
    .keys("Ctrl+Shift+M")
    .when(|session, view| has_animation(session, view) && has_nodes(session, view)),
    on_clip(Command::edit("clip.mirror", "Make a mirrored clip", edits::mirror_clip)),
    on_clip(Command::edit("clip.additive", "From its first frame", |draft| {
        edits::make_additive(draft, Time::ZERO)
    }))
    .submenu("Make an additive clip"),
    on_clip(Command::edit("clip.additive_here", "From the pose at the playhead", |draft| {
        edits::make_additive(draft, draft.clip_time())
    }))
    .submenu("Make an additive clip"),
    Command::edit("constraint.reach", "Add reach (two-bone IK)", edits::add_reach)
        .menu(Menu::Pose, 6)
        .when(|session, _| active_node(session).is_some_and(|node| node.reach.is_none())),
    Command::edit("constraint.aim", "Add aim (look at)", edits::add_aim)
        .menu(Menu::Pose, 6)
        .when(|session, _| active_node(session).is_some_and(|node| node.aim.is_none())),
    on_clip(Command::new("root.from_feet", "Add travel from the feet", add_travel)).when(
        |session, _| matches!(session.motion(), Some(Motion::Clip(clip)) if clip.duration() > Time::ZERO),
    ),
    Command::new("root.in_place", "Play in place", |editor| {
        editor.session.change_rooting(|rooting| rooting.in_place ^= true);
    })
    .menu(Menu::Play, 6)
    .when(|session, _| session.root().is_some())
    .checked(|session, _| session.rooting().in_place),
    Command::new("root.choose", "Take root motion from the selected node", |editor| {
        let node = editor.session.selection().active_node().cloned();
        editor.session.change_rooting(|rooting| rooting.node = node);
    })
    .menu(Menu::Play, 6)
    .when(has_nodes),
    Command::new("view.lens", "Rotation lens", |editor| editor.view.tab = Region::Lens).menu(Menu::Pose, 7),
];

const fn on_blend(command: Command) -> Command {
    command.menu(Menu::Pose, 7).submenu("Blend").within(&[Region::Blend])
}

const fn on_mask(command: Command) -> Command {
    let has_mask = |session: &Session, view: &View| {
        view.blend.layer(session).is_some_and(|(.., layer)| layer.mask.is_some())
    };
    command.menu(Menu::Pose, 7).submenu("Layer mask").when(has_mask)
}

const fn on_clip(command: Command) -> Command {
    command.menu(Menu::Pose, 5).when(|session, _| session.clip().is_some())
}

fn has_animations(session: &Session, _: &View) -> bool {
    !session.scene().animations.is_empty()
}

fn has_animation(session: &Session, _: &View) -> bool {
    session.animation().is_some()
}

fn has_nodes(session: &Session, _: &View) -> bool {
    active_node(session).is_some()
}

fn active_node(session: &Session) -> Option<&Node> {
    session.scene().node(session.selection().active_node()?)
}

fn has_input(session: &Session, view: &View) -> bool {
    view.blend.selected(session).is_some()
}

fn has_layer(session: &Session, view: &View) -> bool {
    view.blend.layer(session).is_some()
}

fn has_gaps(session: &Session, _: &View) -> bool {
    matches!(shown_blend(session), Some((_, Blend::Space { points, .. })) if !blends::Lattice::new(points).is_full)
}

/// The open blend's parameters that the preview has moved from their defaults.
fn previewed(session: &Session) -> impl Iterator<Item = &lissom::Name> {
    let all = session.animation().into_iter().flat_map(|open| open.parameters());
    let moved =
        all.filter(|own| session.parameters().get(&own.name).is_some_and(|value| value != own.default));
    moved.map(|parameter| &parameter.name)
}

fn previews(session: &Session, _: &View) -> bool {
    previewed(session).next().is_some()
}

fn previews_weights(session: &Session, _: &View) -> bool {
    let weighted = shown_blend(session).filter(|(_, blend)| !matches!(blend, Blend::Space { .. }));
    let inputs = weighted.map(|(_, blend)| blends::inputs(blend)).unwrap_or_default();
    previewed(session).any(|name| inputs.contains(&name))
}

fn keep_weights(editor: &mut Editor) {
    let Some(name) = editor.session.selection().animation.clone() else { return };
    let parameters = editor.session.parameters().clone();
    editor.edit("Keep weights", |draft| edits::keep_weights(draft, &name, &parameters));
    // So that undoing it shows.
    let all = editor.session.animation().map(|open| open.parameters().to_vec()).unwrap_or_default();
    for kept in all.iter().filter(|own| parameters.get(&own.name) == Some(own.default)) {
        editor.session.set_parameter(&kept.name, None);
    }
}

fn reset_preview(editor: &mut Editor) {
    let names: Vec<_> = previewed(&editor.session).cloned().collect();
    names.iter().for_each(|name| editor.session.set_parameter(name, None));
}

fn open_input(editor: &mut Editor) {
    let selected = shown_blend(&editor.session).zip(editor.view.blend.input);
    let input = selected.map(|((_, blend), index)| blends::inputs(blend)[index].clone());
    editor.session.select(|selection| selection.open(input));
}

fn remove_input(editor: &mut Editor) {
    if let Some((name, index)) = editor.view.blend.selected(&editor.session) {
        editor.edit("Remove input", |draft| edits::remove_input(draft, &name, index));
        editor.view.blend.input = None;
    }
}

fn fill_grid(editor: &mut Editor) {
    if let Some(name) = shown_blend(&editor.session).map(|(name, _)| name.clone()) {
        editor.edit("Fill the grid", |draft| edits::fill_grid(draft, &name));
    }
}

fn is_a_line_of_gaits(session: &Session, _: &View) -> bool {
    let is_line = matches!(shown_blend(session), Some((_, Blend::Space { axes, points })) if axes.len() == 1 && points.len() > 1);
    is_line && session.root().is_some()
}

fn place_by_speed(editor: &mut Editor) {
    let name = shown_blend(&editor.session).map(|(name, _)| name.clone());
    if let Some((name, root)) = name.zip(editor.session.root()) {
        editor.edit("Place by speed", |draft| edits::place_by_speed(draft, &name, &root));
    }
}

fn add_travel(editor: &mut Editor) {
    editor.edit_in_background(
        ["Following the feet".into(), "Add travel".into()],
        |draft, _| contacts::add_travel(draft),
        |editor, added| match added {
            Ok(speed) => editor.say(format!("It now travels at {speed:.2} a second")),
            Err(refusal) => editor.complain(refusal),
        },
    );
}

/// The selected layer's blend and index, and where a shift would put it.
fn shifted(session: &Session, view: &View, by: isize) -> Option<(lissom::Name, usize, usize)> {
    let (name, index, _) = view.blend.layer(session)?;
    let count = blends::inputs(shown_blend(session)?.1).len() - 1;
    Some((name.clone(), index, index.checked_add_signed(by).filter(|to| *to < count)?))
}

fn shift_layer(editor: &mut Editor, by: isize) {
    if let Some((name, index, to)) = shifted(&editor.session, &editor.view, by) {
        editor.edit("Move layer", |draft| edits::move_layer(draft, &name, index, to));
        editor.view.blend.input = Some(to + 1);
    }
}

fn edit_mask(editor: &mut Editor, edit: fn(&mut Draft, &str, usize) -> Edited) {
    if let Some((name, index, _)) = editor.view.blend.layer(&editor.session) {
        let name = name.clone();
        editor.edit("Change mask", |draft| edit(draft, &name, index));
    }
}

fn edit_pose(editor: &mut Editor, name: &str, edit: fn(&mut Draft, &Parameters) -> Edited) {
    let parameters = editor.session.parameters().clone();
    editor.edit(name, |draft| edit(draft, &parameters));
}
