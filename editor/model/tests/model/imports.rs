//! Importing into an open document, and importing a revised file again.

use std::path::Path;

use lissom::{Blend, Clip, Key, Motion, Name, Node, Origin, Scene, Track};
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
