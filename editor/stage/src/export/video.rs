//! MP4 and WebM, through the `ffmpeg` program.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::frames::Frames;
use super::soundtrack::SAMPLE_RATE;
use super::{Format, Plan};

const PROGRAM: &str = "ffmpeg";

/// Whether MP4 and WebM can be written.
pub fn has_ffmpeg() -> bool {
    Command::new(PROGRAM).arg("-version").stdin(Stdio::null()).output().is_ok()
}

/// `sound` is what [`soundtrack::mix`](super::soundtrack::mix) wrote.
pub fn write(mut frames: impl Frames, plan: &Plan, sound: Option<&Path>, path: &Path) -> io::Result<()> {
    // Messages go to a file, because a pipe that nobody reads would stall the encoder.
    let mut messages = tempfile::tempfile()?;
    let mut command = Command::new(PROGRAM);
    command.args(arguments(plan, sound, path)).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.stderr(messages.try_clone()?).spawn()?;
    let mut input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let sent = frames.try_fold(0, |count, pixels| input.write_all(pixels.as_flattened()).map(|()| count + 1));
    if sent.as_ref().is_ok_and(|count| *count < plan.frame_count()) {
        child.kill()?;
    }
    drop(input);
    let status = child.wait()?;
    if status.success() {
        return sent.map(drop);
    }
    let mut text = Vec::new();
    messages.rewind()?;
    messages.take(2000).read_to_end(&mut text)?;
    Err(io::Error::other(format!("ffmpeg failed ({status}): {}", String::from_utf8_lossy(&text).trim())))
}

fn arguments(plan: &Plan, sound: Option<&Path>, path: &Path) -> Vec<OsString> {
    let ([width, height], (frames, seconds)) = (plan.size, plan.rate.ratio());
    let codecs = match plan.format {
        Format::WebM => "-c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 4 -c:a libopus -b:a 160k -f webm",
        _ => "-c:v libx264 -crf 17 -preset fast -c:a aac -b:a 192k -movflags +faststart -f mp4",
    };
    let input = format!(
        "-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {frames}/{seconds} -i pipe:0"
    );
    // Players need even sides, and guess the colour space wrongly unless told.
    let picture = "-vf scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709:flags=accurate_rnd -pix_fmt yuv420p \
        -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
    let words = |text: &str| text.split(' ').map(OsString::from).collect::<Vec<_>>();
    // The prefix keeps a name from being read as an option or an address.
    let file = |path: &Path| [OsString::from("file:"), path.into()].into_iter().collect::<OsString>();
    let raw = words(&format!("-f f32le -ar {SAMPLE_RATE} -ac 2 -i"));
    let sound = sound.map_or(Vec::new(), |sound| [raw, vec![file(sound)]].concat());
    [words(&input), sound, words(picture), words(codecs), vec![file(path)]].concat()
}
