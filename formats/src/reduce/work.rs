//! Spreads work over the cores, with progress and cancelling.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::Error;

/// What one stage of the work counts for.
const STAGE: usize = 1 << 20;

/// Lets another thread watch and stop a reduction.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    stages: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1. It starts over in the rare case that the search does.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / (self.stages.load(Relaxed).max(1) * STAGE) as f32).min(1.0)
    }

    /// Makes the reduction return an error soon.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(super) fn begin(&self, stages: usize) {
        self.done.store(0, Relaxed);
        self.stages.store(stages, Relaxed);
    }
}

/// The results of `work` on 0 to `count`, in that order, as one stage.
pub(super) fn in_parallel<T: Send>(
    count: usize,
    progress: &Progress,
    work: impl Fn(usize) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let next = AtomicUsize::new(0);
    let take = || {
        Some(next.fetch_add(1, Relaxed))
            .filter(|index| *index < count && !progress.is_cancelled.load(Relaxed))
    };
    let worker = || {
        let results = std::iter::from_fn(take).map(|index| (index, work(index)));
        results.inspect(|_| _ = progress.done.fetch_add(STAGE / count, Relaxed)).collect::<Vec<_>>()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut results = std::thread::scope(|scope| {
        let others: Vec<_> = (1..cores.min(count)).map(|_| scope.spawn(worker)).collect();
        let mut results = worker();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    if results.len() < count {
        return Err(Error::new("it was cancelled"));
    }
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
