//! Keeping the shared axis on what is open.

use egui::Rangef;
use lissom::Time;

use crate::axis::Scale;
use crate::panel::Cx;

/// The shared axis over these points. It frames a newly opened animation, and keeps a stepped playhead in view.
pub fn scale(cx: &mut Cx, points: Rangef) -> Scale {
    let (session, opened, shared) = (cx.session, cx.view.opened, &mut cx.view.time);
    let animation = session.selection().animation.as_deref().unwrap_or_default();
    let subject = format!("{}/{animation}", session.title());
    // The first document keeps the zoom that was remembered for it, and saving under another name keeps any.
    let is_same = match shared.opened == opened && opened > 0 {
        true => shared.subject.split_once('/').is_some_and(|(_, own)| own == animation),
        false => shared.subject == subject && opened <= 1,
    };
    if !is_same {
        shared.frame(Time::ZERO, session.duration());
        shared.followed = session.time();
    }
    (shared.subject, shared.opened) = (subject, opened);
    let (time, axis) = (session.time().seconds(), shared.axis);
    let has_moved = std::mem::replace(&mut shared.followed, session.time()) != session.time();
    if has_moved && session.transport().playing().is_none() && !axis.contains(time) {
        let margin = 0.15 * axis.span();
        let by = if time < axis.from {
            (time - margin).max(-margin / 4.0) - axis.from
        } else {
            time + margin - axis.to
        };
        shared.axis = axis.panned(by);
    }
    shared.axis.across(points)
}

/// The nearest frame while snapping is on. `inverted` is for the modifier that switches it for one drag.
pub fn snapped(cx: &Cx, time: Time, inverted: bool) -> Time {
    if cx.view.snap == inverted { time } else { cx.session.frame_rate().snap(time) }
}
