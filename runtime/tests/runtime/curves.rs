use fastrand::Rng;
use glam::{DQuat, DVec3, Quat};
use lissom::*;

use crate::random;
use crate::reference_curve::Reference;
use crate::support::*;

fn curve(keys: impl IntoIterator<Item = Key>) -> Curve {
    Curve::new(&Track::new(keys)).unwrap()
}

fn rotation_at(curve: &Curve, time: Time) -> DQuat {
    let mut value = [0.0; 4];
    curve.sample(time, &mut value);
    assert_near(Quat::from_array(value).length(), 1.0, 1e-6);
    wide(&value)
}

#[test]
fn slopes_are_per_second_whatever_the_spacing() {
    assert_near(
        curve([Key::new(0.0, 0.0).slope(1.0), Key::new(4.0, 0.0).slope(0.0)]).value(s(2.0)),
        0.5,
        1e-6,
    );
    assert_near(
        curve([Key::new(0.0, 0.0).slope(1.0), Key::new(1.0, 1.0).slope(1.0)]).value(s(0.25)),
        0.25,
        1e-6,
    );
}

#[test]
fn a_hold_between_automatic_keys_does_not_overshoot() {
    assert_eq!(curve([Key::new(0.0, 0.0), Key::new(1.0, 1.0), Key::new(5.0, 1.0)]).value(s(3.0)), 1.0);
}

#[test]
fn the_last_key_is_reached_exactly_and_scrubbing_back_leaves_nothing_stale() {
    assert_eq!(curve([Key::new(0.0, 0.0), Key::new(1.0, 10.0)]).value(s(1.3)), 10.0);
    let stepped = curve(
        [0.0, 1.0].map(|time| Key::new(time, 10.0 + 10.0 * time as f32).interpolation(Interpolation::Step)),
    );
    assert_eq!([1.5, 0.9].map(|time| stepped.value(s(time))), [20.0, 10.0]);
}

#[test]
fn at_a_jump_the_later_key_counts_and_each_side_is_an_end() {
    let jump = curve([Key::new(0.0, 0.0), Key::new(1.0, 1.0), Key::new(1.0, 5.0), Key::new(2.0, 6.0)]);
    assert_eq!(jump.value(s(1.0)), 5.0);
    assert_near(jump.derivatives_before(0, s(1.0)).value, 1.0, 1e-6);
    assert_near(jump.derivatives_before(0, s(1.0)).velocity, 0.0, 1e-6);
    assert_eq!(jump.derivatives(0, s(1.0)).velocity, 0.0);
}

#[test]
fn random_curves_follow_the_rules() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let track = random::track(rng, 2, false);
        let (curve, reference) = (Curve::new(&track).unwrap(), Reference::new(&track, 1));
        for _ in 0..40 {
            let time = random::any_time(rng, s(8.0)) - s(3.0);
            let (got, want) = (curve.component(1, time), reference.at(time));
            assert!(
                (f64::from(got) - want).abs() < 3e-5 * want.abs().max(1.0),
                "seed {seed} at {time:?}: {got}, not {want}"
            );
        }
    }
}

#[test]
fn a_curve_of_one_number_has_the_bits_of_its_component() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let curve = Curve::new(&Track::new(
            random::key_times(rng, 9).into_iter().map(|time| random::key(rng, time, 1, false, false)),
        ))
        .unwrap();
        for time in (0..20).map(|_| random::any_time(rng, s(3.0))).chain([Time::MIN, Time::MAX]) {
            assert_eq!(curve.value(time).to_bits(), curve.component(0, time).to_bits());
        }
    }
}

#[test]
fn each_derivative_is_the_slope_of_the_one_before() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let is_rotation = seed % 2 == 0;
        let track = random::track(rng, if is_rotation { 4 } else { 1 }, is_rotation);
        let curve = if is_rotation { Curve::rotation(&track) } else { Curve::new(&track) }.unwrap();
        // Keys lie on twentieths, so each of these stretches is inside one segment.
        let (start, parts) = (random::grid_time(rng, 80) - s(1.0) + s(0.005), 200);
        let at =
            |part: i64| curve.derivatives(0, start + s(0.04 / parts as f64) * part).to_array().map(f64::from);
        for order in 0..3 {
            let slopes: Vec<f64> = (0..=parts).map(|part| at(part)[order + 1]).collect();
            let weight = |part: usize| {
                if part.is_multiple_of(parts as usize) { 1.0 } else { 2.0 + 2.0 * (part % 2) as f64 }
            };
            let integral = slopes.iter().enumerate().map(|(part, slope)| weight(part) * slope).sum::<f64>()
                * 0.04
                / parts as f64
                / 3.0;
            let scale =
                slopes.iter().fold(at(0)[order].abs().max(1.0), |most, slope| most.max(0.04 * slope.abs()));
            let change = at(parts)[order] - at(0)[order];
            assert!(
                (change - integral).abs() < 1e-3 * scale,
                "seed {seed}, order {order}: {change} against {integral}"
            );
        }
    }
}

