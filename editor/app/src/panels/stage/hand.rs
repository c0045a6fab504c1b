//! What the pointer picks and drags on the stage.

use egui::{Align2, CursorIcon, Modifiers, Painter, PointerButton, Pos2, Response, Ui, vec2};
use glam::Vec3;
use lissom::NodeId;
use lissom_model::edits;
use lissom_stage::{Picture, Scenery};

use super::arc::{Aim, Arc};
use super::gizmo::{Gizmo, Handle};
use super::paths::{PathKey, Paths};
use super::points::{self, Point};
use super::screen::{SLACK, distance_to, nearest};
use super::sight::Sight;
use crate::panel::Cx;
use crate::stage_options::Tool;
use crate::theme;

const SNAP_DEGREES: f32 = 15.0;
const SNAP_SCALE: f32 = 0.1;

/// What can be pointed at in one frame.
pub struct Reachable<'a> {
    pub sight: &'a Sight<'a>,
    pub scenery: &'a Scenery,
    pub picture: &'a Picture,
    pub paths: &'a Paths,
    pub cameras: &'a [(NodeId, Vec<Pos2>)],
}

/// Something to drag, as it was at the press.
#[derive(Clone)]
enum Grip {
    Gizmo(Gizmo, Handle),
    Point(Point),
    Key(usize, PathKey),
    Throw(Arc, Aim),
}

#[derive(Default)]
pub struct Hand {
    held: Option<(Grip, Pos2)>,
    /// Radians so far, which may be many turns.
    turned: f32,
}

impl Reachable<'_> {
    fn gizmo(&self) -> Option<Gizmo> {
        Gizmo::new(self.sight, self.sight.active()?)
    }

    fn grip_at(&self, at: Pos2, points: &[Point]) -> Option<Grip> {
        let point = nearest(points.iter().map(|point| (point, point.at.distance(at))))
            .map(|point| Grip::Point(point.clone()));
        let handle = self.gizmo().and_then(|gizmo| Some((gizmo, gizmo.handle_at(at)?)));
        let keys = self.paths.keys.iter().enumerate();
        let key = nearest(
            keys.filter_map(|key| Some((key, self.sight.screen.place(key.1.position)?.distance(at)))),
        );
        // A key is small, so it comes before an axis; but not before the centre, which the playhead's key is under.
        let key = key.filter(|_| handle.is_none_or(|(gizmo, _)| gizmo.center.distance(at) > SLACK));
        let key = key.map(|(index, key)| Grip::Key(index, key.clone()));
        let throw =
            Arc::of_selected(self.sight).and_then(|arc| Some((arc.aim_at(&self.sight.screen, at)?, arc)));
        throw
            .map(|(aim, arc)| Grip::Throw(arc, aim))
            .or(point)
            .or(key)
            .or(handle.map(|(gizmo, handle)| Grip::Gizmo(gizmo, handle)))
    }

    /// Bones and cameras are drawn in front, so they come first.
    fn node_at(&self, at: Pos2) -> Option<NodeId> {
        let Sight { screen, posed, options, .. } = self.sight;
        let bones =
            self.scenery.skeleton().segments(*posed).filter(|_| options.bones || self.scenery.is_bare());
        let bones = bones.filter_map(|(node, ends)| {
            // A joint wins over the bone that ends at it.
            let lead = if ends[0] == ends[1] { 3.0 } else { 0.0 };
            Some((node, distance_to(&screen.places(ends)?, at) - lead))
        });
        nearest(bones.chain(self.cameras.iter().map(|(node, line)| (*node, distance_to(line, at))))).or_else(
            || {
                posed.pose.rig().nodes().nth(self.scenery.pick(
                    self.picture,
                    &screen.view,
                    screen.local(at),
                    SLACK / 2.0,
                )?)
            },
        )
    }

    /// A selected shape can be moved by any part of it.
    fn body_at(&self, at: Pos2) -> Option<Grip> {
        let gizmo = self.gizmo().filter(|gizmo| gizmo.tool == Tool::Move)?;
        let node = self.node_at(at).filter(|node| self.sight.selected.contains(node))?;
        self.scenery.shape(node, self.sight.posed.pose).map(|_| Grip::Gizmo(gizmo, Handle::View))
    }
}

