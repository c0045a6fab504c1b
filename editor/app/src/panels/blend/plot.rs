//! Where a space's coordinates fall on screen, and the drawing of all that is not dragged.

use std::f32::consts::FRAC_PI_2;

use egui::epaint::TextShape;
use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use lissom::Name;
use lissom_model::blends::Lattice;

use crate::axis::{Axis, Scale};
use crate::{theme, widgets};

/// For the name and the numbers of the axis that runs up.
const LEFT_MARGIN: f32 = 64.0;
const LINE: f32 = 16.0;
/// What a point's name takes under it.
const LABEL_HEIGHT: f32 = 30.0;

/// One or two of a space's axes, across and then up, each with its index in the space.
#[derive(Clone)]
pub(super) struct Plot {
    pub rect: Rect,
    /// How far the name of the axis across lies below its numbers.
    foot: f32,
    pub scales: Vec<(usize, Scale)>,
}

impl Plot {
    /// Frames the points. A plane is kept from being stretched much wider than it is high.
    pub fn new(canvas: Rect, lattice: &Lattice, plane: [usize; 2]) -> Self {
        // A low canvas has no line to spare for the name of the axis that runs across.
        let foot = if canvas.height() < 160.0 { 0.0 } else { LINE };
        let size = canvas.size() - vec2(LEFT_MARGIN + theme::PAD, 28.0 + foot);
        let rect = Rect::from_min_size(canvas.min + vec2(LEFT_MARGIN, 4.0), size.max(vec2(24.0, 24.0)));
        let framed = |axis: usize, margin: f32| match lattice.range(axis) {
            (low, high) if low < high => Axis::around(low.into(), high.into(), margin.into()),
            (only, _) => Axis { from: f64::from(only) - 1.25, to: f64::from(only) + 1.25 },
        };
        if lattice.stops.len() == 1 {
            return Self { rect, foot, scales: vec![(0, framed(0, 0.12).across(rect.x_range()))] };
        }
        let spare = ((rect.width() / (rect.height().max(40.0) * 2.2) - 1.0) / 2.0).max(0.16);
        let clear = (LABEL_HEIGHT / (rect.height() - 2.0 * LABEL_HEIGHT).max(LABEL_HEIGHT)).max(0.18);
        let across = framed(plane[0], spare).across(rect.x_range());
        Self {
            rect,
            foot,
            scales: vec![(plane[0], across), (plane[1], framed(plane[1], clear).upwards(rect.y_range()))],
        }
    }

    pub fn place(&self, at: &[f32]) -> Pos2 {
        let mut place = pos2(0.0, egui::lerp(self.rect.y_range(), 0.72));
        for (side, (axis, scale)) in self.scales.iter().enumerate() {
            place[side] = scale.point(at[*axis].into());
        }
        place
    }

    /// `base`, moved within the plane to `place`. It catches on `stops` within reach, and otherwise lands on a round
    /// number no finer than `grain` points.
    pub fn coordinates(
        &self,
        base: &[f32],
        place: Pos2,
        grain: f32,
        stops: impl Fn(usize) -> Vec<f32>,
    ) -> Vec<f32> {
        let mut at = base.to_vec();
        for (side, (axis, scale)) in self.scales.iter().enumerate() {
            let gap = |stop: &f32| (scale.point((*stop).into()) - place[side]).abs();
            let caught = stops(*axis)
                .into_iter()
                .filter(|stop| gap(stop) < 6.0)
                .min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let step = scale.round_step(grain);
            at[*axis] = caught.unwrap_or(((scale.number(place[side]) / step).round() * step) as f32 + 0.0);
        }
        at
    }

