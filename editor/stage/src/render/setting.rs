//! What surrounds a picture: the sky, the grid, the light and the ground.

use glam::{Mat4, Vec3, Vec4};

use super::order::casts_shadow;
use crate::color::premultiplied;
use crate::{Bounds, Lens, Picture, View};

/// From the viewer's upper left, wherever the viewer stands.
const KEY_LIGHT: Vec3 = Vec3::new(-0.48, 0.64, 0.6);
const SHADOW_STRENGTH: f32 = 0.55;

/// Colours are sRGB and opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setting {
    /// At the top and the bottom.
    pub sky: [Vec4; 2],
    pub grid: Option<Grid>,
    /// The height of the ground.
    pub ground: f32,
    /// The strength of the shadow on it: 0 for none, 1 as usual.
    pub shadow: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub color: Vec4,
    /// The point that it fades away from. Its spacing suits the view there.
    pub focus: Vec3,
    /// In the xy plane, instead of on the ground.
    pub upright: bool,
}

impl Grid {
    /// The distance between the lines that are plainly seen: a power of ten.
    pub fn spacing(view: &View, focus: Vec3) -> f32 {
        10_f32.powf(Self::level(view, focus).round())
    }

    fn level(view: &View, focus: Vec3) -> f32 {
        (view.lens.height_at(view.depth(focus)).max(1e-9) / 9.0).log10()
    }
}

/// `Globals` in the shader, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Globals {
    clip_from_world: Mat4,
    eye: Vec4,
    key_light: Vec4,
    shadow: Vec4,
    shadow_fade: Vec4,
    sky: [Vec4; 2],
    grid_color: Vec4,
    grid_center: Vec4,
    grid_axis: Vec4,
    grid_lines: Vec4,
}

impl Globals {
    pub fn new(picture: &Picture, view: &View, setting: &Setting, pixels_per_unit: f32) -> Self {
        let mut globals = Self {
            clip_from_world: view.clip_from_world(),
            eye: match view.lens {
                Lens::Perspective { .. } => view.eye.extend(1.0),
                Lens::Orthographic { .. } => (-view.forward()).extend(0.0),
            },
            key_light: (view.rotation * KEY_LIGHT).extend(0.0),
            sky: setting.sky.map(premultiplied),
            ..Self::default()
        };
        if setting.shadow > 0.0 && view.towards_eye(view.eye.with_y(setting.ground)).y > 1e-4 {
            globals.fit_shadow(picture, setting);
        }
        if let Some(Grid { color, focus, upright }) = setting.grid {
            let level = Grid::level(view, focus);
            let center = if upright { focus.with_z(0.0) } else { focus.with_y(setting.ground) };
            let radius = 10_f32.powf(level) * if upright { 100.0 } else { 36.0 };
            globals.grid_color = color;
            globals.grid_center = center.extend(radius);
            globals.grid_axis = if upright { Vec3::Y } else { Vec3::Z }.extend(10_f32.powf(level.floor()));
            globals.grid_lines = Vec4::new(1.0 - (level - level.floor()), pixels_per_unit, 0.0, 0.0);
        }
        globals
    }

    pub fn has_shadow(&self) -> bool {
        self.shadow.w > 0.0
    }

    /// Spreads the shadow's texture over the ground under what stands on it, with a margin for the blur.
    fn fit_shadow(&mut self, picture: &Picture, setting: &Setting) {
        let casters = picture.items.iter().filter(|item| casts_shadow(item));
        let casters = casters.map(|item| item.hull().collect::<Bounds>());
        let standing: Vec<_> =
            casters.filter(|own| own.max.y - setting.ground > own.size().length() * 1e-4).collect();
        let all: Bounds = standing.iter().flat_map(|own| [own.min, own.max]).collect();
        let largest = standing.iter().map(|own| own.size().max_element()).fold(0.0, f32::max);
        let half_width = all.size().with_y(largest * 1.5).max_element() * 0.56;
        self.shadow = all.center().with_y(setting.ground).extend(half_width);
        self.shadow_fade = Vec4::new((setting.shadow * SHADOW_STRENGTH).min(1.0), largest * 3.0, 0.0, 0.0);
    }
}
