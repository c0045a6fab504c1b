//! A space's canvas, where its points and its cursor are dragged. Of three or more axes it shows the slice nearest
//! to the cursor.

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, PointerButton, Popup, Pos2, Rect, Response, Sense, SetOpenCommand, Shape, Stroke, Ui,
    Vec2, WidgetInfo, vec2,
};
use lissom::{Name, SpacePoint};
use lissom_model::blends::Lattice;
use lissom_model::edits;

use super::plot::{self, Plot};
use super::rows;
use super::subject::Subject;
use crate::panel::Cx;
use crate::{menus, picker, theme};

/// With more points than this, only those that have weight or are pointed at are named.
const MOST_LABELS: usize = 40;

#[derive(Default)]
pub(super) struct Space {
    /// The axes that run across and up.
    pub plane: [usize; 2],
    grab: Option<Grab>,
    /// Where the point being chosen will go.
    adding: Vec<f32>,
}

/// Things as they were when a point was pressed. The view keeps still under the drag.
struct Grab {
    plot: Plot,
    lattice: Lattice,
    from: Vec<f32>,
}

/// One frame's view of the space.
struct Sight<'a> {
    subject: &'a Subject<'a>,
    axes: &'a [Name],
    points: &'a [SpacePoint],
    plot: Plot,
    lattice: Lattice,
    /// The cursor, with the axes that are not shown brought to their nearest stops.
    slice: Vec<f32>,
}

