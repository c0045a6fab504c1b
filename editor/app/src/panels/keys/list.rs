//! The channel list: a filter, and a row for each node and curve with switches to solo, hide and lock it.

use std::collections::BTreeSet;
use std::ops::Range;

use egui::{Rect, Sense, Ui, UiBuilder, pos2, vec2};
use lissom::{Name, Target, Time};
use lissom_model::Session;

use super::canvas::select;
use super::menus;
use crate::channels::{self, Channel};
use crate::key_view::CurveFlags;
use crate::panel::Cx;
use crate::theme::{self, ROW};
use crate::time_axis::RULER_HEIGHT;
use crate::widgets::{self, Icon, ListRow, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// Every channel, and the events.
    Summary,
    Events,
    Node,
    /// One curve, or in the dope sheet all the curves of a track.
    Leaf,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub kind: RowKind,
    pub channels: Range<usize>,
}

/// All that the channels depend on.
#[derive(PartialEq)]
struct Source {
    revision: u64,
    clip: Option<Name>,
    animation: Option<Name>,
    nodes: Vec<Name>,
    selected: Vec<Target>,
    switches: [bool; 2],
    flags: CurveFlags,
}

#[derive(Default)]
pub struct List {
    pub channels: Vec<Channel>,
    pub rows: Vec<Row>,
    /// How many points of rows lie above the view.
    pub scroll: f32,
    /// The channels of the row under the pointer.
    pub hovered: Range<usize>,
    source: Option<Source>,
    /// Of the clip's tracks when the channels were listed.
    targets: Vec<Target>,
}

impl List {
    /// Brings the channels and rows up to date, and returns whether they may have changed.
    pub fn refresh(&mut self, cx: &mut Cx, is_sheet: bool) -> bool {
        let (session, view) = (cx.session, &cx.view.keys);
        let source = Source {
            revision: match &self.source {
                Some(earlier) if self.is_only_dragging_keys(session) => earlier.revision,
                _ => session.revision(),
            },
            clip: session.clip().map(|(name, _)| name.clone()),
            animation: session.selection().animation.clone(),
            nodes: session.selection().nodes.clone(),
            selected: session.selection().keys.tracks().map(|(target, _)| target.clone()).collect(),
            switches: [view.shows_angles, view.follows_nodes],
            flags: view.curves.clone(),
        };
        if self.source.as_ref() == Some(&source) {
            return false;
        }
        self.channels = channels::listed(session, view);
        self.rows = rows(&self.channels, &view.curves.folded, is_sheet);
        self.source = Some(source);
        self.targets = targets(session).cloned().collect();
        if session.before_drag().is_none() && !session.selection().keys.is_empty() {
            self.deselect_unreachable(cx);
        }
        true
    }

    /// Whether a drag is under way that leaves the clip with the tracks that it had.
    fn is_only_dragging_keys(&self, session: &Session) -> bool {
        session.before_drag().is_some() && session.clip().is_some() && targets(session).eq(&self.targets)
    }

    /// Nothing stays selected out of sight, where a command could change it unnoticed.
    fn deselect_unreachable(&self, cx: &mut Cx) {
        let editable: BTreeSet<_> =
            self.channels.iter().filter(|own| own.is_editable).map(|own| &own.id).collect();
        let mut kept = cx.session.selection().keys.clone();
        kept.retain_curves(|curve| editable.contains(curve));
        if kept != cx.session.selection().keys {
            select(cx, kept);
        }
    }

    /// The rows that show in `area`, each with its place across it.
    pub fn visible(&self, area: Rect) -> impl Iterator<Item = (&Row, Rect)> {
        let line = move |index: usize| {
            Rect::from_min_size(
                area.min + vec2(0.0, index as f32 * ROW - self.scroll),
                vec2(area.width(), ROW),
            )
        };
        let rows = self.rows.iter().enumerate().skip((self.scroll / ROW) as usize);
        rows.map(move |(index, row)| (row, line(index)))
            .take_while(move |(_, line)| line.top() < area.bottom())
    }

