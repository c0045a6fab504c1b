//! A list's title, with buttons to search it and to add to it.

use std::ops::RangeBounds;

use egui::{Frame, Key, Margin, Ui};

use crate::command::Menu;
use crate::panel::Cx;
use crate::widgets::{self, Icon};
use crate::{menus, theme};

#[derive(Default)]
pub(super) struct Header {
    pub query: String,
    is_searching: bool,
    /// Whether Enter was pressed on the query in this frame, which picks the first match.
    pub is_entered: bool,
    /// Whether the query was dropped in this frame, so that what was found must be scrolled to among the rest.
    pub is_cleared: bool,
}

impl Header {
    /// `noun` names one item, and `adding` the groups of the Add menu that make one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        noun: &str,
        adding: impl RangeBounds<u8>,
        mut finds: bool,
    ) {
        let had_query = !self.query.is_empty();
        Frame::new().inner_margin(Margin { left: theme::PAD as i8, right: 8, top: 6, bottom: 0 }).show(
            ui,
            |ui| {
                widgets::heading(ui, &format!("{noun}s"), |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    let add = widgets::icon_button(ui, Icon::Plus, &format!("Add {noun}"), false);
                    menus::drop_down(&add, |ui| menus::groups(ui, cx, Menu::Add, adding));
                    if widgets::icon_button(ui, Icon::Search, &format!("Search {noun}s"), self.is_searching)
                        .clicked()
                    {
                        finds = !std::mem::take(&mut self.is_searching);
                    }
                });
                self.is_searching |= finds;
                self.is_entered = false;
                if self.is_searching {
                    let field = widgets::search_field(ui, &mut self.query, "Part of a name");
                    if finds {
                        field.request_focus();
                    }
                    let is_left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
                    self.is_searching = !is_left_by(Key::Escape);
                    self.is_entered = is_left_by(Key::Enter) && !self.query.is_empty();
                }
                if !self.is_searching {
                    self.query.clear();
                }
            },
        );
        self.is_cleared = had_query && self.query.is_empty();
    }

    pub fn matches(&self, name: &str) -> bool {
        self.query.is_empty() || name.to_lowercase().contains(&self.query.trim().to_lowercase())
    }
}
