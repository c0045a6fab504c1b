//! When convex shapes touch and part, by GJK distance. Only the editor does this: games get the resulting events.
//!
//! `hull` makes a posed shape convex geometry, `search` follows pairs of them through time, `marks` writes what it
//! finds into an animation, and `bounce` uses it to turn a throw into arcs off the stage's shapes. `footfalls` needs
//! no shapes, and `travel` uses it to move a figure that walks on the spot.

mod bounce;
mod footfalls;
mod hull;
mod marks;
mod search;
mod travel;

pub use bounce::bounce_off_shapes;
pub use footfalls::footfalls;
pub use marks::{Contact, Marking, Query, find, mark};
pub use travel::add_travel;
