//! docs/tutorials/character.md, from start to finish. Its step in Bevy is bevy/tests/bevy/tutorial.rs.

use std::path::Path;

use egui::PointerButton;
use glam::{Quat, Vec3};
use lissom::{Blend, Clip, Interpolation, Key, Library, Motion, Node, Root, Scene, Time, Track, World};

use crate::window::Window;

fn straight<V: Into<lissom::Value>, const N: usize>(keys: [(f64, V); N]) -> Track {
    Track::new(keys.map(|(time, value)| Key::new(time, value).interpolation(Interpolation::Linear)))
}

/// A lap in which each foot is down for half the time, and slides back by `stride`. The left lands `landing` of the
/// way through.
fn gait(seconds: f64, stride: f32, landing: f64) -> Clip {
    let foot = |x: f32, landing: f64| {
        let key = |step: i32| {
            let share = (f64::from(step) / 20.0 - landing).rem_euclid(1.0) as f32;
            let (height, back) =
                (0.8 * (0.25 - (share - 0.75).abs()).max(0.0), 1.0 - (2.0 * share - 1.0).abs());
            (seconds * f64::from(step) / 20.0, [x, height - 0.9, stride * (0.5 - back)])
        };
        straight::<_, 21>(std::array::from_fn(|step| key(step as i32)))
    };
    Clip::new()
        .track("foot.l/translation", foot(0.1, landing))
        .track("foot.r/translation", foot(-0.1, landing + 0.5))
}

/// What an artist delivers. `Walk` stays on the spot at a pace of 1 a second. `Run` travels at 4, and ends with its
/// hips too high and its head `nod` degrees from where it began.
fn deliver(path: &Path, nod: f32, idle: f32) {
    let joint = |name, parent, translation| Node { translation, ..Node::child(name, parent) };
    let nodes = [
        Node::new("figure"),
        joint("hips", "figure", [0.0, 1.0, 0.0]),
        joint("head", "hips", [0.0, 0.7, 0.0]),
        joint("foot.l", "hips", [0.1, -0.9, 0.0]),
        joint("foot.r", "hips", [-0.1, -0.9, 0.0]),
    ];
    let pitch = |degrees: f32| Quat::from_rotation_x(degrees.to_radians()).to_array();
    let run = gait(0.5, 1.0, 0.4)
        .track("figure/translation", straight([(0.0, [0.0; 3]), (0.5, [0.0, 0.0, 2.0])]))
        .track("hips/translation", straight([(0.0, [0.0, 1.0, 0.0]), (0.5, [0.0, 1.01, 0.0])]))
        .track("head/rotation", straight([(0.0, pitch(0.0)), (0.25, pitch(10.0)), (0.5, pitch(nod))]));
    let idle = Clip::new().track("head/rotation", straight([(0.0, pitch(0.0)), (1.0, pitch(idle))]));
    let scene = Scene::new(nodes).with("Walk", gait(1.0, 0.5, 0.1)).with("Run", run).with("Idle", idle);
    lissom_formats::export(&scene.into(), None, path).unwrap();
}

fn command(window: &mut Window, name: &str) {
    window.press("Ctrl+K");
    window.enter(name);
}

/// Of the two controls that bear the open animation's name, the one in the list is further left.
fn click_row(window: &mut Window, name: &str, clicks: usize) {
    use egui_kittest::kittest::Queryable;
    let places = window.harness.query_all_by_label(name).map(|node| node.rect().center());
    let row = places.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
    window.clicks_at(row, PointerButton::Primary, clicks);
}

fn add(window: &mut Window, kind: &str, name: &str) {
    command(window, kind);
    let first = window.session().selection().animation.clone().unwrap();
    click_row(window, &first, 2);
    window.enter(name);
}

fn status(window: &mut Window) -> String {
    window.editor().notice.clone().unwrap().text
}

fn footfalls(scene: &Scene, clip: &str) -> Vec<(f64, String)> {
    let Some(Motion::Clip(clip)) = scene.motion(clip) else { panic!("{clip} is no clip") };
    clip.events.iter().map(|event| (event.time.seconds(), event.name.to_string())).collect()
}

