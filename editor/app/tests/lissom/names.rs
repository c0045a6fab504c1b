//! Names from a document that the window might take for its own.

use egui::{PointerButton, vec2};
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
