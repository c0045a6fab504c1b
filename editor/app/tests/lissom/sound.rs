//! Sound in the editor, played through an offline backend.

use std::fs;
use std::path::Path;

use lissom::{Clip, Scene, Sound, StepKind, Time, Timeline};
use lissom_editor::Editor;
use lissom_editor::editor::Dialog;
use lissom_editor::sound::Output;
use lissom_editor::view::View;
use lissom_formats::Document;
use lissom_model::{Direction, Session, edits};
use lissom_samples::{SAMPLES, SOUNDS};
use lissom_sound::kira::AudioManager;
use lissom_sound::{Offline, Player};

use crate::window::Window;

const RATE: u32 = 6000;
/// Samples in a frame of the picture.
const FRAME: usize = 100;
/// How many frames after being rendered a sound is heard.
const LATENCY: usize = 5;
const KICK: &str = "tour-sounds/kick.wav";

fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

/// An editor with a slow device, and a wall clock that runs a tenth faster than the device's.
struct Studio {
    editor: Editor,
    manager: AudioManager<Offline>,
    rendered: Vec<[f32; 2]>,
    frame: usize,
}

impl Studio {
    fn new(timeline: Timeline) -> Self {
        let session = Session::new(Scene::default().with("timeline", timeline).into()).unwrap();
        let (mut editor, player) = (Editor::new(session, View::default()), Player::default());
        let manager = Offline::playing(RATE, |clock| player.head(clock));
        editor.sounds.output = Output::Player(player);
        editor.sounds.bank.wait(Path::new(KICK));
        let mut studio = Self { editor, manager, rendered: Vec::new(), frame: 0 };
        studio.run(1);
        studio
    }

    /// Runs frames as the window does, and gives the playhead in those during which a sound began to be heard.
    fn run(&mut self, frames: usize) -> Vec<f64> {
        let mut onsets = Vec::new();
        for _ in 0..frames {
            let output = self.manager.backend_mut();
            let now = output.instant((self.frame * FRAME) as u64);
            self.editor.follow_sound(now);
            let start = self.rendered.len();
            self.rendered.resize((self.frame + LATENCY + 1) * FRAME, [0.0; 2]);
            output.render(&mut self.rendered[start..]);
            self.frame += 1;
            let next = output.instant((self.frame * FRAME) as u64);
            self.editor.sounds.advance(&mut self.editor.session, next, 1.1 / 60.0);
            let is_loud = |frame: usize| {
                self.rendered[frame * FRAME..][..FRAME].iter().any(|[left, _]| left.abs() > 0.05)
            };
            if is_loud(self.frame) && !is_loud(self.frame - 1) {
                onsets.push(self.editor.session.time().seconds());
            }
        }
        onsets
    }
}

/// A kick at 5 s, in 6.
fn late_kick() -> Timeline {
    Timeline::new().wait(5.0).then(Sound::new(KICK).trim(0.0, 0.02)).wait(1.0)
}

#[track_caller]
fn assert_within_a_frame(onsets: &[f64], count: usize, time: f64, rate: f64) {
    assert_eq!(onsets.len(), count, "{onsets:?}");
    assert!(
        onsets.iter().all(|onset| (onset - time).abs() <= rate / 60.0 + 1e-6),
        "{onsets:?} are not at {time}"
    );
}

#[test]
fn picture_and_sound_stay_within_a_frame_through_minutes_of_loops_a_change_of_rate_and_an_edit() {
    let mut studio = Studio::new(late_kick());
    studio.editor.session.play(Direction::Forward);
    assert_within_a_frame(&studio.run(60 * 121), 20, 5.0, 1.0);
    studio.editor.session.steer(|transport| transport.set_rate(2.0));
    assert_within_a_frame(&studio.run(60 * 6), 2, 5.0, 2.0);
    let first = studio.editor.session.plan().steps[0].step.id;
    studio.editor.edit("Ripple", |draft| {
        edits::change_step(draft, first, |kind| *kind = StepKind::Wait(seconds(3.0)))
    });
    assert_within_a_frame(&studio.run(60 * 4), 2, 3.0, 2.0);
}

#[test]
fn a_seek_while_paused_is_where_the_sound_resumes() {
    let mut studio = Studio::new(late_kick());
    studio.editor.view.scrub_sound = false;
    studio.editor.session.play(Direction::Forward);
    studio.run(60 + LATENCY);
    studio.editor.session.pause();
    assert_eq!(studio.editor.session.time(), seconds(1.0));
    studio.run(10);
    studio.editor.session.seek(seconds(5.0));
    assert_eq!(studio.run(10), [0.0; 0]);
    studio.editor.session.play(Direction::Forward);
    assert_eq!(studio.run(LATENCY + 1), [5.0]);
}

#[test]
fn playing_backwards_meets_a_cue_at_its_end() {
    let mut studio = Studio::new(late_kick());
    studio.editor.session.play(Direction::Backward);
    assert_within_a_frame(&studio.run(120), 1, 5.02, 1.0);
}

#[test]
fn scrubbing_is_heard_unless_muted_and_muted_playback_goes_by_the_wall_clock() {
    let mut studio = Studio::new(late_kick());
    studio.editor.session.seek(seconds(5.0));
    assert_eq!(studio.run(20), [5.0]);
    studio.editor.view.mute = true;
    studio.editor.session.seek(seconds(4.99));
    assert_eq!(studio.run(20), [0.0; 0]);
    studio.editor.session.play(Direction::Forward);
    assert_eq!(studio.run(30), [0.0; 0]);
    assert!((studio.editor.session.time().seconds() - 5.54).abs() < 1e-6);
}

