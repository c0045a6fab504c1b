//! The curve editor.
//!
//! A `plot` is one curve on screen: its `source` of numbers and the `trace` measured from that. Each frame `paint`s
//! the plots with their `overlay`s and `handles`, finds what the pointer `hit`s, and carries on the `gesture`. A `crowd`
//! of plots is one picture.

mod angles;
mod crowd;
mod extent;
mod fit;
mod gesture;
mod handles;
mod hit;
mod ink;
mod overlay;
mod paint;
mod plot;
mod source;
mod trace;

use std::sync::Arc;

use egui::{Rangef, Stroke, Ui};
use lissom::{Parameters, Time};
use lissom_model::keys::{CurveId, Indices, TimeMap, ValueMap};

use self::crowd::Crowd;
use self::gesture::Gesture;
use self::hit::{Hit, Targets};
use self::plot::{FEW_CURVES, Frame, Plots};
use super::canvas::{self, Canvas};
use super::drag::{self, TransformBox};
use super::list::List;
use super::tools::Tools;
use super::{events, fields, marker, menus};
use crate::key_view::key_edit;
use crate::panel::{Cx, Panel};
use crate::theme;
use crate::view::Region;

#[derive(Default)]
pub struct CurveEditor {
    list: List,
    plots: Plots,
    crowd: Crowd,
    /// The plot that the pointer was on in the last frame.
    pointed_at: Option<usize>,
    /// Where the view was in the last frame.
    frame: Option<Frame>,
    tools: Tools,
    gesture: Option<Gesture>,
    /// The blend parameters that results were measured with.
    parameters: Option<Parameters>,
    /// The visible curves, in order of name.
    shown: Arc<[CurveId]>,
    /// Those and whether they were normalised, when the values were last framed for them.
    framed: Option<(Arc<[CurveId]>, bool)>,
    wants_framing: bool,
}

impl Panel for CurveEditor {
    fn region(&self) -> Region {
        Region::Curves
    }

    fn header(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.refresh(cx);
        if cx.session.clip().is_some() {
            self.tools.show(ui, cx);
        }
        menus::drop_down(ui, "Show", |ui| menus::members(ui, cx, "Curves"));
        cx.chip(ui, "Snap", "view.snap");
        cx.chip(ui, "Normalise", "curves.normalise");
        if cx.session.selection().keys.is_empty() || ui.available_width() > 1000.0 {
            for (label, id) in [
                ("Jolt", "curves.jolt"),
                ("Acceleration", "curves.acceleration"),
                ("Velocity", "curves.velocity"),
            ] {
                cx.chip(ui, label, id);
            }
        }
        fields::show(ui, cx, |curve| Some(self.plots.get(curve)?.source.track()?.1.clone()));
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.refresh(cx);
        let framing = canvas::frame_if_asked(cx);
        let (list, canvas) = Canvas::new(ui, cx, "Curve graph", false);
        let time = cx.session.clip_time();
        let value =
            |channel: &crate::channels::Channel| Some(self.plots.get(&channel.id)?.source.value(time));
        let has_picked = self.list.show(ui, cx, list, value);
        self.frame_values(cx, framing);
        self.wants_framing = has_picked;
        fit::navigate(ui, &canvas, &mut cx.view.keys, self.gesture.is_some());
        let frame = Frame { time: canvas.time, heights: cx.view.keys.values.upwards(canvas.rect.y_range()) };
        let selected = self.measure(cx, frame);
        self.nudge_if_asked(cx, frame);

        let (session, plots) = (cx.session, &self.plots);
        let selection = &session.selection().keys;
        let span = session.clip().and_then(|(_, clip)| selection.span(clip));
        let has_several = selection.curves().flat_map(|(_, indices)| indices.iter()).nth(1).is_some();
        let transform_box = span.filter(|_| has_several).zip(fit::selected_heights(plots, &selected)).map(
            |(span, (low, high))| {
                let rows = Rangef::new(frame.heights.point(high), frame.heights.point(low));
                TransformBox::new(&canvas, span, rows, Some((low, high)))
            },
        );
        let knobs = handles::knobs(frame, plots, selection, cx.view.keys.weighs_handles);
        let targets = Targets { frame, plots, selection, knobs, transform_box };
        let pointer = canvas.pointer().filter(|_| self.gesture.is_none() && !canvas.response.dragged());
        // Asking each of a crowd takes long, and nobody points at what is still moving.
        let is_passing = self.frame.replace(frame) != Some(frame) && plots.is_crowd;
        let hit = pointer.filter(|_| !is_passing).map_or(Hit::Nothing, |place| targets.at(&canvas, place));
        let pointed_at = if let Hit::Curve(plot) | Hit::Key(plot, _) = hit { Some(plot) } else { None };
        if std::mem::replace(&mut self.pointed_at, pointed_at) != pointed_at || is_passing {
            ui.request_repaint();
        }

        if !plots.all.is_empty() {
            paint::grid(&canvas, frame.heights);
        }
        span.inspect(|span| drag::paint_falloff(&canvas, cx, *span));
        // A plot that a drag is changing is left out of the picture, which then stays as it is.
        let members = plots.all.iter().zip(&selected).filter(|(plot, _)| {
            plots.is_crowd && plot.channel.is_focused && !(plot.is_dragged && plot.is_traced())
        });
        let members: Vec<_> = members.map(|(plot, own)| (plot, own.filter(|_| !plot.is_traced()))).collect();
        self.crowd.show(&canvas, frame, &members);
        self.paint(&canvas, cx, &targets, &selected, hit);
        if let Some(place) = pointer {
            gesture::show_hint(&canvas, cx, plots, hit);
            gesture::click(&canvas, cx, &targets, hit, place);
        }
        if let Some(press) = canvas.drag_start() {
            self.gesture = Gesture::start(&canvas, cx, &targets, press);
        }
        self.gesture.iter_mut().for_each(|gesture| gesture.update(&canvas, cx, &targets));
        self.gesture.take_if(|_| !canvas.response.dragged());
        menus::for_canvas(&canvas.response, cx);
        if canvas.response.clicked() && matches!(hit, Hit::Nothing) {
            self.plots.all.iter_mut().for_each(|plot| plot.ghost = None);
        }
    }
}

