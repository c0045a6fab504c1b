//! Metaballs: balls whose fields add, so that they merge and part like liquid.
//!
//! ```
//! use glam::{Affine3A, Vec3};
//! use lissom_blob::{Ball, Field};
//! let ball = |x| Ball::new(Affine3A::from_translation(Vec3::X * x));
//! let surface = Field::new([ball(-1.1), ball(1.1)], 1.0).solid(32);
//! assert!(surface.points.iter().any(|point| point.position.x.abs() < 0.1), "a neck joins them");
//! ```

mod cases;
mod field;
mod grid;
mod march;
mod sheet;
mod surface;

pub use field::{Ball, Field};
pub use surface::{Point, Surface};
