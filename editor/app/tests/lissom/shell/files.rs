use std::path::Path;

use egui::{ViewportCommand, ViewportEvent, ViewportId};

use super::hopping_ball;
use crate::window::Window;

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn window_commands(window: &Window) -> &[ViewportCommand] {
    &window.harness.output().viewport_output[&ViewportId::ROOT].commands
}

#[test]
fn a_document_is_saved_and_reopened_by_keyboard() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), hopping_ball());
    window.run("node.add");
    let scene = window.session().scene().clone();
    window.press("Ctrl+S");
    window.enter(text(&folder.path().join("my ball")));
    assert_eq!((window.session().title(), window.session().is_modified()), ("my ball.ron".into(), false));

    window.press("Ctrl+N");
    assert!(window.session().scene().nodes.is_empty());
    window.press("Ctrl+O");
    window.press("Down");
    window.press("Enter");
    assert_eq!(*window.session().scene(), scene);
    assert_eq!(window.editor().view.recent, [folder.path().join("my ball.ron")]);
}

#[test]
fn saving_over_another_file_asks_first() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), hopping_ball());
    let path = folder.path().join("taken.ron");
    std::fs::write(&path, "precious").unwrap();
    window.press("Ctrl+Shift+S");
    window.enter(text(&path));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    window.click("Replace");
    assert_eq!(lissom_formats::load(&path).unwrap().scene, *window.session().scene());
}

#[test]
fn an_imported_file_is_never_written_over() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), hopping_ball());
    let (model, gltf) =
        (folder.path().join("fox.gltf"), r#"{"asset":{"version":"2.0"},"nodes":[{"name":"tail"}]}"#);
    std::fs::write(&model, gltf).unwrap();
    window.drop_file(&model);
    window.run("node.add");
    window.press("Ctrl+S");
    window.press("Enter");
    assert_eq!(std::fs::read_to_string(&model).unwrap(), gltf);
    assert_eq!(lissom_formats::load(folder.path().join("fox.ron")).unwrap().scene.nodes.len(), 2);
}

#[test]
fn a_file_that_cannot_be_read_says_so_and_leaves_the_document_open() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), hopping_ball());
    std::fs::write(folder.path().join("bad.ron"), "(version: 1, nodes: [").unwrap();
    window.drop_file(folder.path().join("bad.ron"));
    assert!(window.shows("Could not open bad.ron"));
    assert_eq!(window.session().scene().nodes.len(), 3);
}

#[test]
fn changes_are_dropped_only_when_the_user_says_so() {
    let mut window = hopping_ball();
    window.run("node.add");
    for (answer, nodes) in [("Cancel", 4), ("Don't save", 0)] {
        window.press("Ctrl+N");
        window.click(answer);
        assert_eq!(window.session().scene().nodes.len(), nodes);
    }
}

#[test]
fn closing_the_window_waits_until_the_changes_are_saved() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), hopping_ball());
    window.run("node.add");
    window
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    window.harness.step();
    assert!(window_commands(&window).contains(&ViewportCommand::CancelClose));
    window.settle();
    window.click("Save");
    assert!(!window_commands(&window).contains(&ViewportCommand::Close));
    window.enter(text(&folder.path().join("last.ron")));
    assert!(
        folder.path().join("last.ron").exists() && window_commands(&window).contains(&ViewportCommand::Close)
    );
}

#[test]
fn quitting_during_an_export_asks_first() {
    let mut window = hopping_ball();
    window.editor().view.export.is_running = true;
    window.run("file.quit");
    assert!(!window_commands(&window).contains(&ViewportCommand::Close));
    window.click("Quit");
    assert!(window_commands(&window).contains(&ViewportCommand::Close));
}
