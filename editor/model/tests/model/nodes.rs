//! Duplicating and deleting what other things rely on.

use lissom::{
    Blend, Cascade, Clip, Key, Layer, Node, Origin, Play, Scene, Spring, Time, Timeline, Track, Tween,
};
use lissom_formats::{Document, Model};
use lissom_model::{Session, blends, edits};

fn open(document: impl Into<Document>, selected: &[&str]) -> Session {
    let mut session = Session::new(document.into()).unwrap();
    session.select(|selection| selection.nodes = selected.iter().map(|name| (*name).into()).collect());
    session
}

fn rise(node: &str, seconds: f64) -> Clip {
    let keys = [Key::new(0.0, 0.0), Key::new(seconds, 1.0)];
    Clip::new().track(format!("{node}/translation.y"), Track::new(keys))
}

fn end(session: &Session) -> Time {
    session.library().animation("story").unwrap().label("end").unwrap()
}

/// Three cards on a panel, each with an icon. The clip that was made on the first is played on each in turn.
fn cards() -> Scene {
    let card = |number| {
        let name = format!("card{number}");
        [Node::child(&*name, "panel"), Node::child(format!("icon{number}"), name)]
    };
    let deal = Cascade::each(0.25, ["card1", "card2", "card3"], Play::new("pop").on("*"));
    Scene::new((1..=3).flat_map(card).chain([Node::new("panel")]))
        .with("story", Timeline::new().cascade(deal).label("end"))
        .with("pop", rise("card1", 1.0))
}

#[test]
fn duplicating_the_node_that_a_clip_was_made_on_leaves_it_playing_on_the_others() {
    let mut session = open(cards(), &["card1"]);
    session.edit("Duplicate", edits::duplicate_nodes).unwrap();
    session.seek(end(&session));
    let height = |node: &str| session.value(&format!("{node}/translation.y").into()).unwrap()[0];
    assert_eq!(["card2", "icon2", "card4"].map(height), [1.0, 0.0, 0.0]);
}

#[test]
fn the_node_that_a_clip_was_made_on_stays_while_that_plays_on_others() {
    let refusal = open(cards(), &["card1"]).edit("Delete", edits::delete_nodes).unwrap_err();
    assert!(refusal.to_string().starts_with("`pop` was made on `card1`"), "{refusal}");
    open(cards(), &["card1", "card2", "card3"]).edit("Delete", edits::delete_nodes).unwrap();
}

#[test]
fn deleting_one_node_of_a_cascade_moves_nothing_after_it() {
    let mut session = open(cards(), &["card2"]);
    session.edit("Delete", edits::delete_nodes).unwrap();
    assert_eq!(end(&session), 1.5.into());
}

#[test]
fn deleting_an_animation_moves_nothing_though_blends_and_springs_take_other_times() {
    let inner = Timeline::new().play("short").then(Spring::to("a/translation.y", 0.0));
    let story = Timeline::new().parallel(Timeline::new().play("mix")).play("inner").label("end");
    let scene = Scene::new([Node::new("a")])
        .with("short", rise("a", 1.0))
        .with("long", rise("a", 3.0))
        .with("mix", Blend::mix([("short", 1.0), ("long", 1.0)]))
        .with("inner", inner)
        .with("story", story);
    for gone in ["long", "short"] {
        let mut session = open(scene.clone(), &[]);
        let before = end(&session);
        session.select(|selection| selection.open(Some(gone.into())));
        session.edit("Delete", edits::delete_animation).unwrap();
        assert_eq!(end(&session), before, "{gone}");
    }
}

#[test]
fn a_deleted_space_takes_the_settings_of_its_axes_along() {
    let scene = Scene::new([Node::new("a")])
        .with("gait", Blend::space(["speed"], [("walk", [0.0])]))
        .with("walk", rise("a", 1.0))
        .with("mix", Blend::mix([("gait", 1.0), ("walk", 1.0)]))
        .with("story", Timeline::new().then(Play::new("mix").set("speed", 1.0)));
    let mut session = open(scene, &[]);
    session.edit("Delete", edits::delete_animation).unwrap();
    assert_eq!(session.scene().motion("story"), Some(&Timeline::new().play("mix").into()));
}

#[test]
fn a_duplicate_has_the_same_share_of_each_layer() {
    let layer = Layer { mask: Some(vec![("a".into(), 0.5)]), ..Layer::new("up") };
    let layers = Blend::Layers { base: "still".into(), layers: vec![layer] };
    let scene = Scene::new([Node::new("a")]).with("layers", layers).with("still", Clip::new());
    let mut session = open(scene.with("up", rise("a", 1.0)), &["a"]);
    session.edit("Duplicate", edits::duplicate_nodes).unwrap();
    let Some(Blend::Layers { layers, .. }) = blends::blend(session.scene(), "layers") else { panic!() };
    assert_eq!(blends::mask_weights(session.library().rig(), &layers[0]), [0.5, 0.5]);
}

#[test]
fn a_duplicated_character_is_skinned_to_its_own_joints_and_a_lone_mesh_to_the_same() {
    let from_model = |node, own: Node| Node { origin: Some(Origin { model: 0, node }), ..own };
    let nodes = [from_model(0, Node::new("hips")), from_model(1, Node::child("skin", "hips"))];
    let document = Document { models: vec![Model::new("hero.glb")], ..Scene::new(nodes).into() };
    for (selected, model) in [("hips", 1), ("skin", 0)] {
        let mut session = open(document.clone(), &[selected]);
        session.edit("Duplicate", edits::duplicate_nodes).unwrap();
        assert_eq!(session.scene().node("skin2").unwrap().origin, Some(Origin { model, node: 1 }));
        assert_eq!(session.document().models, vec![Model::new("hero.glb"); model as usize + 1]);
    }
}

#[test]
fn removing_one_nodes_key_does_not_take_a_tween_from_the_rest_of_its_cascade() {
    let fade = Cascade::each(0.25, ["a", "b"], Tween::to("*/opacity", 0.0, 1.0));
    let mut session =
        open(Scene::new(["a", "b"].map(Node::new)).with("story", Timeline::new().cascade(fade)), &[]);
    session.seek(Time::SECOND);
    for remove in [edits::remove_key, edits::remove_tracks] {
        let refusal = session.edit("Remove", |draft| remove(draft, &"a/opacity".into())).unwrap_err();
        assert!(refusal.to_string().contains("cascade"), "{refusal}");
    }
}
