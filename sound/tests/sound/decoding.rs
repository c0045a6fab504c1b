use std::fs;
use std::path::{Path, PathBuf};

use lissom::Time;
use lissom_sound::{Bank, Recording, Status, is_sound_file};

use crate::support::*;

fn status_of(bytes: &[u8]) -> Status {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Bank::default().wait(file.path())
}

#[test]
fn each_format_keeps_its_length_its_sides_and_the_sample_of_a_click() {
    for name in ["click.flac", "click.ogg", "click.mp3"] {
        let recording = load(&test_file(name));
        let samples = samples(&recording);
        assert_eq!((recording.length(), loudest(&samples)), (seconds(0.25), 4410), "{name}");
        assert!(samples[4410][0] > 0.5 && samples[4410][1].abs() < 0.1, "{name}: {:?}", samples[4410]);
    }
}

#[test]
fn a_tag_with_a_picture_in_front_of_an_mp3_changes_nothing() {
    let (plain, mut random) = (fs::read(test_file("click.mp3")).unwrap(), fastrand::Rng::with_seed(1));
    let mut picture = b"\0image/jpeg\0\x03\0".to_vec();
    picture.extend((0..2_000_000).map(|_| random.u8(..)));
    let frame = [b"APIC", &(picture.len() as u32).to_be_bytes()[..], &[0, 0], &picture].concat();
    let size = [21, 14, 7, 0].map(|shift| (frame.len() >> shift) as u8 & 0x7f);
    let tagged = status_of(&[b"ID3\x03\0\0", &size[..], &frame, &plain, b"TAG", &[b' '; 125]].concat());
    assert!(samples(tagged.recording().unwrap()) == samples(&load(&test_file("click.mp3"))));
}

#[test]
fn surround_is_folded_to_stereo_and_numbers_that_are_not_become_silence() {
    let file = tempfile::NamedTempFile::new().unwrap();
    write_wav(file.path(), 6, &[0.1, 0.2, 0.3, 0.9, 0.05, 0.0]);
    let [left, right] = samples(&load(file.path()))[0];
    assert!((left - 0.347_487).abs() < 1e-5 && (right - 0.412_132).abs() < 1e-5, "{left}, {right}");

    write_wav(file.path(), 1, &[0.5, f32::NAN, f32::INFINITY, 0.25]);
    assert_eq!(samples(&load(file.path())), [[0.5; 2], [0.0; 2], [0.0; 2], [0.25; 2]]);
}

#[test]
fn a_file_that_was_cut_off_plays_as_far_as_it_goes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    write_wav(file.path(), 1, &vec![0.5; frames(1.0)]);
    for (path, length) in [(file.path(), 1.0), (&test_file("click-at-120s.mp3"), 120.5)] {
        let bytes = fs::read(path).unwrap();
        let share = status_of(&bytes[..bytes.len() / 2]).recording().unwrap().length().seconds() / length;
        assert!((0.45..=0.5).contains(&share), "{share}");
    }
}

#[test]
fn what_is_no_sound_is_broken_with_a_cause() {
    let not_sound = Status::Broken("it is not a WAV, Ogg Vorbis, MP3 or FLAC file".into());
    assert_eq!(status_of(b"This is a letter, and no sound at all."), not_sound);
    assert_eq!(status_of(b""), not_sound);
    assert_eq!(Bank::default().wait(&test_file("")), Status::Broken("it is not a file".into()));
    let file = tempfile::NamedTempFile::new().unwrap();
    write_wav(file.path(), 1, &[]);
    assert_eq!(Bank::default().wait(file.path()), Status::Broken("it holds no sound".into()));

    // A WAV file whose format tag says that it wraps MP3.
    let mut wrapped = fs::read(file.path()).unwrap();
    wrapped[20..22].copy_from_slice(&0x55_u16.to_le_bytes());
    let status = status_of(&wrapped);
    assert!(
        matches!(&status, Status::Broken(cause) if cause.starts_with("its encoding is not")),
        "{status:?}"
    );
}

#[test]
fn damage_anywhere_gives_a_cause_or_a_sound_that_can_be_mixed() {
    let mut random = fastrand::Rng::with_seed(2);
    for name in ["click.flac", "click.ogg", "click.mp3"].repeat(30) {
        let mut bytes = fs::read(test_file(name)).unwrap();
        for _ in 0..4 {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        match status_of(&bytes) {
            Status::Ready(recording) => {
                assert!(samples(&recording).as_flattened().iter().all(|s| s.is_finite()))
            }
            other => assert!(matches!(other, Status::Broken(cause) if !cause.is_empty())),
        }
    }
}

#[test]
fn peaks_match_a_search_of_the_samples() {
    let mut random = fastrand::Rng::with_seed(3);
    let samples: Vec<[f32; 2]> = (0..70_001).map(|_| [(); 2].map(|()| random.f32() * 2.0 - 1.0)).collect();
    let recording = Recording::stereo(RATE, samples.clone());
    for _ in 0..500 {
        let (from, longest) = (random.usize(..samples.len()), 1 << random.usize(1..18));
        let to = from + random.usize(1..longest);
        let within = samples[from..to.min(samples.len())].as_flattened().iter().copied();
        let expected = [within.clone().reduce(f32::min).unwrap(), within.reduce(f32::max).unwrap()];
        let [from, to] = [from, to].map(|frame| Time::from_frames(frame as i64, RATE));
        assert_eq!(recording.peak(from, to), expected);
    }
    assert_eq!(recording.peak(seconds(-2.0), seconds(-1.0)), [0.0; 2]);
    assert_eq!(recording.peak(seconds(2.0), seconds(3.0)), [0.0; 2]);
}

#[test]
fn extensions_count_in_either_case() {
    assert!(is_sound_file(Path::new("VOICE.WAV")) && !is_sound_file(Path::new("wav.ron")));
}

/// The lengths are from ffmpeg, and for Ogg from the last page of each file.
#[test]
fn real_files_have_their_exact_lengths_and_line_up_across_formats() {
    let Some(shared) = std::env::var_os("LISSOM_SHARED") else {
        return eprintln!("skipped: LISSOM_SHARED is not set");
    };
    let open = |name| load(&PathBuf::from(&shared).join("corpus/audio").join(name));
    for (name, count) in [
        ("coin.wav", 18069),
        ("country.mp3", 4125934),
        ("jump.ogg", 7403),
        ("spring.wav", 15609),
        ("target.flac", 44100),
        ("target.mp3", 44100),
        ("target.ogg", 44100),
        ("walking.ogg", 43243),
    ] {
        assert_eq!(open(name).frame_count(), count, "{name}");
    }
    let exact = samples(&open("target.flac"));
    for name in ["target.mp3", "target.ogg"] {
        let lossy = samples(&open(name));
        let likeness =
            |lag: usize| exact[1200..12_000].iter().zip(&lossy[lag..]).map(|(a, b)| a[0] * b[0]).sum::<f32>();
        let scores: Vec<_> = (0..2400).map(|lag| [likeness(lag); 2]).collect();
        assert_eq!(loudest(&scores), 1200, "{name}");
    }
}
