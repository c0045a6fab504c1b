//! What a camera node sees.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use lissom::{Projection, Shape};

use crate::posed::orientation;
use crate::{Lens, View};

/// The nearest that a perspective camera sees.
const NEAR: f32 = 0.01;

/// A camera node at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub view: View,
    /// sRGB, and its opacity in formats that have alpha.
    pub background: Vec4,
    /// See [`Setting::shadow`](crate::Setting::shadow).
    pub shadow: f32,
}

impl Camera {
    /// For a document with no camera of its own.
    pub(crate) fn plain(view: View) -> Self {
        Self { view, background: Vec3::from(Shape::BACKGROUND).extend(0.0), shadow: 1.0 }
    }

    /// `None` for any other shape.
    pub(crate) fn new(shape: &Shape, transform: Affine3A, size: Vec2) -> Option<Self> {
        let Shape::Camera { projection, fov, height, background, background_opacity, shadow } = *shape else {
            return None;
        };
        let lens = match projection {
            Projection::Perspective => Lens::Perspective { spread: Lens::spread(fov), near: NEAR },
            Projection::Orthographic => Lens::Orthographic { height: height.abs().max(1e-6) },
        };
        let view = View { eye: transform.translation.into(), rotation: orientation(transform), lens, size };
        let background = Vec3::from(background).extend(background_opacity).saturate();
        Some(Self { view, background, shadow })
    }
}