#[test]
fn playback_runs_on_to_the_end_of_the_last_sound_and_stops_there() {
    let mut studio = Studio::new(Timeline::new().wait(0.1).sound(KICK));
    studio.editor.session.steer(|transport| transport.looping = false);
    studio.editor.session.play(Direction::Forward);
    studio.run(40);
    assert_eq!(
        (studio.editor.session.time(), studio.editor.session.transport().playing()),
        (seconds(0.3), None)
    );
}

fn sounds(session: &Session) -> Vec<(Time, Sound)> {
    let tour = session.animation().unwrap();
    tour.sounds(-Time::TICK, tour.duration()).map(|cue| (cue.time, cue.sound.clone())).collect()
}

fn load_sounds(window: &mut Window) {
    let Editor { session, sounds, .. } = window.editor();
    session
        .document()
        .files()
        .iter()
        .for_each(|file| _ = sounds.bank.wait(&session.document().resolve(file)));
    window.settle();
}

fn in_folder(folder: &Path, scene: Scene, files: &[&str]) -> Window {
    fs::create_dir(folder.join("audio")).unwrap();
    files.iter().for_each(|file| fs::write(folder.join("audio").join(file), SOUNDS[0].1).unwrap());
    let mut window = Window::new(Document { folder: Some(folder.into()), ..scene.into() });
    load_sounds(&mut window);
    window
}

#[test]
fn dropped_files_start_at_the_playhead_by_relative_paths_and_a_clip_gets_a_timeline() {
    let folder = tempfile::tempdir().unwrap();
    let scene = Scene::default().with("walk", Clip { length: Some(seconds(2.0)), ..Clip::new() });
    let mut window = in_folder(folder.path(), scene, &["a.wav", "b.WAV"]);
    window.editor().session.seek(seconds(0.5));
    window.editor().take_dropped(["audio/a.wav", "audio/b.WAV"].map(|file| folder.path().join(file)).into());
    assert_eq!(window.session().selection().animation.as_deref(), Some("walk with sound"));
    assert_eq!(
        sounds(window.session()),
        ["audio/a.wav", "audio/b.WAV"].map(|file| (seconds(0.5), Sound::new(file)))
    );
    assert_eq!(window.session().duration(), seconds(2.0));
    window.press("Ctrl+Z");
    assert_eq!(window.session().scene().animations.len(), 1);
}

#[test]
fn a_missing_file_is_marked_and_relinking_it_finds_its_neighbours_and_keeps_the_gain() {
    let folder = tempfile::tempdir().unwrap();
    let quiet = |file| Sound { gain: -6.0, ..Sound::new(file) };
    let timeline = Timeline::new().then(quiet("old/a.wav")).sound("old/b.wav").sound("old/c.wav");
    let mut window =
        in_folder(folder.path(), Scene::default().with("timeline", timeline), &["a.wav", "b.wav"]);
    window.click("3 sound problems");
    assert!(window.shows("old/a.wav is missing."));
    window.run("sound.relink");
    window.enter(&folder.path().join("audio/a.wav").to_string_lossy());
    load_sounds(&mut window);
    let expected = [quiet("audio/a.wav"), Sound::new("audio/b.wav"), Sound::new("old/c.wav")];
    assert_eq!(sounds(window.session()), expected.map(|sound| (Time::ZERO, sound)));
    assert!(window.shows("1 sound problem"));
}

#[test]
fn the_inspector_sets_trim_gain_and_fades_and_the_status_line_mutes() {
    let mut window = Window::new(Scene::default().with("timeline", Timeline::new().sound(KICK)));
    let id = window.session().plan().steps[0].step.id;
    window.editor().session.select(|selection| selection.steps = [id].into());
    load_sounds(&mut window);
    for (field, text) in [
        ("Trim from", "0.05"),
        ("Trim to", "0.15"),
        ("Gain", "-6"),
        ("Fade in", "0.01"),
        ("Fade out", "0.02"),
    ] {
        window.click(field);
        window.enter(text);
    }
    let expected = Sound {
        gain: -6.0,
        fade_in: seconds(0.01),
        fade_out: seconds(0.02),
        ..Sound::new(KICK).trim(0.05, 0.15)
    };
    assert_eq!(sounds(window.session()), [(Time::ZERO, expected)]);
    window.click("Trim to");
    window.enter("99");
    assert_eq!(sounds(window.session())[0].1.to, None);

    window.click("Sound on");
    assert!(window.editor().view.mute && window.shows("Sound off"));
}

#[test]
fn saving_a_sample_puts_its_sounds_beside_it_and_writes_over_none() {
    let folder = tempfile::tempdir().unwrap();
    let (path, kick) = (folder.path().join("mine.ron"), folder.path().join(KICK));
    let save_sample = || {
        let mut editor = Editor::new(Session::from_text("Tour", SAMPLES[0].text).unwrap(), View::default());
        editor.save();
        let Some(Dialog::File(request)) = editor.dialog.take() else { panic!("no file was asked for") };
        (request.then)(&mut editor, path.clone());
        crate::shell::finish_saving(&mut editor);
        editor
    };
    let editor = save_sample();
    let saved = lissom_formats::load(&path).unwrap();
    assert_eq!(saved.files().len(), SOUNDS.len());
    assert!(SOUNDS.iter().all(|(file, bytes)| fs::read(saved.resolve(file)).unwrap() == *bytes));
    assert!(editor.dialog.is_none());

    fs::write(&kick, "mine").unwrap();
    let editor = save_sample();
    assert_eq!(fs::read(&kick).unwrap(), b"mine");
    assert!(matches!(editor.dialog, Some(Dialog::Question(question)) if question.text.contains(KICK)));
}
