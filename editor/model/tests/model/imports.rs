//! Importing into an open document, and importing a revised file again.

use std::path::Path;

use lissom::{Blend, Cascade, Clip, Key, Motion, Name, Node, Origin, Scene, Timeline, Track, Tween};
use lissom_formats::{Document, Model};
use lissom_model::Session;
use lissom_model::edits::{self, ImportReport, Joining};

fn lift(node: &str, height: f32) -> Clip {
    Clip::new()
        .track(&*format!("{node}/translation.y"), Track::new([Key::new(0.0, 0.0), Key::new(1.0, height)]))
}

/// A model with `walk`, `run` and `jump`, which lift its hips by `height`.
fn hero(joints: &[&str], height: f32) -> Document {
    let node = |(index, name): (usize, &&str)| Node {
        parent: (index > 0).then(|| joints[0].into()),
        translation: [height, 0.0, 0.0],
        origin: Some(Origin { model: 0, node: index as u32 }),
        ..Node::new(*name)
    };
    let scene = Scene::new(joints.iter().enumerate().map(node));
    let scene =
        ["walk", "run", "jump"].into_iter().fold(scene, |scene, name| scene.with(name, lift("hips", height)));
    Document { models: vec![Model::new("/art/hero.glb")], ..scene.into() }
}

/// Joins it in the likeliest way.
fn import(session: &mut Session, incoming: Document, path: &str) -> ImportReport {
    let way = edits::joinings(session.document(), &incoming, Path::new(path)).remove(0);
    import_as(session, incoming, path, way)
}

fn import_as(session: &mut Session, incoming: Document, path: &str, way: Joining) -> ImportReport {
    let mut report = None;
    let edit = |draft: &mut lissom_model::Draft| {
        edits::import(draft, incoming, Path::new(path), way).map(|own| report = Some(own))
    };
    session.edit("Import", edit).unwrap();
    report.unwrap()
}

fn clip<'a>(session: &'a Session, name: &str) -> &'a Clip {
    let Some(Motion::Clip(clip)) = session.scene().motion(name) else { panic!("no clip {name}") };
    clip
}

fn names<const N: usize>(names: [&str; N]) -> [Name; N] {
    names.map(Name::from)
}

#[test]
fn a_copy_gets_free_names_and_its_clips_drive_its_own_nodes() {
    let mut session =
        Session::new(Scene::new([Node::new("hips")]).with("walk", lift("hips", 9.0)).into()).unwrap();
    let report = import(&mut session, hero(&["hips", "arm", "hips2"], 1.0), "/art/hero.glb");
    assert_eq!(report.added_nodes, names(["hips3", "arm", "hips2"]));
    assert_eq!((clip(&session, "walk"), clip(&session, "walk2")), (&lift("hips", 9.0), &lift("hips3", 1.0)));
    assert_eq!(session.scene().node("arm").unwrap().parent.as_deref(), Some("hips3"));
    session.undo();
    assert!(!session.is_modified() && session.document().imports.is_empty());
}

#[test]
fn a_revision_updates_what_came_from_the_file_and_keeps_the_users_work() {
    let mut session = Session::default();
    import(&mut session, hero(&["hips", "tail", "arm"], 1.0), "/art/hero.glb");
    let work = |draft: &mut lissom_model::Draft| {
        edits::rename_node(draft, "hips", "pelvis")?;
        edits::rename_animation(draft, "walk", "stroll")?;
        draft.clip_mut()?.events = Clip::new().event(0.5, "step").events;
        draft.node_mut("pelvis")?.translation = [7.0; 3];
        *draft.document.scene.motion_mut("run").unwrap() = lift("pelvis", 5.0).into();
        draft.document.scene.animations.retain(|source| &*source.name != "jump");
        edits::add_animation(draft, "wag", lift("tail", 3.0))?;
        edits::add_animation(draft, "gait", Blend::mix([("stroll", 1.0), ("run", 1.0)]))
    };
    session.edit("Work", work).unwrap();
    let reopened = lissom_formats::from_ron(&lissom_formats::to_ron(session.document())).unwrap();
    let mut session = Session::new(reopened).unwrap();

    let report = import(&mut session, hero(&["hips", "arm", "leg"], 2.0), "/art/hero.glb");
    let wanted = ImportReport {
        added_nodes: names(["leg"]).into(),
        updated: names(["stroll"]).into(),
        set_beside: vec![names(["run", "run2"]).into()],
        missing_nodes: names(["tail"]).into(),
        stranded: names(["wag"]).into(),
        ..ImportReport::default()
    };
    assert_eq!(report, wanted);
    assert_eq!(*clip(&session, "stroll"), lift("pelvis", 2.0).event(0.5, "step"));
    assert_eq!((clip(&session, "run"), clip(&session, "run2")), (&lift("pelvis", 5.0), &lift("pelvis", 2.0)));
    let node = |name| session.scene().node(name).unwrap().clone();
    assert_eq!((node("pelvis").translation, node("arm").translation), ([7.0; 3], [2.0, 0.0, 0.0]));
    assert_eq!((node("tail").origin, node("arm").origin), (None, Some(Origin { model: 0, node: 1 })));
    assert!(session.scene().motion("jump").is_none() && session.scene().motion("gait").is_some());
    assert_eq!(session.document().models.len(), 1);

    let again = import(&mut session, hero(&["hips", "arm", "leg"], 2.0), "/art/hero.glb");
    assert_eq!(again, ImportReport::default());
}

