//! The drags that both panels have: the marquee, moving keys, and the grips of the transform box.
//!
//! Each remembers its press as a time and a height rather than a place on screen, so the view can scroll under it.

use std::collections::BTreeMap;
use std::rc::Rc;

use egui::{CursorIcon, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use lissom::Time;
use lissom_model::keys::{self, CurveId, Grab, KeySelection, TimeMap, ValueMap};

use super::canvas::{Canvas, select};
use crate::axis::Scale;
use crate::key_view::key_edit;
use crate::panel::Cx;
use crate::{theme, time_axis, widgets};

/// The gap between the selected keys and the box around them.
const BOX_MARGIN: f32 = 13.0;
/// A move of fewer points than this along one axis is a slip of the hand.
const SLIP: f32 = 4.0;

pub const EMPTY_HINT: &str =
    "Drag: select · Middle drag: pan · Wheel: zoom · F, A: frame · Right-click: more";
pub const KEY_HINT: &str =
    "Drag: move · Shift+click: add to the selection · Alt+arrows: nudge · Right-click: more";

/// A drag that selects what it encloses.
pub struct Marquee {
    time: f64,
    height: f64,
}

impl Marquee {
    pub fn new(canvas: &Canvas, heights: Scale, press: Pos2) -> Self {
        Self { time: canvas.time.number(press.x), height: heights.number(press.y) }
    }

    /// Paints it, and on release selects what `enclosed` finds in it: Shift adds, and Ctrl takes away.
    pub fn update(
        &self,
        canvas: &Canvas,
        cx: &mut Cx,
        heights: Scale,
        enclosed: impl FnOnce(&Cx, Rect) -> KeySelection,
    ) {
        let Some(pointer) = canvas.pointer() else { return };
        let rect =
            Rect::from_two_pos(pos2(canvas.time.point(self.time), heights.point(self.height)), pointer);
        widgets::paint_marquee(&canvas.painter, rect);
        cx.hint("Release: select · Shift: add · Ctrl: take away · Esc: cancel");
        if canvas.response.ctx.input(|input| input.pointer.primary_released()) {
            let (mut selection, found) = (cx.session.selection().keys.clone(), enclosed(cx, rect));
            match (canvas.modifiers.command, canvas.modifiers.shift) {
                (true, _) => selection.subtract(&found),
                (_, true) => selection.add(&found),
                _ => selection = found,
            }
            select(cx, selection);
        }
    }
}

/// What part of the selection a drag holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// All of it, by the key at this time.
    Whole(Time),
    /// The box's edge at one time, across from the other.
    Times(Time, Time),
    /// The box's edge at one height, across from the other.
    Heights(f64, f64),
}

impl Grip {
    pub fn show_hint(self, canvas: &Canvas, cx: &mut Cx) {
        let (cursor, hint) = match self {
            Self::Whole(_) => {
                (CursorIcon::Move, "Drag: move · Shift: one axis · Ctrl: switch snapping · Esc: cancel")
            }
            Self::Times(..) => (
                CursorIcon::ResizeHorizontal,
                "Drag: scale, or reverse past the far edge · Alt: about the playhead · Ctrl: ripple the whole clip",
            ),
            Self::Heights(..) => {
                (CursorIcon::ResizeVertical, "Drag: scale, or flip past the far edge · Alt: about the middle")
            }
        };
        canvas.response.ctx.set_cursor_icon(cursor);
        cx.hint(hint);
    }
}

/// The box around a selection of several keys.
pub struct TransformBox {
    rect: Rect,
    start: Time,
    grips: Vec<(Pos2, Grip)>,
}

