//! The little state that a game keeps between frames. All of it is `Copy`, so rolling back is a copy.

mod crossfader;
mod playhead;

pub use crossfader::{Crossfader, Faded};
pub use playhead::{Looping, Passed, Playhead};
