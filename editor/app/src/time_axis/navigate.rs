//! Zooming and panning by wheel, trackpad and middle button, and scrolling at the edge during a drag.

use egui::{CursorIcon, Event, MouseWheelUnit, PointerButton, Rangef, Response, Ui};

use crate::panel::Cx;

/// How much one notch of the wheel zooms, and how many points of a trackpad count as one.
const NOTCH_ZOOM: f64 = 1.2;
const NOTCH_POINTS: f32 = 40.0;

/// What is left for a panel to do along its own vertical axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Navigation {
    /// How many times closer, about the pointer.
    pub zoom: f64,
    /// How many points the contents move down.
    pub pan: f32,
}

/// Zooms and pans the time axis under a canvas.
///
/// The wheel zooms both axes, with Ctrl only time, and with Shift only the vertical one; a panel of rows passes
/// `has_rows`, and then Shift scrolls them.
pub fn navigate(ui: &Ui, cx: &mut Cx, canvas: &Response, has_rows: bool) -> Navigation {
    let (mut zoom, mut pan) = ([1.0; 2], egui::Vec2::ZERO);
    if canvas.dragged_by(PointerButton::Middle) {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        pan += canvas.drag_delta();
    }
    let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|_| canvas.contains_pointer());
    ui.input(|input| {
        for event in input.events.iter().filter(|_| pointer.is_some()) {
            match *event {
                Event::Zoom(factor) => zoom = zoom.map(|own| own * f64::from(factor)),
                Event::MouseWheel { unit, delta, modifiers, .. } => {
                    let is_trackpad = unit == MouseWheelUnit::Point;
                    let notches = if is_trackpad { delta / NOTCH_POINTS } else { delta };
                    // Some systems turn the wheel sideways under Shift.
                    let factor = NOTCH_ZOOM.powf(f64::from(notches.x + notches.y));
                    match (modifiers.command, modifiers.shift) {
                        (true, _) => zoom[0] *= factor,
                        (_, true) if has_rows => pan.y += (notches.x + notches.y) * NOTCH_POINTS,
                        (_, true) => zoom[1] *= factor,
                        _ if is_trackpad || notches.x != 0.0 => pan += notches * NOTCH_POINTS,
                        _ => zoom = zoom.map(|own| own * factor),
                    }
                }
                _ => {}
            }
        }
    });
    let scale = cx.view.time.axis.across(canvas.rect.x_range());
    if pan.x != 0.0 || zoom[0] != 1.0 {
        let about = pointer.map_or(scale.axis.from, |pointer| scale.number(pointer.x));
        // From a millisecond to a few years.
        let factor = zoom[0].clamp(scale.axis.span() / 1e8, scale.axis.span() / 1e-3);
        cx.view.time.axis = scale.axis.zoomed(about, factor).panned(-f64::from(pan.x) * scale.per_point());
        ui.ctx().request_repaint();
    }
    Navigation { zoom: zoom[1], pan: pan.y }
}

/// How many points to scroll in this frame for a drag that has reached `point`: faster the farther out it is.
pub fn past_the_edge(ui: &Ui, point: f32, points: Rangef) -> f32 {
    let beyond = point - points.shrink(8.0_f32.min(points.span() / 2.0)).clamp(point);
    if beyond != 0.0 {
        ui.ctx().request_repaint();
    }
    (beyond * 0.5).clamp(-12.0, 12.0) * 60.0 * ui.input(|input| input.stable_dt.min(0.05))
}

/// Scrolls time while a drag on the canvas is at its left or right edge, but not on past zero.
pub fn edge_scroll(ui: &Ui, cx: &mut Cx, canvas: &Response) {
    let Some(pointer) = canvas.interact_pointer_pos().filter(|_| canvas.dragged_by(PointerButton::Primary))
    else {
        return;
    };
    let scale = cx.view.time.axis.across(canvas.rect.x_range());
    if pointer.x > canvas.rect.center().x || scale.x(lissom::Time::ZERO) < canvas.rect.left() + 24.0 {
        let by = past_the_edge(ui, pointer.x, canvas.rect.x_range());
        cx.view.time.axis = scale.axis.panned(f64::from(by) * scale.per_point());
    }
}
