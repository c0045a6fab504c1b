//! What lies under the pointer, or inside a marquee.

use egui::{Pos2, Rect};
use lissom_model::keys::{Indices, KeySelection};

use super::super::canvas::{Canvas, REACH};
use super::super::drag::{Grip, TransformBox};
use super::extent::{Extent, join};
use super::handles::Knob;
use super::plot::{Frame, Plot, Plots};
use super::source::Dot;

/// Where keys crowd, only this many on either side of the pointer are tried.
const NEAREST_KEYS: usize = 24;

#[derive(Clone, Copy)]
pub enum Hit {
    Handle(Knob),
    /// With an index into the plots, as `Curve` has.
    Key(usize, Dot),
    Box(Grip),
    Curve(usize),
    Nothing,
}

/// All that can be hit in one frame.
pub struct Targets<'a> {
    pub frame: Frame,
    pub plots: &'a Plots,
    pub selection: &'a KeySelection,
    pub knobs: Vec<Knob>,
    pub transform_box: Option<TransformBox>,
}

impl Targets<'_> {
    pub fn at(&self, canvas: &Canvas, place: Pos2) -> Hit {
        let near: Vec<_> = (0..self.plots.all.len()).map(|plot| (self.distance(plot, place), plot)).collect();
        let near = || near.iter().filter(|(distance, _)| *distance <= REACH);
        let knobs = self.knobs.iter().map(|knob| (knob.tip.distance(place), Hit::Handle(*knob)));
        let keys = near().flat_map(|(_, plot)| self.keys_near(*plot, place));
        let nearest = |hits: &mut dyn Iterator<Item = (f32, Hit)>| {
            hits.filter(|(distance, _)| *distance <= REACH)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, hit)| hit)
        };
        let transform_box = self.transform_box.as_ref();
        nearest(&mut knobs.chain(keys))
            .or_else(|| transform_box?.edge_at(place).map(Hit::Box))
            .or_else(|| {
                nearest(&mut near().rev().map(|(distance, plot)| (distance + 3.0, Hit::Curve(*plot))))
            })
            .or_else(|| transform_box?.inside_at(canvas, place).map(Hit::Box))
            .unwrap_or(Hit::Nothing)
    }

    /// How far a plot's line or envelope passes from `place`, if it is near.
    fn distance(&self, plot: usize, place: Pos2) -> f32 {
        let (plot, frame) = (&self.plots.all[plot], self.frame);
        let (from, to) = (frame.time.time(place.x - 2.0 * REACH), frame.time.time(place.x + 2.0 * REACH));
        if !plot.is_traced() {
            let in_crowd = self.plots.is_crowd && plot.channel.is_focused;
            return if in_crowd { self.untraced_distance(plot, place) } else { f32::MAX };
        }
        let mut previous = None;
        let samples = plot.trace.samples_around(from, to).filter(|sample| (from..=to).contains(&sample.time));
        let distances = samples.map(|sample| {
            let [low, high] =
                [sample.extent.0, sample.extent.1].map(|value| frame.place(plot, sample.time, value));
            let before = previous.replace(low).unwrap_or(low);
            Rect::from_points(&[before, low, high]).distance_to_pos(place)
        });
        distances.fold(f32::MAX, f32::min)
    }

    fn untraced_distance(&self, plot: &Plot, place: Pos2) -> f32 {
        let to_column = |left: f32, right: f32| {
            let [from, to] = [left, right].map(|offset| self.frame.time.time(place.x + offset));
            let (low, high) = plot.source.extent(from, to, 1);
            let column =
                Rect::from_two_pos(self.frame.place(plot, from, low), self.frame.place(plot, to, high));
            column.distance_to_pos(place)
        };
        match to_column(-REACH, REACH) {
            far if far > REACH => far,
            _ => (-3..3)
                .map(|step| to_column(step as f32 * REACH / 3.0, (step + 1) as f32 * REACH / 3.0))
                .fold(f32::MAX, f32::min),
        }
    }

    /// Selected keys count as a little nearer, so that of keys on top of each other they are the ones taken.
    fn keys_near(&self, place_of_plot: usize, place: Pos2) -> Vec<(f32, Hit)> {
        let (plot, frame) = (&self.plots.all[place_of_plot], self.frame);
        let selected = self.selection.curve(&plot.channel.id);
        let within =
            plot.source.keys_between(frame.time.time(place.x - REACH), frame.time.time(place.x + REACH));
        let middle = plot.source.keys_between(frame.time.time(place.x), frame.time.time(place.x)).start;
        let closest =
            middle.saturating_sub(NEAREST_KEYS).max(within.start)..(middle + NEAREST_KEYS).min(within.end);
        let mut tried: Indices =
            selected.iter().flat_map(|own| own.within(within.clone())).flatten().take(NEAREST_KEYS).collect();
        if plot.channel.is_focused && plot.channel.is_editable {
            tried.insert(closest);
        }
        let hit = |dot: Dot| {
            let bonus = if selected.is_some_and(|own| own.contains(dot.index)) { 2.0 } else { 0.0 };
            (frame.place(plot, dot.time, dot.value).distance(place) - bonus, Hit::Key(place_of_plot, dot))
        };
        tried.runs().flat_map(|run| plot.source.dots(run)).map(hit).collect()
    }
}

/// The keys of the curves in focus that lie inside `rect`.
pub fn enclosed(frame: Frame, plots: &Plots, rect: Rect) -> KeySelection {
    let mut found = KeySelection::default();
    for plot in plots.all.iter().filter(|plot| plot.channel.is_focused && plot.channel.is_editable) {
        let keys = plot.source.keys_between(frame.time.time(rect.left()), frame.time.time(rect.right()));
        let values = frame.value(plot, rect.bottom())..=frame.value(plot, rect.top());
        let inside = plot.source.dots(keys).filter(|dot| values.contains(&dot.value.into()));
        inside
            .map(|dot| dot.index)
            .collect::<Indices>()
            .runs()
            .for_each(|run| found.insert(&plot.channel.id, run));
    }
    found
}

/// The lowest and highest of a curve's selected keys; of a great many, the curve's own between them.
pub fn selected_extent(plot: &Plot, selected: &Indices) -> Option<Extent> {
    if selected.iter().nth(256).is_some() {
        let time = |index: Option<usize>| plot.source.track()?.0.keys.time(index?);
        return Some(plot.source.extent(time(selected.first())?, time(selected.last())?, 256));
    }
    selected.runs().flat_map(|run| plot.source.dots(run)).map(|dot| (dot.value, dot.value)).reduce(join)
}
