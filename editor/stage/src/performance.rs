//! What is played.

use lissom::{Animation, Library, Parameters, Pose, Root, Time};

/// An animation of a library under some parameters; or without one, the rest pose.
#[derive(Clone, Copy)]
pub struct Performance<'a> {
    pub library: &'a Library,
    pub animation: Option<&'a Animation>,
    pub parameters: &'a Parameters,
    /// The root whose motion is left out.
    pub pinned: Option<Root>,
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
        self.pinned.inspect(|root| pose.pin(root));
    }
}
