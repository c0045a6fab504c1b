//! Moving, scaling, reversing, rippling and deleting.

use std::collections::BTreeSet;

use lissom::{FrameRate, Node};
use lissom_model::keys::Indices;

use super::*;

#[test]
fn indices_agree_with_a_plain_set() {
    let (mut random, mut indices, mut plain) =
        (fastrand::Rng::with_seed(4), Indices::default(), BTreeSet::new());
    for _ in 0..2000 {
        let start = random.usize(0..60);
        let range = start..start + random.usize(0..8);
        if random.bool() {
            indices.insert(range.clone());
            plain.extend(range);
        } else {
            indices.remove(range.clone());
            plain.retain(|index| !range.contains(index));
        }
        assert_eq!(indices, plain.iter().copied().collect());
        assert!(indices.iter().eq(plain.iter().copied()));
        assert_eq!(indices.contains(start), plain.contains(&start));
    }
}

#[test]
fn moving_scattered_keys_of_a_long_track_agrees_with_sorting() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..20 {
        let original: Vec<_> = (0..3000).map(|index| (f64::from(index), index as f32)).collect();
        let (mut clip, mut selection) = (plain(&original), KeySelection::default());
        for _ in 0..random.usize(1..12) {
            let start = random.usize(0..2950);
            selection.add(&select(Y, 0, start..start + random.usize(1..50)));
        }
        let (id, shift) = (CurveId::new(Y, 0), f64::from(random.u32(0..1500)) + 0.5);
        let is_selected = |value: f32| selection.contains(&id, value as usize);
        let mut expected = original.clone();
        expected.iter_mut().filter(|(_, value)| is_selected(*value)).for_each(|(time, _)| *time += shift);
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        let moved = transform(&mut clip, &selection, TimeMap::shift(seconds(shift)), ValueMap::SAME);
        assert_eq!(points(&clip, Y), expected);
        assert!(
            expected.iter().enumerate().all(|(index, key)| moved.contains(&id, index) == is_selected(key.1))
        );
    }
}

#[test]
fn a_key_that_lands_on_another_makes_a_jump_from_its_own_side() {
    for (index, shift) in [(0, 1.0), (1, -1.0)] {
        let mut clip = plain(&[(1.0, 10.0), (2.0, 20.0)]);
        transform(&mut clip, &select(Y, 0, index..index + 1), TimeMap::shift(seconds(shift)), ValueMap::SAME);
        let time = 1.5 + shift / 2.0;
        assert_eq!(points(&clip, Y), [(time, 10.0), (time, 20.0)]);
    }
}

#[test]
fn keys_stop_together_at_zero() {
    let mut clip = plain(&[(1.0, 1.0), (3.0, 2.0)]);
    transform(&mut clip, &select(Y, 0, 0..2), TimeMap::shift(seconds(-5.0)), ValueMap::SAME);
    assert_eq!(points(&clip, Y), [(0.0, 1.0), (2.0, 2.0)]);
}

#[test]
fn reversing_keeps_the_handles() {
    let mut clip = clip_of(Y, [Key::new(0.0, 0.0).slope(3.0), Key::new(2.0, 1.0).slope(0.0)]);
    transform(&mut clip, &select(Y, 0, 0..2), TimeMap::scale(seconds(1.0), -1.0), ValueMap::SAME);
    assert_near(at(&clip, Y, 1.0)[0], 1.25, 1e-6);
    assert_near(at(&clip, Y, 1.5)[0], 1.0, 1e-6);
}

#[test]
fn scaling_and_flipping_map_the_whole_curve() {
    let mut random = fastrand::Rng::with_seed(6);
    for scale in [2.0, 0.5, -1.0, -1.5] {
        let mut keys = random_keys(&mut random, 1);
        keys.iter_mut().filter(|key| key.interpolation == Interpolation::Step).for_each(|key| {
            key.interpolation = Interpolation::Linear;
        });
        let before = clip_of(Y, keys);
        let (mut after, time) =
            (before.clone(), TimeMap { shift: seconds(30.0), ..TimeMap::scale(Time::ZERO, scale) });
        transform(&mut after, &select_all(&before), time, ValueMap::scale(1.0, -2.0));
        let (was, now) = (curve(&before, Y), curve(&after, Y));
        instants(&before)
            .for_each(|at| assert_near(now.value(time.apply(at)), 3.0 - 2.0 * was.value(at), 1e-4));
    }
}

#[test]
fn snapping_a_scale_never_piles_keys_on_one_frame() {
    let frames = |scale: f64| {
        let mut clip = plain(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]);
        let time = TimeMap { snap: FrameRate::new(1, 1), ..TimeMap::scale(Time::ZERO, scale) };
        transform(&mut clip, &select(Y, 0, 0..3), time, ValueMap::SAME);
        points(&clip, Y).into_iter().map(|(time, _)| time).collect::<Vec<_>>()
    };
    assert_eq!([frames(1.4), frames(0.25)], [[0.0, 1.0, 3.0], [0.0, 0.25, 0.5]]);
}

