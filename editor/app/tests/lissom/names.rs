//! Picking nodes and animations by name in the lists.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use lissom::{Clip, Node, Scene};

use crate::shell::pick;
use crate::stage::selected;
use crate::window::Window;

#[test]
fn a_node_or_an_animation_may_be_called_ground() {
    let mut window = Window::new(Scene::new([Node::new("ground")]));
    pick(&mut window, "ground");
    assert_eq!(selected(&window), ["ground"]);
    let below = window.rect("Add node").center() + vec2(-100.0, 120.0);
    window.clicks_at(below, PointerButton::Primary, 1);
    assert_eq!(selected(&window), [""; 0]);

    let mut window = Window::new(Scene::default().with("air", Clip::new()).with("ground", Clip::new()));
    pick(&mut window, "ground");
    assert_eq!(window.session().selection().animation.as_deref(), Some("ground"));
}

#[test]
fn what_a_search_found_stays_in_view_when_the_search_ends() {
    let nodes = (0..99).map(|index| Node::new(format!("node{index}")));
    let scene =
        (0..99).fold(Scene::new(nodes), |scene, index| scene.with(format!("clip{index}"), Clip::new()));
    let mut window = Window::new(scene);
    for (search, name) in [("Search nodes", "node77"), ("Search animations", "clip77")] {
        window.fill(search, name);
        window.click(search);
        assert!(window.shows(name), "{name}");
    }
}

#[test]
fn letters_that_come_before_a_search_has_opened_are_no_shortcuts() {
    for frames_between in [0, 1] {
        let mut window = Window::new(Scene::new([Node::new("hip")]).with("idle", Clip::new()));
        pick(&mut window, "hip");
        for (key, modifiers) in [(Key::F, Modifiers::COMMAND), (Key::I, Modifiers::NONE)] {
            let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            window.harness.input_mut().events.push(press);
            window.harness.run_steps(frames_between);
        }
        window.settle();
        assert!(window.shows("Part of a name") && !window.session().is_modified(), "{frames_between}");
    }
}
