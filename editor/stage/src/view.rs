//! Where the stage is seen from, and the mapping between the world and the picture.

use glam::camera::rh::proj::directx;
use glam::{Mat4, Quat, Vec2, Vec3};

/// How far an orthographic view sees before and behind its eye, in heights of the view.
const ORTHOGRAPHIC_DEPTH: f32 = 500.0;

/// An eye that looks along its negative z at a picture of some size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub eye: Vec3,
    pub rotation: Quat,
    pub lens: Lens,
    /// Points of the picture are in these units, from the top left.
    pub size: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// `spread` is the height seen at a distance of 1. Nothing nearer than `near` is drawn.
    Perspective {
        spread: f32,
        near: f32,
    },
    Orthographic {
        height: f32,
    },
}

/// The line through one point of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

impl Lens {
    /// The spread of a vertical field of view.
    pub(crate) fn spread(degrees: f32) -> f32 {
        2.0 * (degrees.clamp(0.1, 175.0).to_radians() / 2.0).tan()
    }

    /// The height seen at `depth`.
    pub fn height_at(self, depth: f32) -> f32 {
        match self {
            Self::Perspective { spread, .. } => spread * depth,
            Self::Orthographic { height } => height,
        }
    }
}

impl View {
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// How far in front of the eye `point` is.
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.forward())
    }

    /// The direction from `point` to the viewer.
    pub fn towards_eye(&self, point: Vec3) -> Vec3 {
        match self.lens {
            Lens::Perspective { .. } => (self.eye - point).normalize_or(-self.forward()),
            Lens::Orthographic { .. } => -self.forward(),
        }
    }

    /// The length at `point` that one unit of the picture covers.
    pub fn unit_at(&self, point: Vec3) -> f32 {
        self.lens.height_at(self.depth(point)) / self.size.y
    }

    /// Where `point` is in the picture, unless it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let (local, unit) = (self.rotation.inverse() * (point - self.eye), self.unit_at(point));
        let at = self.size / 2.0 + Vec2::new(local.x, -local.y) / unit;
        (unit > 0.0 && at.is_finite()).then_some(at)
    }

    /// The point that is seen at `at` and lies `depth` in front of the eye.
    pub fn unproject(&self, at: Vec2, depth: f32) -> Vec3 {
        let offset = (at - self.size / 2.0) * self.lens.height_at(depth) / self.size.y;
        self.eye + self.rotation * Vec3::new(offset.x, -offset.y, -depth)
    }

    /// In an orthographic view, what lies behind the ray's origin is seen too.
    pub fn ray(&self, at: Vec2) -> Ray {
        let direction = Self { eye: Vec3::ZERO, ..*self };
        let direction = (direction.unproject(at, 1.0) - direction.unproject(at, 0.0)).normalize();
        Ray { origin: self.unproject(at, 0.0), direction }
    }

    /// A view of `size` that shows this one's whole picture at its centre, one unit to one unit.
    #[must_use]
    pub fn widened(self, size: Vec2) -> Self {
        let growth = size.y / self.size.y;
        let lens = match self.lens {
            Lens::Perspective { spread, near } => Lens::Perspective { spread: spread * growth, near },
            Lens::Orthographic { height } => Lens::Orthographic { height: height * growth },
        };
        Self { lens, size, ..self }
    }

    /// From the world to clip space, with depth 1 nearest, which spreads floating-point precision evenly.
    pub(crate) fn clip_from_world(&self) -> Mat4 {
        let aspect = self.size.x / self.size.y;
        let projection = match self.lens {
            Lens::Perspective { spread, near } => {
                directx::perspective_infinite_reverse(2.0 * (spread / 2.0).atan(), aspect, near)
            }
            Lens::Orthographic { height } => {
                let (y, depth) = (height / 2.0, height * ORTHOGRAPHIC_DEPTH);
                directx::orthographic(-y * aspect, y * aspect, -y, y, depth, -depth)
            }
        };
        projection * Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.eye)
    }
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point`, unless it nearly runs along it.
    pub fn on_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let slope = self.direction.dot(normal);
        (slope.abs() > 1e-3).then(|| self.at((point - self.origin).dot(normal) / slope))
    }

    /// How far along it meets a triangle's plane, and whether that is inside the triangle.
    pub(crate) fn on_triangle(&self, [a, b, c]: [Vec3; 3]) -> Option<(f32, bool)> {
        let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).cross(self.origin - p).dot(self.direction));
        let inside = sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0);
        let normal = (b - a).cross(c - a);
        let distance = (a - self.origin).dot(normal) / self.direction.dot(normal);
        distance.is_finite().then_some((distance, inside))
    }
}

/// How far `at` is from a line of points in the picture.
pub fn distance_to_line(line: impl Iterator<Item = Vec2> + Clone, at: Vec2) -> f32 {
    let to_segment = |(from, to): (Vec2, Vec2)| {
        let share = (at - from).dot(to - from) / from.distance_squared(to).max(1e-6);
        at.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    line.clone().zip(line.skip(1)).map(to_segment).fold(f32::INFINITY, f32::min)
}
