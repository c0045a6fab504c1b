//! Controls in the editor's look. They know nothing of the document.

mod buttons;
mod color;
mod ease;
mod number;
mod rows;
mod slider;
mod text;

pub use buttons::{chip, diamond, icon_button, menu_item, paint_icon, pill, primary_button, tab};
pub use color::color_field;
pub use ease::{ease_picker, paint_ease};
pub use lucide_icons::Icon;
pub use number::{Change, Number};
pub use rows::{ListRow, Mark, RowResponse, heading, property_row, section, split_evenly};
pub use slider::Slider;
pub use text::{Typing, paint_text, search_field, select_all, text_field, type_in_place, without_scrolling};
