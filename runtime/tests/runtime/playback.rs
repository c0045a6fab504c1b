use fastrand::Rng;
use lissom::*;

use crate::random;
use crate::support::*;

const X: &str = "a/translation.x";

fn library() -> Library {
    let marked = |to, length| {
        ramp(X, 0.0, to, length).event(0.0, "start").event(length / 2.0, "middle").event(length, "end")
    };
    let clips = scene(&["a"]).with("short", marked(1.0, 1.0)).with("long", marked(1.0, 3.0));
    let poses = (0..6).fold(clips, |scene, index| scene.with(format!("pose{index}"), still(X, index as f32)));
    poses.with("gait", Blend::space(["speed"], [("short", [1.0]), ("long", [0.0])])).compile().unwrap()
}

#[test]
fn an_event_at_0_fires_once_across_a_pause() {
    let library = library();
    let (clip, mut playhead) = (library.animation("short").unwrap(), Playhead::new(Looping::Once));
    assert_eq!(names(playhead.advance(clip, Time::ZERO)), ["start"]);
    playhead.rate = 0.0;
    assert_eq!(playhead.advance(clip, s(1.0)).count(), 0);
    playhead.rate = 1.0;
    assert_eq!(names(playhead.advance(clip, s(5.0))), ["middle", "end"]);
    assert!(playhead.has_finished(clip, Parameters::DEFAULTS));
    assert_eq!((playhead.advance(clip, s(1.0)).count(), playhead.time()), (0, s(1.0)));
}

#[test]
fn playing_backwards_fires_each_event_once() {
    let library = library();
    let (clip, mut playhead) = (library.animation("short").unwrap(), Playhead::new(Looping::Once));
    playhead.rate = -1.0;
    playhead.seek(s(1.0));
    assert_eq!(names((0..12).flat_map(|_| playhead.advance(clip, s(0.1)))), ["end", "middle", "start"]);
}

#[test]
fn loops_and_ping_pongs_fire_the_same_at_any_frame_rate() {
    let library = library();
    let expected = [
        (Looping::Loop, 1.0, "start middle end start middle end start middle", 0.5),
        (Looping::Loop, -1.0, "start end middle start end middle start end middle", 0.5),
        (Looping::PingPong, 1.0, "start middle end middle start middle", 0.5),
    ];
    for (name, values) in [("short", &[][..]), ("gait", &[("speed", 1.0)])] {
        let (animation, parameters) = (library.animation(name).unwrap(), parameters(&library, values));
        for (looping, rate, events, time) in expected {
            for frames in [1, 5, 150] {
                let mut playhead = Playhead::new(looping);
                playhead.rate = rate;
                let fired =
                    names((0..frames).flat_map(|_| {
                        playhead.advance_with(animation, &parameters, s(2.5 / f64::from(frames)))
                    }));
                assert_eq!(
                    (fired.join(" "), playhead.time()),
                    (events.to_owned(), s(time)),
                    "{name} {looping:?} in {frames}"
                );
            }
        }
    }
}

#[test]
fn changing_a_parameter_changes_the_pace_but_not_the_phase() {
    let (library, rng) = (library(), &mut Rng::with_seed(0));
    let (gait, mut playhead, mut pose) =
        (library.animation("gait").unwrap(), Playhead::default(), library.rest_pose());
    let (mut phase, mut middles) = (0.0, 0);
    for _ in 0..2000 {
        let speed = rng.f32();
        let parameters = parameters(&library, &[("speed", speed)]);
        middles +=
            playhead.advance_with(gait, &parameters, s(0.01)).filter(|event| event.name == "middle").count();
        phase += 0.01 / f64::from(3.0 - 2.0 * speed);
        playhead.sample(gait, &parameters, &mut pose);
        assert_near(get(&pose, X)[0], phase.fract(), 1e-5);
    }
    assert_eq!(middles, (phase + 0.5) as usize);
}

#[test]
fn a_quick_return_neither_pops_nor_freezes() {
    let (library, mut fader) = (library(), Crossfader::new());
    let [a, b] = ["long", "pose5"].map(|name| library.animation(name).unwrap());
    fader.play(a, 0.0);
    fader.play(b, 0.25);
    fader.advance(&library, Parameters::DEFAULTS, s(0.1));
    let before = [fader.weight("long"), fader.weight("pose5")];
    fader.play(a, 0.25);
    assert_eq!([fader.weight("long"), fader.weight("pose5")], before);
    fader.advance(&library, Parameters::DEFAULTS, s(0.9));
    assert_eq!((fader.weight("long"), fader.playhead().unwrap().time()), (1.0, s(1.0)));
}

#[test]
fn interrupting_at_any_moment_never_pops_and_rolls_back_by_copying() {
    let (library, rng) = (library(), &mut Rng::with_seed(0));
    let requests: Vec<_> = (0..3000)
        .map(|_| (rng.u8(0..8) == 0).then(|| (rng.u8(0..6), random::between(rng, 0.25, 1.0))))
        .collect();
    let mut pose = library.rest_pose();
    let mut step = |fader: &mut Crossfader<3>, request: &Option<(u8, f32)>| {
        request.iter().for_each(|(index, fade)| {
            fader.play(library.animation(&format!("pose{index}")).unwrap(), f64::from(*fade))
        });
        fader.advance(&library, Parameters::DEFAULTS, s(0.01));
        fader.sample(&library, Parameters::DEFAULTS, &mut pose);
        get(&pose, X)[0]
    };
    let mut fader = Crossfader::<3>::default();
    let (mut last, mut saved) = (step(&mut fader, &Some((0, 0.0))), fader);
    for (frame, request) in requests.iter().enumerate() {
        saved = if frame == 2900 { fader } else { saved };
        let x = step(&mut fader, request);
        assert!((x - last).abs() <= 5.0 * 0.01 / 0.25 + 1e-4, "frame {frame} jumps from {last} to {x}");
        last = x;
    }
    assert_eq!(requests[2900..].iter().map(|request| step(&mut saved, request)).last(), Some(last));
    assert_eq!(saved, fader);
}

#[test]
fn with_every_slot_taken_a_request_waits() {
    let (library, mut fader) = (library(), Crossfader::<2>::default());
    for name in ["pose0", "pose1", "pose2"] {
        fader.play(library.animation(name).unwrap(), 1.0);
        fader.advance(&library, Parameters::DEFAULTS, s(0.5));
    }
    assert_eq!([fader.weight("pose1"), fader.weight("pose2")], [1.0, 0.0]);
    fader.advance(&library, Parameters::DEFAULTS, s(0.25));
    assert_eq!([fader.weight("pose1"), fader.weight("pose2")], [0.75, 0.25]);
}
