//! The tangent handles of the selected keys: where they are, how they look, and dragging one.

use egui::{Pos2, Stroke, Vec2, vec2};
use lissom::Key;
use lissom_model::keys::{self, Handle, HandleMove, KeySelection, OpenTrack, Side};

use super::super::canvas::Canvas;
use super::plot::{Frame, Plot, Plots};
use super::source::Dot;
use crate::key_view::key_edit;
use crate::panel::Cx;
use crate::{theme, time_axis};

/// With more keys than this selected in view, handles would only be in the way.
const MOST_KEYS: usize = 48;
/// How long a handle is drawn when its length has no meaning.
const PLAIN_LENGTHS: std::ops::RangeInclusive<f32> = 30.0..=64.0;

/// A handle on screen.
#[derive(Clone, Copy)]
pub struct Knob {
    /// An index into the plots.
    pub plot: usize,
    pub dot: Dot,
    pub side: Side,
    pub handle: Handle,
    pub root: Pos2,
    pub tip: Pos2,
}

impl Knob {
    fn is_weighted(&self) -> bool {
        self.handle.weight != Key::PLAIN_WEIGHTS[0]
    }

    pub fn paint(&self, canvas: &Canvas, is_lit: bool) {
        let stroke = Stroke::new(1.2, theme::ACCENT.gamma_multiply(0.85));
        if self.handle.is_broken {
            canvas.painter.extend(egui::Shape::dashed_line(&[self.root, self.tip], stroke, 4.0, 2.5));
        } else {
            canvas.painter.line_segment([self.root, self.tip], stroke);
        }
        let fill = if is_lit || self.is_weighted() { theme::ACCENT } else { theme::BACKGROUND };
        canvas.painter.circle(
            self.tip,
            if is_lit { 4.5 } else { 3.5 },
            fill,
            Stroke::new(1.4, theme::ACCENT),
        );
    }
}

pub fn knobs(frame: Frame, plots: &Plots, selection: &KeySelection, all_weighted: bool) -> Vec<Knob> {
    let (from, to) = frame.time.times();
    let selected = plots.all.iter().enumerate().flat_map(|(place, plot)| {
        let runs = selection
            .curve(&plot.channel.id)
            .into_iter()
            .flat_map(move |own| own.within(plot.source.keys_between(from, to)));
        runs.flat_map(|run| plot.source.dots(run)).map(move |dot| (place, dot))
    });
    let selected: Vec<_> = selected.take(MOST_KEYS + 1).collect();
    let shown = selected.iter().filter(|_| selected.len() <= MOST_KEYS);
    let sides = shown.flat_map(|(place, dot)| Side::BOTH.map(|side| (*place, *dot, side)));
    sides
        .filter_map(|(place, dot, side)| knob(frame, &plots.all[place], place, dot, side, all_weighted))
        .collect()
}

fn knob(frame: Frame, plot: &Plot, place: usize, dot: Dot, side: Side, all_weighted: bool) -> Option<Knob> {
    let (track, lens) = plot.source.track()?;
    let mut handle = keys::handle(track, lens, dot.index, plot.source.part, side)?;
    handle.slope *= plot.source.sign(&track.keys.get(dot.index)?);
    let root = frame.place(plot, dot.time, dot.value);
    let mut knob = Knob { plot: place, dot, side, handle, root, tip: root };
    let rise = f64::from(handle.slope) / plot.units.half / frame.heights.per_point() * frame.time.per_point();
    let along = vec2(1.0, rise.clamp(-1e6, 1e6) as f32) * if side == Side::Leaving { 1.0 } else { -1.0 };
    let length = along.length() * handle.weight * (handle.span.seconds() / frame.time.per_point()) as f32;
    let is_true = knob.is_weighted() || (all_weighted && keys::width(track) == 1);
    let length = if is_true {
        length.clamp(12.0, 4000.0)
    } else {
        length.clamp(*PLAIN_LENGTHS.start(), *PLAIN_LENGTHS.end())
    };
    knob.tip = root + along.normalized() * length;
    Some(knob)
}

pub struct HandleDrag {
    knob: Knob,
    open: OpenTrack,
    /// From the pointer to the handle at the press, so that it does not jump.
    offset: Vec2,
    /// Stays on once Alt has been down, so that the other handle does not snap back.
    breaks: bool,
}

impl HandleDrag {
    pub fn new(cx: &Cx, plots: &Plots, knob: Knob, press: Pos2) -> Option<Self> {
        let open = OpenTrack::new(
            cx.session.clip()?.1,
            &plots.all[knob.plot].channel.id.target,
            cx.view.keys.rotations(),
        )?;
        Some(Self { knob, open, offset: knob.tip - press, breaks: false })
    }

    pub fn update(&mut self, canvas: &Canvas, cx: &mut Cx, frame: Frame, plots: &Plots) {
        let (knob, held) = (self.knob, canvas.modifiers);
        let Some((pointer, plot)) =
            canvas.pointer().zip(plots.all.get(knob.plot)).filter(|_| canvas.response.dragged())
        else {
            return;
        };
        let (tip, way) = (pointer + self.offset, if knob.side == Side::Leaving { 1.0 } else { -1.0 });
        // A handle stays on its own side of the key.
        let seconds =
            f64::from(((tip.x - frame.time.x(knob.dot.time)) * way).max(0.5)) * frame.time.per_point();
        let slope = ((frame.value(plot, tip.y) - f64::from(knob.dot.value)) / seconds) as f32 * way;
        // A vector's curves share their weights, so changing one would bend the others.
        let is_scalar = self.open.parts() == 1;
        let weighs = is_scalar && (held.command || knob.is_weighted() || cx.view.keys.weighs_handles);
        let weight = weighs.then(|| (seconds / knob.handle.span.seconds()).clamp(0.01, 1.0) as f32);
        let slope = match (held.shift, weighs) {
            (true, true) => knob.handle.slope,
            (true, false) => 0.0,
            _ => slope,
        };
        self.breaks |= held.alt;
        let to = HandleMove {
            index: knob.dot.index,
            part: plot.source.part,
            side: knob.side,
            slope,
            weight,
            breaks: self.breaks,
        };
        let mut open = self.open.clone();
        let bend = key_edit(move |clip, _| {
            open.move_handle(to);
            open.save(clip);
        });
        cx.drag("Move handle", bend);
        cx.hint(hint(plot));
        let reach = weight.map(|weight| format!("   {:.0}%", weight * 100.0)).unwrap_or_default();
        time_axis::pill(&canvas.painter, pointer - vec2(0.0, 26.0), format!("{slope:.2}/s{reach}"));
    }
}

pub fn hint(plot: &Plot) -> &'static str {
    match plot.source.track().map(|(track, _)| keys::width(track)) {
        Some(1) => {
            "Drag: set the slope · Alt: break from the other handle · Ctrl: set the reach too · Shift: level, or only the reach"
        }
        _ => "Drag: set the slope · Alt: break from the other handle · Shift: level",
    }
}
