//! Renders an animation to a video, a GIF, a sprite sheet or numbered PNG files.
//!
//! Sampling, drawing and encoding run at once on three threads, with a few frames between them, so memory does
//! not grow with length. Nothing appears at the destination until all of it is whole.

mod animated_gif;
mod director;
mod error;
mod frames;
mod plan;
mod soundtrack;
mod staging;
mod stills;
mod video;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use lissom::Library;
use lissom_formats::Document;
use lissom_sound::{Bank, Score};

use self::director::Director;
pub use self::error::Error;
use self::frames::{Frames, Pixels, Shot, Studio};
pub use self::plan::{
    DEFAULT_SIZE, Format, MAX_FRAMES, MAX_PIXELS, MAX_SHEET_SIDE, MAX_SIDE, Plan, Settings, default_end,
};
use self::staging::{Staging, check_replaceable};
pub use self::video::has_ffmpeg;
use crate::item::Style;
use crate::{Gpu, Performance, Scenery};

/// How many frames may wait between two stages.
const QUEUE: usize = 2;
/// Text and thin lines in frames no larger than this are drawn at twice the size and shrunk.
const SUPERSAMPLED_SIDE: u32 = 1024;

/// Shared with the thread that exports.
#[derive(Debug, Default)]
pub struct Progress {
    /// How many frames have reached the encoder.
    pub frames: AtomicI64,
    /// Set it to stop.
    pub cancel: Arc<AtomicBool>,
}

/// What an export did.
pub struct Report {
    pub plan: Plan,
    /// Missing files, and whatever else was left out.
    pub warnings: Vec<String>,
    pub busy: Busy,
}

/// How long each stage worked. They overlap, so the sum is more than the time taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Busy {
    pub sampling: Duration,
    pub drawing: Duration,
    pub reading: Duration,
    pub encoding: Duration,
}

/// What [`run`] would draw, and the sound that goes with it. For a video it waits for the sound files.
pub fn prepare(
    document: &Document,
    library: &Library,
    sounds: &Bank,
    settings: &Settings,
) -> Result<(Plan, Score), Error> {
    let is_video = Format::of(&settings.output)?.is_video();
    let heard =
        settings.animation.as_ref().filter(|_| is_video).map(|name| library.animation(name)).transpose()?;
    let score = heard.map(|animation| {
        Score::new(animation, &settings.parameters, |file| sounds.wait(&document.resolve(file)))
    });
    let score = score.unwrap_or_default();
    Ok((Plan::new(settings, library, score.end())?, score))
}

/// Renders `document`, compiled as `library`, on a graphics device of its own. `sounds` reads its sound files.
pub fn run(
    document: &Document,
    library: &Library,
    sounds: &Bank,
    settings: &Settings,
    progress: &Progress,
) -> Result<Report, Error> {
    let (plan, score) = prepare(document, library, sounds, settings)?;
    if plan.format.is_video() && !has_ffmpeg() {
        return Err(Error::NoFfmpeg);
    }
    check_replaceable(plan.frame_paths(&settings.output).chain([settings.output.clone()]), document)?;
    let staging = Staging::new(&settings.output)?;
    let gpu = Gpu::headless()?;
    let mut scenery = Scenery::new(document, library);
    let missing = scenery.missing().iter().map(ToString::to_string);
    let warnings = missing.chain([scenery.warnings(), score.problems()].concat()).collect();
    let supersample = scenery.has(Style::Flat) && plan.size.iter().all(|side| *side <= SUPERSAMPLED_SIDE);
    let studio = Studio::new(&gpu, plan.size, supersample)?;
    let played = Performance {
        library,
        animation: plan.animation.as_ref(),
        parameters: &settings.parameters,
        pinned: None,
    };
    let mut busy = Busy::default();
    let Busy { sampling, drawing, reading, encoding } = &mut busy;
    let (drawn, written) = thread::scope(|scope| {
        let ((shots_in, shots), (frames_in, frames)) = (sync_channel(QUEUE), sync_channel(QUEUE));
        scope.spawn(|| sample(Director::new(&mut scenery, played, &plan), &plan, shots_in, sampling));
        let writer = scope.spawn(|| {
            encode(frames, progress, encoding, |frames| {
                write(frames, score, &plan, &staging, &progress.cancel)
            })
        });
        let drawn = draw(studio, shots, frames_in, progress, [drawing, reading]);
        (drawn, writer.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    });
    if progress.cancel.load(Ordering::Relaxed) {
        return Err(Error::Cancelled);
    }
    drawn?;
    written.and_then(|()| staging.commit())?;
    Ok(Report { plan, warnings, busy })
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

fn sample(mut director: Director, plan: &Plan, shots: SyncSender<Shot>, busy: &mut Duration) {
    _ = plan
        .frames
        .clone()
        .try_for_each(|frame| shots.send(timed(busy, || director.shot(plan.time(frame)))).map_err(drop));
}

/// Stops without an error when the encoder has, which reports its own.
fn draw(
    mut studio: Studio,
    shots: Receiver<Shot>,
    frames: SyncSender<Pixels>,
    progress: &Progress,
    [drawing, reading]: [&mut Duration; 2],
) -> Result<(), Error> {
    while !progress.cancel.load(Ordering::Relaxed) {
        for shot in shots.iter().take(QUEUE - studio.started()) {
            timed(drawing, || studio.start(&shot));
        }
        if studio.started() == 0 {
            break;
        }
        timed(drawing, || studio.wait())?;
        if frames.send(timed(reading, || studio.read())?).is_err() {
            break;
        }
    }
    Ok(())
}

/// Counts the frames that `write` takes, and the time that it does not spend waiting for them.
fn encode<T>(
    frames: Receiver<Pixels>,
    progress: &Progress,
    busy: &mut Duration,
    write: impl FnOnce(&mut dyn Frames) -> T,
) -> T {
    let mut idle = Duration::ZERO;
    let frames = std::iter::from_fn(|| timed(&mut idle, || frames.recv().ok()));
    let written =
        timed(busy, || write(&mut frames.inspect(|_| _ = progress.frames.fetch_add(1, Ordering::Relaxed))));
    *busy = busy.saturating_sub(idle);
    written
}

fn write(
    frames: impl Frames,
    score: Score,
    plan: &Plan,
    staging: &Staging,
    cancel: &AtomicBool,
) -> io::Result<()> {
    let path = &staging.path();
    match &plan.format {
        Format::Mp4 | Format::WebM => {
            let sound = (!score.is_silent())
                .then(|| soundtrack::mix(score, plan, staging.folder(), cancel))
                .transpose()?;
            video::write(frames, plan, sound.as_ref().map(|file| file.path()), path)
        }
        Format::Gif => animated_gif::write(frames, plan.size, plan.rate, path),
        Format::Sheet => stills::write_sheet(frames, plan.size, plan.grid(), path),
        Format::Sequence { .. } => stills::write_sequence(frames, plan.size, plan.frame_paths(path)),
    }
}
