use glam::Vec3;
use lissom::{Clip, Motion, Node, Scene};
use lissom_model::{Session, edits};

use super::{arm, open, position};

fn bent_arm(selected: &str) -> Session {
    let mut scene = arm().with("clip", Clip::new());
    scene.node_mut("elbow").unwrap().angles = [0.0, 50.0, 0.0];
    let mut session = open(scene, "clip");
    session.select(|selection| selection.nodes = vec![selected.into()]);
    session
}

#[test]
fn a_new_reach_and_pole_move_nothing_until_the_target_does() {
    let mut session = bent_arm("hand");
    let before = ["elbow", "hand"].map(|node| position(&session, node));
    session.edit("", edits::add_reach).unwrap();
    session.edit("", |draft| edits::add_pole(draft, &"hand".into())).unwrap();
    for (node, before) in ["elbow", "hand"].into_iter().zip(before) {
        assert!(position(&session, node).abs_diff_eq(before, 1e-5));
    }
    let goal = [0.5, 1.0, 0.2];
    session.edit("", |draft| edits::set_property(draft, &"hand_target/translation".into(), &goal)).unwrap();
    assert!(position(&session, "hand").abs_diff_eq(goal.into(), 1e-5));
}

#[test]
fn a_new_aim_moves_nothing_and_its_keyed_weight_goes_with_it() {
    let mut session = bent_arm("elbow");
    let before: Vec3 = position(&session, "hand");
    session.edit("", edits::add_aim).unwrap();
    assert!(position(&session, "hand").abs_diff_eq(before, 1e-5));
    session.edit("", |draft| edits::set_property(draft, &"elbow/aim".into(), &[0.5])).unwrap();
    assert_eq!(session.clip().unwrap().1.tracks.len(), 1);
    session.edit("", |draft| edits::set_aim(draft, "elbow", None)).unwrap();
    assert!(matches!(session.motion(), Some(Motion::Clip(clip)) if clip.tracks.is_empty()));
}

#[test]
fn a_reach_without_two_bones_is_refused() {
    let mut session = bent_arm("elbow");
    let refusal = session.edit("", edits::add_reach).unwrap_err().to_string();
    assert!(refusal.contains("grandparent") && !session.is_modified());
}

#[test]
fn a_new_aims_target_is_clear_of_a_figure_in_centimetres() {
    let head = Node { translation: [0.0, 170.0, 0.0], ..Node::child("head", "figure") };
    let mut session = Session::new(Scene::new([Node::new("figure"), head]).into()).unwrap();
    session.select(|selection| selection.pick_node("head".into(), false));
    session.edit("", edits::add_aim).unwrap();
    assert_eq!(position(&session, "head_look"), Vec3::new(0.0, 170.0, 170.0));
}
