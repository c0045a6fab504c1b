//! Draws what a bar shows of its step: a tween's ease, a play's fade, laps and events, and a sound's waveform.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use lissom::{Placed, Play, Property, Sound, Time, Tween};

use super::paint::{CORNER, Painting, solid};
use crate::sound::paint_waveform;
use crate::{theme, widgets};

impl Painting<'_> {
    /// Returns where the caption must end.
    pub fn ease(&self, painter: &Painter, tween: &Tween, rect: Rect, color: Color32) -> f32 {
        let mut end = rect.right() - 5.0;
        if rect.width() >= 18.0 {
            let width =
                if rect.width() < 70.0 { rect.width() - 10.0 } else { (rect.width() * 0.28).min(56.0) };
            let plot = rect.shrink2(vec2(5.0, 4.5)).with_min_x(end - width);
            let line = if color == theme::TIMELINE { theme::TEXT } else { color };
            widgets::paint_ease(painter, plot, tween.ease, Stroke::new(1.2, line.gamma_multiply(0.85)));
            end = plot.left() - 3.0;
        }
        if let lissom::Goal::To(to) = &tween.goal
            && tween.target.property == Property::Color
            && to.len() == 3
            && end - rect.left() > 50.0
        {
            painter.circle_filled(
                pos2(end - 7.0, rect.center().y),
                4.5,
                theme::document_color(to.to_array()),
            );
            end -= 14.0;
        }
        end
    }

    /// Marks a play's fade, laps and events, and returns where its caption can start.
    pub fn played(&self, painter: &Painter, placed: &Placed, play: &Play, rect: Rect) -> f32 {
        let scale = self.bars.scale;
        let faded = scale.x(placed.start + play.fade).min(rect.right());
        if faded > rect.left() + 2.0 {
            let fade = rect.with_max_x(faded);
            painter.rect_filled(fade, CORNER, theme::TEXT.gamma_multiply(0.1));
            painter.line_segment(
                [fade.left_bottom(), fade.right_top()],
                Stroke::new(1.0, theme::TEXT.gamma_multiply(0.7)),
            );
        }
        let Ok(animation) = self.cx.session.library().animation(&play.animation) else { return faded };
        let end = play.to.unwrap_or(Time::MAX).min(animation.duration());
        let (speed, lap) = (play.speed.abs(), end - play.from);
        let lap_width = lap.seconds() / speed / scale.per_point();
        if lap_width >= 14.0 && play.set.is_empty() && play.tweens.is_empty() {
            let shown = rect.intersect(self.bars.area).x_range();
            let along =
                |x: f32| ((scale.time(x) - placed.start).scaled(speed) + play.skip).ticks() / lap.ticks();
            for count in along(shown.min)..=along(shown.max) {
                let x = |into: Time| {
                    scale.x(placed.start + (lap * count + into - play.skip).scaled(speed.recip()))
                };
                if rect.x_range().shrink(3.0).contains(x(Time::ZERO)) {
                    painter.vline(
                        x(Time::ZERO),
                        rect.bottom() - 5.0..=rect.bottom(),
                        Stroke::new(1.0, theme::TEXT_WEAK),
                    );
                }
                let is_backwards = (play.speed < 0.0) != (play.ping_pong && count % 2 == 1);
                for event in animation.events(play.from - Time::TICK, end).take((lap_width / 24.0) as usize) {
                    let x = x(if is_backwards { end - event.time } else { event.time - play.from });
                    if rect.x_range().shrink(4.0).contains(x) {
                        painter.add(widgets::diamond(
                            pos2(x, rect.bottom() - 4.0),
                            3.0,
                            theme::ACCENT,
                            Stroke::NONE,
                        ));
                    }
                }
            }
        }
        if rect.right() - faded > 50.0 { faded + 7.0 } else { rect.left() }
    }

    /// Its waveform, or what is wrong with its file.
    pub fn sound(&self, painter: &Painter, placed: &Placed, sound: &Sound, rect: Rect, edge: Stroke) {
        let (document, scale, color) = (self.cx.session.document(), self.bars.scale, self.color(placed));
        if let Some(problem) = self.cx.sounds.status(document, &sound.file).problem(&sound.file) {
            solid(painter, rect, theme::ERROR, Stroke { color: theme::ERROR, ..edge });
            let text = rect.shrink2(vec2(7.0, 0.0));
            widgets::paint_text(painter, text, Align2::LEFT_CENTER, &problem, theme::small(), theme::TEXT);
            return;
        }
        let is_lit = edge.color == theme::ACCENT || edge.color == theme::TEXT;
        // The outline tells the pieces of a split recording apart.
        let edge = if is_lit { edge } else { Stroke::new(1.0, color.gamma_multiply(0.4)) };
        painter.rect(rect, CORNER, color.gamma_multiply(0.08), edge, StrokeKind::Inside);
        if let Some(voice) = self.cx.sounds.voice(document, placed.start, sound) {
            let times = (scale.time(rect.left()), scale.time(rect.right()));
            paint_waveform(painter, rect.shrink2(vec2(0.0, 1.0)), &voice, times, color.gamma_multiply(0.75));
        }
    }
}
