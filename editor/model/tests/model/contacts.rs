//! Contacts and bounces, against times worked out from the geometry.

use lissom::{
    Clip, Ease, Interpolation, Key, Motion, Node, Scene, Shape, StepKind, Throw, Time, Timeline, Track, Tween,
};
use lissom_model::Session;
use lissom_model::contacts::{self, Contact, Marking, Query};

const G: f64 = 9.81;

fn node(name: &str, translation: [f32; 3], shape: Shape) -> Node {
    Node { translation, shape: Some(shape), ..Node::new(name) }
}

fn ball(translation: [f32; 3]) -> Node {
    node("ball", translation, Shape::Sphere { radius: 0.5 })
}

/// Its top is at 0.
fn floor() -> Node {
    node("floor", [0.0, -0.5, 0.0], Shape::Box { size: [40.0, 1.0, 40.0] })
}

fn open<const N: usize>(nodes: [Node; N], motion: impl Into<Motion>) -> Session {
    Session::new(Scene::new(nodes).with("it", motion).into()).unwrap()
}

fn slide(target: &str, to: f32, over: f64) -> Timeline {
    Timeline::new().then(Tween::to(target, to, over).ease(Ease::Linear))
}

fn found(session: &Session, query: &Query) -> Vec<Contact> {
    let (document, animation) = ((session.scene(), session.library()), session.animation().unwrap());
    contacts::find(document, animation, session.parameters(), query).unwrap()
}

/// Touches and partings come by turns.
#[track_caller]
fn assert_times(session: &Session, want: &[f64], tolerance: f64) {
    let got = found(session, &Query::default());
    assert_eq!(got.len(), want.len(), "{got:?}");
    assert!(got.iter().zip(want).all(|(got, want)| (got.time.seconds() - want).abs() < tolerance), "{got:?}");
    assert!(got.windows(2).all(|pair| pair[0].is_touch != pair[1].is_touch));
}

fn mark(session: &mut Session, marking: Marking) {
    let contacts = found(session, &Query::default());
    session.edit("Mark", |draft| contacts::mark(draft.motion_mut()?, &contacts, &marking).map(drop)).unwrap();
}

fn events(session: &Session) -> Vec<String> {
    session.animation().unwrap().events(Time::MIN, Time::MAX).map(|event| event.name.into()).collect()
}

#[test]
fn a_bullet_is_caught_passing_through_a_sheet_between_frames() {
    let bullet = node("bullet", [-500.0, 0.0, 0.0], Shape::Sphere { radius: 0.005 });
    let sheet = node("sheet", [1.7, 0.0, 0.0], Shape::Box { size: [0.002, 1.0, 1.0] });
    let shot = open([bullet.clone(), sheet.clone()], slide("bullet/translation.x", 500.0, 1.0));
    assert_times(&shot, &[0.501_694, 0.501_706], 2e-6);
    let wide = Node { translation: [-500.0, 0.51, 0.0], ..bullet };
    assert_times(&open([wide, sheet], slide("bullet/translation.x", 500.0, 1.0)), &[], 0.0);
}

#[test]
fn each_convex_shape_touches_where_its_outline_says() {
    let Some(rectangle) = Shape::all().into_iter().find(|shape| shape.name() == "Rectangle") else {
        panic!()
    };
    let reaches = [
        (Shape::Sphere { radius: 0.3 }, 0.3),
        (Shape::Box { size: [1.0, 2.0, 3.0] }, 0.5),
        (Shape::Capsule { radius: 0.2, height: 1.0 }, 0.2),
        (Shape::Cylinder { radius: 0.4, height: 1.0 }, 0.4),
        (Shape::Plane { size: [1.0, 1.0] }, 0.5),
        (Shape::Disc { radius: 0.6 }, 0.6),
        (rectangle, 0.8),
    ];
    for (shape, reach) in reaches {
        let stretched = Node { scale: [2.0, 1.0, 1.0], ..node("a", [-4.0, 0.0, 0.0], shape) };
        let session = open(
            [stretched, node("b", [0.0; 3], Shape::Disc { radius: 1.0 })],
            slide("a/translation.x", 4.0, 8.0),
        );
        assert_times(&session, &[3.0 - 2.0 * reach, 5.0 + 2.0 * reach], 1e-3);
    }
}

