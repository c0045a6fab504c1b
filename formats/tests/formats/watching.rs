use std::fs;
use std::time::{Duration, Instant};

use lissom::{Clip, Library, Node, Playhead, Scene, Time};
use lissom_formats::{Error, Watcher, save};

fn scene(length: f64) -> lissom_formats::Document {
    Scene::new([Node::new("a")]).with("wait", Clip::new().length(length)).into()
}

fn length(library: &Library) -> f64 {
    library.animations()[0].duration().seconds()
}

/// Polls until an outcome is `awaited`. Others may come first, if a save was caught half done.
fn poll_until(watcher: &mut Watcher, awaited: impl Fn(Result<&Library, Error>) -> bool) {
    let give_up = Instant::now() + Duration::from_secs(60);
    while !watcher.poll().is_some_and(&awaited) {
        assert!(Instant::now() < give_up, "the change was never noticed");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn wait_for_length(watcher: &mut Watcher, seconds: f64) {
    poll_until(watcher, |outcome| outcome.is_ok_and(|library| length(library) == seconds));
}

#[test]
fn one_atomic_save_after_another_is_followed_and_time_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.ron");
    save(&scene(2.0), &path).unwrap();
    let (mut watcher, mut playhead) = (Watcher::new(&path).unwrap(), Playhead::default());
    for (count, seconds) in (1..).zip([3.0, 4.0, 5.0]) {
        assert!(watcher.poll().is_none());
        save(&scene(seconds), &path).unwrap();
        wait_for_length(&mut watcher, seconds);
        playhead.advance(watcher.library().animation("wait").unwrap(), Time::SECOND);
        assert_eq!(playhead.time(), Time::SECOND * count);
    }
}

#[test]
fn a_broken_or_missing_file_leaves_the_last_good_one() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("assets");
    let path = folder.join("hero.ron");
    assert!(Watcher::new(&path).unwrap_err().to_string().contains("hero.ron: cannot read"));
    fs::create_dir(&folder).unwrap();
    save(&scene(2.0), &path).unwrap();
    let mut watcher = Watcher::new(&path).unwrap();

    fs::write(&path, "(\nversion: 1,\nnodes: [(nome: 1)])").unwrap();
    poll_until(&mut watcher, |outcome| outcome.is_err_and(|error| error.to_string().contains("hero.ron:3:")));
    fs::remove_dir_all(&folder).unwrap();
    poll_until(&mut watcher, |outcome| outcome.is_err_and(|error| error.cause.starts_with("cannot read")));
    assert_eq!(length(watcher.library()), 2.0);

    fs::create_dir(&folder).unwrap();
    save(&scene(3.0), &path).unwrap();
    wait_for_length(&mut watcher, 3.0);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_the_file_that_is_saved() {
    let (art, game) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (path, link) = (art.path().join("hero.ron"), game.path().join("hero.ron"));
    save(&scene(2.0), &path).unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let mut watcher = Watcher::new(link).unwrap();
    save(&scene(3.0), &path).unwrap();
    wait_for_length(&mut watcher, 3.0);
}

#[cfg(feature = "gltf")]
#[test]
fn a_gltf_files_buffer_is_watched_too() {
    let folder = tempfile::tempdir().unwrap();
    let gltf = r#"{
        "asset": {"version": "2.0"}, "nodes": [{}], "buffers": [{"uri": "keys.bin", "byteLength": 16}],
        "bufferViews": [{"buffer": 0, "byteLength": 16}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 4, "componentType": 5126, "count": 1, "type": "VEC3"}
        ],
        "animations": [{
            "samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]
        }]
    }"#;
    let write_key =
        |time: f32| fs::write(folder.path().join("keys.bin"), time.to_le_bytes().repeat(4)).unwrap();
    write_key(2.0);
    fs::write(folder.path().join("hero.gltf"), gltf).unwrap();
    let mut watcher = Watcher::new(folder.path().join("hero.gltf")).unwrap();
    fs::remove_file(folder.path().join("keys.bin")).unwrap();
    poll_until(&mut watcher, |outcome| outcome.is_err());
    write_key(3.0);
    wait_for_length(&mut watcher, 3.0);
}
