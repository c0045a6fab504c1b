//! What is played.

use lissom::{Animation, Library, Parameters, Pose, Time};

/// An animation of a library under some parameters; or without one, the rest pose.
#[derive(Clone, Copy)]
pub struct Performance<'a> {
    pub library: &'a Library,
    pub animation: Option<&'a Animation>,
    pub parameters: &'a Parameters,
}

impl Performance<'_> {
    pub fn duration(&self) -> Time {
        self.animation.map_or(Time::ZERO, |animation| animation.duration_with(self.parameters))
    }

    /// `pose` starts as the library's rest pose.
    pub fn sample(&self, time: Time, pose: &mut Pose) {
        if let Some(animation) = self.animation {
            animation.sample_with(time, self.parameters, pose);
        }
    }
}
