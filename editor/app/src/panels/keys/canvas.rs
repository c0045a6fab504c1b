//! The area under the ruler where keys are drawn, in the time of the clip being edited.

use egui::accesskit::Role;
use egui::{Align2, Modifiers, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo};
use lissom::{Motion, Time};
use lissom_model::keys::KeySelection;

use crate::axis::{Axis, Scale};
use crate::panel::Cx;
use crate::time_axis::{self, Navigation, RULER_HEIGHT};
use crate::{theme, widgets};

/// How near the pointer must be to a key or handle to take it.
pub const REACH: f32 = 9.0;

pub struct Canvas {
    pub response: Response,
    pub rect: Rect,
    pub painter: Painter,
    /// Where the clip's own times fall.
    pub time: Scale,
    pub navigation: Navigation,
    pub modifiers: Modifiers,
}

impl Canvas {
    /// Splits the panel into the list's rectangle and a canvas, and paints the ruler and the ground.
    pub fn new(ui: &mut Ui, cx: &mut Cx, name: &str, has_rows: bool) -> (Rect, Self) {
        let (list, right) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + cx.view.list_width);
        time_axis::scale(cx, right.x_range());
        // An open timeline has the ruler, in its own panel above.
        let has_ruler = has_rows || !matches!(cx.session.motion(), Some(Motion::Timeline(_)));
        let (strip, rect) =
            right.split_top_bottom_at_y(right.top() + if has_ruler { RULER_HEIGHT } else { 0.0 });
        let response = ui.interact(rect, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let navigation = time_axis::navigate(ui, cx, &response, has_rows);
        time_axis::edge_scroll(ui, cx, &response);
        if has_ruler {
            time_axis::ruler(ui, cx, strip);
        }

        let (shared, placement) = (cx.view.time.axis.across(rect.x_range()), cx.session.placement());
        let length = cx.session.duration();
        let painter = ui.painter_at(rect);
        time_axis::background(
            &painter,
            cx,
            shared,
            rect,
            (placement.shown(Time::ZERO), placement.shown(length)),
        );
        let local = |seconds: f64| (seconds - placement.origin.seconds()) * placement.speed;
        let time = shared.showing(Axis { from: local(shared.axis.from), to: local(shared.axis.to) });
        (
            list,
            Self { response, rect, painter, time, navigation, modifiers: ui.input(|input| input.modifiers) },
        )
    }

    /// Paints what lies over the keys.
    pub fn finish(&self, cx: &Cx) {
        time_axis::playhead(&self.painter, cx, cx.view.time.axis.across(self.rect.x_range()), self.rect);
        self.painter.vline(self.rect.left() + 0.5, self.rect.y_range(), Stroke::new(1.0, theme::LINE));
    }

    /// Says why there is nothing to show.
    pub fn explain_emptiness(&self, cx: &Cx) {
        let text = match cx.session.motion() {
            None => "Open an animation, or add a clip, to see its keys",
            _ if cx.session.scene().nodes.is_empty() => "Add a node to animate, from the Add menu",
            _ if !cx.view.keys.curves.filter.is_empty() => "No channel matches the filter",
            _ if cx.session.clip().is_none() => "Nothing here is animated",
            _ if cx.session.selection().nodes.is_empty() => "Select a node and press I to key it",
            _ => "What is selected has no keys yet: press I, or change it in the inspector",
        };
        widgets::paint_text(
            &self.painter,
            self.rect,
            Align2::CENTER_CENTER,
            text,
            theme::body(),
            theme::TEXT_WEAK,
        );
    }

    /// Where a drag with the main button was pressed, in the frame that it starts.
    pub fn drag_start(&self) -> Option<Pos2> {
        let origin = self.response.ctx.input(|input| input.pointer.press_origin());
        origin.filter(|_| self.response.drag_started_by(PointerButton::Primary))
    }

    /// Where the pointer is, even beyond the canvas during a drag.
    pub fn pointer(&self) -> Option<Pos2> {
        self.response.interact_pointer_pos().or(self.response.hover_pos())
    }

    /// The selection after a click on `hit`: Shift adds it or takes it out.
    pub fn clicked_selection(&self, cx: &Cx, hit: &KeySelection) -> KeySelection {
        let mut selection = cx.session.selection().keys.clone();
        match (self.modifiers.shift, selection.includes(hit)) {
            (true, true) => selection.subtract(hit),
            (true, false) => selection.add(hit),
            (false, _) => selection = hit.clone(),
        }
        selection
    }

    /// The selection that a drag or a right click on `hit` works on: the present one, if `hit` is part of it.
    pub fn held_selection(&self, cx: &Cx, hit: &KeySelection) -> KeySelection {
        let selection = &cx.session.selection().keys;
        if selection.includes(hit) { selection.clone() } else { self.clicked_selection(cx, hit) }
    }
}

pub fn select(cx: &mut Cx, keys: KeySelection) {
    cx.select(move |selection| selection.keys = keys);
}

/// Shows these times of the clip.
pub fn frame_times(cx: &mut Cx, from: Time, to: Time) {
    let placement = cx.session.placement();
    let [from, to] = [from, to].map(|time| placement.shown(time));
    if from < to {
        cx.view.time.frame(from, to);
    } else {
        let axis = cx.view.time.axis;
        cx.view.time.axis = axis.panned(from.seconds() - 0.5 * (axis.from + axis.to));
    }
}

/// Frames the time axis if a command asked for it. Returns whether that was for the selection, or `None` if none did.
pub fn frame_if_asked(cx: &mut Cx) -> Option<bool> {
    let (session, wants_selection) = (cx.session, cx.asked("keys.frame_selected"));
    if !wants_selection && !cx.asked("keys.frame_all") {
        return None;
    }
    let selected =
        session.clip().and_then(|(_, clip)| session.selection().keys.span(clip)).filter(|_| wants_selection);
    let whole = session.clip().map_or(session.duration(), |(_, clip)| {
        let keys = clip.tracks.iter().filter_map(|(_, track)| track.keys.last_time());
        keys.chain(clip.events.iter().map(|event| event.time)).fold(clip.duration(), Time::max)
    });
    match selected {
        Some((from, to)) => frame_times(cx, from, to),
        None => cx.view.time.frame(session.placement().shown(Time::ZERO), session.placement().shown(whole)),
    }
    Some(selected.is_some())
}
