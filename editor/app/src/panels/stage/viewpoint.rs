//! Steering the view: orbit, pan, zoom, frame, and looking through the output frame.

use std::f32::consts::FRAC_PI_2;

use egui::{PointerButton, Rect, Response, Ui};
use glam::{UVec2, Vec2, Vec3};
use lissom::NodeId;
use lissom_model::{Session, retarget};
use lissom_stage::{Bounds, Framing, Grid, Orbit, Performance, Scenery};

use super::screen::{Screen, to_glam};
use super::sight::{self, Played, Sight};
use crate::panel::Cx;

/// Framing on demand looks at this many instants of the open animation.
const LOOKS: u32 = 24;
/// The room left about the output frame.
const MARGIN: Vec2 = Vec2::new(24.0, 24.0);

/// What a render's framing depends on: the animation, the size, and whether a model is still missing from it.
type Shot = (Played, [u32; 2], bool);

#[derive(Default)]
pub struct Viewpoint {
    framing: Framing,
    /// The document that was framed on opening, and whether its models had been read by then.
    opened: Option<(u64, bool)>,
    /// A render's own framing.
    of_render: Option<(Shot, Framing)>,
    /// Where the output frame looked from, if it was shown last.
    last_output: Option<Orbit>,
    was_flat: bool,
    /// Whether the figure that the open animation moves has yet to be framed.
    awaits_figure: bool,
}

impl Viewpoint {
    pub fn focus(&self) -> Vec3 {
        self.framing.orbit.focus
    }

    /// Obeys the pointer and the commands. `is_held` is whether a handle has the primary button.
    pub fn steer(&mut self, ui: &Ui, cx: &mut Cx, scenery: &mut Scenery, response: &Response, is_held: bool) {
        let size = to_glam(response.rect.size());
        let is_whole = !scenery.is_loading() || self.opened == Some((cx.view.opened, true));
        if self.opened.replace((cx.view.opened, is_whole)) != Some((cx.view.opened, is_whole)) {
            self.open(cx, scenery, size);
        }
        // Flat work is laid out around the origin, where solid work stands on it.
        let was_flat = std::mem::replace(&mut self.was_flat, cx.view.stage.flat);
        if cx.view.stage.flat && !was_flat && cx.session.scene().nodes.is_empty() {
            self.framing.orbit.focus = Vec3::ZERO;
        }
        let (shift, moved, scroll, pinch) = ui.input(|input| {
            (
                input.modifiers.shift,
                to_glam(input.pointer.delta()),
                to_glam(input.smooth_scroll_delta()),
                input.zoom_delta(),
            )
        });
        let is_dragged = response.dragged() && !is_held && moved != Vec2::ZERO;
        let zoom = response
            .hover_pos()
            .map(|at| (pinch * (scroll.y * 0.003).exp(), to_glam(at - response.rect.min)));
        let zoom = zoom.filter(|(factor, _)| *factor != 1.0 && !is_held);
        let sides =
            [("stage.front", 0.0, 0.0), ("stage.side", FRAC_PI_2, 0.0), ("stage.top", 0.0, FRAC_PI_2)];
        let side = sides.into_iter().find(|(id, ..)| cx.asked(id));
        // A figure that was just imported has no size until its model is read.
        self.awaits_figure |= cx.asked("stage.frame_moved");
        let frames_figure = !scenery.is_loading() && std::mem::take(&mut self.awaits_figure);
        let frames = frames_figure || cx.asked("stage.frame") || cx.asked("stage.frame_all");
        if !(is_dragged || zoom.is_some() || side.is_some() || frames) {
            return;
        }
        // Steering leaves the output frame, from where that looked.
        if std::mem::take(&mut cx.view.stage.output) {
            self.framing.orbit = self.last_output.unwrap_or(self.framing.orbit);
        }
        let orbit = &mut self.framing.orbit;
        if let Some((_, yaw, pitch)) = side {
            (*orbit, cx.view.stage.flat) = (Orbit { yaw, pitch, orthographic: true, ..*orbit }, false);
        }
        let turns = !(cx.view.stage.flat || shift || response.dragged_by(PointerButton::Secondary));
        let mut seen = if cx.view.stage.flat { orbit.flattened() } else { *orbit };
        if is_dragged && turns {
            orbit.turn(moved);
            orbit.orthographic = false;
        } else if is_dragged {
            seen.pan(moved, size);
        }
        if let Some((factor, at)) = zoom {
            seen.zoom(factor, at, size);
        }
        if frames {
            let subject = if frames_figure { moved_figure(cx.session) } else { sight::selected(cx.session) };
            frame(&mut seen, &subject, cx, scenery, size);
        }
        (orbit.focus, orbit.distance) = (seen.focus, seen.distance);
    }

