use fastrand::Rng;
use lissom::*;

use crate::random;
use crate::reference_timeline::Reference;
use crate::support::*;

fn owned<'a>(events: impl Iterator<Item = Fired<'a>>) -> Vec<(Time, String)> {
    events.map(|event| (event.time, event.name.to_owned())).collect()
}

#[test]
fn a_range_takes_its_end_but_not_its_start() {
    let library = scene(&[])
        .with("it", Clip::new().event(1.0, "b").event(0.5, "a").event(1.0, "c").length(1.0))
        .compile()
        .unwrap();
    let between = |from, to| names(library.animation("it").unwrap().events(s(from), s(to)));
    assert_eq!(between(0.5, 1.0), ["b", "c"]);
    assert_eq!(between(1.0, 0.0), ["a"]);
    assert_eq!(between(9.0, 0.5), ["c", "b", "a"]);
    assert!(between(1.0, 1.0).is_empty());
}

#[test]
fn random_timelines_fire_what_unrolling_them_would() {
    for seed in 0..300 {
        let scene = random::timeline_scene(&mut Rng::with_seed(seed), 3);
        let library = scene.compile().unwrap();
        let (outer, mut expected) = (
            library.animation("outer").unwrap(),
            Reference { scene: &scene, library: &library }.events("outer"),
        );
        assert_eq!(owned(outer.events(Time::MIN, Time::MAX)), expected, "seed {seed}");
        expected.reverse();
        assert_eq!(owned(outer.events(Time::MAX, Time::MIN)), expected, "seed {seed}");
    }
}

#[test]
fn any_split_of_a_range_fires_the_same_events() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let odd_speed = Play::new("steered").speed(f64::from(random::between(rng, -3.0, 3.0))).repeat(2);
        let library =
            random::full_scene(rng, 3).with("odd", Timeline::new().then(odd_speed)).compile().unwrap();
        for animation in library.animations() {
            let whole = owned(animation.events(s(-1.0), Time::MAX));
            let near_events =
                whole.iter().map(|(time, _)| *time + Time::from_ticks(rng.i64(-1..=1))).collect::<Vec<_>>();
            let mut cuts: Vec<_> = (0..6)
                .map(|_| random::any_time(rng, animation.duration()))
                .chain(near_events)
                .chain([s(-1.0), Time::MAX])
                .collect();
            cuts.sort();
            assert_eq!(
                owned(cuts.windows(2).flat_map(|pair| animation.events(pair[0], pair[1]))),
                whole,
                "seed {seed}, {animation:?}"
            );
            let backwards = owned(cuts.windows(2).rev().flat_map(|pair| animation.events(pair[1], pair[0])));
            assert!(backwards.iter().rev().eq(&whole), "seed {seed}, {animation:?}");
        }
    }
}

#[test]
fn at_a_seam_the_end_comes_before_the_start() {
    let clip = Clip::new().event(0.0, "start").event(1.0, "end").length(1.0);
    let library = scene(&[])
        .with("clip", clip)
        .with("it", Timeline::new().then(Play::new("clip").speed(0.1).repeat(2)))
        .compile()
        .unwrap();
    let events = listed(library.animation("it").unwrap().events(s(-1.0), s(20.0)));
    assert_eq!(events, [(0.0, "start"), (10.0, "end"), (10.0, "start"), (20.0, "end")]);
}

#[test]
fn sounds_know_the_speed_that_they_are_played_at() {
    let inner = Timeline::new()
        .wait(1.0)
        .sound("pop.wav")
        .wait(1.0)
        .then(Step { muted: true, ..Sound::new("muted.wav").into() });
    let outer = Timeline::new().then(Play::new("inner").speed(2.0).ping_pong(true).repeat(2));
    let library = scene(&[]).with("inner", inner).with("it", outer).compile().unwrap();
    let cues: Vec<_> = library
        .animation("it")
        .unwrap()
        .sounds(s(-1.0), s(9.0))
        .map(|cue| (cue.time.seconds(), &*cue.sound.file, cue.speed))
        .collect();
    assert_eq!(cues, [(0.5, "pop.wav", 2.0), (1.5, "pop.wav", -2.0)]);
}
