//! The tree of nodes.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Align2, CursorIcon, PointerButton, Sense, Stroke, StrokeKind, Ui, vec2};
use lissom::{Name, Node};
use lissom_model::edits::{self, NodePlace};
use lissom_model::{Outline, Row};

use super::header::Header;
use super::mask::{self, MaskPainter};
use super::rows::{Rows, dropped};
use crate::command::Menu;
use crate::panel::{Cx, Panel};
use crate::view::Region;
use crate::widgets::{self, ListRow, Mark};
use crate::{menus, theme};

const MENU: &[&str] = &[
    "node.rename",
    "node.duplicate",
    "node.add_child",
    "node.unparent",
    "-",
    "key.nodes",
    "-",
    "node.delete",
];

#[derive(Default)]
pub struct Nodes {
    header: Header,
    folded: HashSet<Name>,
    /// The nodes that `listed` was made from.
    nodes: Arc<Vec<Node>>,
    /// The rows that the search and the folds leave.
    listed: Vec<Row>,
    is_stale: bool,
    /// The active node of the last frame, so that one picked elsewhere can be brought into view.
    active: Option<Name>,
    dragged: Option<Vec<Name>>,
    mask: MaskPainter,
}

impl Panel for Nodes {
    fn region(&self) -> Region {
        Region::Nodes
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let query = self.header.query.clone();
        self.header.show(ui, cx, "node", 1..3, cx.asked("node.find"));
        self.is_stale |= query != self.header.query;
        mask::brush(ui, cx);
        let revealed = self.update(cx);
        if self.header.is_entered && !self.listed.is_empty() {
            let first = self.name(0).clone();
            cx.select(move |selection| selection.pick_node(first, false));
        }
        Rows::scroll(ui, self.listed.len(), |ui, rows| {
            let ground = ui.interact(rows.view, ui.make_persistent_id("ground"), Sense::CLICK);
            if ground.clicked() {
                cx.run("node.deselect");
            }
            menus::context_menu(&ground, |ui| menus::groups(ui, cx, Menu::Add, 1..3));
            if self.listed.is_empty() {
                let text =
                    if self.nodes.is_empty() { "No nodes yet. Add one with +." } else { "No name matches." };
                let line = rows.first.shrink2(vec2(theme::PAD, 0.0));
                widgets::paint_text(
                    ui.painter(),
                    line,
                    Align2::LEFT_CENTER,
                    text,
                    theme::body(),
                    theme::TEXT_FAINT,
                );
            }
            if let Some(position) = revealed {
                ui.scroll_to_rect_animation(rows.rect(position), None, egui::style::ScrollAnimation::none());
            }
            let selected = cx.session.selection().nodes.iter().collect();
            for position in rows.visible().chain(revealed.filter(|own| !rows.visible().contains(own))) {
                self.row(ui, cx, rows, position, &selected);
            }
            self.mask.show(ui, cx, rows, &self.listed, &self.nodes);
            self.drag(ui, cx, rows);
        });
        if self.is_stale {
            ui.ctx().request_repaint();
        }
    }
}

impl Nodes {
    /// Lists the rows afresh if need be, and returns the one to bring into view.
    fn update(&mut self, cx: &Cx) -> Option<usize> {
        let (rig, active) = (cx.session.library().rig(), cx.session.selection().active_node());
        let is_new = std::mem::replace(&mut self.active, active.cloned()).as_ref() != active;
        let revealed = active
            .filter(|_| is_new || self.header.is_cleared || cx.asked("node.rename"))
            .and_then(|name| rig.node(name).ok());
        for ancestor in revealed.and_then(|id| rig.parent(id)).into_iter().flat_map(|id| rig.lineage(id)) {
            self.is_stale |= self.folded.remove(rig.name(ancestor));
        }
        if std::mem::take(&mut self.is_stale) || !Arc::ptr_eq(&self.nodes, &cx.session.scene().nodes) {
            self.nodes = cx.session.scene().nodes.clone();
            self.listed = self.list();
        }
        revealed.and_then(|id| self.listed.iter().position(|row| row.node == id.index()))
    }

    fn list(&self) -> Vec<Row> {
        let rows = Outline::new(&self.nodes).rows.into_iter();
        if !self.header.query.is_empty() {
            let found = rows.filter(|row| self.header.matches(&self.nodes[row.node].name));
            return found.map(|row| Row { depth: 0, descendants: 0, ..row }).collect();
        }
        let mut hidden = 0;
        let is_listed = |row: &Row| {
            let is_listed = hidden == 0;
            if !is_listed {
                hidden -= 1;
            } else if self.folded.contains(&self.nodes[row.node].name) {
                hidden = row.descendants;
            }
            is_listed
        };
        rows.filter(is_listed).collect()
    }

    fn name(&self, position: usize) -> &Name {
        &self.nodes[self.listed[position].node].name
    }

