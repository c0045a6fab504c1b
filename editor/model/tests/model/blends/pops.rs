use glam::Quat;
use lissom::{Blend, Clip, Key, Scene, Time, Track};
use lissom_model::blends::{Pop, PopKind, pops};
use lissom_model::{Session, edits};

use super::{about_z, arm, open, raised};

fn found(session: &Session) -> Vec<Pop> {
    pops(session.scene(), session.library(), &"blend".into())
}

fn poses(degrees: [f32; 3]) -> Scene {
    ["a", "b", "c"].into_iter().zip(degrees).fold(arm(), |scene, (name, own)| scene.with(name, raised(own)))
}

fn all() -> Blend {
    Blend::mix([("a", 1.0), ("b", 1.0), ("c", 1.0)])
}

/// The arm's largest move, in degrees, as the weights are swept round in small steps.
fn largest_jump(session: &mut Session) -> f32 {
    let turns: Vec<_> = (0..=400)
        .map(|step| {
            for (name, offset) in [("a", 0.0), ("b", 2.1), ("c", 4.2)] {
                session.set_parameter(&name.into(), Some(1.2 + (step as f32 / 63.0 + offset).cos()));
            }
            Quat::from_slice(&session.value(&"arm/rotation".into()).unwrap())
        })
        .collect();
    turns.windows(2).map(|pair| pair[0].angle_between(pair[1]).to_degrees()).fold(0.0, f32::max)
}

#[test]
fn a_joint_is_said_to_pop_exactly_when_it_does_and_rest_mends_it() {
    let (mut random, mut popped) = (fastrand::Rng::with_seed(9), 0);
    for _ in 0..24 {
        let degrees = [(); 3].map(|()| random.f32() * 340.0 - 170.0);
        let mut session = open(poses(degrees).with("blend", all()), "blend");
        let is_warned = found(&session).iter().any(|pop| pop.kind == PopKind::Weights && pop.has_remedy);
        assert_eq!(is_warned, largest_jump(&mut session) > 10.0, "{degrees:?}");
        popped += usize::from(is_warned);
        session.edit("", |draft| edits::set_blend_from_rest(draft, &["arm".into()], true)).unwrap();
        assert!(found(&session).is_empty() && largest_jump(&mut session) < 10.0, "{degrees:?}");
    }
    assert!(popped > 2);
}

#[test]
fn points_that_never_have_weight_together_do_not_pop() {
    let line = Blend::space(["x"], [("a", [0.0]), ("b", [1.0]), ("c", [2.0])]);
    assert_eq!(found(&open(poses([-120.0, 0.0, 120.0]).with("blend", line), "blend")), []);
    let triangle = Blend::space(["x", "y"], [("a", [0.0, 0.0]), ("b", [1.0, 0.0]), ("c", [0.0, 1.0])]);
    let nested =
        poses([-120.0, 0.0, 120.0]).with("inner", triangle).with("blend", Blend::mix([("inner", 1.0)]));
    let found = found(&open(nested, "blend"));
    assert_eq!((found.len(), &*found[0].blend, &*found[0].node), (1, "inner", "arm"));
    assert!((found[0].degrees - 120.0).abs() < 1e-3);
}

#[test]
fn inputs_that_pass_a_half_turn_apart_are_found_with_the_phase() {
    let swing = Track::new([Key::new(0.0, about_z(40.0)), Key::new(Time::SECOND, about_z(120.0))]);
    let scene = arm().with("a", raised(-100.0)).with("b", Clip::new().track("arm/rotation", swing));
    let found = found(&open(scene.with("blend", Blend::mix([("a", 1.0), ("b", 0.0)])), "blend"));
    assert_eq!((found[0].kind, found[0].has_remedy), (PopKind::Time, true));
    assert!((found[0].phase - 0.5).abs() < 0.03);
}

#[test]
fn a_short_way_behind_the_rest_pose_is_a_detour() {
    let scene = poses([110.0, -110.0, 0.0]).with("blend", Blend::mix([("a", 1.0), ("b", 1.0)]));
    assert_eq!(found(&open(scene, "blend"))[0].kind, PopKind::Detour);
}

#[test]
fn a_warning_names_the_two_inputs_that_are_farthest_apart() {
    let found = found(&open(poses([0.0, 175.0, -160.0]).with("blend", all()), "blend"));
    assert_eq!(found[0].inputs, ["a".into(), "b".into()]);
    assert!((found[0].degrees - 175.0).abs() < 1e-3);
}
