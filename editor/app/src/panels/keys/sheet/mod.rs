//! The dope sheet: a row of keys for each track, under summary rows that move everything beneath them.

mod marks;
mod memo;
mod rows;

use std::collections::BTreeMap;

use egui::{Pos2, Rangef, Rect, Ui};
use lissom::{Event, Time};
use lissom_model::Session;
use lissom_model::keys::{self, KeySelection};

use self::marks::Cells;
use self::memo::Memo;
use self::rows::Lane;
use super::canvas::{self, Canvas, select};
use super::drag::{self, Grip, Marquee, Transform, TransformBox};
use super::list::{List, RowKind};
use super::tools::Tools;
use super::{events, fields, menus};
use crate::axis::{Axis, Scale};
use crate::key_view::key_edit;
use crate::panel::{Cx, Panel};
use crate::theme::ROW;
use crate::time_axis;
use crate::view::Region;

#[derive(Default)]
pub struct DopeSheet {
    list: List,
    memo: Memo,
    tools: Tools,
    gesture: Option<Gesture>,
    /// The event whose name is being typed.
    renaming: Option<usize>,
}

enum Gesture {
    Marquee(Marquee),
    Transform(Transform),
}

/// What is in view in one frame.
struct Sheet<'a> {
    session: &'a Session,
    list: &'a List,
    cells: Cells,
    lanes: Vec<Lane<'a>>,
    flags: Vec<(usize, Rect)>,
    transform_box: Option<TransformBox>,
}

impl Panel for DopeSheet {
    fn region(&self) -> Region {
        Region::DopeSheet
    }

    fn applies(&self, session: &Session) -> bool {
        session.clip().is_some()
    }

    fn header(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.tools.show(ui, cx);
        cx.chip(ui, "Snap", "view.snap");
        cx.chip(ui, "Only selected nodes", "curves.follow_nodes");
        fields::show(ui, cx, |_| None);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let session = cx.session;
        let Some((_, clip)) = session.clip() else { return };
        self.list.refresh(cx, true);
        canvas::frame_if_asked(cx);
        let (list, canvas) = Canvas::new(ui, cx, "Key rows", true);
        self.list.scroll -= canvas.navigation.pan;
        if let (Some(Gesture::Marquee(_)), Some(pointer)) = (&self.gesture, canvas.pointer()) {
            self.list.scroll += time_axis::past_the_edge(ui, pointer.y, canvas.rect.y_range());
        }
        if cx.asked("keys.rename_event") {
            self.list.scroll = 0.0;
        }
        self.list.show(ui, cx, list, |_| None);

        let (cells, list) = (Cells::new(canvas.time), &self.list);
        self.memo.start_frame();
        let lanes = list
            .visible(canvas.rect)
            .map(|(row, rect)| Lane::new(session, list, row, rect, cells, &mut self.memo));
        let mut sheet =
            Sheet { session, list, cells, lanes: lanes.collect(), flags: Vec::new(), transform_box: None };
        sheet.paint(&canvas, cx);
        if let Some(lane) = sheet.lanes.iter().find(|lane| lane.row.kind == RowKind::Events) {
            events::rename(ui, &canvas, cx, clip, lane.rect, &mut self.renaming);
        }
        if let Some(place) = canvas.pointer().filter(|_| self.gesture.is_none() && !canvas.response.dragged())
        {
            sheet.point(&canvas, cx, place);
        }
        // Heights are points down from the top of the first row.
        let heights = Axis { from: 0.0, to: canvas.rect.height().into() }
            .panned(list.scroll.into())
            .across(canvas.rect.y_range());
        if let Some(press) = canvas.drag_start() {
            self.gesture = sheet.start(&canvas, cx, heights, press);
        }
        match &self.gesture {
            Some(Gesture::Marquee(marquee)) => {
                marquee.update(&canvas, cx, heights, |_, rect| sheet.enclosed(&canvas, heights, rect))
            }
            Some(Gesture::Transform(transform)) => transform.update(&canvas, cx, heights),
            None => {}
        }
        self.gesture.take_if(|_| !canvas.response.dragged());
        menus::for_canvas(&canvas.response, cx);
    }
}

