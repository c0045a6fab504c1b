//! Text that is cut to fit, and text that is typed.

use egui::accesskit::Role;
use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, Context, CursorIcon, FontId, Frame, Id, Key, Margin, Modifiers, Painter, Rect,
    Response, RichText, ScrollArea, Sense, Stroke, TextEdit, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::theme;

/// Paints one line within `rect`, ending in an ellipsis if it is too long, and returns where it went.
pub fn paint_text(
    painter: &Painter,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    color: Color32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = painter.layout_job(job);
    let place = align.align_size_within_rect(galley.size(), rect);
    if rect.width() >= 10.0 {
        painter.galley(place.min, galley, color);
    }
    place
}

/// Selects the first `length` characters of a text field.
pub fn select_all(context: &Context, id: Id, length: usize) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
    state.store(context, id);
}

#[derive(Debug, PartialEq, Eq)]
pub enum Typing {
    /// There is no field; draw what it stands for.
    Closed,
    Open,
    /// The field has closed on different text.
    Done(String),
}

/// Shows a text field in `rect` for as long as `id` has the focus. Enter, Tab or a click elsewhere accepts what
/// was typed, and Esc drops it.
pub fn type_in_place(ui: &mut Ui, id: Id, rect: Rect, name: &str, align: Align, initial: &str) -> Typing {
    let has_focus = |ui: &Ui| ui.memory(|memory| memory.has_focus(id));
    // The text, and what it was at first: the value behind it may move meanwhile.
    let mut held = ui.data_mut(|data| data.remove_temp::<(String, String)>(id));
    let was_open = has_focus(ui);
    if was_open {
        let (text, _) = held.get_or_insert_with(|| {
            select_all(ui.ctx(), id, initial.chars().count());
            (initial.to_owned(), initial.to_owned())
        });
        let frame = Frame::new().fill(theme::BACKGROUND).stroke(Stroke::new(1.0, theme::ACCENT));
        let field = TextEdit::singleline(text)
            .id(id)
            .frame(frame.corner_radius(theme::RADIUS).inner_margin(Margin::symmetric(4, 0)))
            .align(Align2([align, Align::Center]))
            .desired_width(rect.width())
            .min_size(rect.size());
        ui.new_child(UiBuilder::new().max_rect(rect)).add(field).accessible_name(name);
    }
    match held {
        Some(held) if has_focus(ui) => {
            ui.data_mut(|data| data.insert_temp(id, held));
        }
        Some((text, first)) => {
            // Esc is used up, or it would close the dialog around the field too.
            let is_dropped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            if text != first && !is_dropped {
                return Typing::Done(text);
            }
            ui.ctx().request_repaint();
        }
        None => {}
    }
    if was_open { Typing::Open } else { Typing::Closed }
}

/// For a text field in a popup. Typing asks for the cursor to be scrolled into view, and the panel from which the
/// popup opened would obey.
pub fn without_scrolling<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::neither().id_salt("still").show(ui, contents).inner
}

/// A field with a magnifying glass, as wide as there is room.
pub fn search_field(ui: &mut Ui, text: &mut String, hint: &'static str) -> Response {
    let glass = RichText::new(Icon::Search.unicode()).font(theme::icons(13.0)).color(theme::TEXT_FAINT);
    let frame = Frame::new().fill(theme::BACKGROUND).corner_radius(theme::RADIUS);
    let field = TextEdit::singleline(text)
        .prefix(glass)
        .hint_text(RichText::new(hint).color(theme::TEXT_FAINT))
        .frame(frame.inner_margin(Margin::symmetric(8, 4)))
        .align(Align2::LEFT_CENTER)
        .desired_width(f32::INFINITY)
        .min_size(vec2(0.0, theme::ROW));
    ui.add(field).accessible_name(hint)
}

/// Text in `rect` that a click opens for typing. `closed` draws it until then. Returns what was typed over it.
pub fn click_to_type(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    text: &str,
    closed: impl FnOnce(&Ui, &Response),
) -> Option<String> {
    let id = ui.make_persistent_id(name);
    match type_in_place(ui, id, rect, name, Align::Min, text) {
        Typing::Done(typed) => return Some(typed),
        Typing::Open => {}
        Typing::Closed => {
            let response = ui.interact(rect, id, Sense::click()).on_hover_cursor(CursorIcon::Text);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
            closed(ui, &response);
            if response.clicked() {
                response.request_focus();
            }
        }
    }
    None
}

/// A field for a name, in the rest of the line. Returns what was typed, once it is accepted.
pub fn text_field(ui: &mut Ui, name: &str, text: &str) -> Option<String> {
    let rect = ui.available_rect_before_wrap();
    click_to_type(ui, rect, name, text, |ui, response| {
        let (painter, room) = (ui.painter(), rect.shrink2(vec2(5.0, 0.0)));
        painter.rect_filled(
            rect,
            theme::RADIUS,
            if response.hovered() { theme::HOVER } else { theme::FIELD },
        );
        paint_text(painter, room, Align2::LEFT_CENTER, text, theme::body(), theme::TEXT);
    })
}
