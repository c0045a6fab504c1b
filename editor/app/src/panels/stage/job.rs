//! An export that runs on other threads while editing goes on.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use egui::{ProgressBar, Ui};
use lissom_stage::export::{self, Error, Plan, Progress, Report, Settings};

use super::tools;
use crate::editor::Editor;
use crate::panel::Cx;
use crate::widgets::Icon;
use crate::{theme, widgets};

pub struct Job {
    name: String,
    frames: i64,
    progress: Arc<Progress>,
    worker: Option<JoinHandle<Result<Report, Error>>>,
}

impl Job {
    /// It exports the document as it is now.
    pub fn start(cx: &Cx, settings: Settings) -> Self {
        let (document, library) = (cx.session.document().clone(), cx.session.library().clone());
        let name = settings.output.file_name().unwrap_or_default().display().to_string();
        let frames = Plan::new(&settings, &library, cx.session.end()).map_or(1, |plan| plan.frame_count());
        let progress = Arc::<Progress>::default();
        let (shared, sounds) = (progress.clone(), cx.sounds.bank.clone());
        let worker = thread::spawn(move || export::run(&document, &library, &sounds, &settings, &shared));
        Self { name, frames, progress, worker: Some(worker) }
    }

    /// Tells whether it is still running.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        if let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) {
            let (name, outcome) =
                (self.name.clone(), worker.join().unwrap_or(Err(Error::Driver("it crashed".into()))));
            cx.act(move |editor| tell(editor, &name, outcome));
            return false;
        }
        let done = self.progress.frames.load(Ordering::Relaxed);
        tools::note(ui, Icon::Film, theme::ACCENT, |ui| {
            ui.label(format!("Exporting {}", self.name));
            ui.add(
                ProgressBar::new(done as f32 / self.frames as f32)
                    .desired_width(140.0)
                    .desired_height(6.0)
                    .fill(theme::ACCENT),
            );
            ui.weak(format!("{done} of {}", self.frames));
            if widgets::chip(ui, "Cancel", false).clicked() {
                self.progress.cancel.store(true, Ordering::Relaxed);
            }
        });
        ui.request_repaint_after(Duration::from_millis(250));
        true
    }
}

/// Quitting cancels the export, and waits for it to remove what it had begun.
impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel.store(true, Ordering::Relaxed);
        _ = self.worker.take().map(JoinHandle::join);
    }
}

fn tell(editor: &mut Editor, name: &str, outcome: Result<Report, Error>) {
    match outcome {
        Ok(report) if report.warnings.is_empty() => editor.say(format!("Exported {name}: {}", report.plan)),
        Ok(report) => editor.alert(format!("Exported {name} with warnings"), report.warnings.join("\n")),
        Err(Error::Cancelled) => editor.say("Export cancelled; nothing was written"),
        Err(error) => editor.alert(format!("Could not export {name}"), error),
    }
}
