//! Between the sRGB of documents and the linear colours of models, one channel at a time.

/// A linear channel in sRGB.
pub fn from_linear(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * (libm::powf(linear, 1.0 / 2.4) - 1.0) + 1.0 }
}

/// The inverse of [`from_linear`].
pub fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.040_45 { srgb / 12.92 } else { libm::powf((srgb - 1.0) / 1.055 + 1.0, 2.4) }
}
