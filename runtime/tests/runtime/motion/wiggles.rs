use glam::DVec3;
use lissom::*;

use super::*;

fn samples(animation: &Animation) -> Vec<DVec3> {
    (0..=1000)
        .map(|index| motion(animation, 0, animation.duration().scaled(f64::from(index) / 1e3)))
        .collect()
}

fn correlation(a: impl Iterator<Item = f64> + Clone, b: impl Iterator<Item = f64> + Clone) -> f64 {
    let power = |own: &mut dyn Iterator<Item = f64>| own.map(|x| x * x).sum::<f64>().sqrt();
    a.clone().zip(b.clone()).map(|(a, b)| a * b).sum::<f64>() / power(&mut { a }) / power(&mut { b })
}

#[test]
fn noise_stays_within_its_amount_and_starts_and_ends_at_nothing() {
    let noise = samples(&alone(Wiggle::new(PLACE, [1.0, 0.5, 0.0], 60.0).octaves(2)));
    let most = noise.iter().fold(DVec3::ZERO, |most, own| most.max(own.abs()));
    assert!((0.6..=1.0).contains(&most.x) && (0.3..=0.5).contains(&most.y) && most.z == 0.0, "{most}");
    assert_eq!([noise[0], noise[1000]], [DVec3::ZERO; 2]);
    assert!((noise.iter().sum::<DVec3>() / 1e3).length() < 0.05);
}

#[test]
fn axes_seeds_and_the_nodes_of_a_cascade_each_get_their_own_noise() {
    let wiggle = || Wiggle::new("*/translation", 1.0, 60.0);
    let of = |nodes: [&str; 2], wiggle: Wiggle| samples(&alone(Cascade::each(0.0, nodes, wiggle)));
    let first = of(["a", "b"], wiggle());
    let x = |noise: &[DVec3]| noise.iter().map(|own| own.x).collect::<Vec<_>>().into_iter();
    for other in [x(&of(["b", "a"], wiggle())), x(&of(["a", "b"], wiggle().seed(1)))] {
        assert!(correlation(x(&first), other).abs() < 0.2);
    }
    assert!(correlation(x(&first), first.iter().map(|own| own.y)).abs() < 0.2);
    let height = samples(&alone(Wiggle::new("a/translation.y", 1.0, 60.0)));
    assert!(height.iter().zip(&first).all(|(alone, whole)| alone.y == whole.y));
}

#[test]
fn wiggles_add_to_each_other_and_to_steps_that_start_under_them() {
    let (slow, quick) = (Wiggle::new(PLACE, 0.5, 2.0), Wiggle::new(PLACE, 0.1, 2.0).frequency(20.0));
    let moves = Timeline::new().tween(PLACE, [1.0; 3], 0.5).then(Spring::to(PLACE, [2.0; 3])).until(2.0);
    let all =
        alone(StepKind::Parallel(vec![slow.clone().into(), moves.clone().into(), quick.clone().into()]));
    let parts = [alone(slow), alone(quick), alone(moves)].map(|own| samples(&own));
    for (index, got) in samples(&all).into_iter().enumerate() {
        assert_close(got, parts.iter().map(|part| part[index]).sum::<DVec3>(), 1e-6);
    }
}

#[test]
fn a_wiggle_that_makes_no_sense_is_refused() {
    assert_refused(Wiggle::new("a/rotation", 1.0, 1.0), "wiggle `angles`");
    assert_refused(Wiggle::new(PLACE, [1.0, 2.0], 1.0), "`amount`: it has 2 numbers, but needs 3");
    assert_refused(Wiggle::new(PLACE, 1.0, 1.0).octaves(40), "`octaves`");
    assert_refused(Cascade::new(0.0, vec![Wiggle::new(PLACE, 1.0, 1.0); 65]), "64 wiggles under way at once");
}
