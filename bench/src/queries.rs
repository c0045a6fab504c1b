//! What games do with a character besides sampling a clip. No peer does the same, so each is set against a plain
//! sample of the clip.

use std::hint::black_box;

use lissom::{Blend, Clip, Crossfader, Layer, Motion, Play, Playhead, Root, Time, Timeline};

use crate::Result;
use crate::clip::BenchClip;
use crate::ours::{Ours, WEIGHTS};
use crate::race::{Pattern, nth, race, runner};
use crate::report::Row;

pub fn measure(clip: &BenchClip) -> Result<Vec<Row>> {
    let (length, frame) = (clip.seconds(), Time::from_frames(1, 60));
    let stepping = |left: f64| {
        Motion::from(Clip::clone(&clip.clip).event(left * length, "left").event(0.6 * length, "right"))
    };
    let crossfade = Timeline::new().play("0").wait(-length).then(Play::new("1").fade(length));
    let scene = (clip.copies(4).with("walk", stepping(0.1)).with("run", stepping(0.2)))
        .with("played", Timeline::new().then(Play::new("0").speed(2.0).repeat(2)))
        .with("crossfade", crossfade)
        .with("mix", Blend::mix(["0", "1", "2", "3"].into_iter().zip(WEIGHTS)))
        .with("gait", Blend::space(["speed"], [("walk", [0.0]), ("run", [1.0])]))
        .with(
            "nested",
            Blend::Layers { base: "gait".into(), layers: vec![Layer { weight: 0.5, ..Layer::new("0") }] },
        );
    let library = scene.compile()?;
    let seconds = Pattern::Forwards.seconds(length);
    let times: &Vec<Time> = &seconds.iter().copied().map(Time::from_seconds).collect();
    let mut parameters = library.parameters();
    parameters.set("speed", 0.3)?;
    let (library, parameters, ours) = (&library, &parameters, Ours::new(&library));

    let sample = |name: &str| -> Result<_> {
        let (animation, mut pose) = (library.animation(name)?, ours.pose());
        Ok(runner(move |index| animation.sample_with(nth(times, index), parameters, black_box(&mut pose))))
    };
    let (walk, target) = (library.animation("walk")?, &clip.clip.tracks[0].0);
    let (channel, root) = (library.rig().channel(target)?, Root::new(library.rig().node(&target.node)?));
    let (mut events, mut travel, mut fader, mut pose) =
        (Playhead::default(), Playhead::default(), Crossfader::new(), ours.pose());
    ["walk", "run"]
        .into_iter()
        .try_for_each(|name| library.animation(name).map(|animation| fader.play(animation, 1e6)))?;
    let contestants = [
        ("timeline playing it", sample("played")?),
        ("timeline crossfading 2", sample("crossfade")?),
        ("mix of 4", sample("mix")?),
        ("space of 2 in step", sample("gait")?),
        ("layer over that space", sample("nested")?),
        (
            "crossfader of 2",
            runner(move |_| {
                black_box(fader.advance(library, parameters, frame).count());
                fader.sample(library, parameters, black_box(&mut pose));
            }),
        ),
        ("one property", runner(move |index| drop(black_box(walk.value(channel, nth(times, index)))))),
        ("playhead and events", runner(move |_| _ = black_box(events.advance(walk, frame).count()))),
        ("root motion", runner(move |_| _ = black_box(travel.advance(walk, frame).root_motion(&root)))),
    ];
    let (works, runners): (Vec<_>, Vec<_>) = contestants.into_iter().unzip();
    let times = race([ours.sample(&seconds)].into_iter().chain(runners).collect(), true);
    Ok(works
        .into_iter()
        .zip(&times[1..])
        .map(|(work, time)| Row::new(&clip.name, work, "own playback", *time, times[0]))
        .collect())
}