/// As a game sees `hero`: its speed, and which way it looks, in degrees to its left.
fn play(library: &Library, speed: f32, yaw: f32) -> [f32; 2] {
    let (hero, rig, mut parameters) =
        (library.animation("hero").unwrap(), library.rig(), library.parameters());
    parameters.set("speed", speed).and(parameters.set("yaw", yaw)).unwrap();
    let (mut pose, mut world, lap) = (library.rest_pose(), World::default(), hero.duration_with(&parameters));
    let moved = hero.root_motion(&Root::new(rig.node("figure").unwrap()), Time::ZERO, lap * 3, &parameters);
    // When the left foot lands it is at its foremost, in the walk and the run alike, only if they are in step.
    let landing = hero.events_with(-Time::TICK, lap, &parameters).find(|own| own.name.starts_with("foot.l"));
    hero.sample_with(landing.unwrap().time, &parameters, &mut pose);
    let foot = Vec3::from(pose.translation(rig.node("foot.l").unwrap()));
    assert!(foot.abs_diff_eq(Vec3::new(0.1, -0.9, 0.25 + (speed - 1.0) / 12.0), 1e-3), "{foot}");
    world.update(&pose);
    let head = rig.node("head").unwrap();
    let side =
        Vec3::from(world.matrix(head).transform_point([1.0, 0.0, 0.0])) - Vec3::from(world.position(head));
    [moved.travel[2] / (lap * 3).seconds() as f32, side.x.min(1.0).acos().to_degrees().copysign(-side.z)]
}

#[test]
fn a_character_is_imported_mended_blended_aimed_and_revised() {
    let folder = tempfile::tempdir().unwrap();
    let [model, saved] = ["hero.glb", "hero.ron"].map(|name| folder.path().join(name));
    deliver(&model, 6.0, 5.0);
    let window = &mut Window::new(Scene::default());
    window.harness.set_size(egui::vec2(1440.0, 1800.0));
    window.press("Ctrl+O");
    window.enter(model.to_str().unwrap());

    click_row(window, "Run", 1);
    command(window, "Close the loop's seam");
    assert!(status(window).ends_with("and kept the root motion") && window.shows("2.00, at 4.00 a second"));
    let library = window.session().library().clone();
    for target in ["head/rotation", "hips/translation"].map(|own| library.rig().channel(own).unwrap()) {
        let [start, end] =
            [0.0, 0.5].map(|time| library.animation("Run").unwrap().value(target, time.into()));
        assert!(start.iter().zip(end.iter()).all(|(a, b)| (a - b).abs() < 1e-6), "{start:?} {end:?}");
    }
    command(window, "Footfalls");

    click_row(window, "Walk", 1);
    command(window, "Close the loop's seam");
    assert_eq!(status(window), "The seam is closed already");
    command(window, "Add travel from the feet");
    assert!(window.shows("1.00, at 1.00 a second"));
    command(window, "Footfalls");
    let landings =
        |left, right| [(left, "foot.l touches ground".into()), (right, "foot.r touches ground".into())];
    assert_eq!(footfalls(window.session().scene(), "Walk"), landings(0.1, 0.6));
    assert_eq!(footfalls(window.session().scene(), "Run"), landings(0.2, 0.45));

    add(window, "New blend space", "gait");
    window.fill("Add point", "Run");
    command(window, "Place the points by speed");
    let gait = Blend::space(["speed"], [("Walk", [1.0]), ("Run", [4.0])]);
    assert_eq!(window.session().scene().motion("gait"), Some(&gait.into()));

    add(window, "New clip", "left");
    click_row(window, "head", 1);
    window.fill("Rotation y", "40");
    command(window, "Make a mirrored clip");
    add(window, "New blend space", "aim");
    window.fill("Rename axis x", "yaw");
    window.click("Input right");
    window.fill("Point yaw", "-1");
    window.fill("Add point", "left");
    window.fill("Point yaw", "1");
    click_row(window, "gait", 1);
    add(window, "New layers", "hero");
    window.fill("Add layer", "aim");
    window.click("Mode of aim");
    let modes = window.rect("Override");
    window.clicks_at(modes.center() + egui::vec2(0.0, modes.height()), PointerButton::Primary, 1);
    window.press("Ctrl+S");
    window.enter(saved.to_str().unwrap());

    let assert_plays = || {
        let library = lissom_formats::load_library(&saved).unwrap();
        // Halfway, a lap goes 1.5 in 0.75 s.
        for (speed, yaw, expected) in
            [(1.0, 0.0, [1.0, 0.0]), (2.5, 1.0, [2.0, 40.0]), (4.0, -1.0, [4.0, -40.0])]
        {
            let found = play(&library, speed, yaw);
            assert!(
                (0..2).all(|own| (found[own] - expected[own]).abs() < 0.05),
                "{found:?} at {speed}, {yaw}"
            );
        }
    };
    assert_plays();

    let before = window.session().scene().clone();
    deliver(&model, 8.0, 20.0);
    window.press("Ctrl+I");
    window.enter(model.to_str().unwrap());
    window.click("Update");
    window.click("OK");
    window.press("Ctrl+S");
    let after = lissom_formats::load(&saved).unwrap().scene;
    for own in before.animations.iter().filter(|own| *own.name != *"Idle") {
        assert_eq!(after.motion(&own.name), Some(&own.motion), "{}", own.name);
    }
    let revised = lissom_formats::load(&model).unwrap().scene;
    assert_eq!(after.motion("Idle"), revised.motion("Idle"));
    assert_eq!(after.animations.last().map(|own| &own.motion), revised.motion("Run"));
    assert_plays();
}
