use lissom::Extrapolation::{Hold, Linear, Loop, Offset, PingPong};

use super::*;

#[test]
fn a_trimmed_clip_plays_what_the_span_did_wherever_it_is_cut() {
    for seed in 0..120 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (target, width) = [(Y, 1), (MOVE, 3), (TURN, 4)][seed as usize % 3];
        let [before, after] = [(); 2]
            .map(|()| random.choice([Hold, Hold, Hold, Hold, Linear, Loop, PingPong, Offset]).unwrap());
        let keys = random_keys(random, width);
        let mut cut =
            || if random.bool() { keys[random.usize(..9)].time } else { seconds(random.f64() * 7.0) };
        let (a, b) = (cut(), cut());
        let (from, to) = (a.min(b), a.max(b));
        let whole = Clip::new().track(target, Track::new(keys).extrapolate(before, after)).length(10.0);
        let mut part = whole.clone();
        keys::trim(&mut part, from, to);

        assert_eq!(part.duration(), to - from);
        let (was, is) = (curve(&whole, target), curve(&part, target));
        for time in (0..=97).map(|step| (to - from).scaled(f64::from(step) / 97.0)) {
            let (was, is) = (keys::sampled(&was, from + time), keys::sampled(&is, time));
            let gap = match target {
                TURN => degrees_apart(was.to_array(), is.to_array()) / 50.0,
                _ => was.iter().zip(is.iter()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max),
            };
            assert!(gap < 1e-3, "seed {seed}: {gap} at {time} of {from} to {to}");
        }
    }
}

#[test]
fn trimming_keeps_the_keys_and_events_of_the_span_ends_included() {
    let mut clip = plain(&[(0.0, 0.0), (1.0, 1.0), (2.0, 4.0), (3.0, 9.0), (4.0, 16.0)]);
    clip = clip.event(0.5, "gone").event(1.0, "first").event(3.0, "last");
    keys::trim(&mut clip, seconds(1.0), seconds(3.0));
    assert_eq!(points(&clip, Y), [(0.0, 1.0), (1.0, 4.0), (2.0, 9.0)]);
    assert_eq!(clip.events, Clip::new().event(0.0, "first").event(2.0, "last").events);
    assert_eq!(clip.length, None);
}
