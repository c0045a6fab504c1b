//! Boxes along the axes.

use glam::{BVec3, Vec3};

/// The smallest box along the axes that holds some points. Collect points to make one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }
    }
}

impl Bounds {
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// Grows to hold `point`, unless it has overflowed.
    pub fn add(&mut self, point: Vec3) {
        if point.is_finite() {
            *self = Self { min: self.min.min(point), max: self.max.max(point) };
        }
    }

    pub fn center(&self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.min.midpoint(self.max) }
    }

    pub fn size(&self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    /// Eight, with x changing fastest; or none when empty.
    pub fn corners(self) -> impl Iterator<Item = Vec3> {
        let corner =
            move |i: u8| Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min);
        (0..if self.is_empty() { 0 } else { 8 }).map(corner)
    }
}

impl FromIterator<Vec3> for Bounds {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        let mut bounds = Self::default();
        points.into_iter().for_each(|point| bounds.add(point));
        bounds
    }
}