impl TransformBox {
    /// `heights` are the lowest and highest of the keys, where they can be scaled; `rows` is where they lie on screen.
    pub fn new(
        canvas: &Canvas,
        (from, to): (Time, Time),
        rows: egui::Rangef,
        heights: Option<(f64, f64)>,
    ) -> Self {
        let keys = Rect::from_x_y_ranges(canvas.time.x(from)..=canvas.time.x(to), rows);
        let rect = keys.expand2(vec2(BOX_MARGIN, if heights.is_some() { BOX_MARGIN } else { 0.0 }));
        let (middle, mut grips) = (rect.intersect(canvas.rect).center(), Vec::new());
        if from < to {
            grips.push((pos2(rect.left(), middle.y), Grip::Times(from, to)));
            grips.push((pos2(rect.right(), middle.y), Grip::Times(to, from)));
        }
        if let Some((low, high)) = heights.filter(|_| rows.span() > 1.0) {
            grips.push((pos2(middle.x, rect.top()), Grip::Heights(high, low)));
            grips.push((pos2(middle.x, rect.bottom()), Grip::Heights(low, high)));
        }
        Self { rect, start: from, grips }
    }

    /// The edge at `place`.
    pub fn edge_at(&self, place: Pos2) -> Option<Grip> {
        let is_near = |(at, grip): &&(Pos2, Grip)| match grip {
            Grip::Times(..) => (place.x - at.x).abs() <= 5.0,
            _ => (place.y - at.y).abs() <= 5.0,
        };
        self.grips
            .iter()
            .find(is_near)
            .filter(|_| self.rect.expand(5.0).contains(place))
            .map(|(_, grip)| *grip)
    }

    /// Its inside moves the keys, unless a modifier asks for a marquee.
    pub fn inside_at(&self, canvas: &Canvas, place: Pos2) -> Option<Grip> {
        (self.rect.contains(place) && canvas.modifiers.is_none()).then_some(Grip::Whole(self.start))
    }

    pub fn paint(&self, canvas: &Canvas) {
        let outline = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.35));
        let rect = self.rect.intersect(canvas.rect.expand(8.0));
        canvas.painter.rect(rect, 3.0, theme::ACCENT.gamma_multiply(0.025), outline, StrokeKind::Middle);
        for (place, grip) in &self.grips {
            let size = if matches!(grip, Grip::Times(..)) { vec2(4.0, 16.0) } else { vec2(16.0, 4.0) };
            canvas.painter.rect_filled(Rect::from_center_size(*place, size), 2.0, theme::ACCENT);
        }
    }
}

/// How a height in the graph becomes a curve's value: `middle + height * half`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    pub middle: f64,
    pub half: f64,
}

impl Units {
    /// Heights are values.
    pub const PLAIN: Self = Self { middle: 0.0, half: 1.0 };

    pub fn value(self, height: f64) -> f64 {
        self.middle + height * self.half
    }

    pub fn height(self, value: f32) -> f64 {
        (f64::from(value) - self.middle) / self.half
    }
}

/// A drag that moves or scales the selection.
pub struct Transform {
    grip: Grip,
    grab: Rc<Grab>,
    press: Marquee,
    /// Of the curves whose values may change.
    units: Rc<BTreeMap<CurveId, Units>>,
}

impl Transform {
    /// Selects `selection` and takes hold of it.
    pub fn new(
        cx: &mut Cx,
        grip: Grip,
        press: Marquee,
        selection: KeySelection,
        units: BTreeMap<CurveId, Units>,
    ) -> Option<Self> {
        let grab = cx.view.keys.grab(cx.session.clip()?.1, &selection, cx.session.frame_rate());
        select(cx, selection);
        Some(Self { grip, grab: Rc::new(grab), press, units: Rc::new(units) })
    }