    /// `value` gives what a curve shows at the playhead. Returns whether other curves were picked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        rect: Rect,
        value: impl Fn(&Channel) -> Option<f32>,
    ) -> bool {
        let (top, area) = rect.split_top_bottom_at_y(rect.top() + RULER_HEIGHT);
        let mut strip = ui.new_child(UiBuilder::new().max_rect(top.shrink2(vec2(6.0, 1.0))));
        widgets::search_field(&mut strip, &mut cx.view.keys.curves.filter, "Filter channels");

        let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
        ui.shrink_clip_rect(area);
        let picked = cx.view.keys.curves.picked.clone();
        if ui.interact(area, ui.scope_id().with("ground"), Sense::CLICK).clicked() {
            cx.view.keys.curves.picked.clear();
        }
        if ui.rect_contains_pointer(area) {
            self.scroll -= ui.input(|input| input.smooth_scroll_delta.y);
            cx.hint("Click: focus on a curve · Shift+click: add · Double-click: select its keys · Right-click: more");
        }
        self.scroll_bar(&ui, area);
        let mut hovered = 0..0;
        for (row, line) in self.visible(area.with_max_x(area.right() - 4.0)) {
            if ui.rect_contains_pointer(line) {
                hovered = row.channels.clone();
            }
            self.show_row(&mut ui, cx, row, line, &value);
        }
        self.hovered = hovered;
        if self.source.as_ref().is_some_and(|source| source.flags != cx.view.keys.curves) {
            ui.ctx().request_repaint();
        }
        picked != cx.view.keys.curves.picked
    }

    fn scroll_bar(&mut self, ui: &Ui, area: Rect) {
        let height = self.rows.len() as f32 * ROW + 4.0;
        let (hidden, length) =
            ((height - area.height()).max(0.0), (area.height().powi(2) / height).max(24.0));
        if hidden > 0.0 {
            let bar =
                ui.interact(area.with_min_x(area.right() - 9.0), ui.scope_id().with("scroll"), Sense::DRAG);
            let travel = (area.height() - length).max(1.0);
            self.scroll = (self.scroll + bar.drag_delta().y * hidden / travel).clamp(0.0, hidden);
            let top = pos2(area.right() - 6.0, area.top() + travel * self.scroll / hidden);
            let color = if bar.hovered() || bar.dragged() { theme::TEXT_FAINT } else { theme::HOVER };
            ui.painter().rect_filled(Rect::from_min_size(top, vec2(4.0, length)), 2.0, color);
        }
        self.scroll = self.scroll.clamp(0.0, hidden);
    }

    fn show_row(
        &self,
        ui: &mut Ui,
        cx: &mut Cx,
        row: &Row,
        line: Rect,
        value: &impl Fn(&Channel) -> Option<f32>,
    ) {
        let (own, flags) = (&self.channels[row.channels.clone()], &cx.view.keys.curves);
        let node = own.first().map(|channel| channel.id.target.node.clone()).unwrap_or_default();
        let (name, mark) = match (row.kind, own) {
            (RowKind::Summary, _) => ("Summary".into(), Mark::Icon(Icon::Layers)),
            (RowKind::Node, _) => (node.to_string(), Mark::Fold(!flags.folded.contains(&node))),
            (RowKind::Leaf, [only]) => (only.label(), Mark::Dot(only.color())),
            (RowKind::Leaf, [first, ..]) => {
                (first.id.target.property.to_string(), Mark::Dot(theme::TEXT_WEAK))
            }
            _ => ("Events".into(), Mark::Icon(Icon::Flag)),
        };
        let has_switches = matches!(row.kind, RowKind::Node | RowKind::Leaf);
        let states = [
            own.iter().all(|channel| flags.locked.contains(&channel.id.target)),
            own.iter().all(|channel| flags.hidden.contains(&channel.name)),
            own.iter().all(|channel| flags.solo.contains(&channel.name)),
        ];
        let shows_switches = has_switches && (ui.rect_contains_pointer(line) || states.contains(&true));
        let detail = match (row.kind, own) {
            // Blank space keeps the name clear of the switches.
            _ if shows_switches => " ".repeat(19),
            (RowKind::Leaf, [only]) => value(only)
                .map(|value| format!("{:.2}", if value.abs() < 0.005 { 0.0 } else { value }))
                .unwrap_or_default(),
            _ => String::new(),
        };
        let is_current = has_switches && own.iter().all(|channel| flags.picked.contains(&channel.name));
        let is_dimmed = has_switches && !own.iter().any(|channel| channel.is_visible);
        let depth = usize::from(row.kind == RowKind::Leaf);
        let id = ui.scope_id().with((row.kind as u8, own.first().map(|channel| &channel.id)));
        let shown = ListRow {
            name: &name,
            depth,
            mark,
            detail: &detail,
            is_current,
            is_dimmed,
            ..Default::default()
        };
        let shown = shown.show_at(ui, id, line);

        let (flags, response) = (&mut cx.view.keys.curves, shown.response);
        let curves = || own.iter().map(|channel| channel.name.clone());
        if shown.is_fold_clicked {
            set(&mut flags.folded, [node.clone()], matches!(mark, Mark::Fold(true)));
        }
        if response.clicked() || (response.secondary_clicked() && !is_current) {
            let extends = ui.input(|input| input.modifiers.shift || input.modifiers.command);
            flags.picked.retain(|picked| extends && !own.iter().any(|channel| channel.name == *picked));
            flags.picked.extend(curves().filter(|_| has_switches && !(extends && is_current)));
        }
        if shows_switches {
            switches(ui, flags, own, line, &name, states);
        }
        if response.double_clicked() {
            select(cx, channels::keys_between(cx.session, own, (Time::MIN, Time::MAX)));
        } else if response.secondary_clicked() {
            cx.select(|selection| selection.keys.clear());
        }
        menus::for_channels(&response, cx);
    }
}

