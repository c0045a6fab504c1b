//! Ranges of values.

/// The lowest and the highest value.
pub type Extent = (f32, f32);

/// Joins to any other without changing it.
pub const NO_EXTENT: Extent = (f32::MAX, f32::MIN);

pub fn join(a: Extent, b: Extent) -> Extent {
    (a.0.min(b.0), a.1.max(b.1))
}
