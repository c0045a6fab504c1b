//! Colour spaces.

use glam::{Vec3, Vec4};
use lissom_formats::srgb;

pub fn linear_from_srgb(color: Vec3) -> Vec3 {
    color.saturate().map(srgb::to_linear)
}

/// Alpha stays as it is.
pub fn srgb_from_linear([red, green, blue, alpha]: [f32; 4]) -> Vec4 {
    Vec3::new(red, green, blue).saturate().map(srgb::from_linear).extend(alpha)
}

pub fn premultiplied(color: Vec4) -> Vec4 {
    (color * color.w).with_w(color.w)
}

pub fn premultiplied_bytes([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}

/// The inverse of [`premultiplied_bytes`].
pub fn straight_bytes([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let share = u16::from(alpha.max(1));
    let scale = |channel: u8| ((u16::from(channel) * 255 + share / 2) / share).min(255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}
