//! Framing the vertical axis, and moving it.

use egui::Ui;
use lissom::Time;
use lissom_model::keys::{Indices, KeySelection};

use super::super::canvas::Canvas;
use super::extent::Extent;
use super::hit::selected_extent;
use super::plot::{Plot, Plots};
use crate::axis::Axis;
use crate::key_view::KeyView;
use crate::time_axis::{self, Navigation};

/// The lowest and highest height of the extents that `extent` gives for some of the plots.
fn heights(plots: &Plots, extent: impl Fn(usize, &Plot) -> Option<Extent>) -> Option<(f64, f64)> {
    let each = plots.all.iter().enumerate().filter_map(|(place, plot)| {
        extent(place, plot).map(|(low, high)| (plot.units.height(low), plot.units.height(high)))
    });
    each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

pub fn focused_heights(plots: &Plots) -> Option<(f64, f64)> {
    heights(plots, |_, plot| plot.channel.is_focused.then_some(plot.extent))
}

/// Of the selected keys themselves.
pub fn selected_heights(plots: &Plots, selected: &[Option<&Indices>]) -> Option<(f64, f64)> {
    heights(plots, |place, plot| selected_extent(plot, selected[place]?))
}

/// Of the curves with selected keys, over the selection's span and with their overshoots.
pub fn spanned_heights(
    plots: &Plots,
    selection: &KeySelection,
    (from, to): (Time, Time),
) -> Option<(f64, f64)> {
    heights(plots, |_, plot| selection.curve(&plot.channel.id).map(|_| plot.source.extent(from, to, 512)))
}

/// Shows these heights. Where they are level, it centres them in a view of a plain size.
pub fn frame(view: &mut KeyView, (low, high): (f64, f64)) {
    let is_level = high - low <= 1e-5 * high.abs().max(1.0);
    let half = if is_level { (0.1 * high.abs()).max(1.0) } else { 0.0 };
    view.values = Axis::around(low - half, high + half, 0.14);
}

/// Zooms and pans as the pointer asks, and scrolls while a drag is at the top or bottom edge.
pub fn navigate(ui: &Ui, canvas: &Canvas, view: &mut KeyView, is_dragging: bool) {
    let (scale, Navigation { zoom, mut pan }) =
        (view.values.upwards(canvas.rect.y_range()), canvas.navigation);
    let pointer = canvas.pointer().unwrap_or(canvas.rect.center());
    if zoom != 1.0 || pan != 0.0 {
        view.fits_values = false;
    }
    if is_dragging {
        pan -= time_axis::past_the_edge(ui, pointer.y, canvas.rect.y_range());
    }
    if zoom != 1.0 || pan != 0.0 {
        view.values =
            scale.axis.zoomed(scale.number(pointer.y), zoom).panned(-f64::from(pan) * scale.per_point());
    }
}