#[test]
fn bounds_hold_every_value_and_are_reached() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let is_rotation = seed % 3 == 0;
        let mut track = random::track(rng, if is_rotation { 4 } else { 1 }, is_rotation);
        if is_rotation {
            track = track.extrapolate(Extrapolation::Loop, Extrapolation::PingPong);
        }
        let curve = if is_rotation { Curve::rotation(&track) } else { Curve::new(&track) }.unwrap();
        let from = random::grid_time(rng, 60) - s(1.0) + s(0.0125) * rng.i64(0..4);
        let steps = rng.i64(0..4000);
        let times = (0..=steps)
            .flat_map(|step| [-1, 0, 1].map(|tick| from + s(0.0005) * step + Time::from_ticks(tick)));
        let to = from + s(0.0005) * steps;
        let values: Vec<f32> =
            times.filter(|time| (from..=to).contains(time)).map(|time| curve.value(time)).collect();
        let (low, high) = curve.bounds(0, from, to);
        let (least, most) = values
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(*value), high.max(*value)));
        let slack = 1e-5 * least.abs().max(most.abs()).max(1.0);
        assert!(
            low <= least + slack && high >= most - slack,
            "seed {seed}: {low}..{high} misses {least}..{most}"
        );
        assert!(
            low > least - 2e-3 && high < most + 2e-3,
            "seed {seed}: {low}..{high} is wider than {least}..{most}"
        );
    }
}

#[test]
fn the_bounds_of_a_long_straight_track_are_its_least_and_greatest_keys() {
    let rng = &mut Rng::with_seed(3);
    let values: Vec<f32> = (0..203).map(|_| rng.f32()).collect();
    let curve = curve((0..).zip(&values).map(|(at, value)| linear(f64::from(at), *value)));
    for _ in 0..2000 {
        let first = rng.usize(..values.len());
        let last = rng.usize(first..values.len());
        let [least, greatest] =
            [f32::min, f32::max].map(|pick| values[first..=last].iter().copied().reduce(pick).unwrap());
        let (low, high) = curve.bounds(0, s(first as f64), s(last as f64));
        assert_all_near(&[low, high], &[least, greatest], 1e-6);
    }
}

#[test]
fn extrema_include_peaks_on_keys_and_between_them() {
    let curve = curve([
        Key::new(0.0, 0.0).slope(4.0),
        Key::new(1.0, 0.0).tangent(Tangent::Broken((-4.0).into(), 0.0.into())),
        Key::new(2.0, 3.0),
        Key::new(3.0, 1.0),
    ]);
    let found: Vec<_> = curve
        .extrema(0, Time::MIN, Time::MAX)
        .iter()
        .map(|peak| (peak.time.seconds(), peak.value, peak.is_maximum))
        .collect();
    assert_eq!(found, [(0.5, 1.0, true), (1.0, 0.0, false), (2.0, 3.0, true)]);
    assert_eq!(curve.extrema(0, s(1.0), s(1.0)).len(), 1);
}

#[test]
fn linear_rotations_turn_at_a_constant_rate() {
    let (start, axis) = (DQuat::from_rotation_x(0.7), DVec3::new(1.0, 2.0, -0.5).normalize());
    for degrees in (1..180).map(f64::from).chain([18.99, 179.999]) {
        let at = |share: f64| start * DQuat::from_axis_angle(axis, (degrees * share).to_radians());
        // Neither key is of unit length, and the second is in the other hemisphere.
        let keys = [
            linear(0.0, (at(0.0) * 1.01).as_quat().to_array()),
            linear(1.0, (at(1.0) * -0.9).as_quat().to_array()),
        ];
        let curve = Curve::rotation(&Track::new(keys)).unwrap();
        let worst = (0..=50)
            .map(|step| f64::from(step) / 50.0)
            .map(|t| degrees_between(rotation_at(&curve, s(t)), at(t)))
            .fold(0.0, f64::max);
        assert!(worst < if degrees > 19.0 { 0.002 } else { 0.009 }, "{degrees}° is off by {worst}°");
    }
}

