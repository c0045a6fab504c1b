use egui::{Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use lissom::{Node, Scene, Shape};

use super::{hopping_ball, pick, row};
use crate::window::Window;

fn nodes(window: &Window) -> Vec<String> {
    let name = |node: &Node| format!("{}/{}", node.parent.as_deref().unwrap_or_default(), node.name);
    window.session().scene().nodes.iter().map(name).collect()
}

#[test]
fn a_double_click_renames_in_place_and_a_taken_name_is_refused_aloud() {
    let mut window = hopping_ball();
    window.clicks_at(row(&window, "ball").center(), PointerButton::Primary, 2);
    window.enter("lamp");
    assert!(window.shows("There is already a node `lamp`"));
    window.press("F2");
    window.enter("мяч");
    assert_eq!(nodes(&window), ["/мяч", "мяч/spot", "/lamp"]);
    window.clicks_at(row(&window, "hop").center(), PointerButton::Primary, 2);
    window.enter("jump");
    assert_eq!(window.session().clip().unwrap().0.as_ref(), "jump");
}

#[test]
fn dragging_a_node_changes_its_parent_or_its_place() {
    let mut window = hopping_ball();
    window.drag(row(&window, "lamp").center(), row(&window, "spot").center());
    assert_eq!(nodes(&window), ["/ball", "ball/spot", "spot/lamp"]);
    window.drag(row(&window, "lamp").center(), row(&window, "ball").center_top() + vec2(0.0, 2.0));
    assert_eq!(nodes(&window), ["/lamp", "/ball", "ball/spot"]);
    window.start_drag(row(&window, "spot").center(), row(&window, "lamp").center());
    window.press("Escape");
    window.release();
    assert_eq!(nodes(&window), ["/lamp", "/ball", "ball/spot"]);
}

#[test]
fn dragging_a_border_resizes_the_lower_area() {
    let mut window = hopping_ball();
    let (tab, ruler) = (window.rect("Curves"), window.rect("Ruler"));
    let border = egui::pos2(700.0, tab.top() - 1.0);
    window.drag(border, border - vec2(0.0, 100.0));
    assert!((ruler.top() - window.rect("Ruler").top() - 100.0).abs() < 3.0);
}

#[test]
fn dragging_an_animation_reorders_it() {
    let mut window = hopping_ball();
    window.drag(row(&window, "idle").center(), row(&window, "hop").center_top() + vec2(0.0, 2.0));
    assert_eq!(&*window.session().scene().animations[0].name, "idle");
}

#[test]
fn delete_acts_on_the_list_under_the_pointer() {
    let mut window = hopping_ball();
    pick(&mut window, "spot");
    window.hold(Modifiers::SHIFT);
    pick(&mut window, "lamp");
    window.hold(Modifiers::NONE);
    window.press("Delete");
    assert_eq!((nodes(&window), window.session().scene().animations.len()), (vec!["/ball".into()], 2));
    pick(&mut window, "ball");
    pick(&mut window, "idle");
    window.press("Delete");
    assert_eq!((nodes(&window).len(), window.session().scene().animations.len()), (1, 1));
}

#[test]
fn a_folded_node_hides_its_children_until_one_is_selected() {
    let mut window = hopping_ball();
    let arrow = row(&window, "ball").left_center() + vec2(20.0, 0.0);
    window.clicks_at(arrow, PointerButton::Primary, 1);
    assert!(!window.shows("spot"));
    window.editor().session.select(|selection| selection.pick_node("spot".into(), false));
    window.settle();
    assert!(window.shows("spot"));
}

#[test]
fn of_thousands_of_nodes_only_those_in_view_are_drawn_and_any_can_be_found() {
    let mut window = Window::new(Scene::new((0..5000).map(|index| Node::new(format!("bone{index}")))));
    assert!(window.harness.query_all_by_label_contains("bone").count() < 30);
    window.press("Ctrl+F");
    window.enter("NE4321");
    pick(&mut window, "bone4321");
    assert_eq!(window.session().selection().nodes, ["bone4321".into()]);
}

#[test]
fn every_shape_has_a_command_that_adds_it() {
    let mut window = Window::new(Scene::default());
    for shape in Shape::all() {
        window.run(&format!("node.add.{}", shape.name()));
        let added = window.session().selection().active_node().unwrap();
        assert_eq!(window.session().scene().node(added).unwrap().shape, Some(shape));
    }
}

#[test]
fn enter_in_a_search_picks_the_first_match() {
    let mut window = hopping_ball();
    window.press("Ctrl+F");
    window.enter("am");
    assert_eq!(window.session().selection().nodes, ["lamp".into()]);
    window.click("Search animations");
    window.enter("id");
    assert_eq!(window.session().selection().animation, Some("idle".into()));
}
