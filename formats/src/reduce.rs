//! Replaces dense keys by few Hermite keys, within a distance in the world. Start at [`Reduction`].

pub use lissom_reduce::*;

pub use crate::Progress;

impl Watch for Progress {
    fn goes_on(&self, share: f32) -> bool {
        self.report(share).is_ok()
    }
}

impl From<Error> for crate::Error {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}
