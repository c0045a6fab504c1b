//! Plays a score live, and tells which time is being heard.
//!
//! No two clocks agree for long, so the picture follows the sound. The audio thread's `head` reports at which time
//! each buffer starts and when it will be heard, on a shared `desk`, and [`Player::heard`] looks the present up
//! there. Whatever changes the sound therefore changes the picture just when it reaches the ear.

mod course;
mod desk;
mod head;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use course::Course;
pub(crate) use desk::Desk;
use desk::Notes;
pub use head::Head;
use lissom::Time;

use crate::{Clock, Score};

/// How long the picture waits for a device that renders nothing.
const PATIENCE: Duration = Duration::from_millis(500);

/// Plays a [`Score`] from any time, at any speed and either way. It is heard through a [`Speaker`](crate::Speaker),
/// or through any kira manager that plays its [`head`](Self::head).
#[derive(Default)]
pub struct Player(pub(crate) Arc<Desk>);

impl Player {
    /// The sound to give to kira, with the clock of its backend. It ends when the player is dropped.
    pub fn head(&self, clock: Clock) -> Head {
        Head::new(self.0.clone(), clock)
    }

    /// Changes what is played, without moving in time.
    pub fn set_score(&self, score: Score) {
        // Freed once the lock is released.
        let _old = {
            let notes = &mut *self.0.lock();
            (notes.retired.take(), std::mem::replace(&mut notes.score, score))
        };
    }

    /// Starts at `time`, or jumps there.
    pub fn play(&self, time: Time, course: Course, now: Instant) {
        self.want(|notes| {
            notes.jump = Some((time, notes.jump.map_or(now, |(_, since)| since)));
            notes.course = Some(course);
            notes.reports.clear();
        });
    }

    /// Changes the speed or the limits, without a jump. It does nothing while stopped.
    pub fn steer(&self, course: Course) {
        self.0.lock().course.iter_mut().for_each(|own| *own = course);
    }

    /// Falls silent.
    pub fn stop(&self) {
        let mut notes = self.0.lock();
        (notes.course, notes.jump) = (None, None);
        notes.reports.clear();
    }

    /// While stopped, plays the twentieth of a second from `time` on. Of calls that come faster, the latest counts.
    pub fn scrub(&self, time: Time, is_backwards: bool) {
        self.want(|notes| notes.scrub = Some((time, is_backwards)));
    }

    /// The time to draw at `now`. After a start or a jump it stands still until that is heard.
    ///
    /// It is `None` while stopped, and while no device renders the player. Then keep time yourself, and pass it to
    /// [`play`](Self::play) on each frame, so that a device which turns up joins in at the right place.
    pub fn heard(&self, now: Instant) -> Option<Time> {
        let notes = self.0.lock();
        if notes.is_unheard {
            return None;
        }
        if let Some((time, since)) = notes.jump {
            return (now.saturating_duration_since(since) < PATIENCE).then_some(time);
        }
        let report = notes.reports.iter().rfind(|report| report.due <= now).or(notes.reports.front())?;
        let elapsed = now.saturating_duration_since(report.due);
        (elapsed < PATIENCE)
            .then(|| report.course.rest(report.course.after(report.time, elapsed.as_secs_f64())))
    }

    fn want(&self, change: impl FnOnce(&mut Notes)) {
        let mut notes = self.0.lock();
        change(&mut notes);
        notes.is_wanted = true;
        self.0.used.notify_all();
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.want(|notes| notes.is_closed = true);
    }
}