impl Hand {
    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Draws the handles, and turns clicks and drags into selections and edits.
    pub fn show(&mut self, ui: &Ui, cx: &mut Cx, response: &Response, within: &Reachable) {
        let (sight, painter) = (within.sight, ui.painter());
        let points = points::of_active(sight, within.scenery);
        let (pressed, is_down, modifiers, pointer) = ui.input(|input| {
            let pointer = &input.pointer;
            (
                pointer.press_origin().filter(|_| pointer.primary_pressed()),
                pointer.primary_down(),
                input.modifiers,
                pointer.latest_pos(),
            )
        });
        if let Some(at) = pressed.filter(|_| response.is_pointer_button_down_on()) {
            let grip =
                within.grip_at(at, &points).or_else(|| within.body_at(at).filter(|_| !modifiers.shift));
            (self.held, self.turned) = (grip.map(|grip| (grip, at)), 0.0);
        }
        let hovered =
            response.hover_pos().filter(|_| !response.dragged()).and_then(|at| within.grip_at(at, &points));
        let lit = self.held.as_ref().map(|(grip, _)| grip.clone()).or(hovered);
        paint_handles(painter, within, &points, lit.as_ref(), self.is_holding() && response.dragged());
        if response.hovered() || response.dragged() {
            cx.hint(hint(sight, lit.as_ref()));
        }
        if lit.is_some() {
            ui.set_cursor_icon(if self.is_holding() { CursorIcon::Grabbing } else { CursorIcon::Grab });
        }
        let is_dragged =
            response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary);
        if let Some(((grip, from), to)) = self.held.clone().zip(pointer).filter(|_| is_dragged) {
            let amount = self.drag(cx, sight, grip, [from, to], modifiers);
            let text = painter.layout_no_wrap(amount, theme::body(), theme::TEXT);
            let place = Align2::LEFT_TOP.anchor_size(to + vec2(22.0, 22.0), text.size());
            painter.rect_filled(place.expand2(vec2(7.0, 4.0)), theme::RADIUS, theme::PANEL);
            painter.galley(place.min, text, theme::TEXT);
        }
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            click(cx, within, at, lit, modifiers.shift || modifiers.command);
        }
        self.held.take_if(|_| !is_down);
    }

    /// Queues the whole drag so far, and says how much it is.
    fn drag(
        &mut self,
        cx: &mut Cx,
        sight: &Sight,
        grip: Grip,
        [from, to]: [Pos2; 2],
        held: Modifiers,
    ) -> String {
        let snaps = held.command;
        let step = snaps.then_some(sight.spacing / 10.0);
        let decimals = (2.0 - sight.spacing.log10().round()).max(0.0) as usize;
        let lengths =
            |vector: Vec3| vector.to_array().map(|length| format!("{:.decimals$}", length + 0.0)).join("  ");
        match grip {
            Grip::Point(point) => {
                let value = point.dragged(&sight.screen, from, to, step);
                cx.drag("Move point", move |draft| {
                    edits::set_property(draft, &point.target, &value.to_array())
                });
                lengths(value)
            }
            Grip::Key(_, PathKey { node, time, position }) => {
                let offset = sight.screen.slide(position, facing_plane(sight), from, to);
                let offset = step.map_or(offset, |step| (offset / step).round() * step);
                cx.drag("Move key", move |draft| edits::move_translation_key(draft, &node, time, offset));
                lengths(offset)
            }
            Grip::Throw(arc, aim) => {
                let ground = arc.ground(&sight.screen).filter(|_| aim == Aim::Landing && !held.shift);
                let normal = ground.unwrap_or_else(|| facing_plane(sight));
                let (launch, amount) = arc.dragged(&sight.screen, aim, normal, [from, to], step);
                cx.drag("Aim throw", move |draft| edits::aim_throw(draft, arc.step, launch));
                if aim == Aim::Peak { format!("{:.decimals$}", amount.length()) } else { lengths(amount) }
            }
            Grip::Gizmo(gizmo, handle) => match gizmo.tool {
                Tool::Move => {
                    let offset = gizmo.offset(handle, from, to, step);
                    cx.drag("Move", move |draft| edits::move_selected(draft, offset));
                    lengths(offset)
                }
                Tool::Reach => {
                    let offset = gizmo.offset(handle, from, to, step);
                    cx.drag("Reach", move |draft| edits::reach_selected(draft, offset));
                    lengths(offset)
                }
                Tool::Rotate => {
                    self.turned = gizmo.angle(handle, from, to, self.turned);
                    let degrees = self.turned.to_degrees();
                    let degrees =
                        if snaps { (degrees / SNAP_DEGREES).round() * SNAP_DEGREES } else { degrees };
                    cx.drag("Rotate", move |draft| {
                        edits::turn_selected(draft, gizmo.axis(handle), degrees.to_radians())
                    });
                    format!("{:.1}°", degrees + 0.0)
                }
                Tool::Scale => {
                    let factors = gizmo.factors(handle, from, to, snaps.then_some(SNAP_SCALE));
                    cx.drag("Scale", move |draft| edits::scale_selected(draft, factors));
                    format!("×{:.2}", factors[if let Handle::Axis(axis) = handle { axis } else { 0 }])
                }
            },
        }
    }
}

