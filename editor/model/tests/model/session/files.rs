use lissom_model::{Session, edits};

use super::hopping_ball;

#[test]
fn the_modified_mark_follows_undo_to_and_from_the_saved_state() {
    let (folder, mut session) = (tempfile::tempdir().unwrap(), hopping_ball());
    session.edit("Add", |draft| edits::add_node(draft, None)).unwrap();
    session.save_as(&folder.path().join("ball.ron")).unwrap();
    assert!(!session.is_modified());
    session.undo();
    assert!(session.is_modified());
    session.redo();
    assert!(!session.is_modified());
    assert_eq!(Session::open(session.path().unwrap()).unwrap().0.scene(), session.scene());
}

#[test]
fn a_failed_save_keeps_the_work_and_the_old_name() {
    let (folder, mut session) = (tempfile::tempdir().unwrap(), hopping_ball());
    session.edit("Add", |draft| edits::add_node(draft, None)).unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    session.save_as(&folder.path().join("file/ball.ron")).unwrap_err();
    session.save_as(&folder.path().join("ball.glb")).unwrap_err();
    assert_eq!((session.is_modified(), session.path()), (true, None));
}

#[test]
fn a_file_that_changed_on_disk_is_not_saved_over_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.ron");
    std::fs::write(&path, "(version: 1, nodes: [], animations: {})").unwrap();
    let (mut session, _) = Session::open(&path).unwrap();
    assert!(session.save_path().is_some());
    std::fs::write(&path, r#"(version: 1, nodes: [(name: "theirs")], animations: {})"#).unwrap();
    assert_eq!(session.save_path(), None);
    session.save_as(&path).unwrap();
    assert!(session.save_path().is_some());
}
