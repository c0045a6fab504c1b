//! Controls in the editor's look. They know nothing of the document.

mod buttons;
mod color;
mod ease;
mod number;
mod rows;
mod signs;
mod slider;
mod text;

pub use buttons::{chip, icon_button, menu_item, pill, tab};
pub use color::color_field;
pub use ease::{ease_picker, paint_ease};
pub use lucide_icons::Icon;
pub use number::{Change, Number};
pub use rows::{ListRow, Mark, heading, next_label, property_row, section, split_evenly};
pub use signs::{diamond, paint_icon, paint_marquee};
pub use slider::Slider;
pub use text::{
    Typing, click_to_type, paint_text, search_field, select_all, text_field, type_in_place, without_scrolling,
};
