//! `lissom render`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lissom::FrameRate;
use lissom_formats::Loaded;
use lissom_sound::Bank;
use lissom_stage::export::{self, DEFAULT_SIZE, Progress, Settings};
use signal_hook::consts::TERM_SIGNALS;

use super::input::{self, Subject};
use super::report::{self, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// A .mp4, .webm or .gif file, a .png sprite sheet, or a pattern such as frames/%04d.png
    out: PathBuf,
    /// The start, in seconds; a frame at this very time is included
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true, value_parser = input::finite)]
    from: f64,
    /// The end; a frame at this very time is left out [default: the animation's end, or in a video its last sound's]
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = input::finite)]
    to: Option<f64>,
    /// Frames a second, such as 30, 29.97 or 30000/1001 [default: the document's]
    #[arg(long, value_name = "N", value_parser = rate)]
    fps: Option<FrameRate>,
    /// The size of each frame in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { subject, out, from, to, fps, size } = arguments;
    let Loaded { document, library, .. } = input::open(&subject.file)?;
    let (animation, parameters) = if library.animations().is_empty() && subject.animation.is_none() {
        (None, library.parameters())
    } else {
        subject
            .choose(&library)
            .map(|(animation, parameters)| (Some(animation.name().clone()), parameters))?
    };
    let settings = Settings {
        output: out.clone(),
        animation,
        parameters,
        from: input::time(*from),
        to: to.map(input::time),
        rate: fps.unwrap_or(document.frame_rate),
        size: size.unwrap_or(DEFAULT_SIZE),
    };
    let failure = |error: export::Error| Failure::Message(format!("{}: {error}", out.display()));
    let (sounds, progress) = (Bank::default(), Progress::default());
    let frames = export::prepare(&document, &library, &sounds, &settings).map_err(failure)?.0.frame_count();
    // An interrupt cancels, so that what was begun is removed.
    for signal in TERM_SIGNALS {
        signal_hook::flag::register(*signal, progress.cancel.clone())?;
    }
    let done =
        while_counting(&progress, frames, || export::run(&document, &library, &sounds, &settings, &progress))
            .map_err(failure)?;
    done.warnings.iter().for_each(|warning| report::say(format_args!("warning: {warning}")));
    report::say(format_args!("{}: {}", out.display(), done.plan));
    Ok(())
}

/// Keeps a count of frames on the terminal, if there is one, until `work` is done.
fn while_counting<T>(progress: &Progress, frames: i64, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                    _ = write!(
                        io::stderr(),
                        "\rframe {} of {frames}",
                        progress.frames.load(Ordering::Relaxed)
                    );
                }
                _ = write!(io::stderr(), "\r{:30}\r", "");
            });
        }
        let _running = running;
        work()
    })
}

fn rate(text: &str) -> Result<FrameRate, &'static str> {
    let rate = match text.split_once('/') {
        Some((frames, seconds)) => {
            frames.parse().ok().zip(seconds.parse().ok()).and_then(|(a, b)| FrameRate::new(a, b))
        }
        None => text.parse().ok().and_then(lissom_formats::rate_from_decimal),
    };
    rate.ok_or("expected a rate above 0, such as 30, 29.97 or 30000/1001")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    sides
        .filter(|sides| !sides.contains(&0))
        .ok_or("expected a width and a height above 0, such as 1920x1080")
}
