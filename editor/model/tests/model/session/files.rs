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
