use lissom::{Blend, Layer, Motion, Play, Scene, SpacePoint, StepKind, Timeline};
use lissom_model::blends::{Lattice, mask_weights, usable};
use lissom_model::{Session, edits};

use super::{arm, blend, open, raised};

fn poses() -> Scene {
    arm().with("a", raised(0.0)).with("b", raised(30.0)).with("c", raised(60.0))
}

fn points(session: &Session) -> Vec<(&str, &[f32])> {
    let Blend::Space { points, .. } = blend(session, "space") else { panic!("not a space") };
    points.iter().map(|point| (&*point.animation, &point.at[..])).collect()
}

fn triangle() -> Session {
    let space = Blend::space(["x", "y"], [("a", [0.0, 0.0]), ("b", [1.0, 0.0]), ("c", [0.0, 3.0])]);
    open(poses().with("space", space), "space")
}

#[test]
fn a_space_grows_from_a_point_to_a_line_and_a_plane() {
    let mut session = open(poses(), "a");
    session.edit("", edits::add_space).unwrap();
    session.edit("", |draft| edits::add_input(draft, "space", "b".into())).unwrap();
    session.edit("", |draft| edits::add_axis(draft, "space")).unwrap();
    session.edit("", |draft| edits::add_input(draft, "space", "c".into())).unwrap();
    assert_eq!(points(&session), [("a", &[0.0, 0.0][..]), ("b", &[1.0, 0.0]), ("c", &[1.0, 1.0])]);
    let refusal = session.edit("", |draft| edits::move_point(draft, "space", 2, &[0.0, 0.0], false));
    assert_eq!(refusal.unwrap_err().to_string(), "`a` is already there");
}

#[test]
fn a_grid_of_three_axes_stays_full_through_every_edit() {
    let mut session = triangle();
    assert!(session.edit("", |draft| edits::add_axis(draft, "space")).is_err());
    session.edit("", |draft| edits::fill_grid(draft, "space")).unwrap();
    assert_eq!(points(&session)[3], ("c", &[1.0, 3.0][..]));
    session.edit("", |draft| edits::add_axis(draft, "space")).unwrap();
    let point = SpacePoint { animation: "c".into(), at: vec![0.9, 0.0, 1.0] };
    session.edit("", |draft| edits::add_point(draft, "space", point)).unwrap();
    session.edit("", |draft| edits::move_point(draft, "space", 0, &[-1.0, 0.5, 0.0], false)).unwrap();
    let Blend::Space { points: all, .. } = blend(&session, "space") else { panic!("not a space") };
    assert_eq!(Lattice::new(all).stops, [vec![-1.0, 0.9, 1.0], vec![0.5, 3.0], vec![0.0, 1.0]]);

    session.edit("", |draft| edits::remove_line(draft, "space", 1, 3.0)).unwrap();
    session.edit("", |draft| edits::remove_axis(draft, "space", 2, 0.8)).unwrap();
    assert_eq!(points(&session), [("a", &[-1.0, 0.5][..]), ("b", &[1.0, 0.5]), ("c", &[0.9, 0.5])]);
}

#[test]
fn timelines_follow_a_renamed_axis_and_lose_a_removed_one() {
    let play = Play { set: vec![("x".into(), 0.5), ("y".into(), 1.0)], ..Play::new("outer") };
    let scene = triangle().scene().clone().with("outer", Blend::mix([("space", 1.0)]));
    let mut session = open(scene.with("tour", Timeline::new().then(StepKind::Play(play))), "space");
    session.edit("", |draft| edits::rename_axis(draft, "space", 0, " speed ")).unwrap();
    session.edit("", |draft| edits::remove_axis(draft, "space", 1, 0.0)).unwrap();
    let Some(Motion::Timeline(tour)) = session.scene().motion("tour") else { panic!("no timeline") };
    let StepKind::Play(play) = &*tour.steps[0].kind else { panic!("no play") };
    assert_eq!(play.set, [("speed".into(), 0.5)]);
    let offered: Vec<_> = usable(session.scene(), &"space".into()).into_iter().map(|name| &**name).collect();
    assert_eq!(offered, ["a", "b", "c"]);
}

#[test]
fn a_painted_mask_lists_only_where_the_weight_changes() {
    let layers = Blend::Layers { base: "a".into(), layers: vec![Layer::new("b")] };
    let mut session = open(poses().with("layers", layers), "layers");
    let mut paint = |node: &str, weight: f32, covers_children: bool| {
        let stroke = [(node.into(), weight)];
        session.edit("", |draft| edits::paint_mask(draft, "layers", 0, &stroke, covers_children)).unwrap();
        let Blend::Layers { layers, .. } = blend(&session, "layers") else { panic!("no layers") };
        (mask_weights(session.library().rig(), &layers[0]), layers[0].mask.as_ref().unwrap().len())
    };
    assert_eq!(paint("elbow", 1.0, true), (vec![0.0, 1.0, 1.0], 1));
    assert_eq!(paint("elbow", 0.5, false), (vec![0.0, 0.5, 1.0], 2));
    assert_eq!(paint("arm", 0.25, true), (vec![0.25; 3], 1));
}

#[test]
fn previewed_weights_become_the_defaults_only_when_kept() {
    let mut session = open(poses().with("mix", Blend::mix([("a", 1.0), ("b", 0.0)])), "mix");
    session.set_parameter(&"b".into(), Some(0.3));
    assert!(!session.is_modified());
    let parameters = session.parameters().clone();
    session.edit("", |draft| edits::keep_weights(draft, "mix", &parameters)).unwrap();
    assert_eq!(*blend(&session, "mix"), Blend::mix([("a", 1.0), ("b", 0.3)]));
}