impl Space {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        subject: &Subject,
        axes: &[Name],
        points: &[SpacePoint],
    ) {
        if axes.len() <= 2
            || self.plane[0] == self.plane[1]
            || self.plane.iter().any(|axis| *axis >= axes.len())
        {
            self.plane = [0, 1];
        }
        if ui.ctx().dragged_id().is_none() {
            self.grab = None;
        }
        let lattice = Lattice::new(points);
        let plot = self
            .grab
            .as_ref()
            .map_or_else(|| Plot::new(ui.max_rect(), &lattice, self.plane), |grab| grab.plot.clone());
        let on_slice = |(axis, name): (usize, &Name)| match self.plane.contains(&axis) {
            true => subject.value(name),
            false => lattice.nearest(axis, subject.value(name)),
        };
        let slice = axes.iter().enumerate().map(on_slice).collect();
        let sight = Sight { subject, axes, points, plot, lattice, slice };
        let is_shown = |point: &SpacePoint| {
            (0..axes.len()).all(|axis| self.plane.contains(&axis) || point.at[axis] == sight.slice[axis])
        };
        let shown: Vec<usize> = (0..points.len()).filter(|index| is_shown(&points[*index])).collect();

        self.ground(ui, cx, &sight);
        sight.paint_cells(ui, &shown);
        sight.paint_cursor(ui, &shown);
        for index in &shown {
            self.point(ui, cx, &sight, *index, shown.len() <= MOST_LABELS);
        }
    }

    /// Pressing anywhere but on a point moves the cursor.
    fn ground(&mut self, ui: &Ui, cx: &mut Cx, sight: &Sight) {
        let Sight { subject, plot, lattice, slice, .. } = sight;
        let ground = ui.interact(ui.max_rect(), ui.make_persistent_id("ground"), Sense::click_and_drag());
        ground.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Blend space"));
        if ground.hovered() {
            cx.hint("Drag: move the cursor · Double-click: add a point here");
        }
        let at = |place, grain| plot.coordinates(slice, place, grain, |axis| lattice.stops[axis].clone());
        let adds = ground.double_clicked() || ground.secondary_clicked();
        if let Some(pointer) = ground.interact_pointer_pos().map(|pointer| plot.rect.clamp(pointer)) {
            if adds {
                self.adding = at(pointer, 10.0);
            } else if ground.clicked() || ui.input(|input| input.pointer.primary_down()) {
                sight.move_cursor(cx, &plot.coordinates(slice, pointer, 0.5, |_| Vec::new()));
            }
        }
        let command = (adds || ground.clicked()).then_some(SetOpenCommand::Bool(adds));
        if let Some(animation) =
            picker::pick(Popup::context_menu(&ground).open_memory(command), None, || subject.usable())
        {
            let point = SpacePoint { animation, at: self.adding.clone() };
            subject.change(cx, false, "Add point", |draft, blend| edits::add_point(draft, blend, point));
            rows::select_last(cx);
        }
    }

    fn point(&mut self, ui: &Ui, cx: &mut Cx, sight: &Sight, index: usize, is_named: bool) {
        let (point, share) = (&sight.points[index], sight.subject.shares[index]);
        let place = sight.plot.place(&point.at);
        let area = Rect::from_center_size(place, Vec2::splat(18.0));
        let response = ui.interact(area, ui.make_persistent_id(index), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Point {index}: {}", point.animation))
        });
        let response = response.on_hover_cursor(CursorIcon::Grab);
        let (is_selected, painter) = (cx.view.blend.input == Some(index), ui.painter());
        let color = if is_selected { theme::ACCENT } else { theme::BLEND };
        painter.circle_filled(place, 5.0 + 17.0 * share.sqrt(), theme::BLEND.gamma_multiply(0.22));
        painter.circle(
            place,
            if response.hovered() { 6.5 } else { 5.5 },
            color,
            Stroke::new(1.5, theme::BACKGROUND),
        );
        if is_named || share > 0.0 || response.hovered() {
            let percent = if share > 0.0 { format!("  {:.0}%", share * 100.0) } else { String::new() };
            let color = if share > 0.0 { theme::TEXT } else { theme::TEXT_WEAK };
            let text = format!("{}{percent}", point.animation);
            let text = painter.layout_no_wrap(text, theme::small(), color);
            let label = Align2::CENTER_TOP.anchor_size(place + vec2(0.0, 14.0), text.size());
            // The cells' edges meet here.
            painter.rect_filled(label.expand2(vec2(3.0, 0.0)), 3.0, theme::BACKGROUND.gamma_multiply(0.75));
            painter.galley(label.min, text, color);
        }
        if response.hovered() || response.dragged() {
            cx.hint(match sight.axes.len() {
                2 => "Click: put the cursor here · Drag: move · Shift: with its row and column · Alt: no snapping · Esc: cancel",
                _ => "Click: put the cursor here · Drag: move · Alt: no snapping · Esc: cancel",
            });
        }
        if response.is_pointer_button_down_on() || response.clicked() || response.secondary_clicked() {
            cx.act(move |editor| editor.view.blend.input = Some(index));
        }
        if response.double_clicked() {
            cx.run("blend.open_input");
        } else if response.clicked() {
            let values = sight.axes.iter().cloned().zip(point.at.iter().copied().map(Some));
            sight.subject.dial(cx, false, values.collect());
        }
        menus::context_menu(&response, |ui| cx.menu_items(ui, rows::MENU));
        self.drag(ui, cx, sight, index, &response);
    }

    fn drag(&mut self, ui: &Ui, cx: &mut Cx, sight: &Sight, index: usize, response: &Response) {
        if response.drag_started_by(PointerButton::Primary) {
            let (plot, lattice, from) =
                (sight.plot.clone(), sight.lattice.clone(), sight.points[index].at.clone());
            self.grab = Some(Grab { plot, lattice, from });
        }
        let Some((Grab { plot, lattice, from }, offset)) =
            self.grab.as_ref().zip(response.total_drag_delta())
        else {
            return;
        };
        let modifiers = ui.input(|input| input.modifiers);
        let keeps_lines = modifiers.shift || from.len() > 2;
        let stops = |axis: usize| match (modifiers.alt, keeps_lines || from.len() == 1) {
            (true, _) => Vec::new(),
            (false, true) => vec![from[axis]],
            (false, false) => lattice.stops[axis].clone(),
        };
        let to =
            plot.coordinates(from, plot.place(from) + offset, if modifiers.alt { 0.5 } else { 6.0 }, stops);
        sight.subject.change(cx, true, "Move point", move |draft, blend| {
            edits::move_point(draft, blend, index, &to, keeps_lines)
        });
    }
}

