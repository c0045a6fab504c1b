//! Velocity, acceleration and jolt over a curve, and marks at its extrema and where it is not smooth.

use egui::text::LayoutJob;
use egui::{Align2, Color32, Rect, Shape, Stroke, TextFormat, pos2, vec2};
use lissom::Time;
use lissom_model::keys::Side;

use super::super::canvas::Canvas;
use super::paint;
use super::plot::{Frame, Plot};
use crate::key_view::KeyView;
use crate::theme;

/// Overlays of more curves than this cannot be told apart.
const MOST_CURVES: usize = 4;
/// Marks are left out where more keys than this are in view.
const MOST_KEYS: usize = 200;

const ORDERS: [(&str, &str, Color32); 3] = [
    ("Velocity", "/s", theme::CLIP),
    ("Acceleration", "/s²", theme::TIMELINE),
    ("Jolt", "/s³", theme::PENDING),
];

/// Paints whatever is switched on over the first few of `plots`.
pub fn show(canvas: &Canvas, frame: Frame, view: &KeyView, plots: &[&Plot]) {
    let plots = &plots[..plots.len().min(MOST_CURVES)];
    let mut legend = LayoutJob::default();
    for (order, (name, unit, color)) in (1..).zip(ORDERS).filter(|(order, _)| view.overlays[order - 1]) {
        let peak = derivative(canvas, frame, plots, order, color);
        let (decimals, gap) = (if peak < 100.0 { 2 } else { 0 }, if legend.is_empty() { 0.0 } else { 14.0 });
        legend.append(
            &format!("{name} ±{peak:.decimals$}{unit}"),
            gap,
            TextFormat::simple(theme::small(), color),
        );
    }
    let (from, to) = frame.time.times();
    for plot in plots.iter().filter(|plot| plot.source.keys_between(from, to).len() <= MOST_KEYS) {
        if view.marks_extrema {
            mark_extrema(canvas, frame, plot);
        }
        if view.marks_breaks || view.overlays.contains(&true) {
            mark_breaks(canvas, frame, plot, view);
        }
    }
    if !legend.is_empty() {
        let text = canvas.painter.layout_job(legend);
        let rect = Align2::RIGHT_TOP.anchor_size(canvas.rect.right_top() + vec2(-10.0, 4.0), text.size());
        canvas.painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 4.0, theme::PANEL);
        canvas.painter.galley(rect.min, text, theme::TEXT);
    }
}

/// Draws one derivative about the middle of the canvas, scaled to fill it, and returns its largest size in view.
fn derivative(canvas: &Canvas, frame: Frame, plots: &[&Plot], order: usize, color: Color32) -> f32 {
    let measure = |plot: &&Plot| -> Vec<_> {
        let at = |time: Time| (time, plot.source.derivatives(time, Side::Leaving).to_array()[order]);
        plot.trace.samples().map(|sample| at(sample.time)).collect()
    };
    let curves: Vec<_> = plots.iter().map(measure).collect();
    let in_view = curves.iter().flatten().filter(|(time, _)| frame.time.axis.contains(time.seconds()));
    let peak = in_view.fold(0.0, |peak: f32, (_, value)| peak.max(value.abs()));
    let (middle, per_unit) = (canvas.rect.center().y, 0.42 * canvas.rect.height() / peak.max(1e-6));
    canvas.painter.hline(canvas.rect.x_range(), middle, Stroke::new(1.0, color.gamma_multiply(0.12)));
    for (plot, curve) in plots.iter().zip(curves) {
        let points = curve.iter().map(|(time, value)| pos2(frame.time.x(*time), middle - value * per_unit));
        let color = if plots.len() > 1 { color.lerp_to_gamma(plot.color, 0.4) } else { color };
        canvas.painter.line(paint::line(canvas, points), Stroke::new(1.0, color.gamma_multiply(0.85)));
    }
    peak
}

/// Each peak and trough in view, with whether it is a peak.
fn extrema(frame: Frame, plot: &Plot) -> Vec<(Time, f32, bool)> {
    let (from, to) = frame.time.times();
    if let Some(curve) = plot.source.exact() {
        return curve
            .extrema(plot.source.part, from, to)
            .iter()
            .map(|own| (own.time, own.value, own.is_maximum))
            .collect();
    }
    let mut points: Vec<_> = plot.trace.samples().map(|sample| (sample.time, sample.middle())).collect();
    points.dedup_by(|a, b| (a.1 - b.1).abs() <= 1e-4 * (plot.extent.1 - plot.extent.0).max(1e-2));
    let turns = points.windows(3).filter(|three| (three[1].1 > three[0].1) == (three[1].1 > three[2].1));
    turns.map(|three| (three[1].0, three[1].1, three[1].1 > three[0].1)).collect()
}

fn mark_extrema(canvas: &Canvas, frame: Frame, plot: &Plot) {
    let mut taken = [Rect::NOTHING; 2];
    for (time, value, is_peak) in extrema(frame, plot) {
        let (way, align) = if is_peak { (-1.0, Align2::LEFT_BOTTOM) } else { (1.0, Align2::LEFT_TOP) };
        let tip = frame.place(plot, time, value) + vec2(0.0, 7.0 * way);
        let corners = vec![tip, tip + vec2(3.5, 6.0) * way, tip + vec2(-3.5, 6.0) * way];
        canvas.painter.add(Shape::convex_polygon(corners, plot.color, Stroke::NONE));
        if tip.x > taken[usize::from(is_peak)].right() {
            let (place, text) = (tip + vec2(7.0, -3.0 * way), format!("{:.3}", value + 0.0));
            taken[usize::from(is_peak)] =
                canvas.painter.text(place, align, text, theme::small(), theme::TEXT_WEAK);
        }
    }
}

/// Rings each key where the value or the velocity jumps, or a derivative that is overlaid does.
fn mark_breaks(canvas: &Canvas, frame: Frame, plot: &Plot, view: &KeyView) {
    let ((from, to), (first, last)) = (frame.time.times(), plot.source.span());
    let highest = view.overlays.iter().rposition(|is_on| *is_on).map_or(1, |index| index + 1);
    let size = (plot.extent.1 - plot.extent.0).max(1e-3);
    let inner = plot
        .source
        .dots(plot.source.keys_between(from, to))
        .filter(|dot| first < dot.time && dot.time < last);
    for dot in inner {
        let [before, after] = Side::BOTH.map(|side| plot.source.derivatives(dot.time, side).to_array());
        let jumps = |order: &usize| {
            let (a, b) = (before[*order], after[*order]);
            (a - b).abs() > 1e-3 * if *order == 0 { size } else { a.abs().max(b.abs()).max(size) }
        };
        if let Some(order) = (0..=highest).find(jumps) {
            let color = order.checked_sub(1).map_or(theme::ERROR, |index| ORDERS[index].2);
            canvas.painter.circle_stroke(
                frame.place(plot, dot.time, dot.value),
                8.0,
                Stroke::new(1.0, color.gamma_multiply(0.7)),
            );
        }
    }
}