#[test]
fn turning_and_growing_make_contacts_too() {
    let rod = node("rod", [0.0, 1.5, 0.0], Shape::Capsule { radius: 0.5, height: 4.0 });
    // Its end is 2·cos(angle) + 0.5 below its middle.
    assert_times(&open([rod, floor()], slide("rod/angles.z", 180.0, 1.8)), &[0.6, 1.2], 1e-3);
    assert_times(&open([ball([0.0, 1.0, 0.0]), floor()], slide("ball/radius", 1.5, 1.0)), &[0.5], 1e-3);
}

#[test]
fn each_instant_of_a_bounce_is_marked_once_and_marking_again_changes_nothing() {
    let lob = Throw::lob("ball", [2.0, 0.5, 0.0], 1.0).bounces(2).restitution(0.5);
    let mut session = open([floor(), ball([0.0, 0.5, 0.0])], Timeline::new().then(lob).wait(1.0));
    let (flight, length) = (2.0 * (2.0 / G).sqrt(), session.duration());
    assert_times(&session, &[0.0, 1.0, 1.0, 1.5, 1.5, 1.75].map(|share| share * flight), 2e-4);
    mark(&mut session, Marking::Both);
    assert_eq!(events(&session).len(), 6);
    mark(&mut session, Marking::Sound("thud.wav".into()));
    mark(&mut session, Marking::Touches);
    let once = session.scene().clone();
    mark(&mut session, Marking::Touches);
    assert_eq!((session.scene(), session.duration()), (&once, length));
    assert_eq!(events(&session), ["ball touches floor"; 3]);
    assert_eq!(session.animation().unwrap().sounds(Time::MIN, Time::MAX).count(), 3);
}

#[test]
fn a_joint_is_a_point_whose_footfalls_go_into_its_clip() {
    let key = |(time, height)| Key::new(time, height).interpolation(Interpolation::Linear);
    let step =
        Clip::new().track("foot/translation.y", Track::new([(0.0, 0.3), (0.5, 0.05), (1.0, 0.3)].map(key)));
    let mut session = open([Node::new("foot"), floor()], step);
    let contacts = found(&session, &Query { subjects: vec!["foot".into()], margin: 0.1 });
    assert_eq!(
        contacts.iter().map(|own| (own.time.seconds() * 1e3).round()).collect::<Vec<_>>(),
        [400.0, 600.0]
    );
    session
        .edit("Mark", |draft| contacts::mark(draft.motion_mut()?, &contacts, &Marking::Both).map(drop))
        .unwrap();
    assert_eq!(events(&session), ["foot touches floor", "foot leaves floor"]);
}

fn bounced<const N: usize>(nodes: [Node; N], throw: Throw) -> Result<(Session, Vec<f64>), String> {
    let mut session = open(nodes, Timeline::new().then(throw));
    let id = session.plan().steps[0].step.id;
    session.select(|selection| selection.steps = [id].into());
    session.edit("Bounce", contacts::bounce_off_shapes).map_err(|why| why.to_string())?;
    let arcs = session.plan().steps.iter().filter(|own| matches!(*own.step.kind, StepKind::Throw(_)));
    let ends = arcs.map(|own| own.end.seconds()).collect();
    Ok((session, ends))
}

#[test]
fn a_throw_bounces_off_a_wall_and_the_floor_and_comes_to_rest() {
    let wall = node("wall", [2.0, 0.0, 0.0], Shape::Box { size: [1.0, 20.0, 20.0] });
    let throw = Throw::at("ball", [4.0, 0.0, 0.0], 1.0).restitution(0.5).friction(0.0);
    let (mut session, ends) = bounced([ball([0.0, 2.5, 0.0]), floor(), wall], throw).unwrap();
    let fall = (4.0 / G).sqrt();
    let want = [0.25, fall, 2.0 * fall, 2.5 * fall, 2.75 * fall, 2.875 * fall];
    assert_eq!(ends.len(), want.len(), "{ends:?}");
    assert!(ends.iter().zip(want).all(|(got, want)| (got - want).abs() < 2e-4), "{ends:?}");
    session.seek(session.duration());
    let rest = session.value(&"ball/translation".into()).unwrap();
    assert!(
        (f64::from(rest[0]) - (1.0 - 2.0 * (want[5] - 0.25))).abs() < 1e-3 && (rest[1] - 0.5).abs() < 1e-4
    );
}

