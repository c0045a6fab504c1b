//! A window to test in. Each gesture runs the frames that it takes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use lissom_editor::shortcut::Shortcut;
use lissom_editor::{App, Editor};
use lissom_formats::Document;
use lissom_model::Session;

pub struct Window {
    pub harness: Harness<'static, App>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    /// 1440 by 900, with frames 1/60 s apart.
    pub fn new(document: impl Into<Document>) -> Self {
        let session = Session::new(document.into()).unwrap();
        let builder = Harness::builder().with_size([1440.0, 900.0]).with_step_dt(1.0 / 60.0);
        let mut window = Self { harness: builder.build_eframe(|context| App::new(context, session)) };
        window.settle();
        window
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.harness.state_mut().editor
    }

    pub fn session(&self) -> &Session {
        &self.harness.state().editor.session
    }

    /// Lets queued actions run and their results be drawn.
    pub fn settle(&mut self) {
        let mut quiet_frames = 0;
        while quiet_frames < 4 {
            // Work on another thread may end in any frame, and what it leads to takes a few more.
            let was_working = self.harness.state().is_working();
            self.harness.step();
            quiet_frames += 1;
            if was_working || self.harness.state().is_working() {
                quiet_frames = 0;
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        }
    }

    /// Runs frames until another thread has made `is_done` true.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..3_000 {
            self.settle();
            if is_done(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never happened; the status line says {:?}", self.editor().notice);
    }

    /// Runs frames until work on another thread brings up a text with `label` in it.
    pub fn wait_for(&mut self, label: &str) {
        let is_shown = (0..5000).any(|_| {
            self.settle();
            self.harness.query_all_by_label_contains(label).next().is_some()
        });
        assert!(is_shown, "`{label}` never showed");
        self.settle();
    }

    /// Where the control with this name is.
    pub fn rect(&self, name: &str) -> Rect {
        self.harness.get_by_label(name).rect()
    }

    pub fn shows(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    /// Runs a command as a menu would.
    pub fn run(&mut self, id: &str) {
        let App { editor, commands, .. } = self.harness.state_mut();
        commands.get(id).run(editor);
        self.settle();
    }

    /// Presses a shortcut such as `Ctrl+Z`.
    pub fn press(&mut self, keys: &str) {
        let shortcut = Shortcut::parse(keys).unwrap().to_egui();
        self.harness.key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
        self.settle();
    }

    /// Types into the field that has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.settle();
        self.press("Enter");
    }

    /// Clicks the field with this name, and enters `text`.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.enter(text);
    }

    pub fn drop_file(&mut self, path: impl Into<PathBuf>) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.settle();
    }

    /// Keeps these keys down until the next call.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.step();
    }

    pub fn move_to(&mut self, place: Pos2) {
        self.harness.hover_at(place);
        self.harness.run_steps(2);
    }

    /// Presses or releases a button where the pointer is.
    pub fn button(&mut self, button: PointerButton, pressed: bool) {
        let (pos, modifiers) = self.harness.ctx.input(|input| (input.pointer.latest_pos(), input.modifiers));
        self.harness.event(Event::PointerButton { pos: pos.unwrap(), button, pressed, modifiers });
        self.harness.step();
    }

    /// Clicks `count` times, long enough after any earlier click to stand apart from it.
    pub fn clicks_at(&mut self, place: Pos2, button: PointerButton, count: usize) {
        self.harness.input_mut().time = Some(self.harness.ctx.time() + 1.0);
        self.move_to(place);
        for _ in 0..count {
            self.button(button, true);
            self.button(button, false);
        }
        self.settle();
    }

    pub fn click(&mut self, name: &str) {
        self.clicks_at(self.rect(name).center(), PointerButton::Primary, 1);
    }

    /// Presses at `from` and moves to `to` in a few steps, without releasing.
    pub fn start_drag(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.button(PointerButton::Primary, true);
        for share in [0.3, 0.7, 1.0] {
            self.move_to(from.lerp(to, share));
        }
    }

    pub fn release(&mut self) {
        self.button(PointerButton::Primary, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.start_drag(from, to);
        self.release();
    }
}
