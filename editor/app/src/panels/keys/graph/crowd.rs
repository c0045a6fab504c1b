//! Many curves as one picture, drawn on another thread, so that a frame costs the same however many are open.
//!
//! The picture remembers the times and heights that it shows. While the next is on its way it is stretched to the view.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Color32, ColorImage, Rangef, Rect, TextureHandle, TextureOptions, Vec2, pos2};
use lissom_model::keys::Indices;

use super::super::canvas::Canvas;
use super::super::drag::Units;
use super::ink::{Ink, tint};
use super::plot::{Frame, Plot};
use super::source::{Dot, Source};
use super::trace::Trace;
use crate::theme;

/// In points.
const LINE_WIDTH: f32 = 1.2;
const KEY_SIZE: f32 = 2.8;
/// The opacity of a lone line.
const STRENGTH: f32 = 0.7;

/// A plot as the picture has it.
struct Member {
    stamp: u64,
    source: Source,
    units: Units,
    color: Color32,
    selected: Option<Indices>,
}

/// All that a picture depends on.
#[derive(Clone)]
struct Order {
    members: Arc<[Member]>,
    frame: Frame,
    pixels: [usize; 2],
    pixels_per_point: f32,
}

#[derive(Default)]
pub struct Crowd {
    /// Of the picture being drawn, or else of the one shown.
    latest: Option<Order>,
    coming: Option<Receiver<ColorImage>>,
    shown: Option<(Frame, TextureHandle)>,
}

impl Crowd {
    /// Paints `plots`, each with the keys of it to show as selected.
    pub fn show(&mut self, canvas: &Canvas, frame: Frame, plots: &[(&Plot, Option<&Indices>)]) {
        if plots.is_empty() {
            return *self = Self::default();
        }
        self.receive(canvas);
        if self.coming.is_none() {
            self.order(canvas, frame, plots);
        }
        if let Some((own, texture)) = &self.shown {
            let (times, heights) = (own.time.axis, own.heights.axis);
            let rect = Rect::from_min_max(
                pos2(frame.time.point(times.from), frame.heights.point(heights.to)),
                pos2(frame.time.point(times.to), frame.heights.point(heights.from)),
            );
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            canvas.painter.image(texture.id(), rect, whole, theme::UNTINTED);
        }
    }

    fn receive(&mut self, canvas: &Canvas) {
        let (Some(coming), Some(order)) = (&self.coming, &self.latest) else { return };
        match coming.try_recv() {
            Ok(picture) => {
                let texture = canvas.response.ctx.load_texture("curves", picture, TextureOptions::LINEAR);
                (self.shown, self.coming) = (Some((order.frame, texture)), None);
            }
            Err(TryRecvError::Disconnected) => self.coming = None,
            Err(TryRecvError::Empty) => {}
        }
    }

    fn order(&mut self, canvas: &Canvas, frame: Frame, plots: &[(&Plot, Option<&Indices>)]) {
        let context = canvas.response.ctx.clone();
        let largest = context.input(|input| input.max_texture_side) as f32;
        let pixels_per_point = context.pixels_per_point().min(largest / canvas.rect.size().max_elem());
        let pixels =
            <[f32; 2]>::from(canvas.rect.size() * pixels_per_point).map(|side| side.max(1.0) as usize);
        let is_same = |(member, (plot, selected)): (&Member, &(&Plot, Option<&Indices>))| {
            (member.stamp, member.units, member.selected.as_ref()) == (plot.stamp, plot.units, *selected)
        };
        let with_same_members = (self.latest.as_ref()).filter(|order| {
            order.members.len() == plots.len() && order.members.iter().zip(plots).all(is_same)
        });
        if with_same_members.is_some_and(|order| (order.frame, order.pixels) == (frame, pixels)) {
            return;
        }
        let member = |(plot, selected): &(&Plot, Option<&Indices>)| Member {
            stamp: plot.stamp,
            source: plot.source.clone(),
            units: plot.units,
            color: plot.color,
            selected: selected.cloned(),
        };
        let members = with_same_members
            .map_or_else(|| plots.iter().map(member).collect(), |order| order.members.clone());
        let (order, (sender, coming)) = (Order { members, frame, pixels, pixels_per_point }, channel());
        (self.latest, self.coming) = (Some(order.clone()), Some(coming));
        std::thread::spawn(move || {
            if sender.send(order.draw()).is_ok() {
                context.request_repaint();
            }
        });
    }
}

impl Order {
    fn draw(&self) -> ColorImage {
        let [across, down] = self.pixels.map(|side| Rangef::new(0.0, side as f32));
        let frame = Frame {
            time: self.frame.time.axis.across(across),
            heights: self.frame.heights.axis.upwards(down),
        };
        let mut ink = Ink::new(self.pixels);
        // The more curves there are, the less any one's fine detail shows.
        let column = (self.members.len() as f32 / 64.0).clamp(1.0, 3.0) * self.pixels_per_point;
        for member in self.members.iter() {
            let mut trace = Trace::default();
            trace.cover(&member.source, frame.time, column);
            member.draw(&mut ink, frame, &trace, self.pixels_per_point);
        }
        ink.picture(STRENGTH)
    }
}

impl Member {
    fn draw(&self, ink: &mut Ink, frame: Frame, trace: &Trace, pixels_per_point: f32) {
        let place = |time, value| frame.place_in(self.units, time, value);
        let band = |(from, to), (low, high)| Rect::from_two_pos(place(from, low), place(to, high));
        let (first, last) = self.source.span();
        for (before, sample) in trace.samples().zip(trace.samples().skip(1)) {
            let amount = if before.time >= first && sample.time <= last { 1.0 } else { 0.3 };
            if sample.is_band {
                ink.rect(band(trace.column_around(sample), sample.extent), tint(self.color, 0.45 * amount));
            }
            let [from, to] = [before, sample].map(|own| place(own.time, own.middle()));
            ink.line(from, to, LINE_WIDTH * pixels_per_point, tint(self.color, amount));
        }
        // So heavy that no other curve's colour shows through.
        let accent = tint(theme::ACCENT, 30.0);
        for tile in &trace.tiles {
            let gap = |[a, b]: &[Dot; 2]| frame.time.x(b.time) - frame.time.x(a.time);
            let stand_apart =
                tile.dots.array_windows().all(|pair| gap(pair) > 3.0 * KEY_SIZE * pixels_per_point);
            for dot in &tile.dots {
                let is_selected = self.selected.as_ref().is_some_and(|own| own.contains(dot.index));
                let (size, tint) = if is_selected { (1.4, accent) } else { (1.0, tint(self.color, 4.0)) };
                if is_selected || stand_apart {
                    let size = Vec2::splat(size * KEY_SIZE * pixels_per_point);
                    ink.rect(Rect::from_center_size(place(dot.time, dot.value), size), tint);
                }
            }
        }
        for (times, extent) in self.selected.iter().flat_map(|own| trace.selected_bands(&self.source, own)) {
            ink.rect(band(times, extent).expand2(Vec2::Y * 0.5 * pixels_per_point), accent);
        }
    }
}
