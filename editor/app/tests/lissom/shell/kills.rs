//! Kills an editor with no window that is editing, autosaving and saving, at random moments.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lissom::{Clip, Key, Node, Scene, Track};
use lissom_editor::Editor;
use lissom_formats::Document;
use lissom_model::Session;
use lissom_model::recovery::Abandoned;

use super::{drafts, finish_saving};

const KILLS: usize = 200;
const FOLDER: &str = "LISSOM_VICTIM_FOLDER";
const SAVED: &str = "saved edit ";

/// Every key holds the edit's number, so a mixture of two versions would show.
fn scene(edit: u32) -> Scene {
    let keys = (0..150).map(|index: u32| Key::new(f64::from(index * index), edit as f32));
    Scene::new([Node::new("a")]).with("it", Clip::new().track("a/translation.x", Track::new(keys)))
}

/// Which edit a document holds, whole.
#[track_caller]
fn edit_of(document: &Document) -> u32 {
    let Some(lissom::Motion::Clip(clip)) = document.scene.motion("it") else { panic!("the clip is lost") };
    let edit = clip.tracks[0].1.keys.get(0).unwrap().value[0] as u32;
    assert_eq!(document.scene, scene(edit));
    edit
}

#[test]
#[ignore = "it is the process that the next test kills"]
fn victim() {
    let Some(folder) = std::env::var_os(FOLDER) else { return };
    let (session, _) = Session::open(&Path::new(&folder).join("work.ron")).unwrap();
    let first = edit_of(session.document()) + 1;
    let mut editor = Editor::new(session, Default::default());
    editor.start_autosave(Path::new(&folder).join("recovery"), Duration::ZERO, || ());
    for edit in first..first + 10_000 {
        editor.edit("Change", |draft| {
            draft.document.scene = scene(edit);
            Ok(())
        });
        editor.autosave();
        editor.save();
        finish_saving(&mut editor);
        assert!(editor.dialog.is_none());
        println!("{SAVED}{edit}");
        editor.autosave();
    }
}

#[test]
fn however_the_editor_is_killed_the_file_is_the_old_one_or_the_new_one() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(10));
    let (path, slots) = (folder.path().join("work.ron"), folder.path().join("recovery"));
    lissom_formats::save(&scene(0).into(), &path).unwrap();
    let (mut recovered, mut unannounced, mut halfway) = (0, 0, 0);
    for _ in 0..KILLS {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "shell::kills::victim", "--ignored", "--nocapture"]);
        let mut victim = command.env(FOLDER, folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saves = lines.filter_map(|line| line.split_once(SAVED)?.1.parse::<u32>().ok());
        // Timing one round spreads the kills over the next ones, on any machine.
        let (_, began) = (saves.next(), Instant::now());
        let second = saves.next().expect("the victim saves");
        std::thread::sleep(began.elapsed().max(Duration::from_millis(1)).mul_f64(2.0 * random.f64()));
        victim.kill().and_then(|()| victim.wait()).unwrap();

        let (announced, on_disk) = (saves.last().unwrap_or(second), lissom_formats::load(&path).unwrap());
        let on_disk = edit_of(&on_disk);
        assert!(on_disk == announced || on_disk == announced + 1, "{on_disk} after saving {announced}");
        unannounced += on_disk - announced;
        // This round's saves have removed the drafts of earlier ones, but for any that are empty.
        let written = drafts(folder.path()).iter().filter(|own| own.metadata().unwrap().len() > 0).count();
        assert!(written <= 1);
        halfway += written;
        for work in Abandoned::list(&slots) {
            let session = work.recover().unwrap();
            assert!(edit_of(session.document()) <= announced + 1 && session.path() == Some(&path));
            work.discard();
            recovered += 1;
        }
    }
    println!(
        "{halfway} kills came while writing, {unannounced} just after, and {recovered} left work to recover"
    );
    assert!(
        halfway + unannounced as usize > 0 && recovered > 0,
        "the kills missed what they are meant to hit"
    );
}
