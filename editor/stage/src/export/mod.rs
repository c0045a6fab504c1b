//! Renders an animation to a video, a GIF, a sprite sheet or numbered PNG files.
//!
//! Sampling, drawing and encoding run at once on three threads, with a few frames between them, so memory does
//! not grow with length. Nothing appears at the destination until all of it is whole.

mod animated_gif;
mod director;
mod error;
mod frames;
mod plan;
mod staging;
mod stills;
mod video;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use lissom::Library;
use lissom_formats::Document;

use self::director::Director;
pub use self::error::Error;
use self::frames::{Frames, Pixels, Shot, Studio};
pub use self::plan::{
    DEFAULT_SIZE, Format, MAX_FRAMES, MAX_PIXELS, MAX_SHEET_SIDE, MAX_SIDE, Plan, Settings,
};
use self::staging::Staging;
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

/// Renders `document`, compiled as `library`, on a graphics device of its own.
pub fn run(
    document: &Document,
    library: &Library,
    settings: &Settings,
    progress: &Progress,
) -> Result<Report, Error> {
    let plan = Plan::new(settings, library)?;
    if matches!(plan.format, Format::Mp4 | Format::WebM) && !has_ffmpeg() {
        return Err(Error::NoFfmpeg);
    }
    let staging = Staging::new(&settings.output)?;
    let mut scenery = Scenery::new(document, library);
    let warnings =
        scenery.missing().iter().map(ToString::to_string).chain(scenery.warnings().iter().cloned()).collect();
    let supersample = scenery.has(Style::Flat) && plan.size.iter().all(|side| *side <= SUPERSAMPLED_SIDE);
    let played =
        Performance { library, animation: plan.animation.as_ref(), parameters: &settings.parameters };
    let mut busy = Busy::default();
    let Busy { sampling, drawing, reading, encoding } = &mut busy;
    let (drawn, written) = thread::scope(|scope| {
        let ((shots_in, shots), (frames_in, frames)) = (sync_channel(QUEUE), sync_channel(QUEUE));
        scope.spawn(|| sample(Director::new(&mut scenery, played, &plan), &plan, shots_in, sampling));
        let writer = scope.spawn(|| encode(frames, &plan, &staging.path(), progress, encoding));
        let studio =
            Gpu::headless().map_err(Error::from).and_then(|gpu| Studio::new(&gpu, plan.size, supersample));
        let drawn = studio.and_then(|studio| draw(studio, shots, frames_in, progress, [drawing, reading]));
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

fn encode(
    frames: Receiver<Pixels>,
    plan: &Plan,
    path: &Path,
    progress: &Progress,
    busy: &mut Duration,
) -> io::Result<()> {
    let mut idle = Duration::ZERO;
    let frames = std::iter::from_fn(|| timed(&mut idle, || frames.recv().ok()));
    let written = timed(busy, || {
        write(frames.inspect(|_| _ = progress.frames.fetch_add(1, Ordering::Relaxed)), plan, path)
    });
    *busy = busy.saturating_sub(idle);
    written
}

fn write(frames: impl Frames, plan: &Plan, path: &Path) -> io::Result<()> {
    match &plan.format {
        Format::Mp4 | Format::WebM => video::write(frames, plan, None, path),
        Format::Gif => animated_gif::write(frames, plan.size, plan.rate, path),
        Format::Sheet => stills::write_sheet(frames, plan.size, plan.grid(), path),
        Format::Sequence { .. } => stills::write_sequence(frames, plan.size, plan.frame_paths(path)),
    }
}