impl Sheet<'_> {
    fn paint(&mut self, canvas: &Canvas, cx: &Cx) {
        let (Some((_, clip)), selection) = (self.session.clip(), &self.session.selection().keys) else {
            return;
        };
        self.lanes.iter().for_each(|lane| lane.paint_ground(canvas));
        let span = selection.span(clip);
        span.inspect(|span| drag::paint_falloff(canvas, cx, *span));
        canvas.finish(cx);
        let mut selected_rows = Rangef::NOTHING;
        for lane in &self.lanes {
            lane.paint(canvas, self.cells);
            let is_selected = match lane.row.kind {
                RowKind::Events => {
                    self.flags = events::paint(canvas, cx, clip, lane.rect);
                    !selection.events.is_empty()
                }
                _ => lane.marks.iter().any(|mark| mark.is_selected),
            };
            if is_selected {
                selected_rows =
                    Rangef::new(selected_rows.min.min(lane.rect.top() + 1.0), lane.rect.bottom() - 1.0);
            }
        }
        let span = span.filter(|(from, to)| from < to && selected_rows.span() > 0.0);
        self.transform_box = span.map(|span| TransformBox::new(canvas, span, selected_rows, None));
        self.transform_box.iter().for_each(|own| own.paint(canvas));
        if self.list.channels.is_empty() {
            canvas.explain_emptiness(cx);
        }
    }

    fn lane_at(&self, place: Pos2) -> Option<&Lane<'_>> {
        self.lanes.iter().find(|lane| lane.rect.contains(place))
    }

    /// The keys or the event at `place`, with their time.
    fn hit(&self, canvas: &Canvas, place: Pos2) -> Option<(Time, KeySelection)> {
        if let Some((index, _)) = self.flags.iter().rev().find(|(_, rect)| rect.contains(place)) {
            return Some((
                self.session.clip()?.1.events[*index].time,
                KeySelection::of_events((*index..index + 1).into()),
            ));
        }
        let lane = self.lane_at(place)?;
        let mark = lane.mark_at(canvas, place.x)?;
        let found = rows::contents(self.session, self.list, lane.row, self.cells.span(mark.cell));
        (!found.is_empty()).then_some((mark.time, found))
    }

    fn grip(&self, canvas: &Canvas, place: Pos2) -> Option<Grip> {
        self.transform_box.as_ref().and_then(|own| own.edge_at(place).or(own.inside_at(canvas, place)))
    }

    /// Gives a hint for `place`, and handles a click there.
    fn point(&self, canvas: &Canvas, cx: &mut Cx, place: Pos2) {
        let (response, hit) = (&canvas.response, self.hit(canvas, place));
        let row = self.lane_at(place).map(|lane| lane.row);
        let is_events = row.is_some_and(|row| row.kind == RowKind::Events);
        match (&hit, self.grip(canvas, place)) {
            (Some(_), _) if is_events => cx.hint("Drag: move · Double-click: rename · Delete: remove"),
            (Some(_), _) => cx.hint(drag::KEY_HINT),
            (None, Some(grip)) => grip.show_hint(canvas, cx),
            _ => cx.hint(format!(
                "Double-click: add {} · {}",
                if is_events { "an event" } else { "keys" },
                drag::EMPTY_HINT
            )),
        }
        let time = time_axis::snapped(cx, canvas.time.time(place.x), false).max(Time::ZERO);
        match (hit, row) {
            (Some((_, hit)), _) if response.secondary_clicked() => {
                select(cx, canvas.held_selection(cx, &hit))
            }
            _ if !response.clicked() => {}
            (Some(_), _) if response.double_clicked() && is_events => cx.run("keys.rename_event"),
            (Some((_, hit)), _) => select(cx, canvas.clicked_selection(cx, &hit)),
            (None, _) if response.double_clicked() && is_events => {
                let event = Event { time, name: "event".into() };
                cx.edit(
                    "Add an event",
                    key_edit(|clip, selection| *selection = keys::add_event(clip, event)),
                );
                cx.run("keys.rename_event");
            }
            (None, Some(row)) if response.double_clicked() => {
                let editable =
                    self.list.channels[row.channels.clone()].iter().filter(|channel| channel.is_editable);
                let curves: Vec<_> = editable.map(|channel| channel.id.clone()).collect();
                cx.edit(
                    "Insert keys",
                    key_edit(move |clip, own| *own = keys::insert_keys(clip, &curves, time)),
                );
            }
            _ if canvas.modifiers.shift => {}
            _ => select(cx, KeySelection::default()),
        }
    }

    fn start(&self, canvas: &Canvas, cx: &mut Cx, heights: Scale, place: Pos2) -> Option<Gesture> {
        let press = Marquee::new(canvas, heights, place);
        let edge = self.transform_box.as_ref().and_then(|own| own.edge_at(place));
        // A mark stands for all the keys that crowd there, but one that shows as selected drags only those that are.
        let is_lit = self.lane_at(place).is_some_and(|lane| {
            lane.row.kind == RowKind::Leaf
                && lane.mark_at(canvas, place.x).is_some_and(|mark| mark.is_selected)
        });
        let (grip, selection) =
            match (self.hit(canvas, place).filter(|_| edge.is_none()), self.grip(canvas, place)) {
                (Some((time, _)), _) if is_lit => (Grip::Whole(time), self.session.selection().keys.clone()),
                (Some((time, hit)), _) => (Grip::Whole(time), canvas.held_selection(cx, &hit)),
                (None, Some(grip)) => (grip, self.session.selection().keys.clone()),
                (None, None) => return Some(Gesture::Marquee(press)),
            };
        Transform::new(cx, grip, press, selection, BTreeMap::new()).map(Gesture::Transform)
    }

    /// What a marquee takes: the keys of each row whose middle it reaches, also of rows scrolled out of view.
    fn enclosed(&self, canvas: &Canvas, heights: Scale, rect: Rect) -> KeySelection {
        let (mut found, times) =
            (KeySelection::default(), (canvas.time.time(rect.left()), canvas.time.time(rect.right())));
        for (index, row) in self.list.rows.iter().enumerate() {
            if rect.y_range().expand(6.0).contains(heights.point((index as f64 + 0.5) * f64::from(ROW))) {
                found.add(&rows::contents(self.session, self.list, row, times));
            }
        }
        found
    }
}
