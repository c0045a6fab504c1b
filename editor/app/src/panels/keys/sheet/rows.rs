//! The rows of the dope sheet: what each holds, and how it is painted.

use egui::{Color32, Rect, Stroke, pos2};
use lissom::{Interpolation, Time, Track};
use lissom_model::Session;
use lissom_model::keys::{self, Indices, KeySelection};

use super::super::canvas::{Canvas, REACH};
use super::super::list::{List, Row, RowKind};
use super::super::marker::marker;
use super::marks::{Cells, Mark, holds};
use super::memo::Memo;
use crate::channels::{self, Channel};
use crate::theme;

/// The keys and events of `row` between two times.
pub fn contents(session: &Session, list: &List, row: &Row, (from, to): (Time, Time)) -> KeySelection {
    let mut found = channels::keys_between(session, &list.channels[row.channels.clone()], (from, to));
    if let (RowKind::Summary | RowKind::Events, Some((_, clip))) = (row.kind, session.clip()) {
        found.events = keys::events_between(clip, from, to);
    }
    found
}

/// A row in view.
pub struct Lane<'a> {
    pub row: &'a Row,
    pub rect: Rect,
    pub marks: Vec<Mark>,
    /// The track of a row that has only one.
    only: Option<(&'a Channel, &'a Track)>,
}

impl<'a> Lane<'a> {
    pub fn new(
        session: &'a Session,
        list: &'a List,
        row: &'a Row,
        rect: Rect,
        cells: Cells,
        memo: &mut Memo,
    ) -> Self {
        let of_tracks = list.channels[row.channels.clone()].chunk_by(|a, b| a.track == b.track);
        let mut tracks = of_tracks.filter_map(|own| {
            let channel = own.iter().find(|channel| channel.is_visible)?;
            Some((channel, channels::track(session, channel)?))
        });
        let selected = |channel: &Channel| {
            session.selection().keys.track(&channel.id.target).map_or_else(Indices::default, |own| own.keys())
        };
        let marks =
            memo.marks(cells, tracks.clone().map(|(channel, track)| (track, selected(channel))).collect());
        let only =
            tracks.next().filter(|_| row.kind == RowKind::Leaf).map(|(channel, track)| (channel, &**track));
        Self { row, rect, marks, only }
    }

    /// The mark nearest to `x`, if one is within reach. Selected ones count as nearer.
    pub fn mark_at(&self, canvas: &Canvas, x: f32) -> Option<&Mark> {
        let distance =
            |mark: &Mark| (canvas.time.x(mark.time) - x).abs() - if mark.is_selected { 3.0 } else { 0.0 };
        self.marks
            .iter()
            .filter(|mark| distance(mark) <= REACH)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn paint_ground(&self, canvas: &Canvas) {
        if self.row.kind != RowKind::Leaf {
            canvas.painter.rect_filled(self.rect, 0.0, theme::PANEL.gamma_multiply(0.55));
        }
        canvas.painter.hline(
            self.rect.x_range(),
            self.rect.bottom() - 0.5,
            Stroke::new(1.0, theme::GRID.gamma_multiply(0.7)),
        );
    }

    pub fn paint(&self, canvas: &Canvas, cells: Cells) {
        let color = match self.only {
            Some((channel, _)) if !channel.is_editable => theme::TEXT_FAINT,
            Some((channel, _)) if self.row.channels.len() == 1 => channel.color(),
            _ if self.row.kind == RowKind::Summary => theme::TEXT,
            _ => theme::TEXT_WEAK,
        };
        self.paint_holds(canvas, cells, color);
        for run in self.marks.chunk_by(|a, b| b.cell - a.cell <= 2 && a.is_selected == b.is_selected) {
            let fill = if run[0].is_selected { theme::ACCENT } else { color };
            if let [first, _, _, .., last] = run {
                // Keys too close to tell apart are one bar.
                self.bar(
                    canvas,
                    cells.span(first.cell).0,
                    cells.span(last.cell).1,
                    5.0,
                    fill.gamma_multiply(0.8),
                );
                continue;
            }
            for mark in run {
                let kind =
                    self.only.and_then(|(_, track)| track.keys.get(mark.index)).map(|key| key.interpolation);
                let (place, outline) =
                    (pos2(canvas.time.x(mark.time), self.rect.center().y), Stroke::new(1.0, theme::OUTSIDE));
                canvas.painter.add(marker(place, 6.0, kind.unwrap_or(Interpolation::Hermite), fill, outline));
            }
        }
    }

    fn paint_holds(&self, canvas: &Canvas, cells: Cells, color: Color32) {
        let Some((channel, track)) = self.only else { return };
        // The segment that enters the view, and then the one that leaves each run of marks.
        let ends =
            self.marks.chunk_by(|a, b| b.cell == a.cell + 1).map(|run| cells.span(run[run.len() - 1].cell).1);
        let instants = [canvas.time.times().0 - Time::TICK].into_iter().chain(ends);
        for index in instants.filter_map(|time| track.keys.count_before(time + Time::TICK).checked_sub(1)) {
            if let Some((from, to)) = track.keys.time(index).zip(track.keys.time(index + 1))
                && canvas.time.x(to) - canvas.time.x(from) > 8.0
                && holds(track, index, keys::is_rotation(&channel.id.target))
            {
                self.bar(canvas, from, to, 3.5, color.gamma_multiply(0.3));
            }
        }
    }

    fn bar(&self, canvas: &Canvas, from: Time, to: Time, half_height: f32, color: Color32) {
        let middle = self.rect.center().y;
        let bar = Rect::from_x_y_ranges(
            canvas.time.x(from)..=canvas.time.x(to),
            middle - half_height..=middle + half_height,
        );
        canvas.painter.rect_filled(bar.intersect(canvas.rect.expand(8.0)), 2.0, color);
    }
}
