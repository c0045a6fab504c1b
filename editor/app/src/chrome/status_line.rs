//! What the pointer can do now, or what just happened, and a few facts about the open animation.

use egui::accesskit::Role;
use egui::{Align2, FontId, Rect, Sense, Ui, WidgetInfo, vec2};

use crate::editor::Notice;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Icon};
use crate::words::{seconds, short};

pub(super) fn show(ui: &mut Ui, line: Rect, cx: &mut Cx, notice: Option<&Notice>) {
    ui.set_clip_rect(line);
    let font = FontId::proportional(12.0);
    let mut room = line.shrink2(vec2(6.0, 0.0));
    super::sound_state::show(ui, &mut room, cx, &font);
    let facts =
        format!("{} fps · {}", short(cx.session.frame_rate().per_second()), seconds(cx.session.duration()));
    let facts =
        widgets::paint_text(ui.painter(), room, Align2::RIGHT_CENTER, &facts, font.clone(), theme::TEXT_WEAK);
    room.max.x = facts.left() - 24.0;

    let (text, color) = match notice {
        Some(Notice { text, is_error }) => {
            let (icon, color) =
                if *is_error { (Icon::CircleAlert, theme::ERROR) } else { (Icon::Check, theme::TEXT) };
            widgets::paint_icon(ui.painter(), room.left_center() + vec2(6.0, 0.0), icon, 13.0, color);
            room.min.x += 20.0;
            (text.as_str(), color)
        }
        None => (&*cx.hint, theme::TEXT_WEAK),
    };
    widgets::paint_text(ui.painter(), room, Align2::LEFT_CENTER, text, font, color);
    let status = ui.interact(room, ui.make_persistent_id("status"), Sense::hover());
    status.widget_info(|| WidgetInfo::labeled(Role::Status, true, text));
}
