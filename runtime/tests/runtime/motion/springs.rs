use glam::DVec3;
use lissom::*;

use super::reference::{integrate, pull, settling_time};
use super::*;

const X: &str = "a/translation.x";

fn steady(to: f32, over: f64) -> Tween {
    Tween::to(X, to, over).ease(Ease::Linear)
}

#[test]
fn every_regime_follows_the_equation_and_then_holds_exactly() {
    for damping in [0.05, 0.3, 0.9999, 1.0, 1.0001, 2.0, 8.0] {
        let spring = Spring::to(PLACE, [2.0, 0.0, 0.0]).damping(damping);
        let (pop, start) = (
            compiled(Timeline::new().then(steady(1.0, 0.5)).then(spring.clone())),
            [DVec3::X, DVec3::X * 2.0],
        );
        for time in [0.0, 0.01, 0.1, 0.5] {
            let want = integrate(start, time, pull(&spring));
            [0, 1]
                .into_iter()
                .for_each(|order| assert_close(motion(&pop, order, s(0.5 + time)), want[order], 2e-4));
        }
        assert_near(pop.duration().seconds() - 0.5 - settling_time(&spring, start, 1e-3), 5e-4, 6e-4);
        assert_eq!(motion(&pop, 0, pop.duration()), DVec3::X * 2.0);
    }
}

#[test]
fn the_function_for_games_gives_the_steps_bits() {
    let pop = compiled(Timeline::new().then(steady(1.0, 0.5)).then(Spring::to(X, 2.0).damping(0.3)));
    let velocity = motion(&pop, 1, s(0.25)).x as f32;
    let got = Oscillator::new(2.0, 0.3).unwrap().at(1.0, velocity, 2.0, s(0.25));
    assert_eq!(got, pop.derivatives(pop.rig().channel(X).unwrap(), 0, s(0.75)));
}

#[test]
fn interrupting_one_never_kinks_even_from_earlier_in_the_file() {
    let late = Timeline::new().wait(0.1).then(Spring::to(X, -1.0).frequency(1.0)).label("settled");
    let both = compiled(Timeline::new().parallel(Timeline::new().then(late).then(Spring::to(X, 1.0))));
    assert!(motion(&both, 1, s(0.1)).x > 5.0);
    for order in [0, 1] {
        assert_close(motion(&both, order, s(0.1)), motion(&both, order, s(0.1) - Time::TICK), 1e-5);
    }
    assert_eq!(motion(&both, 0, both.label("settled").unwrap()).x, -1.0);
}

#[test]
fn a_step_that_reaches_back_past_another_spring_is_inherited_by_it() {
    let back = Timeline::new().wait(2.0).then(Spring::to("b/opacity", 1.0)).wait(-2.0).then(steady(4.0, 2.0));
    let late = Timeline::new().wait(1.0).then(Spring::to(X, 0.0)).label("settled");
    let both = compiled(Timeline::new().parallel(Timeline::new().then(back).then(late)));
    let want = settling_time(&Spring::to(PLACE, [0.0; 3]), [DVec3::X * 2.0; 2], 1e-3);
    assert_near(both.label("settled").unwrap().seconds(), 1.0 + want, 1e-3);
}

#[test]
fn a_length_that_feeds_back_on_itself_is_refused() {
    // Still, it takes no time, so the jump comes before it; then it takes time, so the jump comes after.
    let circle = Timeline::new().wait(1.0).then(Spring::to(X, 0.0)).wait(-0.1).then(steady(1.0, 0.0));
    assert_refused(circle, "step 1, step 2: its length depends on a step whose start depends on its length");
}

#[test]
fn a_long_chain_of_springs_compiles_within_the_limit_on_work() {
    let chain =
        (0..20_000).fold(Timeline::new(), |chain, index| chain.then(Spring::to(X, (index % 2) as f32)));
    let each = alone(Spring::to(X, 1.0)).duration().seconds();
    assert_near(compiled(chain).duration().seconds() / each, 19_999.0, 1e-3);
}

