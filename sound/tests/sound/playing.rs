use std::time::{Duration, Instant};

use lissom::{Time, Timeline};
use lissom_sound::kira::AudioManager;
use lissom_sound::{Course, Offline, Player, Recording, Score};

use crate::support::*;

/// A player, and all that it has played.
struct Deck {
    player: Player,
    manager: AudioManager<Offline>,
    played: Vec<[f32; 2]>,
}

impl Deck {
    fn new(score: Score) -> Self {
        let player = Player::default();
        player.set_score(score);
        Self { manager: Offline::playing(RATE, |clock| player.head(clock)), player, played: Vec::new() }
    }

    fn of(recording: &Recording) -> Self {
        Self::new(score(Timeline::new().sound("a"), recording))
    }

    fn instant(&mut self, frame: usize) -> Instant {
        self.manager.backend_mut().instant(frame as u64)
    }

    fn play(&mut self, time: f64, course: Course) {
        let now = self.instant(self.played.len());
        self.player.play(seconds(time), course, now);
    }

    /// Renders in buffers of a size that lines up with nothing, and returns the new frames.
    fn run(&mut self, seconds: f64) -> &[[f32; 2]] {
        let start = self.played.len();
        self.played.resize(start + frames(seconds), [0.0; 2]);
        self.played[start..].chunks_mut(443).for_each(|buffer| self.manager.backend_mut().render(buffer));
        &self.played[start..]
    }

    fn heard(&mut self, frame: usize) -> Option<f64> {
        let now = self.instant(frame);
        self.player.heard(now).map(Time::seconds)
    }
}

fn once(end: f64) -> Course {
    Course::once(seconds(end))
}

#[test]
fn a_seek_into_a_cue_plays_from_its_middle_to_the_sample() {
    let mut deck = Deck::of(&clicks(4.0, &[0.0, 1.0, 3.0]));
    deck.play(0.0, once(4.0));
    assert_eq!(loud(deck.run(0.5)), [0]);
    deck.play(2.75, once(4.0));
    assert_eq!(loud(deck.run(0.5)), [frames(0.25)]);
    deck.play(1.0, once(4.0));
    assert_eq!(deck.run(0.1)[0], [1.0; 2], "a sound that starts at the seek keeps its attack");
}

#[test]
fn an_mp3_click_at_120_seconds_is_heard_at_120_when_played_from_119() {
    let mut deck = Deck::of(&load(&test_file("click-at-120s.mp3")));
    deck.play(119.0, once(121.0));
    let click = loudest(deck.run(1.4));
    assert_eq!(click, frames(1.0));
    assert!((deck.heard(click).unwrap() - 120.0).abs() < 1e-6);
}

#[test]
fn backwards_plays_the_same_samples_in_reverse_and_can_turn_at_the_start() {
    let recording = noise(RATE, frames(1.0), &mut fastrand::Rng::with_seed(1));
    let (mut deck, mut reversed) = (Deck::of(&recording), samples(&recording)[..=frames(0.5)].to_vec());
    reversed.reverse();
    deck.play(0.5, Course { velocity: -1.0, ..once(1.0) });
    let played = deck.run(0.6);
    assert!(played[frames(0.004)..reversed.len()] == reversed[frames(0.004)..]);
    assert_eq!(played[frames(0.51)], [0.0; 2]);

    deck.player.steer(once(1.0));
    assert!(deck.run(0.2)[frames(0.004)..] == samples(&recording)[frames(0.004)..frames(0.2)]);
}

#[test]
fn a_ripple_during_playback_moves_the_click_that_is_still_ahead() {
    let (click, waiting) = (clicks(0.1, &[0.0]), |wait: f64| Timeline::new().wait(wait).sound("a"));
    let mut deck = Deck::new(score(waiting(1.0), &click));
    deck.play(0.0, once(3.0));
    deck.run(0.5);
    deck.player.set_score(score(waiting(1.25), &click));
    deck.run(2.0);
    assert_eq!(loud(&deck.played), [frames(1.25)]);
}

#[test]
fn a_loop_comes_round_to_the_sample_either_way_and_leaves_out_its_end() {
    let lap = Course { start: seconds(1.0), looping: true, ..once(1.25) };
    for (velocity, from, first) in [(1.0, 1.125, 0.125), (-1.0, 1.0625, 0.0625)] {
        let mut deck = Deck::of(&clicks(2.0, &[1.0, 1.25]));
        deck.play(from, Course { velocity, ..lap });
        let expected: Vec<_> = (0..40).map(|lap| frames(first + 0.25 * f64::from(lap))).collect();
        assert_eq!(loud(deck.run(10.0)), expected);
    }
}

