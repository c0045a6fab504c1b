//! What to export, and the checks that come before any work.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lissom::{Animation, FrameRate, Library, Name, Parameters, Time};

use super::Error;
use crate::Performance;

/// The longest side of a frame.
pub const MAX_SIDE: u32 = 8192;
/// The most pixels in a frame: 8K.
pub const MAX_PIXELS: u32 = 7680 * 4320;
pub const MAX_FRAMES: i64 = 1_000_000;
/// The longest side of a sprite sheet.
pub const MAX_SHEET_SIDE: u32 = 16384;
pub const DEFAULT_SIZE: [u32; 2] = [1280, 720];
/// Viewers slow a GIF down if it is any faster.
const FASTEST_GIF: u32 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Its extension chooses the [`Format`].
    pub output: PathBuf,
    /// With none, the rest pose.
    pub animation: Option<Name>,
    /// For a blend.
    pub parameters: Parameters,
    pub from: Time,
    /// Without one, the [`default_end`].
    pub to: Option<Time>,
    pub rate: FrameRate,
    pub size: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    WebM,
    Gif,
    /// One PNG with the frames in rows.
    Sheet,
    /// One PNG for each frame, with the frame's number between the two parts of its name.
    Sequence {
        before: String,
        digits: usize,
        after: String,
    },
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("mp4") => Ok(Self::Mp4),
            Some("webm") => Ok(Self::WebM),
            Some("gif") => Ok(Self::Gif),
            Some("png") => {
                Ok(Self::pattern(&path.file_name().unwrap_or_default().to_string_lossy())
                    .unwrap_or(Self::Sheet))
            }
            _ => Err(Error::Format),
        }
    }

    fn pattern(name: &str) -> Option<Self> {
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
            Some(Self::Sequence { before: name[..at].into(), digits, after: after.into() })
        })
    }

    pub fn is_video(&self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM)
    }

    pub fn has_alpha(&self) -> bool {
        matches!(self, Self::Sheet | Self::Sequence { .. })
    }
}

/// Where an export ends unless it is told: with the animation, or for a video with its last sound if that is later.
pub fn default_end(is_video: bool, duration: Time, sound_end: Time) -> Time {
    if is_video { duration.max(sound_end) } else { duration }
}

/// Settings that have been checked.
#[derive(Clone)]
pub struct Plan {
    pub format: Format,
    pub animation: Option<Animation>,
    /// Counted from the animation's start, whatever the range, so that parts of a job fit together.
    pub frames: Range<i64>,
    pub rate: FrameRate,
    pub size: [u32; 2],
    /// Added to every frame's time. Only a still from between two frames has any.
    offset: Time,
}

impl Plan {
    /// `sound_end` is when the animation's last sound stops.
    pub fn new(settings: &Settings, library: &Library, sound_end: Time) -> Result<Self, Error> {
        let Settings { from, mut rate, size: [width, height], .. } = *settings;
        let format = Format::of(&settings.output)?;
        if width.min(height) == 0 || width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            return Err(Error::Size(width, height));
        }
        if from < Time::ZERO {
            return Err(Error::NegativeStart(from));
        }
        if format == Format::Gif && rate.per_second() > f64::from(FASTEST_GIF) {
            rate = FrameRate::new(FASTEST_GIF, 1).unwrap_or(rate);
        }
        let animation =
            settings.animation.as_ref().map(|name| library.animation(name).cloned()).transpose()?;
        let played = Performance {
            library,
            animation: animation.as_ref(),
            parameters: &settings.parameters,
            pinned: None,
        };
        // A single pose has no length, but still has a frame.
        let to = settings
            .to
            .unwrap_or(default_end(format.is_video(), played.duration(), sound_end).max(Time::TICK));
        let first_from = |time: Time| rate.frame(time - Time::TICK).saturating_add(1);
        let (mut frames, mut offset) = (first_from(from)..first_from(to), Time::ZERO);
        if frames.is_empty() && format == Format::Sheet && from <= to {
            (frames, offset) = (0..1, from);
        }
        let plan = Self { format, animation, frames, rate, size: settings.size, offset };
        match plan.frame_count() {
            ..=0 => Err(Error::NoFrames { from, to, rate: rate.per_second() }),
            count if count > MAX_FRAMES => Err(Error::TooManyFrames(count)),
            count if plan.format == Format::Sheet && !plan.sheet_fits() => Err(Error::SheetTooLarge(count)),
            _ => Ok(plan),
        }
    }

    pub fn frame_count(&self) -> i64 {
        self.frames.end.saturating_sub(self.frames.start)
    }

    pub fn time(&self, frame: i64) -> Time {
        self.rate.time(frame) + self.offset
    }

    /// The file of each frame of a sequence, beside `output`. Other formats have none.
    pub fn frame_paths(&self, output: &Path) -> impl Iterator<Item = PathBuf> {
        self.frames.clone().map_while(move |frame| match &self.format {
            Format::Sequence { before, digits, after } => {
                Some(output.with_file_name(format!("{before}{frame:0digits$}{after}")))
            }
            _ => None,
        })
    }

    /// The columns and rows of a sprite sheet.
    pub fn grid(&self) -> [u32; 2] {
        let count = self.frame_count() as u32;
        let columns =
            (f64::from(count).sqrt().ceil() as u32).max(count.div_ceil(MAX_SHEET_SIDE / self.size[1]));
        let columns = columns.min(MAX_SHEET_SIDE / self.size[0]);
        [columns, count.div_ceil(columns)]
    }

    fn sheet_fits(&self) -> bool {
        self.grid()[1] <= MAX_SHEET_SIDE / self.size[1]
    }
}

/// Such as `90 frames of 640x360 at 30 a second`.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([width, height], rate) = (self.size, (self.rate.per_second() * 1e3).round() / 1e3);
        match self.frame_count() {
            1 => return write!(f, "1 frame of {width}x{height}"),
            count => write!(f, "{count} frames of {width}x{height} at {rate} a second")?,
        }
        if self.format == Format::Sheet { write!(f, ", in rows of {}", self.grid()[0]) } else { Ok(()) }
    }
}
