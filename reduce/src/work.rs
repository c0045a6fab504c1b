//! Spreads work over the cores, with progress and cancelling.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::Error;

/// Whoever waits for a reduction.
pub trait Watch: Sync {
    /// Is told now and then how much is done, from 0 to 1, and says whether to carry on.
    fn goes_on(&self, share: f32) -> bool;
}

/// Work in stages that count the same towards the progress.
pub struct Stages<'a> {
    done: usize,
    count: usize,
    watch: &'a dyn Watch,
}

impl<'a> Stages<'a> {
    pub fn new(count: usize, watch: &'a dyn Watch) -> Self {
        Self { done: 0, count, watch }
    }

    /// The results of `work` on 0 to `count`, in that order, as the next stage.
    pub fn run<T: Send>(&mut self, count: usize, work: impl Fn(usize) -> T + Sync) -> Result<Vec<T>, Error> {
        let next = AtomicUsize::new(0);
        let share = |index: usize| (self.done as f32 + index as f32 / count as f32) / self.count as f32;
        let take = || {
            Some(next.fetch_add(1, Relaxed))
                .filter(|index| *index < count && self.watch.goes_on(share(*index)))
        };
        let worker = || std::iter::from_fn(take).map(|index| (index, work(index))).collect::<Vec<_>>();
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
            return Err(Error::Cancelled);
        }
        self.done += 1;
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
