//! How far slow work has come, and the way to stop it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::Error;

/// Shared between some work and whoever waits for it, on any threads. Clones share one state.
#[derive(Clone, Debug)]
pub struct Progress {
    state: Arc<State>,
    /// What this handle's 0 and 1 are in the whole.
    span: (f32, f32),
}

#[derive(Debug, Default)]
struct State {
    share_bits: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Default for Progress {
    fn default() -> Self {
        Self { state: Arc::default(), span: (0.0, 1.0) }
    }
}

impl Progress {
    /// How much of the whole is done, from 0 to 1. It never falls, and stays 0 for work that cannot tell.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.state.share_bits.load(Relaxed))
    }

    /// Makes the work fail at its next report.
    pub fn cancel(&self) {
        self.state.is_cancelled.store(true, Relaxed);
    }

    /// Says how much is done.
    ///
    /// # Errors
    /// If the work has been cancelled.
    pub fn report(&self, share: f32) -> Result<(), Error> {
        // Floats that are not negative are in the order of their bits.
        self.state.share_bits.fetch_max(self.in_whole(share).to_bits(), Relaxed);
        if self.state.is_cancelled.load(Relaxed) { Err(Error::new("it was cancelled")) } else { Ok(()) }
    }

    /// For a stage of the work that takes it from one share to another.
    #[must_use]
    pub fn part(&self, from: f32, to: f32) -> Self {
        Self { state: self.state.clone(), span: (self.in_whole(from), self.in_whole(to)) }
    }

    /// Reports that stage `index` of `count` equal ones begins, and gives its part.
    ///
    /// # Errors
    /// If the work has been cancelled.
    pub fn step(&self, index: usize, count: usize) -> Result<Self, Error> {
        let [from, to] = [index, index + 1].map(|done| done as f32 / count as f32);
        self.report(from).map(|()| self.part(from, to))
    }

    fn in_whole(&self, share: f32) -> f32 {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        self.span.0 + (self.span.1 - self.span.0) * share
    }
}
