//! Draws the bars. Where they crowd they merge, so a frame costs about the same however many steps there are.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, Painter, Rangef, Rect, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use lissom::{Placed, StepKind, Time};
use lissom_model::edits::{is_motion, step_name};
use lissom_model::{Plan, is_gap};

use super::bars::{Bars, Hit, Part};
use super::row::{Row, span};
use super::sketch;
use super::words::{caption, group_detail};
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Icon};

/// Bars that start closer together than this are drawn as one.
const CROWDED: f32 = 4.0;
pub(super) const CORNER: f32 = 4.0;

pub(super) struct Painting<'a> {
    pub bars: Bars<'a>,
    pub cx: &'a Cx<'a>,
    pub hovered: Option<Hit>,
    /// The plan at the press of a drag, so that what has moved can show where it was.
    pub before: Option<&'a Plan>,
}

impl Painting<'_> {
    pub fn row(&self, ui: &Ui, painter: &Painter, row: &Row, band: Rangef) {
        let Bars { scale, area, layout, .. } = self.bars;
        let visible = self.bars.between(row, area.x_range());
        if let Some(sequence) =
            row.group.filter(|own| row.is_open.is_none() && self.is_selected(self.bars.placed(*own)))
        {
            let rect = self.bars.rect(self.cx, self.bars.placed(sequence), band).expand(1.5);
            painter.rect_stroke(rect, CORNER, Stroke::new(1.0, theme::ACCENT), StrokeKind::Outside);
        }
        let (mut index, mut strips) = (visible.start, Vec::new());
        while index < visible.end {
            let (position, placed) = (row.bars[index], self.bars.placed(row.bars[index]));
            let mut rect = self.bars.rect(self.cx, placed, band);
            let left = scale.x(span(&layout.plan.steps[position]).0);
            let crowd = self.bars.count_until(row, scale.time(left + CROWDED)).max(index + 1);
            // A wide bar at the end of a crowd is drawn by itself.
            let (start, end) = span(self.bars.placed(row.bars[crowd - 1]));
            let crowd = crowd - usize::from(scale.x(end) - scale.x(start) > 3.0 * CROWDED);
            // A few steps at one instant are no crowd.
            if crowd > index + 3
                || (crowd > index + 1 && rect.width() < CROWDED && self.spreads(row, index, crowd))
            {
                let last = self.bars.rect(self.cx, self.bars.placed(row.bars[crowd - 1]), band);
                let end = if row.reach[crowd - 1] == Time::MAX {
                    last.right()
                } else {
                    scale.x(row.reach[crowd - 1])
                };
                let kinds = row.bars[index..crowd].iter().map(|own| self.bars.placed(*own));
                let shown = kinds.take(4).find(|own| !is_gap(&own.step.kind)).unwrap_or(placed);
                let color = if self.is_selected(shown) { theme::ACCENT } else { self.color(shown) };
                let block = Rect::from_x_y_ranges(left..=end.max(left + 1.5), band.shrink(3.0));
                painter.rect_filled(block, 0.0, color.gamma_multiply(0.55));
                index = crowd;
                continue;
            }
            index += 1;
            if let (StepKind::Label(_) | StepKind::Event(_), Some(next)) =
                (&*placed.step.kind, row.bars.get(index))
            {
                rect.max.x =
                    rect.max.x.min(scale.x(self.bars.placed(*next).start) - 4.0).max(rect.min.x + 10.0);
            }
            if rect.height() < 8.0 || placed.is_overrun() {
                strips.push((position, rect));
            } else {
                self.bar(ui, painter, position, rect);
            }
        }
        strips.into_iter().for_each(|(position, rect)| self.bar(ui, painter, position, rect));
    }

    /// The ground under each open group, where rows are shared.
    pub fn frames(&self, painter: &Painter) {
        let Bars { layout, scale, area, .. } = self.bars;
        for frame in layout.frames.iter().flatten() {
            let (placed, rows) = (self.bars.placed(frame.group), &layout.rows[frame.rows.clone()]);
            let heights = self.bars.band(&rows[0]).min + 2.0..=self.bars.band(&rows[rows.len() - 1]).max;
            let rect = Rect::from_x_y_ranges(scale.x(placed.start)..=scale.x(placed.end), heights);
            if rect.width() > 3.0 * CROWDED && rect.intersects(area) {
                painter.rect_filled(
                    rect.intersect(area.expand(CORNER)),
                    CORNER,
                    theme::FIELD.gamma_multiply(0.45),
                );
            }
        }
    }

    fn spreads(&self, row: &Row, first: usize, end: usize) -> bool {
        self.bars.placed(row.bars[first]).start != self.bars.placed(row.bars[end - 1]).start
    }

    fn is_selected(&self, placed: &Placed) -> bool {
        self.cx.session.selection().steps.contains(&placed.step.id)
    }

    pub fn color(&self, placed: &Placed) -> Color32 {
        match &*placed.step.kind {
            _ if placed.is_muted => theme::TEXT_FAINT,
            StepKind::Tween(_) => theme::TIMELINE,
            StepKind::Play(play) => {
                self.cx.session.scene().motion(&play.animation).map_or(theme::CLIP, theme::motion_color)
            }
            StepKind::Sound(_) => theme::CLIP,
            StepKind::Event(_) => theme::ACCENT,
            kind if kind.node().is_some() => theme::TIMELINE,
            _ => theme::TEXT_WEAK,
        }
    }

    fn bar(&self, ui: &Ui, painter: &Painter, position: usize, rect: Rect) {
        let placed = self.bars.placed(position);
        let part = self.hovered.filter(|hit| hit.position == position).map(|hit| hit.part);
        let (color, is_selected) = (self.color(placed), self.is_selected(placed));
        // Far ends are brought near, since dashes cost by their length.
        let rect = rect.intersect(self.bars.area.expand2(vec2(4000.0, f32::INFINITY)));
        self.ghost(painter, position, rect);
        let edge = match (is_selected, part) {
            (true, _) => Stroke::new(1.5, theme::ACCENT),
            (false, Some(_)) => Stroke::new(1.0, theme::TEXT),
            (false, None) => Stroke::new(1.0, color.gamma_multiply(0.85)),
        };
        let mut room = rect.shrink2(vec2(7.0, 0.0));
        match &*placed.step.kind {
            StepKind::Label(_) | StepKind::Event(_) => {
                return self.mark(ui, painter, position, rect, edge.color);
            }
            StepKind::Wait(_) | StepKind::Until(_) => gap(painter, placed, rect, edge),
            StepKind::Tween(tween) => {
                solid(painter, rect, color, edge);
                room.max.x = self.ease(painter, tween, rect, color);
            }
            StepKind::Play(play) => {
                solid(painter, rect, color, edge);
                room.min.x = self.played(painter, placed, play, rect).max(room.min.x);
            }
            StepKind::Sound(sound) => {
                self.sound(painter, placed, sound, rect, edge);
                room = Rect::NOTHING;
            }
            kind if is_motion(kind) => {
                solid(painter, rect, color, edge);
                let (plot, line) =
                    (rect.shrink2(vec2(3.0, 3.5)), Stroke::new(1.2, color.gamma_multiply(0.6)));
                // A bar that runs far out of view has been cut short, and the curve would not line up with it.
                if rect.width() > 12.0 && rect.width() < 4000.0 {
                    sketch::paint(painter, self.cx.session, placed, plot, line);
                }
            }
            kind if kind.children().is_none() => solid(painter, rect, color, edge),
            _ => self.group(painter, position, rect, edge, self.bars.layout.open.contains(&position)),
        }
        if rect.width() >= 10.0 {
            name(ui, position, placed, rect);
        }
        if room.width() > 16.0 && rect.height() > 12.0 && placed.step.kind.children().is_none() {
            room.min.x = room.min.x.max(self.bars.area.left() + 6.0);
            let color =
                if is_gap(&placed.step.kind) || placed.is_muted { theme::TEXT_WEAK } else { theme::TEXT };
            // A shared row's title does not tell which node is meant.
            let node = placed.step.kind.node().filter(|_| self.bars.layout.frames.is_some());
            let text = node.map_or_else(
                || caption(placed),
                |node| format!("{}: {}", placed.resolve(node), caption(placed)),
            );
            widgets::paint_text(painter, room, Align2::LEFT_CENTER, &text, theme::small(), color);
        }
        let grip = match part {
            Some(Part::End) if placed.end >= placed.start => rect.right() - 4.0,
            Some(Part::End | Part::Start) => rect.left() + 4.0,
            _ => return,
        };
        painter.vline(
            grip,
            rect.y_range().shrink(3.0_f32.min(rect.height() / 4.0)),
            Stroke::new(2.5, theme::ACCENT),
        );
    }

    /// A dashed outline where a step was before the drag moved it.
    fn ghost(&self, painter: &Painter, position: usize, rect: Rect) {
        let now = self.bars.placed(position);
        let was = self.before.and_then(|before| before.twin(&self.bars.layout.plan, position));
        if let Some(was) = was.filter(|was| span(was) != span(now) && !is_gap(&now.step.kind)) {
            let [start, end] = [was.start, was.end]
                .map(|time| self.bars.area.x_range().expand(9.0).clamp(self.bars.scale.x(time)));
            dashed(
                painter,
                Rect::from_x_y_ranges(start..=end, rect.y_range()),
                Stroke::new(1.0, theme::TEXT_FAINT),
            );
        }
    }

    fn mark(&self, ui: &Ui, painter: &Painter, position: usize, rect: Rect, edge: Color32) {
        let placed = self.bars.placed(position);
        let x = self.bars.scale.x(placed.start);
        if matches!(*placed.step.kind, StepKind::Label(_)) {
            painter.vline(x, rect.y_range(), Stroke::new(1.5, edge));
        } else {
            painter.add(widgets::diamond(pos2(x, rect.center().y), 4.5, edge, Stroke::NONE));
        }
        let color = if self.is_selected(placed) {
            theme::ACCENT
        } else if placed.is_muted {
            theme::TEXT_FAINT
        } else {
            theme::TEXT
        };
        widgets::paint_text(
            painter,
            rect.with_min_x(x + 7.0),
            Align2::LEFT_CENTER,
            &caption(placed),
            theme::small(),
            color,
        );
        name(ui, position, placed, rect);
    }

    fn group(&self, painter: &Painter, position: usize, rect: Rect, edge: Stroke, is_open: bool) {
        let is_lit = edge.color == theme::ACCENT || edge.color == theme::TEXT;
        let edge = if is_lit {
            edge
        } else {
            Stroke::new(1.0, if is_open { theme::TEXT_FAINT } else { theme::LINE })
        };
        if is_open && self.bars.layout.frames.is_some() {
            let (kind, color) =
                (&self.bars.placed(position).step.kind, if is_lit { edge.color } else { theme::TEXT_WEAK });
            painter.rect(
                rect,
                CORNER,
                theme::FIELD,
                if is_lit { edge } else { Stroke::NONE },
                StrokeKind::Inside,
            );
            let (room, text) = (
                rect.intersect(self.bars.area.expand2(vec2(0.0, 40.0))),
                format!("{} · {}", step_name(kind), group_detail(kind)),
            );
            widgets::paint_text(
                painter,
                room.shrink2(vec2(7.0, 0.0)),
                Align2::LEFT_CENTER,
                &text,
                theme::small(),
                color,
            );
            return;
        }
        if is_open {
            // A bracket over its steps.
            let (top, foot) = (rect.center().y - 2.0, rect.bottom() + 1.0);
            painter.rect_filled(rect.with_min_y(top - 2.0).with_max_y(top + 2.0), 1.5, edge.color);
            for x in [rect.left() + 0.75, rect.right() - 0.75] {
                painter.vline(x, top..=foot, Stroke::new(1.5, edge.color));
            }
            return;
        }
        painter.rect(rect, CORNER, theme::PANEL.gamma_multiply(0.7), edge, StrokeKind::Inside);
        for (own, small) in self.bars.miniatures(position, rect).filter(|_| rect.width() > 12.0) {
            let is_grabbed = self.hovered.is_some_and(|hit| hit.part == Part::Stagger(own));
            let color = if is_grabbed { theme::ACCENT } else { self.color(self.bars.placed(own)) };
            painter.rect_filled(small, small.height() / 2.0, color.gamma_multiply(0.7));
        }
    }
}

