use glam::Vec3;
use lissom::{
    Aim, Blend, Cascade, Clip, Key, Layer, LayerMode, Node, Play, Reach, Scene, Shape, Timeline, Track, Tween,
};
use lissom_model::edits::{self, NodePlace};
use lissom_model::{Draft, Edited, Session};

/// A scene that refers to `node`, its property `glow` and `clip` in every way that there is.
fn tangled(node: &str, glow: &str, clip: &str) -> Scene {
    let track = || Track::new([Key::new(0.0, 0.0), Key::new(1.0, 1.0)]);
    let nodes = [
        Node {
            properties: vec![(glow.into(), 0.0.into())],
            shape: Some(Shape::Sphere { radius: 1.0 }),
            ..Node::new(node)
        },
        Node::child("child", node),
        Node { aim: Some(Aim::new(node)), ..Node::new("eye") },
        Node::new("arm"),
        Node::child("elbow", "arm"),
        Node {
            reach: Some(Reach { pole: Some(node.into()), ..Reach::new("child") }),
            ..Node::child("hand", "elbow")
        },
    ];
    let layer = Layer {
        mask: Some(vec![(node.into(), 1.0)]),
        mode: LayerMode::AddFrom(clip.into()),
        ..Layer::new(clip)
    };
    let story = Timeline::new()
        .tween(format!("{node}/{glow}"), 1.0, 0.5)
        .cascade(Cascade::each(0.25, [node, "child"], Tween::to("*/opacity", 0.0, 0.5)))
        .then(Play::new("other").on(node))
        .play(clip)
        .then(Play::new("mix").set(clip, 2.0))
        .label("end");
    Scene::new(nodes)
        .with("story", story)
        .with(clip, Clip::new().track(format!("{node}/radius"), track()).track("eye/aim", track()))
        .with("other", Clip::new().track("hand/opacity", track()))
        .with("mix", Blend::mix([(clip, 1.0), ("other", 1.0)]))
        .with("space", Blend::space(["x"], [(clip, [0.0]), ("other", [1.0])]))
        .with("layers", Blend::Layers { base: "other".into(), layers: vec![layer] })
}

fn edited(edit: impl FnOnce(&mut Draft) -> Edited) -> Session {
    let mut session = Session::new(tangled("ball", "glow", "grow").into()).unwrap();
    session.select(|selection| selection.nodes = vec!["ball".into()]);
    session.edit("Edit", edit).unwrap();
    session
}

fn story_length(session: &Session) -> f64 {
    session.library().animation("story").unwrap().label("end").unwrap().seconds()
}

#[test]
fn a_rename_gives_the_scene_that_was_written_with_the_new_name() {
    let session = edited(|draft| edits::rename_node(draft, "ball", " шар/1.x "));
    assert_eq!(*session.scene(), tangled("шар/1.x", "glow", "grow"));
    assert_eq!(session.selection().nodes, ["шар/1.x".into()]);
    let session = edited(|draft| edits::rename_animation(draft, "grow", "swell"));
    assert_eq!(*session.scene(), tangled("ball", "glow", "swell"));
    let session = edited(|draft| edits::rename_property(draft, "ball", "glow", "shine"));
    assert_eq!(*session.scene(), tangled("ball", "shine", "grow"));
}

#[test]
fn a_name_that_is_empty_taken_or_reserved_is_refused() {
    let mut session = edited(|_| Ok(()));
    for name in [" ", "arm", "*"] {
        session.edit("Rename", |draft| edits::rename_node(draft, "ball", name)).unwrap_err();
    }
    for name in ["radius", "weights", "a.b"] {
        session.edit("Rename", |draft| edits::rename_property(draft, "ball", "glow", name)).unwrap_err();
    }
    session.edit("Rename", |draft| edits::rename_animation(draft, "grow", "mix")).unwrap_err();
    assert!(!session.is_modified());
}

#[test]
fn deleting_takes_every_reference_along_and_moves_nothing_in_time() {
    let session = edited(edits::delete_nodes);
    let text = lissom_formats::to_ron(session.document());
    assert!(!text.contains("ball") && !text.contains("child") && !text.contains("aim"), "{text}");
    assert_eq!(story_length(&session), 4.25);

    let session = edited(|draft| {
        draft.selection.open(Some("grow".into()));
        edits::delete_animation(draft)
    });
    assert!(!lissom_formats::to_ron(session.document()).contains("grow"));
    assert_eq!(story_length(&session), 4.25);
}

#[test]
fn any_animation_can_be_deleted_unless_it_is_all_that_a_blend_has() {
    for seed in 0..20 {
        let (mut session, mut random) = (edited(|_| Ok(())), fastrand::Rng::with_seed(seed));
        while let Some(source) = random.choice(session.scene().animations.clone()) {
            session.select(|selection| selection.open(Some(source.name)));
            if let Err(refusal) = session.edit("Delete", edits::delete_animation) {
                let (open, text) = (session.selection().animation.as_deref().unwrap(), refusal.to_string());
                let expected = |blend| format!("`{blend}` blends only `{open}`, so delete that first");
                assert!(text == expected("space") || text == expected("layers"), "{text}");
            }
        }
    }
}

#[test]
fn another_shape_keeps_the_parameters_that_it_shares() {
    let drives_radius =
        |session: &Session| lissom_formats::to_ron(session.document()).contains("ball/radius");
    let session = edited(|draft| edits::set_shape(draft, "ball", Some(Shape::Disc { radius: 0.5 })));
    assert_eq!(session.scene().nodes[0].shape, Some(Shape::Disc { radius: 1.0 }));
    assert!(drives_radius(&session));
    assert!(!drives_radius(&edited(|draft| edits::set_shape(draft, "ball", None))));
}

#[test]
fn a_node_keeps_its_place_in_the_world_under_a_new_parent_but_cannot_go_under_its_own_child() {
    let nodes = [
        Node { translation: [1.0, 0.0, 0.0], angles: [0.0, 0.0, 90.0], scale: [2.0; 3], ..Node::new("arm") },
        Node { translation: [1.0, 4.0, 0.0], ..Node::new("cup") },
    ];
    let mut session = Session::new(Scene::new(nodes).into()).unwrap();
    let mut put = |node: &str, parent: &str| {
        session
            .edit("Move", |draft| edits::move_nodes(draft, &[node.into()], &NodePlace::Inside(parent.into())))
    };
    put("cup", "arm").unwrap();
    assert_eq!(put("arm", "cup").unwrap_err().to_string(), "`arm` cannot go inside itself");
    let cup = session.scene().node("cup").unwrap();
    assert!(Vec3::from(cup.translation).abs_diff_eq(Vec3::new(2.0, 0.0, 0.0), 1e-5));
    assert!(Vec3::from(cup.scale).abs_diff_eq(Vec3::splat(0.5), 1e-5));
}

#[test]
fn a_duplicate_has_its_own_children_and_tracks() {
    let session = edited(edits::duplicate_nodes);
    assert_eq!(session.scene().node("child2").unwrap().parent.as_deref(), Some("ball2"));
    let channel = session.library().rig().channel("ball2/radius").unwrap();
    assert!(session.library().animation("grow").unwrap().drives(channel));
}
