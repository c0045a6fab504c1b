use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::{Error, Progress};

/// Less work than this, in nanoseconds, is done sooner than a thread is started for it.
const WORTH_A_THREAD: usize = 500_000;

/// What `work` makes of each item, in order. If all of it takes many `nanoseconds`, roughly, other cores take a share.
pub fn spread<T: Sync, R: Send>(
    items: &[T],
    nanoseconds: usize,
    progress: &Progress,
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Error> {
    let begun = AtomicUsize::new(0);
    let work_on = |share: &[T]| -> Result<Vec<R>, Error> {
        let report = || progress.report(begun.fetch_add(1, Ordering::Relaxed) as f32 / items.len() as f32);
        share.iter().map(|item| report().map(|()| work(item))).collect()
    };
    let threads = match nanoseconds / WORTH_A_THREAD {
        ..2 => return work_on(items),
        most => thread::available_parallelism().map_or(1, usize::from).min(most),
    };
    thread::scope(|scope| {
        let mut shares = items.chunks(items.len().div_ceil(threads).max(1));
        let own = shares.next().unwrap_or_default();
        let others: Vec<_> = shares.map(|share| scope.spawn(|| work_on(share))).collect();
        others.into_iter().try_fold(work_on(own)?, |mut all, other| {
            all.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
            Ok(all)
        })
    })
}