#[test]
fn written_slopes_keep_a_rotation_going_the_long_way() {
    let keys =
        |tangent: Tangent| {
            Track::new([0.0, 270.0].map(|degrees| {
                Key::new(f64::from(degrees) / 270.0, about_z(degrees)).tangent(tangent.clone())
            }))
        };
    let halfway = |track: Track| rotation_at(&Curve::rotation(&track).unwrap(), s(0.5));
    assert!(degrees_between(halfway(keys(Tangent::Slope([0.0; 4].into()))), wide(&about_z(135.0))) < 1e-3);
    assert!(degrees_between(halfway(keys(Tangent::Auto)), wide(&about_z(-45.0))) < 1e-3);
}

#[test]
fn an_offset_rotation_keeps_turning() {
    let track = Track::new([linear(0.0, about_z(10.0)), linear(1.0, about_z(110.0))])
        .extrapolate(Extrapolation::Offset, Extrapolation::Offset);
    let curve = Curve::rotation(&track).unwrap();
    for seconds in [-2.25, 1.5, 7.75] {
        assert!(
            degrees_between(rotation_at(&curve, s(seconds)), wide(&about_z(10.0 + 100.0 * seconds as f32)))
                < 0.01
        );
    }
}

#[test]
fn moving_keys_by_days_changes_no_bit() {
    let days = Time::SECOND * 86_400 * 300 + Time::TICK;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let track = random::track(rng, 1, false);
        let moved = Track {
            keys: track.keys.iter().map(|key| Key { time: key.time + days, ..key }).collect(),
            ..track.clone()
        };
        let (curve, moved, time) =
            (Curve::new(&track).unwrap(), Curve::new(&moved).unwrap(), random::any_time(rng, s(4.0)));
        assert_eq!(curve.value(time).to_bits(), moved.value(time + days).to_bits());
    }
}

#[test]
fn extreme_keys_and_times_stay_finite() {
    let huge = limits::VALUE;
    for mode in [Extrapolation::Linear, Extrapolation::Offset, Extrapolation::PingPong] {
        let keys = [
            Key::new(0.0, [huge, 1.0, 0.0, 0.0]).slope([huge; 4]).weights(0.0, 0.0),
            Key::new(Time::TICK, [-huge, 1.0, 0.0, 0.0]).slope([-huge; 4]).weights(1.0, 1.0),
        ];
        let track = Track::new(keys).extrapolate(mode, mode);
        for curve in [Curve::new(&track).unwrap(), Curve::rotation(&track).unwrap()] {
            for time in [Time::MIN, Time::ZERO, Time::TICK, Time::MAX] {
                assert!(
                    curve.derivatives(0, time).to_array().iter().all(|number| number.is_finite()),
                    "{mode:?} at {time:?}"
                );
            }
            assert!(!curve.bounds(0, Time::MIN, Time::MAX).0.is_nan());
        }
    }
}

#[test]
fn keys_behave_like_a_list_across_chunks() {
    let rng = &mut Rng::with_seed(1);
    let mut plain: Vec<Key> = (0..1500).map(|index| linear(f64::from(index), index as f32)).collect();
    let mut keys: Keys = plain.iter().cloned().collect();
    for _ in 0..150 {
        let start = rng.usize(0..=plain.len());
        let (range, most) = (start..plain.len().min(start + rng.usize(0..400)), [2, 900][rng.usize(0..2)]);
        let time =
            plain.get(start.saturating_sub(1)).filter(|_| start > 0).map_or(Time::ZERO, |key| key.time);
        let new = vec![random::key(rng, time, 1, false, true); rng.usize(0..most)];
        plain.splice(range.clone(), new.clone());
        keys.splice(range, new);
        assert!(keys.iter().eq(plain.iter().cloned()));
        let time = s(f64::from(rng.u32(0..1500)));
        assert_eq!(keys.count_before(time), plain.iter().filter(|key| key.time < time).count());
    }
    assert_eq!(keys, plain.into_iter().collect());
}

#[test]
fn keys_are_equal_by_what_they_hold_however_they_are_chunked() {
    let rng = &mut Rng::with_seed(2);
    let keys: Keys = (0..3000).map(|index| linear(f64::from(index), index as f32)).collect();
    for _ in 0..100 {
        let (mut other, [moved, changed]) = (keys.clone(), [(); 2].map(|()| rng.usize(..3000)));
        other.remove(moved);
        other.insert_in_order(keys.get(moved).unwrap());
        assert_eq!(keys, other);
        other.update(changed, |key| key.value[0] += 0.5);
        assert!(keys != other && other != keys);
    }
}
