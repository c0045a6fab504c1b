//! The ruler, grid, playhead and navigation of the time axis that the lower panels share.
//!
//! A panel calls [`scale`] to learn where times fall, [`background`] and [`playhead`] to paint under and over its
//! contents, [`ruler`] for the strip above them, and [`navigate`] with its canvas's response.

mod marks;
mod navigate;
mod ruler;
mod shared;

pub use navigate::{Navigation, edge_scroll, navigate, past_the_edge};
pub use ruler::{RULER_HEIGHT, background, pill, playhead, ruler};
pub use shared::{scale, snapped};
