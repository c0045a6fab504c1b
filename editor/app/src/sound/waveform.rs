//! Draws a cue from its peaks.

use egui::{Color32, Mesh, Painter, Rangef, Rect};
use lissom::Time;
use lissom_sound::Voice;

/// Draws `voice` as it is heard, with gain and fades. `rect` stands for the times `from` to `to`, and its height for
/// full scale. Only what the painter can show is worked out, a pixel's column at a time.
pub fn paint_waveform(
    painter: &Painter,
    rect: Rect,
    voice: &Voice,
    (from, to): (Time, Time),
    color: Color32,
) {
    let (shown, scale) = (rect.intersect(painter.clip_rect()), painter.pixels_per_point());
    if !shown.is_positive() || from >= to {
        return;
    }
    let (start, end) = voice.span();
    let time = |x: f32| from + (to - from).scaled(f64::from(x - rect.left()) / f64::from(rect.width()));
    // The square root keeps quiet passages, such as speech between breaths, visible in a low row.
    let y =
        |sample: f32| rect.center().y - sample.signum() * sample.abs().min(1.0).sqrt() * rect.height() / 2.0;
    let mut mesh = Mesh::default();
    for column in (shown.left() * scale).floor() as i32..(shown.right() * scale).ceil() as i32 {
        let [left, right] = [column, column + 1].map(|pixel| pixel as f32 / scale);
        if time(right) > start && time(left) < end {
            let [low, high] = voice.peak(time(left), time(right));
            let heights = Rangef::new(y(high), y(low)).expand(0.5 / scale);
            mesh.add_colored_rect(Rect::from_x_y_ranges(left..=right, heights), color);
        }
    }
    painter.add(mesh);
}
