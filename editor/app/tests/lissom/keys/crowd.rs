//! More curves than are drawn one by one.

use super::*;

const CURVES: usize = 300;
const LAST: &str = "n299/translation.y";

/// Curves between heights 0 and 1, and the last of them alone at 2.5.
fn crowd() -> Window {
    let clip = (0..CURVES).fold(Clip::new(), |clip, index| {
        let height = if index + 1 == CURVES { 2.5 } else { index as f32 / CURVES as f32 };
        clip.track(format!("n{index}/translation.y"), track(&[(0.0, height), (2.0, height), (4.0, height)]))
    });
    open_scene(Scene::new((0..CURVES).map(|index| Node::new(format!("n{index}")))).with("hop", clip))
}

#[test]
fn a_crowd_is_drawn_as_one_picture_and_then_the_editor_rests() {
    let mut window = crowd();
    let has_picture = |window: &Window| {
        window.harness.ctx.tex_manager().read().allocated().any(|(_, texture)| texture.name == "curves")
    };
    let arrives = (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        window.harness.step();
        has_picture(&window) && window.harness.try_run().is_ok()
    });
    assert!(arrives);
}

#[test]
fn the_last_curve_of_a_crowd_is_picked_by_its_line_and_dragged_by_its_key() {
    let mut window = crowd();
    window.tap(window.at(1.0, 2.5));
    assert_eq!(window.selected(LAST), [0, 1, 2]);
    window.tap(window.at(3.0, -1.0));
    window.drag(window.at(2.0, 2.5), window.at(3.0, 2.0));
    assert_points(window.points(LAST), &[(0.0, 2.5), (3.0, 2.0), (4.0, 2.5)]);
    assert_points(window.points("n0/translation.y"), &[(0.0, 0.0), (2.0, 0.0), (4.0, 0.0)]);
}
