use std::time::Duration;

use lissom_model::recovery::{Abandoned, Autosave};
use lissom_model::{Session, Unsaved, edits};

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

#[test]
fn an_edit_during_a_save_stays_unsaved_and_is_autosaved_under_the_new_name() {
    let (folder, mut session) = (tempfile::tempdir().unwrap(), hopping_ball());
    let (path, slots) = (folder.path().join("ball.ron"), folder.path().join("slots"));
    let mut autosave = Autosave::new(slots.clone(), Duration::ZERO, || ());
    for path in [&folder.path().join("first.ron"), &path] {
        let (save, scene) = (session.start_save(path), session.scene().clone());
        session.edit("Add", |draft| edits::add_node(draft, None)).unwrap();
        autosave.follow(&session);
        session.finish_save(save.write().unwrap());
        autosave.follow(&session);
        assert!(session.is_modified() && !session.is_changed_on_disk());
        assert_eq!(lissom_formats::load(path).unwrap().scene, scene);
    }
    drop(autosave);
    let recovered = Abandoned::list(&slots)[0].recover().unwrap();
    assert_eq!((recovered.path(), recovered.is_changed_on_disk()), (Some(&*path), false));
    session.undo();
    assert!(!session.is_modified());
}

#[test]
fn a_change_on_disk_stops_a_save_even_while_it_is_being_written() {
    let (folder, mut session) = (tempfile::tempdir().unwrap(), hopping_ball());
    let path = folder.path().join("ball.ron");
    session.save_as(&path).unwrap();
    let save = session.start_save(&path);
    std::fs::write(&path, "theirs").unwrap();
    assert_eq!(save.write().unwrap_err(), Unsaved::ChangedOnDisk);

    // Agreeing to overwrite covers what was there at the start. A save can slip between two changes, hence the tries.
    let is_stopped = (0..1000).any(|_| {
        let save = session.start_save(&path).overwriting();
        let writer = std::thread::spawn(|| save.write());
        for count in (0..).take_while(|_| !writer.is_finished()) {
            std::fs::write(&path, format!("theirs {count}")).unwrap();
        }
        writer.join().unwrap().is_err_and(|why| why == Unsaved::ChangedOnDisk)
    });
    assert!(is_stopped && std::fs::read_to_string(&path).unwrap().starts_with("theirs"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
