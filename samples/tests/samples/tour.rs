//! The tour, and the game that plays its sound.

use std::path::Path;
use std::time::{Duration, Instant};

use lissom::{Parameters, Time, World};
use lissom_formats::Document;
use lissom_samples::drummer::Game;
use lissom_samples::{SAMPLES, SOUNDS};
use lissom_sound::{Bank, Mixer, Offline, Player, Score};

const RATE: u32 = 48_000;
const FRAME: usize = 800;

fn document() -> Document {
    lissom_formats::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("tour.ron")).unwrap()
}

/// The whole tour, mixed from the embedded sounds.
fn mixed() -> Vec<[f32; 2]> {
    let (library, bank) =
        (lissom_formats::from_ron(SAMPLES[0].text).unwrap().compile().unwrap(), Bank::default());
    SOUNDS.iter().for_each(|(file, bytes)| bank.embed(Path::new("embedded").join(file), bytes));
    let find = |file: &str| bank.wait(&Path::new("embedded").join(file));
    let score = Score::new(&library.animations()[0], Parameters::DEFAULTS, find);
    assert_eq!((score.problems(), score.end()), (&[][..], Time::from_seconds(10.0)));
    let mut frames = vec![[0.0; 2]; 10 * RATE as usize];
    Mixer::new(score, Time::ZERO, RATE).fill(&mut frames);
    frames
}

#[test]
fn the_tour_sounds_in_each_of_its_ten_seconds_and_never_clips() {
    for (second, frames) in mixed().chunks(RATE as usize).enumerate() {
        let peak = frames.iter().map(|[left, _]| left.abs()).fold(0.0, f32::max);
        assert!((0.03..0.95).contains(&peak), "second {second} peaks at {peak}");
    }
}

#[test]
fn the_ball_is_on_each_drum_as_its_note_starts() {
    let library = super::library("tour.ron");
    let (tour, rig) = (library.animation("tour").unwrap(), library.rig());
    let notes = tour.sounds(Time::ZERO, tour.duration()).filter(|cue| cue.sound.file.contains("note"));
    let times: Vec<_> = notes.map(|cue| cue.time).collect();
    let landings = tour.events(Time::ZERO, tour.duration()).filter(|event| event.name == "land");
    assert_eq!((times.len(), &times), (5, &landings.map(|event| event.time).collect()));
    for (number, time) in (1..).zip(times) {
        let (mut pose, mut world) = (library.rest_pose(), World::default());
        tour.sample(time, &mut pose);
        world.update(&pose);
        let [ball, top] =
            ["ball".into(), format!("ripple{number}")].map(|name| world.position(rig.node(&name).unwrap()));
        assert!(ball.iter().zip(top).all(|(a, b)| (a - b).abs() < 0.02), "{ball:?} is not at {top:?}");
    }
}

#[test]
fn the_drummer_plays_the_cues_through_kira_and_counts_taps_on_the_notes() {
    let (player, mut heard) = (Player::default(), vec![[0.0; 2]; 10 * RATE as usize]);
    let mut manager = Offline::playing(RATE, |clock| player.head(clock));
    let output = manager.backend_mut();
    let mut game = Game::new(&document(), &player, output.instant(0)).unwrap();
    for (frame, buffer) in heard.chunks_mut(FRAME).enumerate() {
        output.render(buffer);
        game.update(output.instant((frame * FRAME) as u64), false);
        // On the first note, twice; between notes; and just after the second.
        if let Some((_, is_hit)) =
            [(222, true), (223, false), (238, false), (258, true)].iter().find(|tap| tap.0 == frame)
        {
            assert_eq!(game.tap(), *is_hit, "frame {frame}");
        }
    }
    assert_eq!(game.hits.len(), 2);
    assert!(heard == mixed());
}

#[test]
fn the_drummer_keeps_time_with_no_device_and_rewinding_takes_hits_back() {
    let (player, start) = (Player::default(), Instant::now());
    let mut game = Game::new(&document(), &player, start).unwrap();
    game.update(start + Duration::from_millis(3700), false);
    assert!(game.tap());
    game.update(start + Duration::from_millis(4200), true);
    assert_eq!((game.time, game.hits.len()), (Time::from_seconds(2.7), 0));
}
