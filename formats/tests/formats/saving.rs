use std::fs;

use lissom::{Clip, Key, Node, Shape, Timeline, Track};
use lissom_formats::{Document, Model, draft_like, from_ron, load, load_with_warnings, save};

use crate::support::*;

#[test]
fn a_saved_file_loads_whatever_the_case_of_its_extension() {
    let (folder, document) = (tempfile::tempdir().unwrap(), from_ron(CLIP).unwrap());
    let path = folder.path().join("Clip.RON");
    save(&document, &path).unwrap();
    assert_eq!(load(&path).unwrap().scene, document.scene);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn errors_and_warnings_name_the_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let message = |path| load(path).unwrap_err().to_string();
    assert!(message(&path).starts_with(&format!("{}: cannot read the file", path.display())));
    fs::write(&path, b"(\n// caf\xe9\n)").unwrap();
    assert!(message(&path).starts_with(&format!("{}:2:7: the text is not UTF-8", path.display())));
    fs::write(&path, CLIP.replace("(time: 1.0, name", "(time: 9.0, name")).unwrap();
    let warning = load_with_warnings(&path).unwrap().warnings[0].to_string();
    assert!(warning.starts_with(&format!("{}:46:", path.display())), "{warning}");
    assert!(load("scene.blend").unwrap_err().cause.contains("files that end in .ron"));
}

#[test]
fn saving_elsewhere_keeps_every_path_working() {
    let root = tempfile::tempdir().unwrap();
    let (here, there) = (root.path().join("one/two"), root.path().join("other"));
    let mut document = document_of(Timeline::new().then(Timeline::new().sound("../pop.wav")));
    let picture = Shape::Image { file: "a.png".into(), height: 1.0 };
    *document.scene.node_mut("a").unwrap() = Node { shape: Some(picture), ..Node::new("a") };
    (document.models, document.folder) = (vec![Model::new("art/hero.glb")], Some(here.clone()));
    [&here, &there].into_iter().try_for_each(fs::create_dir_all).unwrap();
    let files_after = |document: &Document, folder: &std::path::Path| {
        save(document, folder.join("a.ron")).unwrap();
        load(folder.join("a.ron")).unwrap().files().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let original = ["../pop.wav", "a.png", "art/hero.glb"];
    assert_eq!(files_after(&document, &here), original);
    assert_eq!(
        files_after(&document, &there),
        ["../one/pop.wav", "../one/two/a.png", "../one/two/art/hero.glb"]
    );
    assert_eq!(files_after(&load(there.join("a.ron")).unwrap(), &here), original);

    let mut unsaved = Document::default();
    unsaved.models.push(Model::new(unsaved.reference(&here.join("hero.glb"))));
    assert_eq!(files_after(&unsaved, &here), ["hero.glb"]);
}

#[test]
fn a_document_that_would_not_open_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    fs::write(&path, "old").unwrap();
    let broken = document_of(Clip::new().track("a/opacity", Track::new([Key::new(0.0, f32::NAN)])));
    assert!(save(&broken, &path).unwrap_err().path.contains("key 1"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn saving_replaces_the_file_whole_and_keeps_its_permissions_and_links() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [real, link, plain] = ["real.ron", "link.ron", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("real.ron", &link).unwrap();
    save(&Document::default(), &link).unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&real), mode(&plain));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    // Only an administrator can give the file away.
    _ = std::os::unix::fs::chown(&real, Some(4321), Some(4321));
    let owners = || fs::metadata(&real).map(|file| (file.uid(), file.gid())).unwrap();
    let old_owners = owners();
    let reader_of_old = fs::File::open(&real).unwrap();
    save(&from_ron(CLIP).unwrap(), &link).unwrap();
    assert_eq!(std::io::read_to_string(reader_of_old).unwrap(), "(\n    version: 1,\n)\n");
    assert_eq!(
        (fs::read_to_string(&real).unwrap().as_str(), mode(&real), link.is_symlink()),
        (CLIP, 0o640, true)
    );

    assert_eq!(owners(), old_owners);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(save(&Document::default(), &link).unwrap_err().cause.ends_with("read-only"));
}

#[test]
fn saving_removes_the_drafts_that_crashes_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (path, document) = (folder.path().join("a.ron"), from_ron(CLIP).unwrap());
    let (_, live) = draft_like(&document, b"", folder.path().join("b.ron")).unwrap();
    let kept =
        [".lissom-config", ".lissom-mine.draft", "lissom-123456789012.draft", ".lissom-justcreated1.draft"];
    let stale = [".lissom-halfwritten1.draft", ".lissom-leftemptyold.draft"];
    for name in kept.iter().chain(&stale) {
        let is_empty = name.contains("created") || name.contains("empty");
        fs::write(folder.path().join(name), if is_empty { "" } else { "(version" }).unwrap();
    }
    let old = fs::File::options().write(true).open(folder.path().join(stale[1])).unwrap();
    old.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();

    save(&document, &path).unwrap();
    assert!(kept.iter().all(|name| folder.path().join(name).exists()));
    live.commit().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), kept.len() + 2);
}
