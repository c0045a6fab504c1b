//! Shows a reward popup with its sounds, and starts it again whenever its file is saved.

use std::path::{Path, PathBuf};
use std::time::Instant;

use lissom::{Animation, Parameters, Pose, Time};
use lissom_formats::{Error, Watcher};
use lissom_sound::{Bank, Course, Player, Score};

/// The game, with no window and no device.
pub struct Game<'a> {
    /// Where in the popup it is.
    pub time: Time,
    /// What to draw.
    pub pose: Pose,
    /// How many saves it has followed.
    pub reloads: u32,
    /// Why the latest save was not followed.
    pub fault: Option<Error>,
    file: Watcher,
    folder: PathBuf,
    bank: Bank,
    player: &'a Player,
    /// Where the popup and its sounds end.
    end: Time,
    updated: Instant,
}

impl<'a> Game<'a> {
    /// Starts the animation `popup` of the file at `path` on `player`.
    pub fn new(path: &Path, player: &'a Player, now: Instant) -> Result<Self, Error> {
        let (file, folder) = (Watcher::new(path)?, lissom_formats::folder_of(path));
        let (pose, bank) = (file.library().rest_pose(), Bank::default());
        let mut game = Self {
            time: Time::ZERO,
            pose,
            reloads: 0,
            fault: None,
            file,
            folder,
            bank,
            player,
            end: Time::ZERO,
            updated: now,
        };
        game.restart(now);
        Ok(game)
    }

    /// Plays the popup from its start.
    pub fn restart(&mut self, now: Instant) {
        self.bank.refresh();
        let find = |file: &str| self.bank.wait(&self.folder.join(file));
        let score = self.popup().map(|popup| Score::new(popup, Parameters::DEFAULTS, find));
        self.fault = score.as_ref().err().cloned().map(Into::into);
        let score = score.unwrap_or_default();
        self.end = self.popup().map_or(Time::ZERO, Animation::duration).max(score.end());
        self.player.set_score(score);
        self.player.play(Time::ZERO, Course::once(self.end), now);
        (self.pose, self.time, self.updated) = (self.file.library().rest_pose(), Time::ZERO, now);
    }

    /// Takes any new save, and moves on to `now`.
    pub fn update(&mut self, now: Instant) {
        match self.file.poll() {
            Some(Ok(_)) => {
                self.reloads += 1;
                self.restart(now);
            }
            Some(Err(fault)) => self.fault = Some(fault),
            None => {}
        }
        let passed = Time::from(now - std::mem::replace(&mut self.updated, now));
        // With no sound device, the game keeps time itself.
        self.time = self.player.heard(now).unwrap_or_else(|| {
            let time = (self.time + passed).min(self.end);
            self.player.play(time, Course::once(self.end), now);
            time
        });
        if let Ok(popup) = self.file.library().animation("popup") {
            popup.sample(self.time, &mut self.pose);
        }
    }

    fn popup(&self) -> Result<&Animation, lissom::Error> {
        self.file.library().animation("popup")
    }
}
