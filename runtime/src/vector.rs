//! The little geometry that constraints and root motion need, in f64.

use core::ops::{Add, Mul, Sub};

use crate::{Matrix, quat};

pub(crate) type Quaternion = [f64; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector(pub [f64; 3]);

impl Vector {
    pub const X: Self = Self([1.0, 0.0, 0.0]);
    pub const Y: Self = Self([0.0, 1.0, 0.0]);
    pub const Z: Self = Self([0.0, 0.0, 1.0]);

    pub fn to_f32(self) -> [f32; 3] {
        self.0.map(|number| number as f32)
    }

    pub fn dot(self, other: Self) -> f64 {
        let [x, y, z] = (self * other).0;
        x + y + z
    }

    pub fn cross(self, Self([a, b, c]): Self) -> Self {
        let [x, y, z] = self.0;
        Self([y * c - z * b, z * a - x * c, x * b - y * a])
    }

    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The direction, if it has one.
    pub fn unit(self) -> Option<Self> {
        Some(self.length())
            .filter(|length| (1e-20..1e100).contains(length))
            .map(|length| self * (1.0 / length))
    }

    /// The part at right angles to the unit vector `axis`.
    pub fn across(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    /// The direction of that part, unless it is lost in rounding.
    pub fn side_of(self, axis: Self) -> Option<Self> {
        Some(self.unit()?.across(axis)).filter(|side| side.length() > 1e-6)?.unit()
    }

    pub fn rotated(self, [x, y, z, w]: Quaternion) -> Self {
        let axis = Self([x, y, z]);
        let twice = axis.cross(self) * 2.0;
        self + twice * w + axis.cross(twice)
    }

    /// The shortest turn from this unit vector to another. For opposite ones it is about `axis`, or failing that
    /// about a fixed one.
    pub fn turn_to(self, other: Self, axis: Self) -> Quaternion {
        let w = 1.0 + self.dot(other);
        let half_turn =
            || [axis, Self::Y, Self::X].into_iter().find_map(|axis| axis.side_of(self)).unwrap_or(Self::Y);
        let (Self([x, y, z]), w) = if w < 1e-12 { (half_turn(), 0.0) } else { (self.cross(other), w) };
        quat::normalize([x, y, z, w])
    }

    /// This direction in the world as one in the space of `matrix`, unless that space is flat.
    pub fn into_space(self, matrix: &Matrix) -> Option<Self> {
        let [x, y, z] =
            [0, 1, 2].map(|column| Self(core::array::from_fn(|row| matrix.0[column][row].into())));
        let local =
            Self([y.cross(z), z.cross(x), x.cross(y)].map(|row| row.dot(self))) * (1.0 / x.dot(y.cross(z)));
        local.0.iter().all(|number| number.is_finite()).then_some(local)
    }
}

/// A turn about y.
pub(crate) fn yaw(radians: f64) -> Quaternion {
    let (sine, cosine) = libm::sincos(radians / 2.0);
    [0.0, sine, 0.0, cosine]
}

impl From<[f32; 3]> for Vector {
    fn from(numbers: [f32; 3]) -> Self {
        Self(numbers.map(f64::from))
    }
}

macro_rules! by_component {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Vector {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(core::array::from_fn(|axis| self.0[axis].$method(other.0[axis])))
            }
        }
    )*};
}

by_component!(Add add, Sub sub, Mul mul);

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|number| number * factor))
    }
}
