//! The open file, changed by another program or being saved.

use std::fs;
use std::path::{Path, PathBuf};

use lissom_editor::Editor;
use lissom_model::edits;
use tempfile::TempDir;

use super::hopping_ball;
use crate::window::Window;

const QUESTION: &str = "scene.ron has changed on disk";

fn with_node(name: &str) -> String {
    format!(r#"(version: 1, nodes: [(name: "{name}")])"#)
}

fn opened() -> (TempDir, PathBuf, Window) {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), hopping_ball());
    let path = folder.path().join("scene.ron");
    fs::write(&path, with_node("ours")).unwrap();
    window.editor().open(path.clone());
    window.settle();
    (folder, path, window)
}

fn names(window: &Window) -> Vec<&str> {
    window.session().scene().nodes.iter().map(|node| &*node.name).collect()
}

fn says(window: &mut Window, words: &str) -> bool {
    window.editor().notice.as_ref().is_some_and(|notice| notice.text.contains(words))
}

#[test]
fn with_no_changes_here_it_reloads_as_an_undo_step() {
    let (_folder, path, mut window) = opened();
    fs::write(&path, with_node("them")).unwrap();
    window.wait_until(|window| names(window) == ["them"]);
    assert_eq!(
        (window.session().history().undo_name(), window.session().is_modified()),
        (Some("Reload"), false)
    );
    window.press("Ctrl+Z");
    assert_eq!((names(&window), window.session().is_modified()), (vec!["ours"], true));
}

#[test]
fn with_changes_here_it_asks_and_reloading_loses_nothing() {
    let (_folder, path, mut window) = opened();
    window.run("node.add");
    fs::write(&path, with_node("them")).unwrap();
    window.wait_until(|window| window.shows(QUESTION));
    window.click("Reload");
    assert_eq!(names(&window), ["them"]);
    window.press("Ctrl+Z");
    assert_eq!(names(&window).len(), 2);
}

#[test]
fn keeping_mine_still_asks_before_writing_over_theirs() {
    let (_folder, path, mut window) = opened();
    window.run("node.add");
    // The same size and time, so only the contents tell.
    let modified = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, with_node("them")).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
    window.editor().save();
    window.settle();
    window.click("Cancel");
    window.wait_until(|window| window.shows("Keep mine"));
    window.click("Keep mine");
    window.press("Ctrl+S");
    assert_eq!(fs::read_to_string(&path).unwrap(), with_node("them"));
    window.click("Overwrite");
    assert_eq!(lissom_formats::load(&path).unwrap().scene.nodes.len(), 2);
    assert!(!window.session().is_modified() && !window.shows(QUESTION));
}

#[test]
fn a_broken_or_missing_file_leaves_the_document_until_it_is_mended() {
    let (_folder, path, mut window) = opened();
    fs::write(&path, "(version: 1,\nnodes: [oops").unwrap();
    window.wait_until(|window| says(window, "scene.ron:2:"));
    assert_eq!(names(&window), ["ours"]);
    fs::remove_file(&path).unwrap();
    window.wait_until(|window| says(window, "no longer on disk"));
    assert!(window.session().has_unsaved_work());
    fs::write(&path, with_node("them")).unwrap();
    window.wait_until(|window| names(window) == ["them"]);
    assert!(!window.session().has_unsaved_work());
}

#[test]
fn a_failed_save_says_why_and_offers_another_place() {
    let (folder, path, mut window) = opened();
    window.run("node.add");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    window.press("Ctrl+S");
    let why = format!("{}: cannot write the file: it is read-only", path.display());
    assert!(window.shows(&format!("{why}\n\nYour work is still here, and the file is as it was.")));
    window.click("Save as…");
    window.enter("other");
    assert_eq!(lissom_formats::load(folder.path().join("other.ron")).unwrap().scene.nodes.len(), 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), with_node("ours"));
}

fn add_node(editor: &mut Editor) {
    editor.edit("Add", |draft| edits::add_node(draft, None));
}

fn nodes_in(path: &Path) -> usize {
    lissom_formats::load(path).unwrap().scene.nodes.len()
}

#[test]
fn an_edit_during_a_save_stays_unsaved_and_the_save_is_not_taken_for_anothers() {
    let (_folder, path, mut window) = opened();
    add_node(window.editor());
    window.editor().save();
    add_node(window.editor());
    // Long enough for the watcher to see the new file before the editor hears of its own save.
    std::thread::sleep(std::time::Duration::from_millis(300));
    window.editor().follow_disk(|| ());
    window.settle();
    assert!(says(&mut window, "without your latest changes") && !window.shows(QUESTION));
    assert_eq!((nodes_in(&path), names(&window).len(), window.session().is_modified()), (2, 3, true));
}

#[test]
fn saving_during_a_save_saves_again() {
    let (_folder, path, mut window) = opened();
    for _ in 0..3 {
        add_node(window.editor());
        window.editor().save();
    }
    window.settle();
    assert_eq!((nodes_in(&path), window.session().is_modified()), (4, false));
}

#[test]
fn leaving_waits_for_a_save_and_asks_about_what_it_did_not_save() {
    let (_folder, path, mut window) = opened();
    add_node(window.editor());
    window.editor().save();
    add_node(window.editor());
    window.run("file.new");
    assert!(window.shows("Save changes to scene.ron?") && nodes_in(&path) == 2);
    window.click("Cancel");

    window.editor().save();
    window.run("file.new");
    assert_eq!((nodes_in(&path), names(&window).len()), (3, 0));
}

#[test]
fn leaving_stops_if_the_save_that_it_waits_for_does() {
    let (_folder, path, mut window) = opened();
    add_node(window.editor());
    fs::write(&path, with_node("them")).unwrap();
    window.editor().save();
    window.run("file.new");
    assert!(window.shows("Overwrite") && names(&window).len() == 2);
    window.click("Overwrite");
    assert_eq!((nodes_in(&path), names(&window).len()), (2, 0));
}