impl CurveEditor {
    fn refresh(&mut self, cx: &mut Cx) {
        let session = cx.session;
        let is_dialled = session.clip().is_none() && self.parameters.as_ref() != Some(session.parameters());
        if self.list.refresh(cx, false) {
            self.plots.rebuild(session, &cx.view.keys, cx.view.opened, &self.list.channels);
            let mut shown: Vec<_> = self.plots.all.iter().map(|plot| plot.channel.name.clone()).collect();
            shown.sort_unstable();
            self.shown = shown.into();
        } else if is_dialled || self.plots.are_stale(session) {
            self.plots.renew(session, &cx.view.keys);
        }
        if is_dialled {
            self.parameters = Some(session.parameters().clone());
        }
        self.plots.set_units(cx.view.keys.normalises);
    }

    /// Traces the plots that are drawn by themselves, and returns each plot's selected keys.
    fn measure<'a>(&mut self, cx: &Cx<'a>, frame: Frame) -> Vec<Option<&'a Indices>> {
        let selection = &cx.session.selection().keys;
        let selected: Vec<_> = self.plots.all.iter().map(|plot| selection.curve(&plot.channel.id)).collect();
        let shows_selected = !self.plots.is_crowd || selected.iter().flatten().count() <= 2 * FEW_CURVES;
        self.plots.measure(frame, cx.view.keys.shows_ghosts, |place, plot| {
            self.list.hovered.contains(&plot.place)
                || self.pointed_at == Some(place)
                || shows_selected && selected[place].is_some()
        });
        selected
    }

    /// Frames the values when asked, when other curves are shown, and while they are fitted, when curves outgrow them.
    fn frame_values(&mut self, cx: &mut Cx, asked_for_selection: Option<bool>) {
        let (session, view) = (cx.session, &mut cx.view.keys);
        if session.before_drag().is_some() && self.gesture.is_some() {
            return;
        }
        let has_changed =
            self.framed.replace((self.shown.clone(), view.normalises)).is_some_and(|(shown, normalised)| {
                normalised != view.normalises || !(Arc::ptr_eq(&shown, &self.shown) || shown == self.shown)
            });
        let is_new = view.subject != cx.view.time.subject;
        view.subject.clone_from(&cx.view.time.subject);
        let selection = &session.selection().keys;
        let span = session
            .clip()
            .and_then(|(_, clip)| selection.span(clip))
            .filter(|_| asked_for_selection == Some(true));
        if let Some((low, high)) = span.and_then(|span| fit::spanned_heights(&self.plots, selection, span)) {
            view.fits_values = false;
            if low < high {
                return fit::frame(view, (low, high));
            }
            view.values = view.values.panned(low - 0.5 * (view.values.from + view.values.to));
        } else if let Some((low, high)) = fit::focused_heights(&self.plots) {
            let is_outgrown = view.fits_values && !(view.values.contains(low) && view.values.contains(high));
            if is_new || has_changed || is_outgrown || self.wants_framing || asked_for_selection.is_some() {
                view.fits_values = true;
                fit::frame(view, (low, high));
            }
        }
    }

    fn nudge_if_asked(&self, cx: &mut Cx, frame: Frame) {
        let way = f64::from(i8::from(cx.asked("keys.nudge_up")) - i8::from(cx.asked("keys.nudge_down")));
        if way != 0.0 {
            let (step, units) = (way * frame.heights.round_step(2.0), gesture::units(&self.plots));
            let (view, rate) = (cx.view.keys.clone(), cx.session.frame_rate());
            let value = move |curve: &CurveId| {
                ValueMap::shift(units.get(curve).map_or(0.0, |units| step * units.half))
            };
            let nudge = key_edit(move |clip, own| {
                *own = view.grab(clip, own, rate).apply(clip, TimeMap::shift(Time::ZERO), value)
            });
            cx.edit("Nudge keys", nudge);
        }
    }

    fn paint(&self, canvas: &Canvas, cx: &Cx, targets: &Targets, selected: &[Option<&Indices>], hit: Hit) {
        let (frame, selection, plots) = (targets.frame, targets.selection, &self.plots.all);
        let traced: Vec<_> = plots.iter().enumerate().filter(|(_, plot)| plot.is_traced()).collect();
        let drawn = || traced.iter().map(|(_, plot)| *plot);
        let focused = || drawn().filter(|plot| plot.channel.is_focused);
        let selected = || traced.iter().filter_map(|(place, plot)| Some((*plot, selected[*place]?)));
        drawn().filter(|_| cx.view.keys.shows_ghosts).for_each(|plot| paint::ghost(canvas, frame, plot));
        for &(place, plot) in &traced {
            let is_lit = matches!(hit, Hit::Curve(own) | Hit::Key(own, _) if own == place)
                || self.list.hovered.contains(&plot.place);
            let (width, strength) = match (is_lit, plot.channel.is_focused) {
                (true, _) => (2.4, 1.0),
                (_, false) => (1.2, 0.45),
                (_, true) => (1.8, 1.0),
            };
            paint::curve(canvas, frame, plot, Stroke::new(width, plot.color.gamma_multiply(strength)));
        }
        let studied: Vec<_> = if selected().next().is_some() {
            selected().map(|(plot, _)| plot).collect()
        } else {
            focused().collect()
        };
        overlay::show(canvas, frame, &cx.view.keys, &studied);
        if !plots.is_empty() {
            paint::grid_labels(canvas, frame.heights);
        }
        if let Some((_, clip)) = cx.session.clip() {
            events::paint(canvas, cx, clip, canvas.rect.with_min_y(canvas.rect.bottom() - theme::ROW));
        }
        canvas.finish(cx);

        focused()
            .for_each(|plot| paint::keys(canvas, frame, plot, if self.plots.is_crowd { 3.5 } else { 5.0 }));
        targets.transform_box.iter().for_each(|own| own.paint(canvas));
        for knob in &targets.knobs {
            knob.paint(canvas, matches!(hit, Hit::Handle(own) if own.tip == knob.tip));
        }
        for plot in drawn() {
            selection
                .track(&plot.channel.id.target)
                .inspect(|own| paint::shared_keys(canvas, frame, plot, &own.keys()));
        }
        selected().for_each(|(plot, indices)| paint::selected_keys(canvas, frame, plot, indices));
        if let Hit::Key(plot, dot) = hit {
            let (place, ring) =
                (frame.place(&plots[plot], dot.time, dot.value), Stroke::new(1.5, theme::TEXT));
            canvas.painter.add(marker::marker(place, 7.0, dot.kind, egui::Color32::TRANSPARENT, ring));
        }
        if self.list.channels.is_empty() {
            canvas.explain_emptiness(cx);
        }
    }
}