impl Sight<'_> {
    fn move_cursor(&self, cx: &mut Cx, at: &[f32]) {
        let value = |axis: usize| {
            let (low, high) = self.lattice.range(axis);
            // Outside scattered points the nearest edge counts, so there the cursor may roam.
            if self.lattice.is_full { at[axis].clamp(low, high) } else { at[axis] }
        };
        let values = self.plot.scales.iter().map(|(axis, _)| (self.axes[*axis].clone(), Some(value(*axis))));
        self.subject.dial(cx, true, values.collect());
    }

    fn place(&self, index: usize) -> Pos2 {
        self.plot.place(&self.points[index].at)
    }

    fn paint_cells(&self, ui: &Ui, shown: &[usize]) {
        let (painter, shares, triangles) =
            (ui.painter(), &self.subject.shares, self.subject.blend.triangles());
        self.plot.paint_rulers(painter, self.axes);
        if self.axes.len() == 1 {
            self.plot.paint_tents(
                painter,
                shown.iter().map(|index| (self.place(*index), shares[*index])).collect(),
            );
        } else if self.lattice.is_full {
            self.plot.paint_grid(painter, &self.lattice, self.plot.place(&self.slice));
        } else if triangles.is_empty() {
            let mut line: Vec<_> = shown.iter().map(|index| self.place(*index)).collect();
            line.sort_by(|a, b| a.x.total_cmp(&b.x));
            painter.add(Shape::line(line, plot::edge(0.5)));
        }
        for corners in triangles {
            let is_lit = corners.iter().map(|corner| shares[*corner]).sum::<f32>() > 0.9999;
            plot::paint_cell(
                painter,
                corners.map(|corner| self.place(corner)).into(),
                f32::from(is_lit) * 0.7,
            );
        }
        let is_hidden = |axis: &usize| self.plot.scales.iter().all(|(own, _)| own != axis);
        let hidden = (0..self.axes.len()).filter(is_hidden);
        let stops: Vec<_> = hidden.map(|axis| format!("{} {}", self.axes[axis], self.slice[axis])).collect();
        if !stops.is_empty() {
            let text = format!("The points at {}", stops.join(", "));
            painter.text(
                self.plot.rect.right_top(),
                Align2::RIGHT_TOP,
                text,
                theme::small(),
                theme::TEXT_WEAK,
            );
        }
    }

    /// The cursor, joined to the place that it counts as and to each point that has weight.
    fn paint_cursor(&self, ui: &Ui, shown: &[usize]) {
        let (painter, shares) = (ui.painter(), &self.subject.shares);
        let cursor = self.plot.rect.clamp(self.plot.place(&self.slice));
        let pulls = shares.iter().enumerate().map(|(index, share)| self.place(index).to_vec2() * *share);
        let counted = pulls.fold(Pos2::ZERO, |sum, pull| sum + pull);
        let faint = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6));
        if self.axes.len() == 1 {
            painter.vline(cursor.x, self.plot.rect.top() + 12.0..=cursor.y, faint);
        }
        for index in shown.iter().filter(|index| shares[**index] > 0.0) {
            let stroke = Stroke::new(1.0 + 2.0 * shares[*index], theme::ACCENT.gamma_multiply(0.45));
            painter.line_segment([counted, self.place(*index)], stroke);
        }
        if counted.distance(cursor) > 2.0 && self.plot.rect.expand(1e4).contains(counted) {
            painter.extend(Shape::dashed_line(&[cursor, counted], faint, 4.0, 4.0));
        }
        painter.circle_stroke(cursor, 11.0, Stroke::new(2.0, theme::ACCENT));
        painter.circle_filled(cursor, 2.5, theme::ACCENT);
    }
}
