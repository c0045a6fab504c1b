//! Commands for sound files and for hearing them.

use std::path::Path;

use lissom::{Name, StepKind};
use lissom_model::{Session, edits};
use lissom_sound::{EXTENSIONS, Status};

use crate::command::{Command, Menu};
use crate::editor::Editor;

pub const COMMANDS: &[Command] = &[
    Command::new("sound.add", "Sound…", choose).menu(Menu::Add, 4),
    Command::new("sound.relink", "Relink sound…", |editor| {
        if let Some(old) = selected_file(&editor.session) {
            editor.choose_file("Relink sound", EXTENSIONS, None, move |editor, path| {
                relink(editor, old, &path)
            });
        }
    })
    .menu(Menu::Step, 8)
    .when(|session, _| selected_file(session).is_some()),
    Command::new("sound.replace", "Replace sound…", |editor| {
        editor.choose_file("Replace sound", EXTENSIONS, None, Editor::replace_sound);
    })
    .menu(Menu::Step, 8)
    .when(|session, _| selected_file(session).is_some()),
    Command::new("sound.mute", "Mute sound", |editor| editor.view.mute ^= true)
        .menu(Menu::Play, 5)
        .keys("Alt+M")
        .checked(|_, view| view.mute),
    Command::new("sound.scrub", "Sound while scrubbing", |editor| editor.view.scrub_sound ^= true)
        .menu(Menu::Play, 5)
        .checked(|_, view| view.scrub_sound),
];

fn choose(editor: &mut Editor) {
    editor.choose_file("Add sound", EXTENSIONS, None, |editor, path| editor.add_sounds(&[path]));
}

fn selected_file(session: &Session) -> Option<Name> {
    match &*session.selected_step()?.step.kind {
        StepKind::Sound(sound) => Some(sound.file.clone()),
        _ => None,
    }
}

/// Files tend to move together, so other missing sounds are looked for beside the chosen one.
fn relink(editor: &mut Editor, old: Name, path: &Path) {
    let document = editor.session.document();
    let is_missing = |file: &str| {
        !document.resolve(file).exists() && editor.sounds.status(document, file).recording().is_none()
    };
    let beside = |file: Name| {
        let found = path.with_file_name(Path::new(&*file).file_name()?);
        (file != old && is_missing(&file) && found.is_file()).then_some((file, found))
    };
    let was_lost = editor.sounds.status(document, &old) == Status::Missing;
    let sounds = document
        .files()
        .into_iter()
        .filter(|file| was_lost && lissom_sound::is_sound_file(Path::new(&**file)));
    let mut links: Vec<_> = sounds.filter_map(beside).collect();
    if !links.is_empty() {
        editor.say(format!("Found {} more in the same folder", links.len()));
    }
    links.push((old, path.into()));
    editor.edit("Relink sound", |draft| edits::relink_files(draft, &links));
}
