//! A file dialog of our own, for where the desktop has none. A whole path can be typed into its one field.

use std::path::{Path, PathBuf};

use egui::{Align, Align2, Key, Layout, Margin, Modifiers, ScrollArea, TextEdit, Ui};

use super::buttons;
use crate::editor::FileRequest;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Icon, ListRow, Mark};

pub(super) struct Browser {
    request: FileRequest,
    folder: PathBuf,
    /// Folders first, each with whether it is one.
    entries: Vec<(String, bool)>,
    name: String,
    /// Whether the field's text should be selected, so that typing replaces it.
    is_name_fresh: bool,
    problem: String,
    /// The file that accepting once more will replace.
    replacing: Option<PathBuf>,
}

/// Adds the request's extension to a name to save under, unless it has one.
pub(super) fn with_extension(path: PathBuf, request: &FileRequest) -> PathBuf {
    match request.extensions.first() {
        Some(extension) if request.save_as.is_some() && !is_wanted(&path, request) => {
            path.with_added_extension(extension)
        }
        _ => path,
    }
}

fn is_wanted(path: &Path, request: &FileRequest) -> bool {
    path.extension()
        .is_some_and(|own| request.extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

impl Browser {
    pub fn new(request: FileRequest, folder: PathBuf) -> Self {
        let mut browser = Self {
            request,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: String::new(),
            is_name_fresh: true,
            problem: String::new(),
            replacing: None,
        };
        browser.enter(&folder);
        browser
    }

    pub fn show(mut self, ui: &mut Ui, cx: &mut Cx) -> Option<Self> {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        ui.heading(self.request.title);
        self.location(ui);
        let mut is_accepted = self.list(ui, isize::from(down) - isize::from(up)) || enter;
        self.name_field(ui);

        let mut is_cancelled = false;
        buttons::row(ui, |ui| {
            let verb = if self.request.save_as.is_some() { "Save" } else { "Open" };
            is_accepted |= buttons::primary(ui, self.replacing.as_ref().map_or(verb, |_| "Replace"), true);
            is_cancelled = buttons::plain(ui, "Cancel");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(egui::RichText::new(&self.problem).color(theme::WARNING)).truncate());
            });
        });
        if is_accepted {
            ui.ctx().request_repaint();
            if let Some(path) = self.accept() {
                cx.act(|editor| (self.request.then)(editor, path));
                return None;
            }
        }
        (!is_cancelled).then_some(self)
    }

    fn location(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            for (icon, name, place) in
                [(Icon::ArrowUp, "Up", parent), (Icon::House, "Home", std::env::home_dir())]
            {
                if let (true, Some(place)) = (widgets::icon_button(ui, icon, name, false).clicked(), place) {
                    self.enter(&place);
                }
            }
            let (room, text) = (ui.available_rect_before_wrap(), self.folder.to_string_lossy());
            widgets::paint_text(
                ui.painter(),
                room,
                Align2::LEFT_CENTER,
                &text,
                theme::body(),
                theme::TEXT_WEAK,
            );
        });
    }

    /// Moves the choice by `step` rows. Returns whether an entry was opened.
    fn list(&mut self, ui: &mut Ui, step: isize) -> bool {
        let height = (ui.ctx().content_rect().height() * 0.38).round();
        let mut area =
            ScrollArea::vertical().id_salt(&self.folder).max_height(height).min_scrolled_height(height);
        if step != 0 && !self.entries.is_empty() {
            let current = self.entries.iter().position(|(name, _)| *name == self.name);
            let index = current.map_or(0, |own| own.saturating_add_signed(step).min(self.entries.len() - 1));
            self.propose(self.entries[index].0.clone());
            area = area.vertical_scroll_offset((index as f32 * theme::ROW - height / 2.0).max(0.0));
        }
        let mut clicked = None;
        let ground = egui::Frame::new().fill(theme::PANEL).corner_radius(theme::RADIUS);
        ground.inner_margin(Margin::symmetric(0, 4)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.auto_shrink(false).show_rows(ui, theme::ROW, self.entries.len(), |ui, rows| {
                if self.entries.is_empty() {
                    let text =
                        format!("No folders here, and no {} files", self.request.extensions.join(", "));
                    widgets::paint_text(
                        ui.painter(),
                        ui.clip_rect(),
                        Align2::CENTER_CENTER,
                        &text,
                        theme::body(),
                        theme::TEXT_FAINT,
                    );
                }
                for (name, is_folder) in &self.entries[rows] {
                    let mark = Mark::Icon(if *is_folder { Icon::Folder } else { Icon::File });
                    let row = ListRow { name, mark, is_selected: *name == self.name, ..ListRow::default() };
                    let row = row.show(ui, ui.make_persistent_id(name)).response;
                    if row.clicked() {
                        clicked = Some((name.clone(), row.double_clicked()));
                    }
                }
            });
        });
        clicked.is_some_and(|(name, is_opened)| {
            self.propose(name);
            is_opened
        })
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let id = ui.make_persistent_id("name");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_name_fresh) {
            widgets::select_all(ui.ctx(), id, self.name.chars().count());
        }
        ui.memory_mut(|memory| memory.request_focus(id));
        let field = TextEdit::singleline(&mut self.name).id(id).hint_text("A file's name, or a whole path");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 6)));
        if field.accessible_name("File name").changed() {
            self.replacing = None;
            self.problem.clear();
        }
    }

    fn propose(&mut self, name: String) {
        (self.name, self.is_name_fresh, self.replacing) = (name, true, None);
        self.problem.clear();
    }

    fn enter(&mut self, folder: &Path) {
        let listing = match std::fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(error) => return self.problem = format!("{}: {error}", folder.display()),
        };
        let entries = listing
            .flatten()
            .map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path().is_dir()));
        let is_shown = |(name, is_folder): &(String, bool)| {
            !name.starts_with('.') && (*is_folder || is_wanted(Path::new(name), &self.request))
        };
        self.entries = entries.filter(is_shown).collect();
        self.entries.sort_by_cached_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
        self.folder = folder.to_owned();
        self.propose(self.request.save_as.clone().unwrap_or_default());
    }

    /// The chosen file, unless there is a folder to enter or something to say first.
    fn accept(&mut self) -> Option<PathBuf> {
        let typed = Path::new(self.name.trim());
        let path = match (typed.strip_prefix("~"), std::env::home_dir(), self.folder.parent()) {
            (Ok(rest), Some(home), _) => home.join(rest),
            (.., Some(parent)) if typed == Path::new("..") => parent.to_owned(),
            _ => self.folder.join(typed),
        };
        if path.is_dir() {
            self.enter(&path);
            return None;
        }
        let path = with_extension(path, &self.request);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.problem = match (self.request.save_as.is_some(), path.exists()) {
            (false, false) => format!("There is no file {name} there."),
            (true, false) if !path.parent().is_some_and(Path::is_dir) => "There is no such folder.".into(),
            (true, true) if self.replacing.replace(path.clone()).as_ref() != Some(&path) => {
                format!("{name} already exists.")
            }
            _ => return Some(path),
        };
        None
    }
}
