//! Where the clip being edited lies on the time axis.

use lissom::{Placed, StepKind, Time};

/// Maps a clip's own time to the open animation's. It is the identity unless the clip is edited where a timeline
/// plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Where the clip's time zero falls.
    pub origin: Time,
    /// Clip seconds for each second of the axis. Always positive.
    pub speed: f64,
}

impl Default for Placement {
    fn default() -> Self {
        Self { origin: Time::ZERO, speed: 1.0 }
    }
}

impl Placement {
    /// Of the first lap of a step that plays forwards.
    pub(crate) fn of(placed: &Placed) -> Self {
        let StepKind::Play(play) = &*placed.step.kind else { return Self::default() };
        Self { origin: placed.start - (play.from + play.skip).scaled(play.speed.recip()), speed: play.speed }
    }

    /// Where an instant of the clip falls on the axis.
    pub fn shown(self, local: Time) -> Time {
        self.origin + local.scaled(self.speed.recip())
    }

    /// The instant of the clip that falls at `shown`.
    pub fn local(self, shown: Time) -> Time {
        (shown - self.origin).scaled(self.speed)
    }
}