    pub fn update(&self, canvas: &Canvas, cx: &mut Cx, heights: Scale) {
        let Some(pointer) = canvas.pointer().filter(|_| canvas.response.dragged()) else { return };
        self.grip.show_hint(canvas, cx);
        let mut moved = pointer - pos2(canvas.time.point(self.press.time), heights.point(self.press.height));
        if matches!(self.grip, Grip::Whole(_)) {
            moved = if self.units.is_empty() {
                vec2(moved.x, 0.0)
            } else {
                steadied(moved, canvas.modifiers.shift)
            };
        }
        let later = Time::from_seconds(f64::from(moved.x) * canvas.time.per_point());
        let higher = f64::from(moved.y) * heights.per_point();
        let readout = match self.grip {
            Grip::Whole(held) => {
                let goal = time_axis::snapped(cx, held + later, canvas.modifiers.command).max(Time::ZERO);
                let shift = if moved.x == 0.0 { Time::ZERO } else { goal - held };
                self.apply(cx, "Move keys", TimeMap::shift(shift), move |units| {
                    ValueMap::shift(higher * units.half)
                });
                let frames = shift.seconds() * cx.session.frame_rate().per_second();
                let rise = if higher == 0.0 { String::new() } else { format!("   {higher:+.3}") };
                format!("{:+} f{rise}", (frames * 100.0).round() / 100.0)
            }
            Grip::Times(edge, far) => {
                self.scale_times(canvas, cx, edge, far, time_axis::snapped(cx, edge + later, false))
            }
            Grip::Heights(edge, far) => {
                let pivot = if canvas.modifiers.alt { 0.5 * (edge + far) } else { far };
                let scale = (edge + higher - pivot) / (edge - pivot);
                self.apply(cx, "Scale keys", TimeMap::SAME, move |units| {
                    ValueMap::scale(units.value(pivot), scale)
                });
                format!("{:.0}%", scale * 100.0)
            }
        };
        time_axis::pill(&canvas.painter, pointer - vec2(0.0, 26.0), readout);
    }

    fn scale_times(&self, canvas: &Canvas, cx: &mut Cx, edge: Time, far: Time, goal: Time) -> String {
        let (rate, playhead) = (cx.session.frame_rate(), cx.session.clip_time());
        if canvas.modifiers.command {
            let (from, to) = (edge.min(far), edge.max(far));
            let length = if edge > far { goal - far } else { far - goal }.max(rate.time(1));
            cx.drag("Ripple keys", key_edit(move |clip, _| _ = keys::ripple(clip, from, to, length)));
            return format!("Ripple {:+} f", rate.nearest_frame(length - (to - from)));
        }
        let pivot = if canvas.modifiers.alt && playhead != edge { playhead } else { far };
        let scale = (goal.max(Time::ZERO) - pivot).seconds() / (edge - pivot).seconds();
        // At no width every key would fall on one instant, so the last scale stays until the pointer is past it.
        if scale != 0.0 {
            let map = TimeMap {
                snap: (cx.view.snap && scale != 1.0).then_some(rate),
                ..TimeMap::scale(pivot, scale)
            };
            self.apply(cx, "Scale keys", map, |_| ValueMap::SAME);
        }
        format!("{:.0}%", scale * 100.0)
    }

    fn apply(&self, cx: &mut Cx, name: &str, time: TimeMap, value: impl Fn(Units) -> ValueMap + 'static) {
        let (grab, units) = (self.grab.clone(), self.units.clone());
        let value = move |curve: &CurveId| units.get(curve).map_or(ValueMap::SAME, |units| value(*units));
        cx.drag(name, key_edit(move |clip, selection| *selection = grab.apply(clip, time, value)));
    }
}

/// Drops a slip sideways from a move up or down, and when `is_constrained` all but the longer direction.
fn steadied(moved: Vec2, is_constrained: bool) -> Vec2 {
    match (is_constrained, moved.x.abs() > moved.y.abs()) {
        (true, true) => vec2(moved.x, 0.0),
        (true, false) => vec2(0.0, moved.y),
        _ if moved.x.abs() < SLIP => vec2(0.0, moved.y),
        _ => moved,
    }
}

/// Shades the times that a soft falloff reaches.
pub fn paint_falloff(canvas: &Canvas, cx: &Cx, (from, to): (Time, Time)) {
    let reach = cx.view.keys.reach(cx.session.frame_rate());
    if reach > Time::ZERO {
        let (mut mesh, tint) = (egui::Mesh::default(), theme::ACCENT.gamma_multiply(0.07));
        for (step, time) in (0..).zip([from - reach, from, to, to + reach]) {
            let color = if step % 3 == 0 { egui::Color32::TRANSPARENT } else { tint };
            for y in [canvas.rect.top(), canvas.rect.bottom()] {
                mesh.colored_vertex(pos2(canvas.time.x(time), y), color);
            }
        }
        (0..6).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
        canvas.painter.add(mesh);
    }
}