#[test]
fn another_file_on_the_same_skeleton_brings_only_its_animations() {
    let mut session = Session::default();
    import(&mut session, hero(&["hips", "arm"], 1.0), "/art/hero.glb");
    let mut moves = hero(&["hips", "arm", "cape"], 4.0);
    moves.scene.animations.clear();
    moves.scene = moves.scene.with("dance", lift("arm", 4.0)).with("flap", lift("cape", 1.0));
    let report = import(&mut session, moves, "/art/moves.glb");
    assert_eq!((report.added, report.left_out), (names(["dance", "flap"]).into(), names(["cape"]).into()));
    assert_eq!((session.scene().nodes.len(), session.document().models.len()), (2, 1));
    assert_eq!(*clip(&session, "dance"), lift("arm", 4.0));
}

#[test]
fn a_converted_document_has_no_record_so_no_clip_of_it_is_replaced() {
    let mut session = Session::new(hero(&["hips", "arm"], 1.0)).unwrap();
    let report = import(&mut session, hero(&["hips", "arm"], 2.0), "/art/hero.glb");
    assert_eq!((report.set_beside.len(), report.added_nodes.len()), (3, 0));
    assert_eq!(*clip(&session, "walk"), lift("hips", 1.0));
}

/// A face with so many morph targets, and a clip that ends with each at 1.
fn face(morphs: usize) -> Document {
    let keys = [0.0, 1.0].map(|end| Key::new(end, &vec![end as f32; morphs][..]));
    let talk = Clip::new().track("face/weights", Track::new(keys));
    Scene::new([Node { weights: vec![0.25; morphs], ..Node::new("face") }]).with("talk", talk).into()
}

#[test]
fn a_revision_with_more_or_fewer_morph_targets_keeps_the_animation_of_those_that_stay() {
    let smile = |to: &[f32], slope: &[f32]| {
        Clip::new().track("face/weights", Track::new([Key::new(1.0, to).slope(slope)]))
    };
    let blink = || Clip::new().track("face/weights.1", Track::new([Key::new(1.0, 1.0)]));
    let story = |to: &[f32]| Timeline::new().tween("face/weights", to, 1.0);
    let mut session = Session::default();
    import(&mut session, face(2), "/art/face.glb");
    let work = |draft: &mut lissom_model::Draft| {
        edits::add_animation(draft, "smile", smile(&[0.5, 0.75], &[1.0, 2.0]))?;
        edits::add_animation(draft, "blink", blink())?;
        edits::add_animation(draft, "story", story(&[0.5, 0.75]))
    };
    session.edit("Work", work).unwrap();

    let report = import(&mut session, face(3), "/art/face.glb");
    assert_eq!((report.updated, report.reshaped), (names(["talk"]).into(), names(["face"]).into()));
    assert_eq!(*clip(&session, "smile"), smile(&[0.5, 0.75, 0.25], &[1.0, 2.0, 0.0]));
    assert_eq!(*clip(&session, "blink"), blink());
    assert_eq!(session.scene().motion("story"), Some(&story(&[0.5, 0.75, 0.25]).into()));

    import(&mut session, face(1), "/art/face.glb");
    assert_eq!(*clip(&session, "smile"), smile(&[0.5], &[1.0]));
    assert_eq!(*clip(&session, "blink"), Clip::new().length(1.0));
}

