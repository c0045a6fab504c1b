//! A picture that graphs are drawn into at a cost that does not depend on their height.
//!
//! A graph covers one span in each column of pixels. A span only notes where its ink starts and stops, and the
//! columns are summed at the end, so overlapping colours mix whatever their order.

use egui::{Color32, ColorImage, Pos2, Rangef, Rect};
use glam::Vec4;

/// Ink that is thinner than this is what rounding left behind.
const TRACE: f32 = 0.004;

pub struct Ink {
    size: [usize; 2],
    /// Column by column, with two spare rows: how the amounts of red, green, blue and ink change on the way down.
    changes: Vec<Vec4>,
}

/// `color` at full strength, as an amount of ink.
pub fn tint(color: Color32, amount: f32) -> Vec4 {
    Vec4::new(color.r().into(), color.g().into(), color.b().into(), 1.0) * amount
}

impl Ink {
    pub fn new(size: [usize; 2]) -> Self {
        Self { size, changes: vec![Vec4::ZERO; size[0] * (size[1] + 2)] }
    }

    #[inline]
    fn span(&mut self, column: usize, rows: Rangef, tint: Vec4) {
        let height = self.size[1];
        if rows.max > 0.0 && rows.min < height as f32 {
            let changes = &mut self.changes[column * (height + 2)..][..height + 2];
            for (y, tint) in [(rows.min.max(0.0), tint), (rows.max.min(height as f32), -tint)] {
                let (row, below) = (y as usize, y - (y as usize) as f32);
                changes[row] += tint * (1.0 - below);
                changes[row + 1] += tint * below;
            }
        }
    }

    /// Each column that `across` touches, with the part of it that lies there.
    fn columns(&self, across: Rangef) -> impl Iterator<Item = (usize, Rangef)> + use<> {
        let columns = across.min.max(0.0) as usize..((across.max + 1.0).max(0.0) as usize).min(self.size[0]);
        columns.map(move |column| {
            (column, Rangef::new(across.min.max(column as f32), across.max.min(column as f32 + 1.0)))
        })
    }

    pub fn rect(&mut self, rect: Rect, tint: Vec4) {
        for (column, part) in self.columns(rect.x_range()) {
            self.span(column, rect.y_range(), tint * part.span().max(0.0));
        }
    }

    /// A line `width` pixels wide from left to right. Its ends are upright, so that lines join without overlapping.
    pub fn line(&mut self, from: Pos2, to: Pos2, width: f32, tint: Vec4) {
        let slope = (to.y - from.y) / (to.x - from.x);
        if slope.abs() > 1.0 || !slope.is_finite() {
            return self.steep_line(from, to, width, tint);
        }
        let half = 0.5 * width * (1.0 + slope * slope).sqrt();
        for (column, part) in self.columns(Rangef::new(from.x, to.x)) {
            let middle = from.y + slope * (part.center() - from.x);
            self.span(column, Rangef::point(middle).expand(half), tint * part.span().max(0.0));
        }
    }

    /// Strokes a pixel wide, side by side, each of which gives a column the rows that it passes there.
    fn steep_line(&mut self, from: Pos2, to: Pos2, width: f32, tint: Vec4) {
        let strokes = width.round().max(1.0);
        let (tint, run) = (tint * (width / strokes), (to.x - from.x).max(1e-3));
        for stroke in 0..strokes as usize {
            let left = from.x + stroke as f32 - 0.5 * (strokes - 1.0);
            for (column, part) in self.columns(Rangef::new(left, left + run)) {
                let [a, b] = [part.min, part.max].map(|x| from.y + (to.y - from.y) * (x - left) / run);
                self.span(column, Rangef::new(a.min(b), a.max(b)), tint);
            }
        }
    }

    /// One coat of ink shows as `strength`, and many as nearly opaque.
    pub fn picture(&self, strength: f32) -> ColorImage {
        let [width, height] = self.size;
        let mut pixels = vec![[0; 4]; width * height];
        for (column, changes) in self.changes.chunks_exact(height + 2).enumerate() {
            let mut sum = Vec4::ZERO;
            for (row, change) in changes[..height].iter().enumerate() {
                sum += *change;
                if sum.w > TRACE {
                    let opacity = strength * sum.w.min(1.0) + (1.0 - strength) * (1.0 - 1.0 / sum.w.max(1.0));
                    let color = (sum * (opacity / sum.w)).with_w(255.0 * opacity);
                    pixels[row * width + column] = color.to_array().map(|amount| amount as u8);
                }
            }
        }
        ColorImage::from_rgba_premultiplied(self.size, pixels.as_flattened())
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    fn area(draw: impl FnOnce(&mut Ink)) -> f32 {
        let mut ink = Ink::new([100, 100]);
        draw(&mut ink);
        ink.picture(1.0).pixels().iter().map(|pixel| f32::from(pixel.a()) / 255.0).sum()
    }

    #[test]
    fn a_line_covers_its_length_times_its_width_at_any_slope() {
        for (to, length) in [(pos2(90.0, 10.0), 80.0), (pos2(90.0, 70.0), 100.0), (pos2(10.0, 90.0), 80.0)] {
            let covered = area(|ink| ink.line(pos2(10.0, 10.0), to, 2.0, tint(Color32::WHITE, 1.0)));
            assert!((covered / (2.0 * length) - 1.0).abs() < 0.02, "{covered} on the way to {to}");
        }
    }

    #[test]
    fn what_lies_outside_the_picture_is_cut_off() {
        let beyond = Rect::from_min_max(pos2(-1e6, 50.0), pos2(1e6, 1e6));
        assert!((area(|ink| ink.rect(beyond, tint(Color32::WHITE, 1.0))) - 5000.0).abs() < 20.0);
    }
}
