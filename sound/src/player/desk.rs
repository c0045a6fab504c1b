//! What a player and its audio thread tell each other.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use lissom::Time;

use super::Course;
use crate::Score;

/// Enough buffers of a millisecond to cover the latency of wireless headphones.
const REPORTS: usize = 1024;

/// The audio thread only ever tries the lock, and carries on as it was if that fails.
#[derive(Default)]
pub(crate) struct Desk {
    pub notes: Mutex<Notes>,
    /// Wakes a speaker that has closed its device.
    pub used: Condvar,
}

impl Desk {
    pub fn lock(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Notes {
    pub(super) score: Score,
    /// The score that the audio thread last let go of, so that it never frees memory.
    pub(super) retired: Option<Score>,
    /// `None` while stopped.
    pub(super) course: Option<Course>,
    /// A jump that the audio thread has yet to make, and since when it has been waited for.
    pub(super) jump: Option<(Time, Instant)>,
    /// A moment to sound while stopped, and whether backwards.
    pub(super) scrub: Option<(Time, bool)>,
    /// One for each buffer since the last jump, oldest first.
    pub(super) reports: VecDeque<Report>,
    /// Whether it is known that nothing will render the player, so that there is no point in waiting.
    pub is_unheard: bool,
    /// Whether there has been anything to play since a speaker last cleared this.
    pub is_wanted: bool,
    pub is_closed: bool,
}

/// The time at which a buffer starts, and when that will be heard.
#[derive(Clone, Copy)]
pub(super) struct Report {
    pub due: Instant,
    pub time: Time,
    pub course: Course,
}

impl Default for Notes {
    fn default() -> Self {
        Self {
            score: Score::default(),
            retired: None,
            course: None,
            jump: None,
            scrub: None,
            reports: VecDeque::with_capacity(REPORTS),
            is_unheard: false,
            is_wanted: false,
            is_closed: false,
        }
    }
}

impl Notes {
    pub(super) fn report(&mut self, report: Report) {
        if self.reports.len() == REPORTS {
            self.reports.pop_front();
        }
        self.reports.push_back(report);
    }
}
