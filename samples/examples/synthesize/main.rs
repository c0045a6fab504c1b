//! Makes the sounds of `tour.ron`: `cargo run -p lissom-samples --example synthesize`.
//!
//! It uses no platform maths, so the files come out the same everywhere, and a test holds them to that.

mod instruments;

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use instruments::{chime, kick, marimba, pad, pop, step, whoosh};

/// A pentatonic scale from the C above middle C, as MIDI notes: one for each drum.
const SCALE: [f64; 5] = [72.0, 74.0, 76.0, 79.0, 81.0];

fn main() -> Result<(), Box<dyn Error>> {
    for (file, bytes) in files()? {
        std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(&file), &bytes)?;
        println!("{file}: {} bytes", bytes.len());
    }
    Ok(())
}

/// Each sound has the lowest sample rate that holds it, to keep the files small.
fn files() -> hound::Result<Vec<(String, Vec<u8>)>> {
    let mut files = vec![
        wav("chime", 16_000, 2.0, chime)?,
        wav("kick", 16_000, 0.2, kick)?,
        wav("pad", 8_000, 10.0, pad)?,
        wav("pop", 16_000, 0.12, pop)?,
        wav("step", 16_000, 0.1, step)?,
        wav("whoosh", 16_000, 0.9, whoosh)?,
    ];
    for (number, note) in (1..).zip(SCALE) {
        files.push(wav(&format!("note{number}"), 16_000, 0.6, |time| marimba(note, time))?);
    }
    Ok(files)
}

/// Samples `signal`, a function of seconds, scales it to a peak of 0.8 and fades out its last tenth.
fn wav(
    name: &str,
    sample_rate: u32,
    seconds: f64,
    signal: impl Fn(f64) -> f64,
) -> hound::Result<(String, Vec<u8>)> {
    let times =
        (0..(seconds * f64::from(sample_rate)) as u32).map(|index| f64::from(index) / f64::from(sample_rate));
    let samples: Vec<_> = times.map(|time| signal(time) * (10.0 * (1.0 - time / seconds)).min(1.0)).collect();
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), spec)?;
    for sample in samples {
        writer.write_sample(libm::round(sample / peak * 0.8 * f64::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok((format!("tour-sounds/{name}.wav"), bytes))
}

#[test]
fn the_embedded_sounds_are_what_this_program_makes() {
    let made = files().unwrap();
    assert_eq!(made.len(), lissom_samples::SOUNDS.len());
    for ((file, bytes), embedded) in made.iter().zip(lissom_samples::SOUNDS) {
        assert!((&file[..], &bytes[..]) == *embedded, "{file} differs");
    }
}
