//! Tweening colours through Oklab, where equal steps look equal.
//!
//! Oklab is a linear map of the cube roots of three cone responses, so interpolating those roots is the same thing.
//! The matrices are Björn Ottosson's.

use crate::number::{Scalar, clamp, lerp, power};

const CONES_FROM_LINEAR: [[f32; 3]; 3] = [
    [0.412_221_47, 0.536_332_54, 0.051_445_995],
    [0.211_903_5, 0.680_699_5, 0.107_396_96],
    [0.088_302_46, 0.281_718_85, 0.629_978_7],
];

const LINEAR_FROM_CONES: [[f32; 3]; 3] = [
    [4.076_741_7, -3.307_711_6, 0.230_969_94],
    [-1.268_438, 2.609_757_4, -0.341_319_38],
    [-0.004_196_086_3, -0.703_418_6, 1.707_614_7],
];

/// The way from one sRGB colour to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gradient {
    from: [f32; 3],
    to: [f32; 3],
    /// The way between two colours may leave the gamut. It is cut off at 1, or at the brighter end.
    ceiling: f32,
}

impl Gradient {
    pub fn new(from: [f32; 3], to: [f32; 3]) -> Self {
        // Brighter than any display, and low enough that cubes stay finite.
        let [from, to] = [from, to].map(|color| color.map(|channel| clamp(channel, 0.0, 1e6)));
        let ceiling = from.into_iter().chain(to).fold(1.0, f32::max);
        Self { from: roots(from), to: roots(to), ceiling }
    }

    pub fn channel<N: Scalar>(&self, channel: usize, share: N) -> N {
        let term = |cone: usize| {
            let root = lerp(self.from[cone].into(), self.to[cone].into(), share);
            root * root * root * LINEAR_FROM_CONES[channel][cone].into()
        };
        let linear = term(0) + term(1) + term(2);
        let encoded = if linear.value() <= 0.003_130_8 {
            linear * 12.92.into()
        } else {
            power(linear, 1.0 / 2.4) * 1.055.into() - 0.055.into()
        };
        clamp(encoded, 0.0, self.ceiling)
    }
}

fn roots(srgb: [f32; 3]) -> [f32; 3] {
    let [r, g, b] =
        srgb.map(
            |channel| {
                if channel <= 0.04045 { channel / 12.92 } else { power((channel + 0.055) / 1.055, 2.4) }
            },
        );
    CONES_FROM_LINEAR.map(|row| libm::cbrtf(row[0] * r + row[1] * g + row[2] * b))
}