    fn row(&mut self, ui: &mut Ui, cx: &mut Cx, rows: Rows, position: usize, selected: &HashSet<&Name>) {
        let (Row { depth, descendants, .. }, name) = (self.listed[position], self.name(position).clone());
        let (is_selected, is_active) = (selected.contains(&name), self.active.as_ref() == Some(&name));
        let row = ListRow {
            name: &name,
            depth,
            mark: if descendants > 0 { Mark::Fold(!self.folded.contains(&name)) } else { Mark::None },
            key: (!cx.view.blend.is_painting && is_animated(cx, &name)).then_some(theme::TEXT_WEAK),
            is_selected,
            starts_renaming: is_active && cx.asked("node.rename"),
            ..ListRow::default()
        };
        let line = rows.rect(position).with_max_x(rows.first.right() - mask::width(cx));
        let row = row.show_at(ui, ui.make_persistent_id(("node", &name)), line);
        let (response, modifiers) = (row.response, ui.input(|input| input.modifiers));
        if response.hovered() {
            cx.hint("Click: select · Ctrl, Shift: select more · Double-click: rename · Drag: change parent or order");
        }
        if row.is_fold_clicked {
            self.is_stale = true;
            if !self.folded.remove(&name) {
                self.folded.insert(name.clone());
            }
        }
        if let Some(typed) = row.renamed {
            let name = name.clone();
            cx.edit("Rename node", move |draft| edits::rename_node(draft, &name, &typed));
        }
        if response.drag_started_by(PointerButton::Primary) {
            self.dragged =
                Some(if is_selected { cx.session.selection().nodes.clone() } else { vec![name.clone()] });
        }
        if response.double_clicked() && is_active && modifiers.is_none() {
            cx.run("node.rename");
        } else if response.clicked() && modifiers.shift {
            self.select_up_to(cx, position);
        } else if response.clicked() || (response.secondary_clicked() && !is_selected) {
            cx.select(move |selection| selection.pick_node(name, modifiers.command));
        }
        menus::context_menu(&response, |ui| cx.menu_items(ui, MENU));
    }

    /// Adds the rows from the active node's to `position`.
    fn select_up_to(&self, cx: &mut Cx, position: usize) {
        let from = (0..self.listed.len()).find(|own| Some(self.name(*own)) == self.active.as_ref());
        let from = from.unwrap_or(position);
        let mut names: Vec<_> =
            (from.min(position)..=from.max(position)).map(|own| self.name(own).clone()).collect();
        if position < from {
            names.reverse();
        }
        cx.select(move |selection| {
            let added: HashSet<_> = names.iter().collect();
            selection.nodes.retain(|name| !added.contains(name));
            selection.nodes.extend(names);
        });
    }

    fn drag(&mut self, ui: &Ui, cx: &mut Cx, rows: Rows) {
        let place =
            self.dragged.as_ref().and_then(|_| rows.follow_drag(ui)).map(|down| self.place(ui, rows, down));
        if let Some(place) = &place {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            cx.hint(match place {
                NodePlace::Top => "Release: move to the top level · Esc: cancel".into(),
                NodePlace::Inside(name) => format!("Release: make {name} the parent · Esc: cancel"),
                NodePlace::Before(name) => format!("Release: put before {name} · Esc: cancel"),
                NodePlace::After(name) => format!("Release: put after {name} · Esc: cancel"),
            });
        }
        if let Some((nodes, place)) = dropped(ui, &mut self.dragged).zip(place)
            && !matches!(&place, NodePlace::Inside(name) if nodes.contains(name))
        {
            cx.edit("Move nodes", move |draft| {
                edits::move_nodes(draft, &nodes, &place)?;
                draft.selection.nodes = nodes;
                Ok(())
            });
        }
    }

    /// Where a drop `down` rows from the top lands, which it also marks.
    fn place(&self, ui: &Ui, rows: Rows, down: f32) -> NodePlace {
        let position = down as usize;
        let Some(row) = self.listed.get(position) else {
            rows.paint_gap(ui, position);
            return NodePlace::Top;
        };
        let name = self.name(position).clone();
        if (0.25..0.75).contains(&down.fract()) {
            let outline = rows.rect(position).shrink2(vec2(6.0, 0.0));
            ui.painter().rect_stroke(
                outline,
                theme::RADIUS,
                Stroke::new(1.5, theme::ACCENT),
                StrokeKind::Inside,
            );
            return NodePlace::Inside(name);
        }
        rows.paint_gap(ui, down.round() as usize);
        match self.listed.get(position + 1) {
            _ if down.fract() < 0.5 => NodePlace::Before(name),
            Some(next) if next.depth > row.depth => NodePlace::Before(self.name(position + 1).clone()),
            _ => NodePlace::After(name),
        }
    }
}

fn is_animated(cx: &Cx, node: &str) -> bool {
    let rig = cx.session.library().rig();
    let open = cx.session.animation().zip(rig.node(node).ok());
    open.is_some_and(|(animation, id)| rig.properties(id).any(|(_, channel)| animation.drives(channel)))
}