fn targets(session: &Session) -> impl Iterator<Item = &Target> {
    session.clip().into_iter().flat_map(|(_, clip)| clip.tracks.iter().map(|(target, _)| target))
}

fn switches(ui: &mut Ui, flags: &mut CurveFlags, own: &[Channel], line: Rect, name: &str, states: [bool; 3]) {
    let icons = [
        ("Lock", if states[0] { Icon::Lock } else { Icon::LockOpen }),
        ("Hide", if states[1] { Icon::EyeOff } else { Icon::Eye }),
        ("Solo", Icon::Focus),
    ];
    for (place, ((verb, icon), is_on)) in icons.into_iter().zip(states).enumerate() {
        let left = line.right() - 8.0 - ROW - 21.0 * place as f32;
        let builder = UiBuilder::new().id_salt((verb, &own[0].id, own.len())).max_rect(line.with_min_x(left));
        if (is_on || ui.rect_contains_pointer(line))
            && widgets::icon_button(&mut ui.new_child(builder), icon, &format!("{verb} {name}"), is_on)
                .on_hover_text(verb)
                .clicked()
        {
            let curves = own.iter().map(|channel| channel.name.clone());
            match place {
                0 => set(&mut flags.locked, own.iter().map(|channel| channel.id.target.clone()), !is_on),
                1 => set(&mut flags.hidden, curves, !is_on),
                _ => set(&mut flags.solo, curves, !is_on),
            }
        }
    }
}

fn set<T: Ord>(set: &mut BTreeSet<T>, members: impl IntoIterator<Item = T>, is_on: bool) {
    for member in members {
        _ = if is_on { set.insert(member) } else { set.remove(&member) };
    }
}

fn rows(channels: &[Channel], folded: &BTreeSet<Name>, is_sheet: bool) -> Vec<Row> {
    let mut rows = Vec::new();
    if is_sheet {
        rows.push(Row { kind: RowKind::Summary, channels: 0..channels.len() });
        rows.push(Row { kind: RowKind::Events, channels: 0..0 });
    }
    let mut start = 0;
    for of_node in channels.chunk_by(|a, b| a.id.target.node == b.id.target.node) {
        rows.push(Row { kind: RowKind::Node, channels: start..start + of_node.len() });
        for leaf in of_node.chunk_by(|a, b| is_sheet && a.id.target == b.id.target) {
            if !folded.contains(&leaf[0].id.target.node) {
                rows.push(Row { kind: RowKind::Leaf, channels: start..start + leaf.len() });
            }
            start += leaf.len();
        }
    }
    rows
}
