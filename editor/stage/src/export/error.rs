//! Why an export stopped.

use std::io;
use std::path::PathBuf;

use lissom::Time;

use crate::NoGpu;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the name must be a .mp4, .webm, .gif or .png file, or a pattern such as frames/%04d.png")]
    Format,
    #[error("a picture of {0}x{1} is not possible: each side is from 1 to {max}, with at most {pixels} pixels in all",
        max = super::MAX_SIDE, pixels = super::MAX_PIXELS)]
    Size(u32, u32),
    #[error("the range starts at {0} s, before 0")]
    NegativeStart(Time),
    #[error("no frame lies from {from} s up to {to} s at {rate} frames a second")]
    NoFrames { from: Time, to: Time, rate: f64 },
    #[error("{0} frames are too many: the limit is {max}", max = super::MAX_FRAMES)]
    TooManyFrames(i64),
    #[error("a sheet of {0} frames at this size would be over {max} pixels a side; choose a smaller size or fewer \
        frames, or write a pattern such as frames/%04d.png", max = super::MAX_SHEET_SIDE)]
    SheetTooLarge(i64),
    #[error(transparent)]
    Animation(#[from] lissom::Error),
    #[error(transparent)]
    NoGpu(#[from] NoGpu),
    #[error("the graphics driver failed: {0}")]
    Driver(String),
    #[error(
        "MP4 and WebM need the program ffmpeg on the PATH. Install it with `apt install ffmpeg`, `brew install \
        ffmpeg` or `winget install ffmpeg`, or from ffmpeg.org. GIF and PNG need nothing else"
    )]
    NoFfmpeg,
    #[error("it would replace {}, which {}", .0.display(), .1)]
    InTheWay(PathBuf, &'static str),
    #[error("cannot write it: {0}")]
    Write(#[from] io::Error),
    #[error("cancelled")]
    Cancelled,
}
