//! Choosing one of a few options, or one of many names from a list that can be searched.

use egui::{Button, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Ui, vec2};
use lissom::Name;
use lissom_model::edits::DIRECTIONS;

use crate::widgets::{self, Icon};
use crate::{menus, theme};

/// A field that shows a choice and opens a list. `name` is for screen readers and tests.
pub fn choice_button(ui: &mut Ui, name: &str, shown: &str, width: f32) -> Response {
    let arrow = RichText::new(Icon::ChevronDown.unicode()).font(theme::icons(13.0)).color(theme::TEXT_WEAK);
    let size = vec2(width, theme::ROW);
    let button = Button::new(shown).right_text(arrow).truncate().min_size(size);
    ui.add_sized(size, button).accessible_name(name)
}

/// Fills `popup` with `names`, and returns the one that is picked. Typing narrows them, and Enter picks the first.
pub fn pick(popup: Popup, current: Option<&str>, names: impl FnOnce() -> Vec<Name>) -> Option<Name> {
    let (id, context) = (popup.get_id(), popup.ctx().clone());
    let held = context.data_mut(|data| data.remove_temp::<String>(id));
    let popup = popup.style(menus::style).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let mut query = held.unwrap_or_default();
        ui.set_width(240.0);
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let field =
            widgets::without_scrolling(ui, |ui| widgets::search_field(ui, &mut query, "Find by name"));
        if !field.has_focus() {
            field.request_focus();
        }
        ui.add_space(4.0);
        let (mut names, wanted) = (names(), query.trim().to_lowercase());
        names.retain(|name| name.to_lowercase().contains(&wanted));
        if !wanted.is_empty() {
            names.sort_by_cached_key(|name| (!name.to_lowercase().starts_with(&wanted), name.len()));
        }
        let first = names.first().filter(|_| is_entered && !wanted.is_empty()).cloned();
        ui.data_mut(|data| data.insert_temp(id, query));
        list(ui, &names, current).or(first)
    });
    shown?.inner.inspect(|_| Popup::close_id(&context, id))
}

fn list(ui: &mut Ui, names: &[Name], current: Option<&str>) -> Option<Name> {
    if names.is_empty() {
        ui.label(RichText::new("Nothing to choose").color(theme::TEXT_FAINT));
    }
    let height = names.len().min(12) as f32 * (theme::ROW + ui.spacing().item_spacing.y);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let shown = area.show_rows(ui, theme::ROW, names.len(), |ui, rows| {
        let mut picked = None;
        for name in &names[rows] {
            if widgets::menu_item(ui, name, "", current == Some(&**name)).clicked() {
                picked = Some(name.clone());
            }
        }
        picked
    });
    shown.inner
}

/// A [`choice_button`] as wide as there is room, with its list.
pub fn choose(ui: &mut Ui, name: &str, current: &str, names: impl FnOnce() -> Vec<Name>) -> Option<Name> {
    let button = choice_button(ui, name, current, ui.available_width());
    pick(Popup::menu(&button), Some(current), names)
}

/// A [`choice_button`] as wide as there is room, with a short, fixed list. Returns the option that is picked.
pub fn choose_among<'a, T>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    options: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<T> {
    let mut picked = None;
    menus::drop_down(&choice_button(ui, name, current, ui.available_width()), |ui| {
        for (label, option) in options {
            if widgets::menu_item(ui, label, "", label == current).clicked() {
                picked = Some(option);
            }
        }
    });
    picked
}

/// [`choose_among`] a node's own axes. With `none`, which is what it is called, no direction is an option too.
pub fn choose_direction(
    ui: &mut Ui,
    name: &str,
    current: Option<[f32; 3]>,
    none: Option<&str>,
) -> Option<Option<[f32; 3]>> {
    let axes =
        ["+X", "−X", "+Y", "−Y", "+Z", "−Z"].into_iter().zip(DIRECTIONS.map(|own| Some(own.to_array())));
    let options = none.map(|label| (label, None)).into_iter().chain(axes);
    let shown = match options.clone().find(|(_, own)| *own == current) {
        Some((label, _)) => label.into(),
        None => format!("{:.2}", glam::Vec3::from(current.unwrap_or_default())),
    };
    choose_among(ui, name, &shown, options)
}
