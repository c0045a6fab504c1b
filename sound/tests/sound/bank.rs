use std::path::Path;
use std::sync::mpsc;

use lissom::{Parameters, Scene, Timeline};
use lissom_sound::{Bank, Score, Status};

use crate::support::*;

#[test]
fn a_file_is_decoded_once_on_another_thread_which_then_wakes_the_caller() {
    let (woken, wakings) = mpsc::channel();
    let bank = Bank::new(move || _ = woken.send(std::thread::current().id()));
    let path = test_file("click.ogg");
    assert_eq!(bank.get(&path), Status::Loading);
    assert_ne!(wakings.recv().unwrap(), std::thread::current().id());
    let ready = bank.get(&path);
    bank.refresh();
    assert!(ready.recording().is_some());
    assert_eq!((bank.wait(&path), bank.revision()), (ready, 1));
}

#[test]
fn a_refresh_notices_a_file_appear_change_and_go() {
    let (folder, bank) = (tempfile::tempdir().unwrap(), Bank::default());
    let path = folder.path().join("voice.wav");
    assert_eq!(bank.wait(&path), Status::Missing);
    for count in [10, 20] {
        write_wav(&path, 1, &vec![0.5; count]);
        bank.refresh();
        assert_eq!(bank.wait(&path).recording().unwrap().frame_count(), count);
    }
    std::fs::remove_file(&path).unwrap();
    bank.refresh();
    assert_eq!(bank.wait(&path), Status::Missing);
}

#[test]
fn embedded_bytes_need_no_file_and_come_back_after_being_forgotten() {
    let (bank, path) = (Bank::default(), Path::new("nowhere/click.flac"));
    bank.embed(path, include_bytes!("../files/click.flac"));
    let first = bank.wait(path);
    bank.retain(|_| false);
    assert_eq!(bank.get(path), Status::Loading);
    assert_eq!([first, bank.wait(path)].map(|status| status.recording().unwrap().frame_count()), [11_025; 2]);
}

#[test]
fn a_score_names_each_bad_file_once_and_plays_the_rest() {
    let timeline =
        Timeline::new().sound("gone.wav").sound("gone.wav").sound("../sound/main.rs").sound("click.flac");
    let (library, bank) = (Scene::default().with("timeline", timeline).compile().unwrap(), Bank::default());
    let score =
        Score::new(&library.animations()[0], Parameters::DEFAULTS, |file| bank.wait(&test_file(file)));
    let broken = "the sound ../sound/main.rs cannot be played: it is not a WAV, Ogg Vorbis, MP3 or FLAC file";
    assert_eq!(score.problems(), [broken, "the sound gone.wav is missing"]);
    assert_eq!(loudest(&mix(&score, seconds(0.0), frames(0.25))), frames(0.1));
}
