//! Times contestants in turns, so that whatever else the machine does falls on all alike.

use std::time::{Duration, Instant};

const ROUNDS: usize = 31;
/// Short, so that most turns pass without an interruption.
const TURN: Duration = Duration::from_micros(400);

/// Does its work so many times.
pub type Runner<'a> = Box<dyn FnMut(usize) + 'a>;

/// `work` is told how often it has run, to choose its time by.
pub fn runner<'a>(mut work: impl FnMut(usize) + 'a) -> Runner<'a> {
    let mut done = 0;
    Box::new(move |count| {
        (done..done + count).for_each(&mut work);
        done += count;
    })
}

fn time(runner: &mut Runner<'_>, count: usize) -> Duration {
    let start = Instant::now();
    runner(count);
    start.elapsed()
}

/// The median nanoseconds of each one's work. If `warm`, each first gets a turn to bring its data back into the cache.
pub fn race(mut runners: Vec<Runner<'_>>, warm: bool) -> Vec<f64> {
    let fills_a_turn = |runner: &mut Runner<'_>| {
        (0..30).map(|power| 1 << power).find(|count| time(runner, *count).min(time(runner, *count)) >= TURN)
    };
    let counts: Vec<usize> = runners.iter_mut().map(|runner| fills_a_turn(runner).unwrap_or(1)).collect();
    let mut times = vec![Vec::new(); runners.len()];
    let start = Instant::now();
    for round in 0..ROUNDS {
        if round >= 5 && start.elapsed() > Duration::from_secs(2) {
            break;
        }
        for ((runner, count), times) in runners.iter_mut().zip(&counts).zip(&mut times) {
            if warm {
                runner(*count);
            }
            times.push(time(runner, *count).as_secs_f64() * 1e9 / *count as f64);
        }
    }
    times.into_iter().map(median).collect()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The share of a clip's length at which the `index`-th sample is taken.
#[derive(Clone, Copy)]
pub enum Pattern {
    Forwards,
    Backwards,
    Random,
}

/// A power of two, and more than a branch predictor can learn.
pub const RANDOM_TIMES: usize = 1 << 14;

impl Pattern {
    /// Seconds, to be gone through in a circle. Playback is at sixty frames a second.
    pub fn seconds(self, length: f64) -> Vec<f64> {
        let rng = &mut fastrand::Rng::with_seed(1);
        let played = |index: usize| (index as f64 / 60.0) % length;
        let at = |index| match self {
            Self::Forwards => played(index),
            Self::Backwards => length - played(index),
            Self::Random => rng.f64() * length,
        };
        (0..RANDOM_TIMES).map(at).collect()
    }
}

/// The `index`-th of some [`Pattern::seconds`], in whatever unit they have been put in.
#[inline(always)]
pub fn nth<T: Copy>(times: &[T], index: usize) -> T {
    times[index % RANDOM_TIMES]
}
