//! Draws Lissom poses, for the editor's window and for export alike.
//!
//! | Step | Type |
//! |---|---|
//! | A document's shapes and files become meshes | [`Scenery`] |
//! | A pose places them | [`Picture`] |
//! | A camera node or an [`Orbit`] looks at them | [`View`] |
//! | wgpu draws them | [`Renderer`] |
//! | Many frames become a file | [`export`] |
//!
//! Only the last two need a graphics driver, and none needs a display.

mod assets;
mod bounds;
mod camera;
mod color;
pub mod export;
mod framing;
mod geometry;
mod gpu;
mod item;
mod model;
mod orbit;
mod performance;
mod picture;
mod posed;
mod render;
mod scenery;
mod shapes;
mod skeleton;
mod view;

pub use assets::{BOLD_FONT, Link, Missing, REGULAR_FONT};
pub use bounds::Bounds;
pub use camera::Camera;
pub use framing::Framing;
pub use gpu::{Gpu, NoGpu};
pub use orbit::Orbit;
pub use performance::Performance;
pub use picture::Picture;
pub use posed::Posed;
pub use render::{Grid, Renderer, Setting};
pub use scenery::Scenery;
pub use skeleton::Skeleton;
pub use view::{Lens, Ray, View, distance_to_line};