/// The normal of the world's plane that most nearly faces the viewer. A key that slides in it keeps one coordinate.
fn facing_plane(sight: &Sight) -> Vec3 {
    Vec3::AXES[sight.screen.view.forward().abs().max_position()]
}

fn click(cx: &mut Cx, within: &Reachable, at: Pos2, grip: Option<Grip>, toggles: bool) {
    let node = within.node_at(at).map(|node| within.sight.posed.pose.rig().name(node).clone());
    match (grip, node) {
        (Some(Grip::Key(_, key)), _) => cx.seek(key.time),
        (Some(Grip::Point(_) | Grip::Throw(..)), _) => {}
        (_, Some(node)) => cx.select(move |selection| selection.pick_node(node, toggles)),
        (None, None) if !toggles => cx.select(|selection| selection.nodes.clear()),
        (_, None) => {}
    }
}

fn paint_handles(
    painter: &Painter,
    within: &Reachable,
    points: &[Point],
    lit: Option<&Grip>,
    is_dragged: bool,
) {
    let session = within.sight.session;
    within.paths.paint(
        painter,
        &within.sight.screen,
        if let Some(Grip::Key(index, _)) = lit { Some(*index) } else { None },
    );
    if let Some(gizmo) = within.gizmo() {
        let Sight { screen, posed, .. } = within.sight;
        let limb = within.sight.active().filter(|_| gizmo.tool == Tool::Reach).into_iter();
        let limb =
            limb.flat_map(|end| posed.pose.rig().lineage(end).take(3)).map(|node| posed.position(node));
        painter.line(screen.places(limb).unwrap_or_default(), egui::Stroke::new(2.0, theme::ACCENT));
        let mut pending = session.pending().at(session.selection().animation.as_ref(), session.time());
        let is_pending = pending.any(|change| Some(&change.target.node) == session.selection().active_node());
        let handle = if let Some(Grip::Gizmo(_, handle)) = lit { Some(*handle) } else { None };
        gizmo.paint(painter, handle, is_dragged, if is_pending { theme::PENDING } else { theme::TEXT });
    }
    if let Some(arc) = Arc::of_selected(within.sight) {
        arc.paint(
            painter,
            &within.sight.screen,
            if let Some(Grip::Throw(_, aim)) = lit { Some(*aim) } else { None },
        );
    }
    for point in points {
        point.paint(painter, matches!(lit, Some(Grip::Point(own)) if own.target == point.target));
    }
}

fn hint(sight: &Sight, lit: Option<&Grip>) -> &'static str {
    match lit {
        Some(Grip::Point(_)) => "Drag: move the point · Ctrl: snap · Esc: cancel",
        Some(Grip::Throw(_, Aim::Velocity)) => "Drag: change the launch velocity · Ctrl: snap · Esc: cancel",
        Some(Grip::Throw(_, Aim::Landing)) => {
            "Drag: move the landing point · Shift: up and down · Ctrl: snap · Esc: cancel"
        }
        Some(Grip::Throw(_, Aim::Peak)) => "Drag: change the peak height · Ctrl: snap · Esc: cancel",
        Some(Grip::Key(..)) => "Drag: move the key · Click: go to it · Ctrl: snap · Esc: cancel",
        Some(Grip::Gizmo(gizmo, _)) => match gizmo.tool {
            Tool::Move => "Drag: move · Ctrl: snap · Esc: cancel",
            Tool::Reach => "Drag: bend the two joints above so that it follows · Ctrl: snap · Esc: cancel",
            Tool::Rotate => "Drag: rotate · Ctrl: snap to 15° · Esc: cancel",
            Tool::Scale => "Drag: scale · Ctrl: snap · Esc: cancel",
        },
        None if sight.options.flat => "Click: select · Drag: pan · Wheel: zoom · F: frame",
        None => "Click: select · Drag: orbit · Shift or right drag: pan · Wheel: zoom · F: frame",
    }
}
