//! The window around the editing panels: files, lists, the inspector, the transport and shortcuts.

mod disk;
mod files;
mod inspector;
mod kills;
#[cfg(target_os = "linux")]
mod kills_of_window;
mod lists;
mod recovery;
mod shortcuts;
mod small_window;
mod transport;

use lissom::{Clip, Interpolation, Key, Node, Scene, Track};

use crate::window::Window;

/// A ball with a spot and a lamp. The clip `hop` lifts the ball from 0 to 2, linearly over two seconds.
fn hopping_ball() -> Window {
    let keys = [0.0, 0.5, 2.0].map(|at| Key::new(at, at as f32).interpolation(Interpolation::Linear));
    let hop = Clip::new().track("ball/translation.y", Track::new(keys));
    let nodes = [Node::new("ball"), Node::child("spot", "ball"), Node::new("lamp")];
    Window::new(Scene::new(nodes).with("hop", hop).with("idle", Clip::new()))
}

fn shown(window: &Window, target: &str) -> f32 {
    window.session().value(&target.into()).unwrap()[0]
}

/// The row with this name in the lists on the left, above the lower area.
fn row(window: &Window, name: &str) -> egui::Rect {
    use egui_kittest::kittest::Queryable;
    let found = window.harness.get_all_by_label(name).map(|node| node.rect());
    found.filter(|rect| rect.left() < 10.0).min_by(|a, b| a.top().total_cmp(&b.top())).unwrap()
}

pub fn pick(window: &mut Window, name: &str) {
    window.clicks_at(row(window, name).center(), egui::PointerButton::Primary, 1);
}

/// For an editor with no window.
pub fn finish_saving(editor: &mut lissom_editor::Editor) {
    while editor.is_saving() {
        std::thread::yield_now();
        editor.follow_save();
    }
}

/// The hidden drafts in `folder`.
fn drafts(folder: &std::path::Path) -> Vec<std::fs::DirEntry> {
    let entries = folder.read_dir().unwrap().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with('.')).collect()
}