#[test]
fn a_box_leaves_a_slope_by_the_law_of_reflection() {
    let ramp =
        Node { angles: [0.0, 0.0, -45.0], ..node("ramp", [0.0; 3], Shape::Plane { size: [2.0, 2.0] }) };
    let cube = node("ball", [0.0, 2.0, 0.0], Shape::Box { size: [0.2; 3] });
    let (session, ends) =
        bounced([cube, ramp], Throw::at("ball", [0.0; 3], 1.0).restitution(1.0).friction(0.0)).unwrap();
    let (animation, fall) = (session.animation().unwrap(), (2.0 * 1.8 / G).sqrt());
    let place = animation.rig().channel("ball/translation").unwrap();
    let [x, y] = [0, 1].map(|axis| f64::from(animation.derivatives(place, axis, ends[0].into()).velocity));
    assert!(
        (ends[0] - fall).abs() < 1e-4 && (x - G * fall).abs() < 1e-2 && y.abs() < 1e-2,
        "{ends:?} {x} {y}"
    );
}

#[test]
fn a_throw_that_hits_nothing_is_left_alone() {
    let missed = bounced([ball([50.0, 2.0, 0.0]), floor()], Throw::at("ball", [1.0, 0.0, 0.0], 1.0));
    assert_eq!(missed.err().unwrap(), "This throw does not fly into any shape");
}

/// A figure two units tall, whose foot goes straight between these times and heights.
fn footfalls(keys: &[(f64, f32)]) -> Result<Vec<f64>, String> {
    let key = |&(time, height): &(f64, f32)| Key::new(time, height).interpolation(Interpolation::Linear);
    let head = Node { translation: [0.0, 2.0, 0.0], ..Node::child("head", "Bigfoot") };
    let nodes =
        [Node::new("Bigfoot"), head, Node::child("L_Foot", "Bigfoot"), Node::child("L_Foot_end", "L_Foot")];
    let session = open(nodes, Clip::new().track("L_Foot/translation.y", Track::new(keys.iter().map(key))));
    let found =
        contacts::footfalls(session.library(), session.animation().unwrap(), session.parameters(), &[]);
    let times = |all: Vec<Contact>| {
        assert!(all.iter().all(|own| &*own.name() == "L_Foot touches ground"));
        all.iter().map(|own| own.time.seconds()).collect()
    };
    found.map(times).map_err(|why| why.to_string())
}

#[test]
fn footfalls_need_no_floor() {
    let walk = [(0.0, 0.1), (0.2, 0.1), (0.4, 0.3), (0.6, 0.1), (1.0, 0.1)];
    assert_eq!(footfalls(&walk).unwrap(), [0.6]);
    let on_the_seam = [(0.0, 0.1), (0.5, 0.1), (0.75, 0.3), (1.0, 0.1)];
    assert_eq!(footfalls(&on_the_seam).unwrap(), [0.0]);
    let after_a_t_pose = [(0.0, -1.0), (0.01, 0.1), (0.2, 0.1), (0.4, 0.3), (0.6, 0.1), (1.0, 0.1)];
    assert_eq!(footfalls(&after_a_t_pose).unwrap(), [0.6]);
    let uphill = [(0.0, 0.1), (0.2, 0.4), (0.4, 0.2), (0.6, 0.2), (0.8, 0.5), (1.0, 0.3), (1.2, 0.3)];
    assert_eq!(footfalls(&uphill).unwrap(), [0.4, 1.0]);
    let dropping_in = [(0.0, 1.0), (0.5, 0.1), (1.0, 0.1)];
    assert_eq!(footfalls(&dropping_in).unwrap(), [0.5]);
    let shuffle_kick_step =
        [(0.0, 0.1), (0.1, 0.13), (0.2, 0.1), (0.5, 1.5), (0.8, 0.1), (1.0, 0.3), (1.2, 0.12), (2.0, 0.1)];
    assert_eq!(footfalls(&shuffle_kick_step).unwrap(), [0.8, 1.2]);
    for standing in [&[(0.0, 0.1), (0.5, 0.11), (1.0, 0.1)][..], &[(0.0, 0.1)]] {
        assert_eq!(footfalls(standing).unwrap_err(), "No foot lifts and lands in this animation");
    }
}
