//! The Lissom editor's window.
//!
//! Each frame, [`App`] lets the `panels`, the `chrome` around them and any open dialog read the [`Editor`] and
//! queue actions through a `panel::Cx`, and then runs the queue. Whatever can be done from a menu, the palette or
//! the keyboard is a [`command::Command`] in one of the tables in [`commands`].

mod app;
pub mod axis;
mod blend_view;
mod channels;
mod chrome;
pub mod command;
pub mod commands;
mod dialogs;
pub mod editor;
pub mod key_view;
mod menus;
mod panel;
mod panels;
mod picker;
pub mod shortcut;
pub mod sound;
mod stage_options;
pub mod theme;
mod time_axis;
pub mod view;
mod widgets;
mod words;

use std::path::PathBuf;
use std::time::Duration;

pub use app::App;
pub use editor::Editor;
use lissom_model::Session;

const APP_ID: &str = "lissom";
const ICON: &[u8] = include_bytes!("../icon.png");
const AUTOSAVE_PAUSE: Duration = Duration::from_secs(1);

/// The first sample, with a node selected so that the inspector and the curves have something to say.
fn welcome() -> Result<Session, Box<dyn std::error::Error>> {
    let sample = lissom_samples::SAMPLES[0];
    let mut session = Session::from_text(sample.name, sample.text)?;
    session.select(|selection| selection.pick_node("ball".into(), false));
    Ok(session)
}

/// Opens the window on `file`, or on the first sample, and returns when it closes.
pub fn run(file: Option<PathBuf>) -> Result<(), Box<dyn std::error::Error>> {
    let (session, warnings) = match &file {
        Some(path) => Session::open(path)?,
        None => (welcome()?, Vec::new()),
    };
    let viewport = egui::ViewportBuilder::default()
        .with_title(app::title(&session))
        .with_app_id(APP_ID)
        .with_icon(eframe::icon_data::from_png_bytes(ICON)?)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([900.0, 560.0])
        .with_drag_and_drop(true);
    let create = |context: &eframe::CreationContext| {
        let mut app = App::new(context, Session::default()).with_system_dialogs();
        app.editor.sounds = sound::Sounds::audible(&context.egui_ctx);
        app.editor.adopt(session, &warnings);
        if let Some(folder) = eframe::storage_dir(APP_ID) {
            app.editor.start_autosave(folder.join("recovery"), AUTOSAVE_PAUSE, app::waker(&context.egui_ctx));
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Lissom", options, Box::new(create))
        .map_err(|error| format!("cannot open a window: {error}").into())
}
