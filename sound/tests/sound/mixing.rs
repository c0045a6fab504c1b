use lissom::{Cue, Play, Scene, Sound, Step, Time, Timeline};
use lissom_sound::{Mixer, Recording, Score, Voice};

use crate::support::*;

fn steady(level: f32, length: f64) -> Recording {
    Recording::mono(RATE, vec![level; frames(length)])
}

#[test]
fn a_click_is_at_its_sample_and_a_ripple_moves_it_by_exactly_as_much() {
    for wait in [0.0, 0.5, 0.8125, 86_400.0] {
        let score = score(Timeline::new().wait(wait).wait(0.25).sound("a"), &clicks(1.0, &[0.0, 0.5]));
        assert_eq!(loud(&mix(&score, seconds(wait), frames(2.0))), [frames(0.25), frames(0.75)]);
        assert_eq!(score.end(), seconds(wait + 1.25));
    }
}

#[test]
fn a_trim_keeps_its_first_sample_and_not_the_one_at_its_end() {
    let timeline = Timeline::new().then(Sound::new("a").trim(0.2, 0.6));
    let score = score(timeline, &clicks(1.0, &[0.1, 0.2, 0.4, 0.6]));
    assert_eq!(loud(&mix(&score, Time::ZERO, frames(1.0))), [0, frames(0.2)]);
}

#[test]
fn a_muted_cue_and_one_trimmed_past_its_file_are_silent() {
    let late = Sound { from: seconds(5.0), ..Sound::new("a") };
    let timeline = Timeline::new().then(Step { muted: true, ..Sound::new("a").into() }).then(late);
    assert!(score(timeline, &steady(0.5, 1.0)).is_silent());
}

#[test]
fn gain_is_in_decibels_and_fades_are_straight_and_end_with_the_trim() {
    let sound = Sound {
        gain: -20.0,
        fade_in: seconds(0.2),
        fade_out: seconds(0.4),
        ..Sound::new("a").trim(1.0, 2.0)
    };
    let out = mix(&score(Timeline::new().then(sound), &steady(0.5, 3.0)), Time::ZERO, frames(1.5));
    for (time, expected) in [(0.0, 0.0), (0.05, 0.0125), (0.4, 0.05), (0.8, 0.025), (1.0, 0.0)] {
        assert!((out[frames(time)][0] - expected).abs() < 1e-7, "{time}: {:?}", out[frames(time)]);
    }
}

#[test]
fn the_halves_of_a_split_give_the_bits_of_the_whole() {
    let recording = noise(44_100, 20_000, &mut fastrand::Rng::with_seed(1));
    let cut = Time::from_ticks(123_456_789);
    let second = Sound { from: cut, ..Sound::new("a") };
    let halves = Timeline::new().then(Sound::new("a").trim(0.0, cut)).wait(cut).then(second);
    let [whole, split] = [Timeline::new().sound("a"), halves].map(|timeline| score(timeline, &recording));
    assert!(mix(&whole, Time::ZERO, 24_000) == mix(&split, Time::ZERO, 24_000));
}

#[test]
fn cues_follow_the_speed_direction_and_laps_of_what_plays_them() {
    let inner = Timeline::new().wait(0.25).sound("a").wait(0.75);
    for (speed, expected) in [(1.0, [0.375, 1.375]), (2.0, [0.1875, 0.6875]), (-1.0, [0.625, 1.625])] {
        let outer = Timeline::new().then(Play { speed, repeat: 2, ..Play::new("inner") });
        let scene = Scene::default().with("outer", outer).with("inner", inner.clone());
        let out = mix(&scene_score(scene, &clicks(0.5, &[0.125])), Time::ZERO, frames(2.0));
        assert_eq!(loud(&out), expected.map(frames), "at {speed}");
    }
}

