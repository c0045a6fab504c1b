//! The open document's sounds: their files, their waveforms, and playing them in step with the picture.

mod embedded;
mod playback;
mod waveform;

use std::time::{Duration, Instant};

pub(crate) use embedded::write_embedded;
use lissom::{Cue, Name, Parameters, Sound, Time};
use lissom_formats::Document;
use lissom_model::Session;
use lissom_sound::{Bank, Device, Player, Score, Speaker, Status, Voice};
use playback::Playback;
pub use waveform::paint_waveform;

use crate::view::View;

/// How often, at most, the files are looked at for changes.
const REFRESH: Duration = Duration::from_secs(1);

pub struct Sounds {
    pub bank: Bank,
    pub output: Output,
    score: Score,
    scored: Option<Scored>,
    playback: Playback,
    refreshed: Instant,
    has_missed_device: bool,
}

/// Where the sound goes.
pub enum Output {
    Nowhere,
    Speaker(Speaker),
    /// To whichever kira manager plays its head.
    Player(Player),
}

/// All that a score depends on.
#[derive(PartialEq)]
struct Scored {
    opened: u64,
    revisions: [u64; 2],
    animation: Option<Name>,
    parameters: Parameters,
}

impl Output {
    fn player(&self) -> Option<&Player> {
        match self {
            Self::Nowhere => None,
            Self::Speaker(speaker) => Some(speaker),
            Self::Player(player) => Some(player),
        }
    }
}

impl Default for Sounds {
    fn default() -> Self {
        Self::new(Bank::default(), Output::Nowhere)
    }
}

impl Sounds {
    fn new(bank: Bank, output: Output) -> Self {
        embedded::add_to(&bank);
        let (score, playback) = (Score::default(), Playback::default());
        Self {
            bank,
            output,
            score,
            scored: None,
            playback,
            refreshed: Instant::now(),
            has_missed_device: false,
        }
    }

    /// Plays on the system's device, and redraws the window when there is news of it or of a file.
    pub fn audible(context: &egui::Context) -> Self {
        let wake = |context: egui::Context| move || context.request_repaint();
        Self::new(Bank::new(wake(context.clone())), Output::Speaker(Speaker::new(wake(context.clone()))))
    }

    /// What is known of a file that `document` names.
    pub fn status(&self, document: &Document, file: &str) -> Status {
        self.bank.get(&document.resolve(file))
    }

    /// A Sound step that starts at `time`, once its file is ready.
    pub fn voice(&self, document: &Document, time: Time, sound: &Sound) -> Option<Voice> {
        let recording = self.status(document, &sound.file).recording()?.clone();
        Some(Voice::new(Cue { time, sound, speed: 1.0 }, recording))
    }

    /// The sound of the open animation.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// Why nothing can be heard, if there is no device.
    pub fn no_device(&self) -> Option<String> {
        match &self.output {
            Output::Speaker(speaker) if let Device::Absent(cause) = speaker.device() => Some(cause),
            _ => None,
        }
    }

    /// The same, but only once each time that the device goes.
    pub fn newly_without_device(&mut self) -> Option<String> {
        let cause = self.no_device();
        let was_missed = std::mem::replace(&mut self.has_missed_device, cause.is_some());
        cause.filter(|_| !was_missed)
    }

    /// Moves the playhead to what is heard at `now`, or with nothing to hear lets `seconds` pass.
    pub fn advance(&mut self, session: &mut Session, now: Instant, seconds: f64) {
        self.playback.advance(self.output.player(), session, now, seconds);
    }

    /// Brings the sound into line with whatever a frame did to the document and the transport.
    pub fn follow(&mut self, session: &mut Session, view: &View, now: Instant) {
        if now.saturating_duration_since(self.refreshed) > REFRESH {
            self.bank.refresh();
            self.refreshed = now;
        }
        self.rescore(session, view);
        session.set_sound_end(self.score.end());
        if let Some(player) = self.output.player() {
            self.playback.follow(player, session, view, &self.score, now);
        }
    }

    fn rescore(&mut self, session: &Session, view: &View) {
        let document = session.document();
        if self.scored.as_ref().is_some_and(|scored| scored.opened != view.opened) {
            let used: Vec<_> = document.files().iter().map(|file| document.resolve(file)).collect();
            self.bank.retain(|path| used.iter().any(|own| own == path));
        }
        let scored = Some(Scored {
            opened: view.opened,
            revisions: [session.revision(), self.bank.revision()],
            animation: session.selection().animation.clone(),
            parameters: session.parameters().clone(),
        });
        if scored != self.scored {
            let score =
                |animation| Score::new(animation, session.parameters(), |file| self.status(document, file));
            self.score = session.animation().map(score).unwrap_or_default();
            self.scored = scored;
        }
    }
}