    /// A document with a camera opens through it, without bones. Flat work opens in 2D.
    fn open(&mut self, cx: &mut Cx, scenery: &mut Scenery, size: Vec2) {
        let session = cx.session;
        self.framing = Framing::new(scenery, played(session), size, LOOKS);
        let options = &mut cx.view.stage;
        options.output = scenery.camera(sight::posed(session), size).is_some();
        options.bones = !options.output;
        options.flat = self.framing.orbit.orthographic;
        let orbit = &mut self.framing.orbit;
        if std::mem::take(&mut orbit.orthographic) {
            orbit.pitch = Orbit::default().pitch;
        }
        orbit.distance *= 1.2;
    }

    pub fn sight<'a>(&mut self, cx: &Cx<'a>, scenery: &mut Scenery, rect: Rect) -> Sight<'a> {
        let (session, options, size) = (cx.session, cx.view.stage, to_glam(rect.size()));
        let posed = sight::posed(session);
        let orbit = if options.flat { self.framing.orbit.flattened() } else { self.framing.orbit };
        let (mut view, mut ground, mut output) = (orbit.view(size), self.framing.ground, None);
        let mut focus = orbit.focus;
        if options.output {
            let pixels = UVec2::from(cx.view.export.size).max(UVec2::ONE).as_vec2();
            let room = (size - MARGIN).max(Vec2::ONE);
            let frame = pixels * (room / pixels).min_element();
            let node = scenery.camera(posed, frame).map(|(node, _)| node);
            let framing = if node.is_some() { self.framing } else { self.of_render(cx, scenery, pixels) };
            let camera = framing.camera(scenery, posed, frame);
            (view, ground, output) = (camera.view.widened(size), framing.ground, Some((camera, node)));
            focus = self.last_output.insert(Orbit::matching(&view, framing.orbit.focus)).focus;
        }
        scenery.slim_bones_for(view.lens.height_at(view.depth(focus)));
        let (screen, spacing) = (Screen { view, rect }, Grid::spacing(&view, focus));
        Sight { session, posed, options, screen, output, ground, spacing, selected: sight::selected(session) }
    }

    /// It stays put during a drag, or the view would move under the pointer.
    fn of_render(&mut self, cx: &Cx, scenery: &mut Scenery, size: Vec2) -> Framing {
        let session = cx.session;
        let key = (Played::of(session), cx.view.export.size, scenery.is_loading());
        self.of_render.take_if(|(own, _)| *own != key && session.before_drag().is_none());
        let rendered = Performance { pinned: None, ..played(session) };
        let make = || (key, Framing::of_render(scenery, rendered, size));
        self.of_render.get_or_insert_with(make).1
    }
}

fn played(session: &Session) -> Performance<'_> {
    Performance {
        library: session.library(),
        animation: session.animation(),
        parameters: session.parameters(),
        pinned: session.pinned_root(),
    }
}

/// The top of the skeleton that the open animation drives, if there are others to tell it from.
fn moved_figure(session: &Session) -> Vec<NodeId> {
    let has_others = retarget::skeletons(session.scene(), session.library().rig()).len() > 1;
    let animation = session.animation().filter(|_| has_others);
    animation
        .and_then(|animation| retarget::driven_skeleton(session.scene(), animation))
        .into_iter()
        .collect()
}

/// Fits the selection and what it carries, or else all that the open animation reaches.
fn frame(orbit: &mut Orbit, selected: &[NodeId], cx: &Cx, scenery: &mut Scenery, size: Vec2) {
    let (session, posed) = (cx.session, sight::posed(cx.session));
    let facing = orbit.rotation() * Vec3::Z;
    if selected.is_empty() || cx.asked("stage.frame_all") {
        *orbit = Framing::from_angle(*orbit, scenery, played(session), size, LOOKS);
        orbit.distance *= 1.2;
        return;
    }
    let carried = sight::carried_by(posed.pose, selected);
    let picture = scenery.picture(posed, facing, |node| carried[node.index()]);
    let nodes = posed.pose.rig().nodes().filter(|node| carried[node.index()]);
    let origins: Bounds = nodes.map(|node| posed.position(node)).filter(|_| picture.is_empty()).collect();
    orbit.frame(picture.hull().chain(origins.corners()), size, 0.6);
}