#[test]
fn a_rotation_springs_the_short_way_and_stays_a_rotation() {
    let goal = about_z(100.0).map(|number| -number);
    let turn = alone(Spring::to("a/rotation", goal).damping(1.0));
    let at = |time| turn.value(turn.rig().channel("a/rotation").unwrap(), time);
    let degrees =
        [0.05, 0.1, 0.2, 0.4].map(|time| degrees_between(wide(&at(s(time))), glam::DQuat::IDENTITY));
    assert!(degrees.is_sorted() && degrees[3] < 100.0, "{degrees:?}");
    assert_near(glam::Vec4::from_slice(&at(s(0.1))).length(), 1.0, 1e-6);
    assert_rotation(&at(turn.duration()), &goal);
}

#[test]
fn a_rotation_carries_on_the_way_it_was_turning_whatever_its_sign() {
    for sign in [1.0, -1.0] {
        let goal = about_z(90.0).map(|number| sign * number);
        let tween = Tween::to("a/rotation", goal, 1.0).ease(Ease::Linear);
        let turn = compiled(Timeline::new().then(tween).then(Spring::to("a/rotation", goal)));
        let degrees = |time| {
            let rotation = turn.value(turn.rig().channel("a/rotation").unwrap(), s(time));
            degrees_between(wide(&rotation), glam::DQuat::IDENTITY)
        };
        assert_near((degrees(1.001) - 90.0) / (90.0 - degrees(0.999)), 1.0, 0.02);
    }
}

#[test]
fn it_takes_up_the_velocity_with_which_a_fade_or_a_parameter_arrives() {
    let mut steered = Play::new("space").tween("share", 1.0, 0.0, 2.0).over(2.0);
    steered.tweens[0].ease = Ease::Linear;
    for play in [Play::new("five").fade(2.0), steered] {
        let poses = scene(&["a"]).with("zero", Clip::new()).with("five", still(X, 5.0));
        let scene = poses.with("space", Blend::space(["share"], [("zero", [0.0]), ("five", [1.0])]));
        let library =
            scene.with("it", Timeline::new().then(play).then(Spring::to(X, 5.0))).compile().unwrap();
        for time in [0.0, 1.0, 2.0] {
            assert_near(motion(library.animation("it").unwrap(), 1, s(time)).x, 2.5, 1e-5);
        }
    }
}

#[test]
fn a_float_takes_up_a_fall_and_rests_on_its_line() {
    let dropped = compiled(Timeline::new().then(Throw::at("a", [0.0; 3], 1.0)).then(Float::new("a", -4.905)));
    assert_close(motion(&dropped, 1, s(1.0)), [0.0, -9.81, 0.0], 1e-6);
    assert!(motion(&dropped, 0, s(1.25)).y < -6.0 && motion(&dropped, 0, s(1.85)).y > -4.5);
    assert_eq!(motion(&dropped, 0, dropped.duration()).y as f32, -4.905);
}

#[test]
fn a_vertical_ease_hands_on_a_moderate_velocity() {
    let sharp = compiled(
        Timeline::new().then(steady(1.0, 1.0).ease(Ease::In(EaseShape::Circ))).then(Spring::to(X, 1.0)),
    );
    assert!((5.0..20.0).contains(&motion(&sharp, 1, s(1.0)).x));
}

#[test]
fn a_spring_that_never_settles_is_refused_and_one_at_rest_takes_no_time() {
    assert_refused(Spring::to(X, 1.0).damping(0.0), "`damping`: a spring with no damping never settles");
    assert_refused(Spring::to(X, 1.0).frequency(0.0), "`frequency`");
    assert_refused(Spring::to(PLACE, 1.0), "`to`: it has 1 number, but needs 3");
    assert_eq!(alone(Spring::to(X, 0.0)).duration(), Time::ZERO);
}
