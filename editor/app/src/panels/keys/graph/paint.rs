//! Painting the value grid, the curves and their keys.

use egui::{Align2, Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use lissom::Interpolation;
use lissom_model::keys::Indices;

use super::super::canvas::Canvas;
use super::super::marker::marker;
use super::plot::{Frame, Plot};
use super::trace::Sample;
use crate::axis::Scale;
use crate::theme;

/// The most selected keys of one curve that get a marker of their own where keys crowd.
const MOST_MARKED: usize = 64;
/// The least distance between the lines of the grid.
const GRID_GAP: f32 = 28.0;

pub fn grid(canvas: &Canvas, heights: Scale) {
    for (value, _) in heights.round_numbers(GRID_GAP) {
        let color = if value == 0.0 { theme::LINE } else { theme::GRID };
        canvas.painter.hline(canvas.rect.x_range(), heights.point(value), Stroke::new(1.0, color));
    }
}

pub fn grid_labels(canvas: &Canvas, heights: Scale) {
    for (value, text) in heights.round_numbers(GRID_GAP) {
        let place = pos2(canvas.rect.left() + 7.0, heights.point(value) - 2.0);
        if place.y > canvas.rect.top() + 12.0 {
            canvas.painter.text(place, Align2::LEFT_BOTTOM, text, theme::small(), theme::TEXT_FAINT);
        }
    }
}

/// The line through `points`, less those that lie too close to the last to show a direction.
pub fn line(canvas: &Canvas, points: impl Iterator<Item = Pos2>) -> Vec<Pos2> {
    let room = canvas.rect.y_range().expand(2.0 * canvas.rect.height());
    let mut line: Vec<_> = points.map(|point| pos2(point.x, room.clamp(point.y))).collect();
    line.dedup_by(|a, b| (a.x - b.x).abs() + (a.y - b.y).abs() < 0.2);
    line
}

/// Solid between the keys, dashed outside them, and with its envelope where they crowd.
pub fn curve(canvas: &Canvas, frame: Frame, plot: &Plot, stroke: Stroke) {
    envelope(canvas, frame, plot, stroke.color.gamma_multiply(0.45));
    let (first, last) = plot.source.span();
    let part = |keep: &dyn Fn(&Sample) -> bool| {
        let samples = plot.trace.samples().filter(|sample| keep(sample));
        line(canvas, samples.map(|sample| frame.place(plot, sample.time, sample.middle())))
    };
    canvas.painter.line(part(&|sample| (first..=last).contains(&sample.time)), stroke);
    let faint = Stroke::new(1.0, stroke.color.gamma_multiply(0.55));
    for outside in [part(&|sample| sample.time <= first), part(&|sample| sample.time >= last)] {
        // Dashes are costly, so a line that zigzags for many screens goes without.
        if outside.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>() < 6.0 * canvas.rect.width() {
            canvas.painter.extend(Shape::dashed_line(&outside, faint, 5.0, 4.0));
        } else {
            canvas.painter.line(outside, faint);
        }
    }
}

pub fn ghost(canvas: &Canvas, frame: Frame, plot: &Plot) {
    if let Some((source, trace)) = &plot.ghost {
        let (first, last) = source.span();
        let inside = trace.samples().filter(|sample| (first..=last).contains(&sample.time));
        let points = line(canvas, inside.map(|sample| frame.place(plot, sample.time, sample.middle())));
        canvas.painter.line(points, Stroke::new(3.0, theme::TEXT_FAINT.gamma_multiply(0.3)));
    }
}

fn envelope(canvas: &Canvas, frame: Frame, plot: &Plot, color: Color32) {
    let (mut mesh, mut previous) = (Mesh::default(), None::<&Sample>);
    let mut is_joined = false;
    for sample in plot.trace.samples() {
        let Some(before) = previous.replace(sample).filter(|before| before.is_band || sample.is_band) else {
            is_joined = false;
            continue;
        };
        for own in [before, sample].into_iter().skip(std::mem::replace(&mut is_joined, true).into()) {
            let (low, high) = if own.is_band { own.extent } else { (own.middle(), own.middle()) };
            mesh.colored_vertex(frame.place(plot, own.time, low), color);
            mesh.colored_vertex(frame.place(plot, own.time, high), color);
        }
        let last = mesh.vertices.len() as u32 - 1;
        mesh.indices.extend([last - 3, last - 2, last - 1, last - 2, last - 1, last]);
    }
    canvas.painter.add(mesh);
}

/// Keys shrink as they near each other, down to specks, and then leave it to the envelope.
pub fn keys(canvas: &Canvas, frame: Frame, plot: &Plot, largest: f32) {
    let dots: Vec<_> = plot.trace.tiles.iter().flat_map(|tile| &tile.dots).collect();
    let has_crowd =
        plot.trace.tiles.iter().any(|tile| tile.is_crowded && tile.dots.is_empty()) && dots.len() > 2;
    let (mut specks, mut shapes) = (Mesh::default(), Vec::new());
    let color = if plot.channel.is_editable { plot.color } else { theme::TEXT_FAINT };
    for (index, dot) in dots.iter().enumerate() {
        let place = frame.place(plot, dot.time, dot.value);
        let gap = |other: usize| dots.get(other).map(|other| (frame.time.x(other.time) - place.x).abs());
        // The outermost keys in view have room on their far side, unless that is where the crowd begins.
        let beyond = if has_crowd { 0.0 } else { f32::MAX };
        let room = gap(index.wrapping_sub(1)).unwrap_or(beyond).max(gap(index + 1).unwrap_or(beyond));
        match (room * 0.25).min(largest) {
            _ if !canvas.rect.expand(6.0).contains(place) => {}
            // A hollow disc is a handle.
            radius @ 3.0.. if dot.kind == Interpolation::Linear => {
                shapes.push(marker(place, radius, dot.kind, color, Stroke::NONE))
            }
            radius @ 3.0.. => {
                shapes.push(marker(place, radius, dot.kind, theme::BACKGROUND, Stroke::new(1.3, color)))
            }
            radius @ 1.0.. => {
                specks.add_colored_rect(Rect::from_center_size(place, Vec2::splat(radius + 1.5)), color)
            }
            _ => {}
        }
    }
    canvas.painter.extend(shapes.into_iter().chain([specks.into()]));
}

/// Outlines keys that are selected on another of the track's curves, and so move in time with it.
pub fn shared_keys(canvas: &Canvas, frame: Frame, plot: &Plot, shared: &Indices) {
    let dots = plot.trace.tiles.iter().flat_map(|tile| &tile.dots).filter(|dot| shared.contains(dot.index));
    let outline = Stroke::new(1.3, theme::ACCENT.gamma_multiply(0.8));
    if shared.iter().nth(MOST_MARKED).is_none() {
        canvas.painter.extend(dots.map(|dot| {
            marker(frame.place(plot, dot.time, dot.value), 4.5, dot.kind, theme::BACKGROUND, outline)
        }));
    }
}

pub fn selected_keys(canvas: &Canvas, frame: Frame, plot: &Plot, selected: &Indices) {
    let (from, to) = frame.time.times();
    let runs = || selected.within(plot.source.keys_between(from, to));
    let mark = |dot: &super::source::Dot, radius: f32| {
        marker(
            frame.place(plot, dot.time, dot.value),
            radius,
            dot.kind,
            theme::ACCENT,
            Stroke::new(1.0, theme::ACCENT),
        )
    };
    if runs().flatten().nth(MOST_MARKED).is_none() {
        return canvas
            .painter
            .extend(runs().flat_map(|run| plot.source.dots(run)).map(|dot| mark(&dot, 5.0)));
    }
    let mut mesh = Mesh::default();
    let radius = if plot.trace.tiles.iter().any(|tile| tile.dots.len() > 8) { 2.0 } else { 4.0 };
    for tile in &plot.trace.tiles {
        let dots = tile.dots.iter().filter(|dot| selected.contains(dot.index));
        canvas.painter.extend(dots.map(|dot| mark(dot, radius)));
    }
    for ((from, to), (low, high)) in plot.trace.selected_bands(&plot.source, selected) {
        let band = Rect::from_two_pos(frame.place(plot, from, low), frame.place(plot, to, high));
        mesh.add_colored_rect(band.expand2(vec2(0.0, 1.0)), theme::ACCENT);
    }
    canvas.painter.add(mesh);
}
