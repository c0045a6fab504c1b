//! The audio thread's half of a player: a kira sound that moves through the score.

use std::convert::Infallible;
use std::sync::Arc;

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use lissom::Time;

use super::Course;
use super::desk::{Desk, Report};
use crate::score::BLOCK;
use crate::{Clock, Score};

/// More at once would risk missing the device's deadline, and could not be told apart.
const MOST_VOICES: usize = 256;
/// How much of the sound one step of scrubbing plays.
const GRAIN: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 20);
/// Seconds over which a jump in the signal is evened out.
const SMOOTHING: f64 = 0.003;

/// A [`Player`](super::Player)'s sound, for a kira manager or track to play.
pub struct Head {
    desk: Arc<Desk>,
    clock: Clock,
    score: Score,
    run: Option<Run>,
    /// The latest moment to scrub, which waits for the one before to end.
    scrub: Option<(Time, bool)>,
    smoother: Smoother,
    is_closed: bool,
}

/// Steady movement. Counting frames from its origin keeps rounding from adding up.
#[derive(Clone, Copy)]
struct Run {
    course: Course,
    origin: Time,
    frames: i64,
    /// Seconds a frame.
    dt: f64,
    is_grain: bool,
}

impl Run {
    fn new(origin: Time, course: Course) -> Self {
        Self { course, origin, frames: 0, dt: 0.0, is_grain: false }
    }

    /// Either way it covers the same stretch, so a hit is heard on the frame where it lies.
    fn grain((time, is_backwards): (Time, bool)) -> Self {
        let (origin, velocity) = if is_backwards { (time + GRAIN, -1.0) } else { (time, 1.0) };
        let course = Course { velocity, start: time, end: time + GRAIN, looping: false };
        Self { is_grain: true, ..Self::new(origin, course) }
    }

    fn time(&self, frames_ahead: i64) -> Time {
        self.course.after(self.origin, (self.frames + frames_ahead) as f64 * self.dt)
    }
}

/// Takes the click out of a jump by adding the size of the step and letting that die away. Unlike a fade, it leaves
/// alone a sound that starts right there.
#[derive(Default)]
struct Smoother {
    has_jumped: bool,
    last: Frame,
    step: Frame,
    share: f32,
}

impl Smoother {
    /// `before` is the frame that would have come before `out` had there been no jump.
    fn apply(&mut self, out: &mut [Frame], dt: f64, before: impl FnOnce() -> Frame) {
        if std::mem::take(&mut self.has_jumped) {
            (self.step, self.share) = (self.last - before(), 1.0);
        }
        for frame in out {
            self.share = (self.share - (dt / SMOOTHING) as f32).max(0.0);
            *frame += self.step * self.share;
            self.last = *frame;
        }
    }
}

impl Head {
    pub(crate) fn new(desk: Arc<Desk>, clock: Clock) -> Self {
        let (score, smoother) = (Score::default(), Smoother::default());
        Self { desk, clock, score, run: None, scrub: None, smoother, is_closed: false }
    }

    /// Brings the run within its limits, or goes on to the next grain. Returns it if there is something to play.
    fn settle(&mut self, dt: f64) -> Option<Run> {
        if self.run.is_none_or(|run| run.is_grain && run.course.settle(run.time(0)).is_none()) {
            self.smoother.has_jumped |= self.run.is_some() || self.scrub.is_some();
            self.run = self.scrub.take().map(Run::grain);
        }
        let run = self.run.as_mut()?;
        let (free, settled) = (run.time(0), run.course.rest(run.time(0)));
        let is_over = run.course.settle(free).is_none();
        if is_over {
            // It waits here, in case the limit moves.
            self.smoother.has_jumped |= run.frames > 0;
            *run = Run::new(free, run.course);
            return None;
        }
        if settled != free || run.dt != dt {
            self.smoother.has_jumped |= settled != free;
            *run = Run { origin: settled, frames: 0, dt, ..*run };
        }
        Some(*run)
    }

    /// Writes frames up to the next limit at most, and returns how many.
    fn write(&mut self, out: &mut [Frame], dt: f64) -> usize {
        let Some(run) = self.settle(dt) else {
            out.fill(Frame::ZERO);
            self.smoother.apply(out, dt, || Frame::ZERO);
            return out.len();
        };
        let times: [Time; BLOCK] = std::array::from_fn(|index| run.time(index as i64));
        let within = times.partition_point(|time| run.course.settle(*time) == Some(*time));
        let count = within.clamp(1, out.len());
        self.score.read(&times[..count], &mut out[..count], MOST_VOICES);
        self.smoother.apply(&mut out[..count], dt, || {
            let mut before = [Frame::ZERO];
            self.score.read(&[run.time(-1)], &mut before, MOST_VOICES);
            before[0]
        });
        self.run = Some(Run { frames: run.frames + count as i64, ..run });
        count
    }
}

impl Sound for Head {
    fn on_start_processing(&mut self) {
        let Ok(mut notes) = self.desk.notes.try_lock() else { return };
        self.is_closed = notes.is_closed;
        if !self.score.is(&notes.score) {
            notes.retired = Some(std::mem::replace(&mut self.score, notes.score.clone()));
            self.smoother.has_jumped = true;
        }
        self.scrub = notes.scrub.take().or(self.scrub).filter(|_| notes.course.is_none());
        let playing = self.run.filter(|run| !run.is_grain);
        let Some(course) = notes.course else {
            self.smoother.has_jumped |= self.run.take_if(|run| !run.is_grain).is_some();
            return;
        };
        let jump = notes.jump.take().map(|(time, _)| time);
        self.smoother.has_jumped |= jump.is_some();
        let run = match (jump, playing) {
            (Some(time), _) => Run::new(time, course),
            (None, Some(run)) if run.course == course => run,
            (None, Some(run)) => Run::new(run.course.rest(run.time(0)), course),
            // Another head took the jump, and then lost its device.
            (None, None) => return,
        };
        self.run = Some(run);
        notes.is_wanted = true;
        notes.report(Report { due: self.clock.due(), time: run.time(0), course });
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        let mut written = 0;
        while written < out.len() {
            written += self.write(&mut out[written..], dt);
        }
    }

    fn finished(&self) -> bool {
        self.is_closed
    }
}

impl SoundData for Head {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
