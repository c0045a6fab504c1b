//! kira backends that tell when what they render will be heard.

mod clock;
mod offline;

pub use clock::Clock;
pub use offline::Offline;
