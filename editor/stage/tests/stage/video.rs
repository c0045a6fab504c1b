//! Video, read back by ffmpeg.

use std::path::Path;
use std::process::Command;

use lissom::FrameRate;
use lissom_stage::export::{self, Progress, Settings};

use crate::support::{CAMERA, document, has_gpu, listing, run, settings};

pub fn has_ffmpeg() -> bool {
    let is_there = export::has_ffmpeg();
    if !is_there {
        eprintln!("skipped: ffmpeg is not on the PATH");
    }
    is_there
}

fn ffmpeg(before: &str, file: &Path, after: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    let output = command
        .args(["-v", "error"])
        .args(before.split(' '))
        .arg(file)
        .args(after.split_whitespace())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Exports from `from` a flash and a beep that both come at `cue`. Gives the frames, and the seconds into the video
/// at which it is first bright and first loud.
fn flash_and_beep(name: &str, from: f64, cue: f64, rate: FrameRate) -> (usize, f64, f64) {
    let folder = tempfile::tempdir().unwrap();
    ffmpeg("-f lavfi -i sine=880:duration=0.1", &folder.path().join("beep.wav"), "");
    let mut document = document(
        &format!(r#"{CAMERA}, (name: "flash", opacity: 0.0, shape: Box(size: (40.0, 40.0, 1.0)))"#),
        &format!(
            r#"animations: {{"go": Timeline([Wait({cue:?}), Sound("beep.wav"),
            Tween(target: "flash/opacity", to: 1.0, over: 0.0), Wait(0.5)])}}"#
        ),
    );
    document.folder = Some(folder.path().into());
    let path = folder.path().join(name);
    let settings = Settings { from: from.into(), rate, size: [31, 17], ..settings(&document, &path) };
    assert_eq!(run(&document, &settings, &Progress::default()).unwrap().warnings, [""; 0]);
    assert_eq!(listing(folder.path()), [name, "beep.wav"]);

    let levels = ffmpeg("-i", &path, "-vf scale=1:1 -pix_fmt gray -f rawvideo -");
    let samples =
        ffmpeg("-i", &path, "-af aresample=48000:async=1:min_hard_comp=0.001:first_pts=0 -ac 1 -f f32le -");
    let bright = levels.iter().position(|level| *level > 100).unwrap();
    let loud =
        samples.as_chunks().0.iter().position(|bytes| f32::from_le_bytes(*bytes).abs() > 0.04).unwrap();
    (levels.len(), rate.time(bright as i64).seconds(), loud as f64 / 48_000.0)
}

#[test]
fn picture_and_sound_are_within_a_frame_at_the_end_of_a_minute() {
    if has_gpu() && has_ffmpeg() {
        // 59.5595 s is frame 1428 at this rate, which does not divide the sample rate's second.
        let rate = FrameRate::new(24_000, 1001).unwrap();
        let (frames, seen, heard) = flash_and_beep("a minute.mp4", 0.0, 59.5595, rate);
        assert_eq!(frames, 1440);
        assert!(
            (seen - 59.5595).abs() < 1e-6 && (heard - seen).abs() < 0.25 / 24.0,
            "seen at {seen}, heard at {heard}"
        );
    }
}

#[test]
fn a_range_takes_its_own_part_of_the_sound_whatever_the_file_is_called() {
    if has_gpu() && has_ffmpeg() {
        let (frames, seen, heard) =
            flash_and_beep("-a $(b) %d;'.webm", 9.0, 10.0, FrameRate::new(20, 1).unwrap());
        assert_eq!((frames, seen), (30, 1.0));
        assert!((heard - seen).abs() < 0.5 / 20.0, "heard at {heard}");
    }
}
