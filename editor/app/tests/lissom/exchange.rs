//! Importing, retargeting and exporting in the window, and cancelling slow work.

use std::sync::mpsc;

use egui::{PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use lissom::{Clip, Key, Motion, Node, Scene, Track};

use crate::window::Window;

/// A chain of three joints, with a clip that bends the middle one.
fn tail(prefix: &str, degrees: f32) -> Scene {
    let name = |joint: &str| format!("{prefix}:{joint}");
    let joint = |own, parent| Node { translation: [0.0, 1.0, 0.0], ..Node::child(name(own), name(parent)) };
    let bend = Track::new([Key::new(0.0, 0.0), Key::new(1.0, degrees)]);
    Scene::new([Node::new(name("base")), joint("bend", "base"), joint("tip", "bend")])
        .with(format!("{prefix}_wag"), Clip::new().track(&*name("bend/angles.z"), bend))
}

#[test]
fn a_file_is_imported_revised_retargeted_and_exported() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new(tail("dog", 10.0)));
    let path = folder.path().join("cat.ron");
    for degrees in [45.0, 90.0] {
        lissom_formats::save(&tail("cat", degrees).into(), &path).unwrap();
        window.editor().import(path.clone());
        window.settle();
    }
    window.click("Update");
    assert_eq!(window.session().scene().motion("cat_wag"), tail("cat", 90.0).motion("cat_wag"));

    window.run("clip.retarget");
    window.click("dog:tip follows");
    window.enter("stays");
    assert!(window.shows("2 of 3 joints follow"));
    window.press("Enter");
    window.editor().session.seek(lissom::Time::SECOND);
    let session = window.session();
    let tip = session.world().position(session.library().rig().node("dog:tip").unwrap());
    assert!(glam::Vec3::from(tip).abs_diff_eq([-1.0, 1.0, 0.0].into(), 1e-5), "{tip:?}");

    let (path, open) = (folder.path().join("dog.glb"), session.selection().animation.clone());
    window.editor().export_to(path.clone(), open);
    window.settle();
    let exported = lissom_formats::load(path).unwrap().scene.animations;
    assert!(matches!(&exported[..], [only] if matches!(only.motion, Motion::Clip(_))));
}

#[test]
fn cancelling_slow_work_tells_it_to_stop_and_drops_its_result() {
    let (mut window, (sender, stopped)) = (Window::new(tail("dog", 10.0)), mpsc::channel());
    let work = move |progress: &lissom_formats::Progress| {
        while progress.report(0.5).is_ok() {
            std::thread::yield_now();
        }
        sender.send(()).unwrap();
    };
    window.editor().in_background("Counting", work, |editor, ()| editor.say("Counted"));
    window.harness.run_steps(4);
    assert!(window.shows("Counting"));
    window.harness.get_by_label("Cancel").click();
    window.settle();
    stopped.recv().unwrap();
    window.settle();
    assert_eq!(window.editor().notice, None);
}

#[test]
fn an_import_drops_the_selection_and_its_dialog_returns_to_the_folder() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new(tail("dog", 10.0)));
    let path = folder.path().join("lamp.ron");
    lissom_formats::save(&Scene::new([Node::new("lamp")]).into(), &path).unwrap();
    crate::shell::pick(&mut window, "dog:tip");
    window.press("Ctrl+I");
    window.enter(path.to_str().unwrap());
    assert!(window.session().selection().nodes.is_empty());
    assert!(window.shows("Imported lamp.ron. 1 new node."));
    window.press("Ctrl+I");
    assert!(window.shows("lamp.ron"));
}

#[test]
fn an_imported_model_is_framed_by_its_mesh_and_not_by_its_joints() {
    let text = r#"(version: 1, nodes: [(name: "top"), (name: "globe", parent: "top", shape: Sphere(radius: 50.0))],
        animations: {"turn": Clip(tracks: {"globe/translation.x": (keys: [(time: 0.0, value: 0.0), (time: 1.0, value: 0.1)])})})"#;
    let (folder, mut maker) =
        (tempfile::tempdir().unwrap(), Window::new(lissom_formats::from_ron(text).unwrap()));
    let path = folder.path().join("globe.glb");
    maker.editor().export_to(path.clone(), None);
    maker.settle();

    let mut window = Window::new(tail("dog", 10.0));
    window.editor().import(path);
    window
        .wait_until(|window| window.session().scene().nodes.len() > 3 && !window.shows("Loading the model…"));
    let stage = window.rect("Stage");
    for (down, picked) in [(0.1, vec!["globe"]), (0.45, vec![])] {
        window.clicks_at(stage.center() + vec2(0.0, down * stage.height()), PointerButton::Primary, 1);
        assert_eq!(crate::stage::selected(&window), picked);
    }
}
