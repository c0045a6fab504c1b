//! Tap as the ball of `tour.ron` lands on each drum. The timeline's cues play through kira, and the game's time is the
//! time being heard, so a tap on the sound is a hit however slow the speakers are.

use std::collections::BTreeSet;
use std::time::Instant;

use lissom::{Animation, Error, Parameters, Pose, Time};
use lissom_formats::Document;
use lissom_sound::{Bank, Course, Player, Score};

/// How far from a `land` event a tap may be.
const LEEWAY: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 10);
const REWIND_SPEED: f64 = -2.0;

/// The game, with no window and no device.
pub struct Game<'a> {
    /// Where in the timeline it is.
    pub time: Time,
    /// The landings that have been hit.
    pub hits: BTreeSet<Time>,
    tour: Animation,
    player: &'a Player,
    updated: Instant,
}

impl<'a> Game<'a> {
    /// Starts the document's animation `tour` on `player`.
    pub fn new(document: &Document, player: &'a Player, now: Instant) -> Result<Self, Error> {
        let (tour, bank) = (document.compile()?.animation("tour")?.clone(), Bank::default());
        let score = Score::new(&tour, Parameters::DEFAULTS, |file| bank.wait(&document.resolve(file)));
        score.problems().iter().for_each(|problem| eprintln!("warning: {problem}"));
        player.set_score(score);
        player.play(Time::ZERO, Course::once(tour.duration()), now);
        Ok(Self { time: Time::ZERO, hits: BTreeSet::new(), tour, player, updated: now })
    }

    /// Moves on to `now`. Rewinding plays the sound backwards, and takes back the hits that it passes.
    pub fn update(&mut self, now: Instant, is_rewinding: bool) {
        let velocity = if is_rewinding { REWIND_SPEED } else { 1.0 };
        let course = Course { velocity, ..Course::once(self.tour.duration()) };
        let seconds = (now - std::mem::replace(&mut self.updated, now)).as_secs_f64();
        self.player.steer(course);
        self.time = self.player.heard(now).unwrap_or_else(|| {
            let time = (self.time + Time::from_seconds(seconds * velocity)).clamp(course.start, course.end);
            self.player.play(time, course, now);
            time
        });
        self.hits.retain(|landing| *landing <= self.time + LEEWAY);
    }

    /// Returns whether it hit a landing that had not been hit.
    pub fn tap(&mut self) -> bool {
        let mut near = self.tour.events(self.time - LEEWAY, self.time + LEEWAY);
        near.any(|event| event.name == "land" && self.hits.insert(event.time))
    }

    /// Writes the pose to draw.
    pub fn sample(&self, pose: &mut Pose) {
        self.tour.sample(self.time, pose);
    }
}
