//! How a backend tells the sounds that it renders of its latency.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// When the buffer that is being rendered will start to be heard. Only the audio thread sets and reads it.
///
/// With a backend that never sets it, such as one of kira's own, each buffer counts as heard at once.
#[derive(Clone, Debug, Default)]
pub struct Clock(Arc<Mutex<Option<Instant>>>);

impl Clock {
    /// A backend calls this before it renders each buffer.
    pub fn set(&self, due: Instant) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(due);
    }

    /// What was last set, or else now.
    pub fn due(&self) -> Instant {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).unwrap_or_else(Instant::now)
    }
}
