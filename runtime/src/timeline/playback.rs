//! A compiled `Play` step.

use alloc::sync::Arc;

use super::pacing::Pacing;
use super::progress::just_inside;
use super::retarget::Retarget;
use crate::body::Query;
use crate::clock::Clock;
use crate::laps::Position;
use crate::marks::{Hit, Nested, Search, Stretch};
use crate::number::Scalar;
use crate::pose::Frame;
use crate::{Animation, Time};

#[derive(Clone, Debug)]
pub(super) struct Playback {
    pub animation: Animation,
    pub start: Time,
    pub fade: Time,
    pub pacing: Pacing,
    pub retarget: Option<Arc<Retarget>>,
}

impl Playback {
    /// Its weight, while it is still fading in.
    #[inline]
    pub fn fading<N: Scalar>(&self, clock: Clock) -> Option<N> {
        (clock.side::<N>() < self.start + self.fade)
            .then(|| just_inside(clock.since::<N>(self.start) / (self.fade.ticks() as f32).into()))
    }

    pub fn sample(&self, at: Time, out: &mut Frame, spare: &mut [Frame]) {
        let (dials, inner) = self.pacing.inner::<f32>(&self.animation, Clock::at(at - self.start));
        self.animation.body().sample(self.animation.context(&dials), inner.time, out, spare);
    }

    /// Asks for slots' values at `clock`, finding the animation's own time only once.
    #[inline]
    pub fn reader<N: Query>(&self, clock: Clock) -> impl Fn(u32) -> [N; 4] {
        let (dials, inner) =
            self.pacing.inner::<N>(&self.animation, clock.inner(clock.time - self.start, 1.0));
        move |slot| {
            let ask = |slot| self.animation.query(&dials, slot, inner);
            match &self.retarget {
                Some(retarget) => retarget.query(self.animation.rig(), slot, ask),
                None => ask(slot),
            }
        }
    }
}

/// The marks of one of a playback's [`mark_spans`](Pacing::mark_spans), in its timeline's time.
pub(super) struct PlayedMarks {
    pub playback: Arc<Playback>,
    pub leg: usize,
}

impl Nested for PlayedMarks {
    fn nearest(&self, stretch: Stretch, search: Search) -> Option<Position> {
        let (Playback { animation, pacing, .. }, start) =
            (&*self.playback, Position::from(self.playback.start.ticks()));
        let own = Stretch::new(stretch.low - start, stretch.high - start);
        Some(start + pacing.with_marks(animation, self.leg, |marks| marks.nearest(own, search))?)
    }

    fn nth(&self, position: Position, search: Search, skip: &mut usize) -> Option<Hit<'_>> {
        let Playback { animation, pacing, start, .. } = &*self.playback;
        pacing.with_marks(animation, self.leg, |marks| {
            marks.nth(position - Position::from(start.ticks()), search, skip)
        })
    }
}
