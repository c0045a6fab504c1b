//! Commands for how curves and keys are shown.

use lissom_model::keys::CurveId;

use super::common::KEY_REGIONS;
use crate::channels;
use crate::command::{Command, Menu};
use crate::editor::Editor;
use crate::key_view::CurveFlags;

macro_rules! switch {
    ($id:literal, $name:literal, $($field:tt)+) => {
        Command::new($id, $name, |editor| editor.view.keys.$($field)+ ^= true)
            .menu(Menu::View, 3)
            .submenu("Curves")
            .within(KEY_REGIONS)
            .checked(|_, view| view.keys.$($field)+)
    };
}

macro_rules! on_curves {
    ($id:literal, $name:literal, $keys:literal, $change:expr) => {
        Command::new($id, $name, |editor| flag(editor, $change))
            .menu(Menu::View, 3)
            .submenu("Channels")
            .keys($keys)
            .within(KEY_REGIONS)
    };
}

pub const COMMANDS: &[Command] = &[
    Command::ask("keys.frame_selected", "Frame selected keys")
        .menu(Menu::View, 3)
        .keys("F")
        .within(KEY_REGIONS),
    Command::ask("keys.frame_all", "Frame all keys").menu(Menu::View, 3).keys("A").within(KEY_REGIONS),
    switch!("curves.normalise", "Normalise", normalises).keys("N"),
    switch!("curves.velocity", "Velocity", overlays[0]).keys("V"),
    switch!("curves.acceleration", "Acceleration", overlays[1]),
    switch!("curves.jolt", "Jolt", overlays[2]),
    switch!("curves.extrema", "Mark extrema", marks_extrema),
    switch!("curves.breaks", "Mark breaks", marks_breaks),
    switch!("curves.ghosts", "Ghost of the last edit", shows_ghosts),
    switch!("curves.angles", "Rotations as angles", shows_angles),
    switch!("curves.follow_nodes", "Only selected nodes", follows_nodes),
    on_curves!("curves.solo", "Solo", "S", |flags, curves| {
        flags.solo = if flags.solo.is_empty() {
            curves.iter().map(CurveId::of_property).collect()
        } else {
            Default::default()
        };
    }),
    on_curves!("curves.hide", "Hide", "H", |flags, curves| flags
        .hidden
        .extend(curves.iter().map(CurveId::of_property))),
    on_curves!("curves.lock", "Lock", "Shift+L", |flags, curves| flags
        .locked
        .extend(curves.into_iter().map(|own| own.target))),
    on_curves!("curves.reveal", "Show and unlock all", "Alt+H", |flags, _| *flags = CurveFlags::default()),
];

fn flag(editor: &mut Editor, change: fn(&mut CurveFlags, Vec<CurveId>)) {
    let curves = channels::working(&editor.session, &editor.view.keys);
    change(&mut editor.view.keys.curves, curves);
}