#[test]
fn another_sample_rate_keeps_a_tone_s_pitch_and_phase() {
    let tone = |frame: usize, rate: u32| {
        (0.5 * (frame as f64 * 440.0 * std::f64::consts::TAU / f64::from(rate)).sin()) as f32
    };
    let recording = Recording::mono(22_050, (0..22_050).map(|frame| tone(frame, 22_050)).collect());
    let out = mix(&score(Timeline::new().sound("a"), &recording), Time::ZERO, frames(0.9));
    assert!((10..out.len()).all(|frame| (out[frame][0] - tone(frame, RATE)).abs() < 1e-4));
}

#[test]
fn many_overlapping_cues_add_up_as_a_plain_sum_does() {
    let mut random = fastrand::Rng::with_seed(2);
    let recording = noise(RATE, 20_000, &mut random);
    let (source, mut expected) = (samples(&recording), vec![[0.0f32; 2]; 60_000]);
    let (mut timeline, mut at) = (Timeline::new(), 0);
    for _ in 0..300 {
        let (wait, length) =
            (random.usize(..250), if random.u8(..40) == 0 { 20_000 } else { random.usize(1..400) });
        let [wait_time, end] = [wait, length].map(|count| Time::from_frames(count as i64, RATE));
        (timeline, at) = (timeline.wait(wait_time).then(Sound::new("a").trim(0.0, end)), at + wait);
        let sums = expected[at..].as_flattened_mut().iter_mut();
        sums.zip(source[..length].as_flattened()).for_each(|(sum, sample)| *sum += sample);
    }
    assert!(mix(&score(timeline, &recording), Time::ZERO, 60_000) == expected);
}

#[test]
fn a_range_has_the_same_bits_alone_as_within_the_whole_in_blocks_of_any_size() {
    let mut random = fastrand::Rng::with_seed(3);
    let faded = Sound { gain: -3.0, fade_in: seconds(0.1), fade_out: seconds(0.2), ..Sound::new("a") };
    let outer =
        Timeline::new().wait(0.013).sound("a").then(Play { speed: -1.7, repeat: 4, ..Play::new("inner") });
    let scene = Scene::default().with("outer", outer).with("inner", Timeline::new().then(faded).wait(0.3));
    let score = scene_score(scene, &noise(44_100, 20_000, &mut random));
    let whole = mix(&score, Time::ZERO, 40_000);
    for _ in 0..20 {
        let from = random.usize(..35_000);
        let (mut mixer, mut part) =
            (Mixer::new(score.clone(), Time::from_frames(from as i64, RATE), RATE), [[0.0; 2]; 5000]);
        part.chunks_mut(random.usize(1..700)).for_each(|block| mixer.fill(block));
        assert!(part == whole[from..from + 5000], "from {from}");
    }
}

#[test]
fn cues_past_the_limit_are_reported() {
    let outer = Timeline::new().then(Play { repeat: u32::MAX, ..Play::new("inner") });
    let scene = Scene::default().with("outer", outer).with("inner", Timeline::new().sound("a").wait(0.01));
    let score = scene_score(scene, &steady(0.1, 0.001));
    assert_eq!(score.voices(Time::ZERO, Time::MAX).count(), Score::MOST_CUES);
    assert_eq!(score.problems(), ["only the first 100000 sounds are played, up to 1000.0 s"]);
}

#[test]
fn a_voice_s_peaks_show_its_trim_and_gain() {
    let sound = Sound { gain: -20.0, ..Sound::new("a").trim(0.2, 0.6) };
    let voice =
        Voice::new(Cue { time: seconds(5.0), sound: &sound, speed: 1.0 }, clicks(1.0, &[0.1, 0.4, 0.7]));
    assert_eq!(voice.span(), (seconds(5.0), seconds(5.4)));
    let peaks =
        [(4.0, 5.1), (5.1, 5.3), (5.3, 6.0)].map(|(from, to)| voice.peak(seconds(from), seconds(to))[1]);
    assert_eq!(peaks, [0.0, 0.1, 0.0]);
}