#[test]
fn a_soft_falloff_takes_nearby_keys_part_of_the_way() {
    let mut clip = plain(&[0.0, 1.0, 2.0, 3.0, 4.0].map(|time| (time, 0.0)));
    let grab = Grab::new(&clip, &select(Y, 0, 2..3), Rotations::Angles, seconds(2.0));
    assert_eq!(grab.apply(&mut clip, TimeMap::SAME, |_| ValueMap::shift(4.0)), select(Y, 0, 2..3));
    assert_eq!(points(&clip, Y), [(0.0, 0.0), (1.0, 2.0), (2.0, 4.0), (3.0, 2.0), (4.0, 0.0)]);
}

#[test]
fn moving_one_key_of_a_long_track_shares_the_rest() {
    let before = clip_of(Y, (0..200_000).map(|index| Key::new(f64::from(index), 0.0)));
    let mut after = before.clone();
    transform(&mut after, &select(Y, 0, 9..10), TimeMap::shift(seconds(150_000.5)), ValueMap::shift(1.0));
    assert!(track(&after, Y).keys.bytes_apart_from(&track(&before, Y).keys) < 30_000);
}

#[test]
fn a_ripple_moves_every_later_key_and_event() {
    let mut clip =
        plain(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0), (3.0, 3.0)]).event(1.5, "a").event(2.5, "b").length(4.0);
    let timing = |clip: &Clip| {
        let keys: Vec<_> = points(clip, Y).into_iter().map(|(time, _)| time).collect();
        (
            keys,
            clip.events.iter().map(|event| event.time.seconds()).collect::<Vec<_>>(),
            clip.duration().seconds(),
        )
    };
    assert_eq!(keys::ripple(&mut clip, seconds(1.0), seconds(2.0), seconds(3.0)), 0);
    assert_eq!(timing(&clip), (vec![0.0, 1.0, 4.0, 5.0], vec![2.5, 4.5], 6.0));
    assert_eq!(keys::ripple(&mut clip, seconds(1.0), seconds(1.0), seconds(1.0)), 0);
    assert_eq!(timing(&clip), (vec![0.0, 1.0, 5.0, 6.0], vec![3.5, 5.5], 7.0));
    assert_eq!(keys::ripple(&mut clip, seconds(3.0), seconds(5.25), Time::ZERO), 2);
    assert_eq!(timing(&clip), (vec![0.0, 1.0, 3.75], vec![3.25], 4.75));
}

#[test]
fn a_ripple_stretches_written_slopes_only_inside_its_span() {
    let before = clip_of(Y, [0.0, 1.0, 2.0, 3.0, 4.0].map(|time| Key::new(time, 0.0).slope(2.0)));
    let mut after = before.clone();
    keys::ripple(&mut after, seconds(1.0), seconds(3.0), seconds(4.0));
    for (was, now) in [(0.75, 0.75), (1.25, 1.5), (2.25, 3.5), (3.25, 5.25)] {
        assert_near(at(&after, Y, now)[0], at(&before, Y, was)[0], 1e-6);
    }
}

#[test]
fn staggering_delays_each_node_more_than_the_one_before() {
    let key = || Track::new([Key::new(1.0, 0.0)]);
    let mut clip =
        Clip::new().track("tip/opacity", key()).track("a/angles.x", key()).track("a/angles.y", key());
    let selection = select_all(&clip);
    keys::stagger(&mut clip, &selection, &[Node::new("tip"), Node::new("a")], seconds(0.5));
    assert_eq!(
        ["tip/opacity", "a/angles.x", "a/angles.y"].map(|target| points(&clip, target)[0].0),
        [1.0, 1.5, 1.5]
    );
}

#[test]
fn deleting_takes_the_selected_keys_events_and_emptied_tracks() {
    let mut clip = plain(&[(0.0, 0.0), (1.0, 1.0)]).track("ball/opacity", Track::new([Key::new(0.0, 1.0)]));
    clip = clip.event(0.0, "gone").event(1.0, "kept");
    let mut selection = select(Y, 0, 0..1);
    selection.add(&select("ball/opacity", 0, 0..1));
    selection.events.insert(0..1);
    keys::delete(&mut clip, &selection);
    assert_eq!(clip, plain(&[(1.0, 1.0)]).event(1.0, "kept"));
}

#[test]
fn removing_a_hold_keeps_the_handles_on_either_side_of_it() {
    let arrival = Key::new(1.0, 5.0).tangent(Tangent::Broken(9.0.into(), 0.0.into())).weights(0.7, 0.2);
    let before =
        clip_of(Y, [Key::new(0.0, 0.0), arrival, Key::new(2.0, 5.0).slope(-3.0), Key::new(3.0, 0.0)]);
    let mut after = before.clone();
    keys::ripple(&mut after, seconds(1.0), seconds(2.0), Time::ZERO);
    for (was, now) in [(0.5, 0.5), (2.5, 1.5)] {
        assert_near(at(&after, Y, now)[0], at(&before, Y, was)[0], 1e-6);
    }
}