    /// Names and numbers lie in the margins, clear of the points and of each other.
    pub fn paint_rulers(&self, painter: &Painter, axes: &[Name]) {
        let (rect, line, font) = (self.rect, Stroke::new(1.0, theme::GRID), theme::strong_sized(11.5));
        let (axis, across) = self.scales[0];
        let top = rect.bottom() + 5.0;
        let (room, align) = match self.foot > 0.0 {
            true => (rect, Align2::CENTER_TOP),
            false => (rect.with_min_x(rect.center().x), Align2::RIGHT_TOP),
        };
        let room = room.with_min_y(top + self.foot).with_max_y(top + self.foot + LINE);
        let name = widgets::paint_text(painter, room, align, &axes[axis], font.clone(), theme::AXES[0]);
        for (number, text) in across.round_numbers(70.0) {
            let x = across.point(number);
            painter.vline(x, rect.y_range(), line);
            if self.foot > 0.0 || x < name.left() - 24.0 {
                painter.text(pos2(x, top), Align2::CENTER_TOP, text, theme::small(), theme::TEXT_FAINT);
            }
        }
        let Some(&(axis, up)) = self.scales.get(1) else { return };
        for (number, text) in up.round_numbers(36.0) {
            let y = up.point(number);
            painter.hline(rect.x_range(), y, line);
            painter.text(
                pos2(rect.left() - 8.0, y),
                Align2::RIGHT_CENTER,
                text,
                theme::small(),
                theme::TEXT_FAINT,
            );
        }
        let name = painter.layout_no_wrap(axes[axis].to_string(), font, theme::AXES[1]);
        let start = pos2(rect.left() - LEFT_MARGIN + 10.0, rect.center().y + name.size().x / 2.0);
        painter.add(TextShape::new(start, name, theme::AXES[1]).with_angle(-FRAC_PI_2));
    }

    /// A line's points, from left to right, each under the tent of its weight.
    pub fn paint_tents(&self, painter: &Painter, mut points: Vec<(Pos2, f32)>) {
        points.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let top = self.rect.top() + 22.0;
        for (index, (place, share)) in points.iter().enumerate() {
            let foot = |other: usize| points.get(other).map_or(*place, |(foot, _)| *foot);
            let corners = vec![foot(index.wrapping_sub(1)), pos2(place.x, top), foot(index + 1)];
            paint_cell(painter, corners, *share);
        }
    }

    /// The lines of a full grid, with the cell that holds `cursor` lit.
    pub fn paint_grid(&self, painter: &Painter, lattice: &Lattice, cursor: Pos2) {
        let [xs, ys] = [0, 1].map(|side| {
            let (axis, scale) = self.scales[side];
            let mut lines: Vec<f32> =
                lattice.stops[axis].iter().map(|stop| scale.point((*stop).into())).collect();
            lines.sort_by(f32::total_cmp);
            lines
        });
        let all = Rect::from_x_y_ranges(xs[0]..=xs[xs.len() - 1], ys[0]..=ys[ys.len() - 1]);
        let span = |lines: &[f32], at: f32| {
            let after = lines.partition_point(|line| *line <= at).min(lines.len() - 1);
            lines[after.saturating_sub(1)]..=lines[after]
        };
        let inside = all.clamp(cursor);
        painter.rect_filled(all, 0.0, fill(0.0));
        painter.rect_filled(Rect::from_x_y_ranges(span(&xs, inside.x), span(&ys, inside.y)), 0.0, fill(0.6));
        painter.extend(xs.iter().map(|x| Shape::vline(*x, all.y_range(), edge(0.3))));
        painter.extend(ys.iter().map(|y| Shape::hline(all.x_range(), *y, edge(0.3))));
    }
}

/// A triangle, lit from 0 to 1. Its edges are drawn singly, since a sharp corner would make a spike.
pub(super) fn paint_cell(painter: &Painter, corners: Vec<Pos2>, light: f32) {
    let mut mesh = egui::Mesh::default();
    corners.iter().for_each(|corner| mesh.colored_vertex(*corner, fill(light)));
    mesh.add_triangle(0, 1, 2);
    painter.add(mesh);
    painter.extend(
        (0..3).map(|side| Shape::line_segment([corners[side], corners[(side + 1) % 3]], edge(light))),
    );
}

fn fill(light: f32) -> egui::Color32 {
    theme::BLEND.gamma_multiply(0.04 + 0.14 * light)
}

pub(super) fn edge(light: f32) -> Stroke {
    Stroke::new(1.0, theme::BLEND.gamma_multiply(0.3 + 0.5 * light))
}