pub(super) fn solid(painter: &Painter, rect: Rect, color: Color32, edge: Stroke) {
    painter.rect(
        rect,
        CORNER,
        theme::BACKGROUND.lerp_to_gamma(color, 0.3).gamma_multiply(0.88),
        edge,
        StrokeKind::Inside,
    );
}

fn gap(painter: &Painter, placed: &Placed, rect: Rect, edge: Stroke) {
    if placed.is_overrun() {
        painter.rect(rect, CORNER, theme::BACKGROUND, Stroke::new(1.0, theme::ERROR), StrokeKind::Inside);
        return widgets::paint_icon(painter, rect.center(), Icon::TriangleAlert, 12.0, theme::ERROR);
    }
    if placed.end < placed.start {
        painter.rect_filled(rect.shrink2(vec2(0.0, 1.0)), 1.0, edge.color);
        return;
    }
    dashed(painter, rect.shrink(0.5), edge);
    if matches!(*placed.step.kind, StepKind::Until(_)) {
        painter.vline(rect.right() - 1.0, rect.y_range(), Stroke::new(2.0, edge.color));
    }
}

fn dashed(painter: &Painter, rect: Rect, stroke: Stroke) {
    let corners =
        [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
    painter.extend(Shape::dashed_line(&corners, stroke, 3.0, 3.0));
}

/// Tells screen readers and tests where a step is.
fn name(ui: &Ui, position: usize, placed: &Placed, rect: Rect) {
    let response = ui.interact(rect, ui.scope_id().with(("step", position)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Cell, true, format!("Step: {}", caption(placed))));
}