#[test]
fn without_a_loop_the_end_is_silent_and_the_time_rests_there() {
    let mut deck = Deck::of(&Recording::mono(RATE, vec![0.5; frames(2.0)]));
    deck.play(0.9, once(1.0));
    assert!(deck.run(0.3)[frames(0.11)..].iter().all(|frame| *frame == [0.0; 2]));
    assert_eq!(deck.heard(frames(0.29)), Some(1.0));
}

#[test]
fn starting_seeking_looping_and_stopping_in_mid_wave_do_not_click() {
    let mut deck =
        Deck::of(&Recording::mono(RATE, (0..RATE).map(|frame| frame as f32 / RATE as f32).collect()));
    for from in [0.8, 0.1, 0.85] {
        deck.play(from, Course { looping: true, ..once(0.9) });
        deck.run(0.07);
    }
    deck.player.set_score(Score::default());
    deck.run(0.01);
    deck.player.stop();
    deck.run(0.01);
    assert!(deck.played[loudest(&deck.played)][0] > 0.89);
    assert!(deck.played.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.01));
}

/// The recording's value is its own time, so each frame played says what time it is.
#[test]
fn the_time_told_is_the_time_heard_through_minutes_of_loops_seeks_and_changes_of_rate() {
    let mut deck =
        Deck::of(&Recording::mono(1000, (0..10_000).map(|frame| frame as f32 / 10_000.0).collect()));
    let (mut random, mut course) =
        (fastrand::Rng::with_seed(2), Course { start: seconds(1.0), looping: true, ..once(9.0) });
    deck.play(1.0, course);
    let mut checked = 0;
    while deck.played.len() < frames(180.0) {
        course.velocity = [1.0, -1.0, 0.25, 1.37, -3.0][random.usize(..5)];
        let (is_seek, start) = (random.u8(..4) == 0, deck.played.len());
        if is_seek {
            deck.play(1.0 + random.f64() * 8.0, course)
        } else {
            deck.player.steer(course)
        }
        deck.run(0.3 + random.f64() * 3.0);
        // The audio thread is ahead of the ear by all that it has just rendered.
        let first = if is_seek { start + frames(0.004) } else { start.saturating_sub(frames(0.2)) };
        for frame in (first..deck.played.len()).step_by(800) {
            let (told, heard) = (deck.heard(frame).unwrap(), f64::from(deck.played[frame][0]) * 10.0);
            let is_at_seam = !(1.02..8.98).contains(&told);
            assert!(is_at_seam || (told - heard).abs() < 1e-4, "{told} is told and {heard} heard");
            checked += usize::from(!is_at_seam);
        }
    }
    assert!(checked > 10_000);
}

#[test]
fn the_time_waits_for_a_start_to_be_heard_but_not_for_a_dead_device() {
    let mut deck = Deck::of(&clicks(9.0, &[0.0]));
    deck.run(0.2);
    let asked = deck.instant(frames(0.1));
    deck.player.play(seconds(5.0), once(9.0), asked);
    assert_eq!(deck.heard(frames(0.11)), Some(5.0));
    assert_eq!(deck.player.heard(asked + Duration::from_secs(1)), None);
    deck.run(0.2);
    assert_eq!([0.15, 0.2, 2.0].map(|at| deck.heard(frames(at))), [Some(5.0), Some(5.0), None]);
    assert!((deck.heard(frames(0.3)).unwrap() - 5.1).abs() < 1e-6);
}

#[test]
fn scrubbing_plays_a_moment_from_the_latest_time_asked_for() {
    let mut deck = Deck::of(&clicks(4.0, &[1.0, 1.06, 2.0, 3.01]));
    deck.player.scrub(seconds(1.0), false);
    deck.run(0.01);
    deck.player.scrub(seconds(2.0), false);
    deck.run(0.01);
    deck.player.scrub(seconds(3.0), true);
    deck.run(0.5);
    assert_eq!(loud(&deck.played), [0, frames(0.05 + 0.04)]);
    assert_eq!(deck.heard(0), None);
}
