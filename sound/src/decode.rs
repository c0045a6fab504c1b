//! From the bytes of a file to a [`Recording`].
//!
//! kira's own loader gives up on a file with one bad packet, a cut-off end or more than two channels, all of which
//! players open, so this drives its decoder directly.

use std::io::ErrorKind;
use std::path::Path;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::{MediaSource, MediaSourceStream};

use crate::Recording;

/// The extensions of sound files, in lower case. What a file holds is told from its content.
pub const EXTENSIONS: &[&str] = &["wav", "ogg", "oga", "mp3", "flac"];

/// 2 GiB of samples: 93 minutes of stereo at 48 kHz.
const MOST_SAMPLES: u64 = 1 << 29;

/// Whether `path` ends in one of the [`EXTENSIONS`], in either letter case.
pub fn is_sound_file(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// The encoder's delay and padding are left out where the file states them. The error is a cause, for a person.
pub(crate) fn decode(source: impl MediaSource + 'static) -> Result<Recording, String> {
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    let probed = symphonia::default::get_probe().probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    );
    let mut reader = probed.map_err(|error| match error {
        // Otherwise the file's kind is known, and what it holds is the trouble.
        Error::Unsupported(what) if what.contains("probe") => {
            "it is not a WAV, Ogg Vorbis, MP3 or FLAC file".into()
        }
        other => cause(other),
    })?;
    let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?;
    let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
        return Err("it holds no sound".into());
    };
    if codec.codec == CODEC_ID_OPUS {
        return Err("it holds Opus; convert it to WAV, Ogg Vorbis, MP3 or FLAC".into());
    }
    let sample_rate = codec.sample_rate.filter(|rate| *rate > 0).ok_or("it states no sample rate")?;
    let channels = codec.channels.as_ref().map_or(2, Channels::count).clamp(1, 2);
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()).map_err(cause)?;

    let (id, mut samples, mut packet_samples) = (track.id, Vec::new(), Vec::new());
    let (mut damage, mut has_sound) = (None, false);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // A file that was cut off, or that never had its length filled in, plays as far as it goes.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof && has_sound => break,
            Err(error) => return Err(cause(error)),
        };
        let room = |frames: u64, samples: &mut Vec<f32>| {
            let added = frames.saturating_mul(channels as u64);
            let fits =
                added <= MOST_SAMPLES - samples.len() as u64 && samples.try_reserve(added as usize).is_ok();
            fits.then_some(added as usize).ok_or("it is too long: a sound may take up to 2 GiB once decoded")
        };
        match decoder.decode(&packet) {
            Ok(decoded) => {
                room(decoded.frames() as u64, &mut samples)?;
                decoded.copy_to_vec_interleaved(&mut packet_samples);
                append(&mut samples, channels, &packet_samples, decoded.spec().channels());
                has_sound |= !decoded.is_empty();
            }
            // Silence in its place keeps all that follows on time.
            Err(error @ (Error::DecodeError(_) | Error::IoError(_))) => {
                let added = room(packet.dur.get(), &mut samples)?;
                samples.resize(samples.len() + added, 0.0);
                damage = Some(error);
            }
            Err(error) => return Err(cause(error)),
        }
    }
    if !has_sound {
        return Err(damage.map_or_else(|| "it holds no sound".into(), cause));
    }
    Ok(Recording::interleaved(sample_rate, channels, samples))
}

fn cause(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => "it ends too early".into(),
        Error::ResetRequired => "it chains several streams; save it again as one".into(),
        Error::Unsupported(what) => {
            format!("its encoding is not supported ({what}); convert it to plain WAV")
        }
        other => other.to_string(),
    }
}

/// Adds interleaved `source` to `samples`, which has one channel or two.
fn append(samples: &mut Vec<f32>, channels: usize, source: &[f32], layout: &Channels) {
    if layout.count() == channels {
        return samples.extend(source);
    }
    let shares = stereo_shares(layout);
    for frame in source.chunks_exact(layout.count().max(1)) {
        let side =
            |side: usize| frame.iter().zip(&shares).map(|(sample, share)| sample * share[side]).sum::<f32>();
        samples.extend((0..channels).map(side));
    }
}

/// How much of each channel goes left and right, as in ITU-R BS.775.
fn stereo_shares(layout: &Channels) -> Vec<[f32; 2]> {
    const HALF_POWER: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let Channels::Positioned(positions) = layout else {
        return vec![[1.0 / layout.count() as f32; 2]; layout.count()];
    };
    let shares = |position| match position {
        _ if layout.count() == 1 => [1.0, 1.0],
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::REAR_LEFT | Position::SIDE_LEFT => [HALF_POWER, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT => [0.0, HALF_POWER],
        Position::LFE1 => [0.0, 0.0],
        _ => [HALF_POWER, HALF_POWER],
    };
    positions.iter().map(shares).collect()
}
