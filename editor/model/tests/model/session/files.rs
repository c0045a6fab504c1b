use std::time::Duration;

use lissom_model::recovery::Autosave;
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
fn saving_as_keeps_paths_working_after_the_old_folder_is_gone() {
    let root = tempfile::tempdir().unwrap();
    let [old, new] = ["drafts/old", "new"].map(|name| root.path().join(name));
    [&old, &new].into_iter().try_for_each(std::fs::create_dir_all).unwrap();
    let text =
        r#"(version: 1, models: ["../../fox.glb"], animations: {"it": Timeline([Sound("../../a.wav")])})"#;
    std::fs::write(old.join("a.ron"), text).unwrap();
    let (mut session, _) = Session::open(&old.join("a.ron")).unwrap();
    session.save_as(&new.join("a.ron")).unwrap();
    std::fs::remove_dir_all(root.path().join("drafts")).unwrap();
    session.save_as(&new.join("a.ron")).unwrap();
    assert!(!session.is_modified());
    assert_eq!(session.document().files(), ["../a.wav".into(), "../fox.glb".into()].into());
    assert_eq!(Session::open(&new.join("a.ron")).unwrap().0.document(), session.document());
}

#[test]
fn a_file_that_changed_on_disk_is_not_saved_over_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.ron");
    std::fs::write(&path, "(version: 1, nodes: [], animations: {})").unwrap();
    let (mut session, _) = Session::open(&path).unwrap();
    assert!(!session.is_changed_on_disk());
    std::fs::write(&path, r#"(version: 1, nodes: [(name: "theirs")], animations: {})"#).unwrap();
    assert!(session.is_changed_on_disk());
    session.save_as(&path).unwrap();
    assert!(!session.is_changed_on_disk());
}

#[test]
fn of_two_editors_on_one_file_the_second_to_save_is_warned_and_keeps_its_own_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.ron");
    std::fs::write(&path, "(version: 1, nodes: [\n  (name: \"a\"), // Ours.\n])").unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Session::open(&path).unwrap().0);
    first
        .edit("Clear", |draft| {
            draft.document.scene.nodes = Default::default();
            Ok(())
        })
        .unwrap();
    first.save_as(&path).unwrap();
    second.edit("Add", |draft| edits::add_node(draft, None)).unwrap();
    assert_eq!((first.is_changed_on_disk(), second.is_changed_on_disk()), (false, true));
    second.save_as(&path).unwrap();
    assert_eq!((first.is_changed_on_disk(), second.is_changed_on_disk()), (true, false));
    assert_eq!(Session::open(&path).unwrap().0.document(), second.document());
}

#[test]
fn an_autosave_that_still_fails_after_a_save_says_so_again() {
    let (folder, mut session) = (tempfile::tempdir().unwrap(), hopping_ball());
    let (blocked, (wake, woken)) = (tempfile::NamedTempFile::new().unwrap(), std::sync::mpsc::channel());
    let mut autosave = Autosave::new(blocked.path().into(), Duration::ZERO, move || _ = wake.send(()));
    for _ in 0..2 {
        session.edit("Add", |draft| edits::add_node(draft, None)).unwrap();
        autosave.follow(&session);
        woken.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!(autosave.fault().unwrap().file.as_deref(), Some(blocked.path()));
        session.save_as(&folder.path().join("ball.ron")).unwrap();
        autosave.follow(&session);
    }
}