#[test]
fn a_revision_keeps_a_parent_that_the_user_put_in() {
    let mut session = Session::default();
    import(&mut session, hero(&["hips", "arm"], 1.0), "/art/hero.glb");
    let work = |draft: &mut lissom_model::Draft| {
        draft.selection.nodes = names(["hips"]).into();
        edits::add_child_node(draft)?;
        draft.node_mut("arm").map(|arm| arm.parent = Some("node".into()))
    };
    session.edit("Work", work).unwrap();
    import(&mut session, hero(&["hips", "arm"], 2.0), "/art/hero.glb");
    assert_eq!(session.scene().node("arm").unwrap().parent.as_deref(), Some("node"));
}

#[test]
fn copies_draw_the_same_parts_of_a_model_whose_nodes_have_been_renumbered() {
    let mut session = Session::default();
    import(&mut session, hero(&["hips", "hat", "sword"], 1.0), "/art/hero.glb");
    session.select(|selection| selection.nodes = names(["hat", "sword"]).into());
    session.edit("Duplicate", edits::duplicate_nodes).unwrap();
    import(&mut session, hero(&["hips", "sword"], 1.0), "/art/hero.glb");
    let part = |name| session.scene().node(name).unwrap().origin.map(|origin| origin.node);
    assert_eq!(["sword", "sword2", "hat2"].map(part), [Some(1), Some(1), None]);
}

#[test]
fn a_file_whose_nodes_were_deleted_does_not_take_over_those_of_another() {
    let mut session = Session::default();
    import(&mut session, hero(&["hips", "arm"], 1.0), "/art/hero.glb");
    session.select(|selection| selection.nodes = names(["hips"]).into());
    session.edit("Delete", edits::delete_nodes).unwrap();
    let villain = Document { models: vec![Model::new("/art/villain.glb")], ..hero(&["hips", "arm"], 1.0) };
    import_as(&mut session, villain, "/art/villain.glb", Joining::NewNodes);
    let report = import(&mut session, hero(&["hips", "arm"], 1.0), "/art/hero.glb");
    assert_eq!(report.added_nodes, names(["hips2", "arm2"]));
    let model = session.scene().node("hips").unwrap().origin.unwrap().model;
    assert_eq!(&*session.document().models[model as usize].file, "/art/villain.glb");
}

#[test]
fn animations_taken_alone_are_updated_onto_renamed_nodes_though_tracks_were_left_out() {
    let moves = |height| {
        let dance = lift("hips", height).track("cape/opacity", Track::new([Key::new(0.0, 0.5)]));
        Document::from(Scene::new(["hips", "arm", "cape"].map(Node::new)).with("dance", dance))
    };
    let mut session = Session::default();
    import(&mut session, hero(&["hips", "arm"], 1.0), "/art/hero.glb");
    import(&mut session, moves(1.0), "/art/moves.glb");
    session.edit("Rename", |draft| edits::rename_node(draft, "hips", "pelvis")).unwrap();
    let report = import(&mut session, moves(2.0), "/art/moves.glb");
    assert_eq!((report.updated, report.left_out), (names(["dance"]).into(), names(["cape"]).into()));
    assert_eq!(*clip(&session, "dance"), lift("pelvis", 2.0));
}

#[test]
fn a_timeline_taken_alone_keeps_its_cascades_and_its_timing() {
    let start = || Timeline::new().cascade(Cascade::each(0.5, ["a", "b"], Tween::to("*/opacity", 0.0, 1.0)));
    let story = start().tween("c/opacity", 0.0, 2.0).play("hop");
    let file = Scene::new(["a", "b", "c"].map(Node::new)).with("story", story).with("hop", lift("a", 1.0));
    let mut session = Session::new(Scene::new(["a", "b"].map(Node::new)).into()).unwrap();
    let report = import(&mut session, file.into(), "/art/story.ron");
    assert_eq!(session.scene().motion("story"), Some(&start().wait(2.0).play("hop").into()));
    assert_eq!(report.left_out, names(["c"]));
}
