//! Scores of known sounds, and ways to look at what they give.

use std::path::{Path, PathBuf};

use lissom::{Parameters, Scene, Time, Timeline};
use lissom_sound::{Bank, Mixer, Recording, Score, Status};

pub const RATE: u32 = 48_000;

pub fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

/// The files were made with ffmpeg from one sample of 0.9, on the left where there are two channels:
/// `ffmpeg -f lavfi -i "aevalsrc='0.9*eq(n,4410)|0':s=44100:d=0.25" click.ogg`.
pub fn test_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name)
}

pub fn write_wav(path: &Path, channels: u16, samples: &[f32]) {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels, sample_rate: RATE, bits_per_sample: 32, sample_format };
    let mut writer = hound::WavWriter::create(path, spec).unwrap();
    samples.iter().for_each(|sample| writer.write_sample(*sample).unwrap());
}

pub fn load(path: &Path) -> Recording {
    match Bank::default().wait(path) {
        Status::Ready(recording) => recording,
        other => panic!("{}: {other:?}", path.display()),
    }
}

/// A sound of `length` seconds with a click at each of `times`.
pub fn clicks(length: f64, times: &[f64]) -> Recording {
    let mut samples = vec![0.0; frames(length)];
    times.iter().for_each(|time| samples[frames(*time)] = 1.0);
    Recording::mono(RATE, samples)
}

pub fn noise(sample_rate: u32, frames: usize, random: &mut fastrand::Rng) -> Recording {
    Recording::stereo(sample_rate, (0..frames).map(|_| [(); 2].map(|()| random.f32() * 0.2 - 0.1)).collect())
}

pub fn frames(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

/// The score of a scene's first animation, with every file holding `recording`.
pub fn scene_score(scene: Scene, recording: &Recording) -> Score {
    Score::new(&scene.compile().unwrap().animations()[0], Parameters::DEFAULTS, |_| recording.clone().into())
}

pub fn score(timeline: Timeline, recording: &Recording) -> Score {
    scene_score(Scene::default().with("timeline", timeline), recording)
}

pub fn mix(score: &Score, from: Time, count: usize) -> Vec<[f32; 2]> {
    let mut out = vec![[0.0; 2]; count];
    Mixer::new(score.clone(), from, RATE).fill(&mut out);
    out
}

/// A recording's own samples.
pub fn samples(recording: &Recording) -> Vec<[f32; 2]> {
    let mut out = vec![[0.0; 2]; recording.frame_count()];
    Mixer::new(score(Timeline::new().sound("a"), recording), Time::ZERO, recording.sample_rate())
        .fill(&mut out);
    out
}

/// Where the clicks are.
pub fn loud(frames: &[[f32; 2]]) -> Vec<usize> {
    (0..frames.len()).filter(|index| frames[*index][0] > 0.6).collect()
}

pub fn loudest(frames: &[[f32; 2]]) -> usize {
    (0..frames.len()).max_by(|a, b| frames[*a][0].total_cmp(&frames[*b][0])).unwrap()
}
