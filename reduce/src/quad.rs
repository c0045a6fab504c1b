//! The search works on four samples at once: a quad. A `Vec4` holds one number at each of them, and a `Mat4` holds
//! four numbers, one in each column.

use std::ops::{Add, Mul, Sub};

use glam::{Mat4, Vec3, Vec4};

/// A vector at each sample of a quad.
#[derive(Clone, Copy, Default)]
pub struct Vectors {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

impl Vectors {
    pub fn new(vectors: [Vec3; 4]) -> Self {
        let [a, b, c, d] = vectors.map(|vector| vector.extend(0.0));
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, .. } = Mat4::from_cols(a, b, c, d).transpose();
        Self { x, y, z }
    }

    #[inline]
    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn squared(self) -> Vec4 {
        self.dot(self)
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

impl Add for Vectors {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Vec4> for Vectors {
    type Output = Self;
    #[inline]
    fn mul(self, factors: Vec4) -> Self {
        Self { x: self.x * factors, y: self.y * factors, z: self.z * factors }
    }
}

/// The square of each sample's length.
#[inline]
pub fn squared(values: Mat4) -> Vec4 {
    let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = values;
    x * x + y * y + z * z + w * w
}

/// Each sample's numbers times its own factor.
#[inline]
pub fn scaled(values: Mat4, factors: Vec4) -> Mat4 {
    let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = values;
    Mat4::from_cols(x * factors, y * factors, z * factors, w * factors)
}
