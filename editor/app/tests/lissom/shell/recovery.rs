//! Autosave, and the offer at the next start. Dropping a window stands for a crash; `kills` has real ones.

use std::path::Path;
use std::time::Duration;

use lissom_model::recovery::Abandoned;

use super::hopping_ball;
use crate::window::Window;

const OFFER: &str = "Recover unsaved work on Untitled?";

fn start(folder: &Path) -> Window {
    let mut window = hopping_ball();
    window.editor().start_autosave(folder.into(), Duration::ZERO, || ());
    window.settle();
    window
}

fn crash_with_a_fourth_node(folder: &Path) {
    start(folder).run("node.add");
}

#[test]
fn untitled_work_is_offered_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let slots = folder.path().join("recovery");
    crash_with_a_fourth_node(&slots);
    start(&slots).click("Later");
    start(&slots).click("Recover");
    let mut window = start(&slots);
    assert!(window.shows(OFFER));
    window.press("Enter");
    assert_eq!((window.session().scene().nodes.len(), window.session().is_modified()), (4, true));
    window.press("Ctrl+S");
    window.enter(folder.path().join("kept").to_str().unwrap());
    drop(window);
    assert_eq!(slots.read_dir().unwrap().count(), 0);
}

#[test]
fn recovered_work_keeps_its_file_and_comments_and_notices_a_newer_file() {
    let folder = tempfile::tempdir().unwrap();
    let (slots, path) = (folder.path().join("recovery"), folder.path().join("scene.ron"));
    std::fs::write(&path, "// Mine.\n(version: 1, models: [\"fox.glb\"])").unwrap();
    let mut window = start(&slots);
    window.editor().open(path.clone());
    window.settle();
    window.run("animation.add_clip");
    window.run("animation.add_clip");
    let document = window.session().document().clone();
    drop(window);

    std::fs::write(&path, "(version: 1)").unwrap();
    let mut window = start(&slots);
    window.click("Recover");
    assert_eq!((window.session().document(), window.session().path()), (&document, Some(&*path)));
    assert_eq!(window.session().selection().animation.as_deref(), Some("clip2"));
    window.wait_until(|window| window.shows("scene.ron has changed on disk"));
}

#[test]
fn work_that_was_given_up_is_not_offered() {
    let folder = tempfile::tempdir().unwrap();
    crash_with_a_fourth_node(folder.path());
    let mut window = start(folder.path());
    window.click("Discard");
    window.run("node.add");
    window.press("Ctrl+Q");
    window.click("Don't save");
    drop(window);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_work_of_a_running_editor_is_not_offered_to_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = start(folder.path());
    running.run("node.add");
    let is_written = |slot: std::fs::DirEntry| slot.path().join("unsaved.ron").exists();
    running.wait_until(|_| folder.path().read_dir().unwrap().flatten().any(is_written));
    assert!(!start(folder.path()).shows(OFFER));
    drop(running);
    assert_eq!(Abandoned::list(folder.path()).len(), 1);
}

#[test]
fn an_autosave_that_fails_says_so() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut window = start(file.path());
    window.run("node.add");
    window.wait_until(|window| {
        window.editor().notice.as_ref().is_some_and(|own| own.text.contains("Autosave"))
    });
}
