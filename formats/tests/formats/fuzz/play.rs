//! Asks a library everything that a game can.

use fastrand::Rng;
use lissom::{Crossfader, Library, Looping, Playhead, Root, Time, World};

use super::pick;

/// An endless loop may have endless events.
const EVENTS: usize = 20;

/// Every number that comes out.
pub fn numbers(library: &Library, rng: &mut Rng) -> Vec<f32> {
    let (rig, mut pose, mut world) = (library.rig(), library.rest_pose(), World::default());
    let channels: Vec<_> =
        rig.nodes().flat_map(|node| rig.properties(node)).map(|(_, channel)| channel).collect();
    let (mut parameters, mut fader, mut numbers) = (library.parameters(), Crossfader::new(), Vec::new());
    for animation in library.animations() {
        for parameter in animation.parameters() {
            let value = pick(&[parameter.default, 0.0, rng.f32(), -1.0, 1e12], rng);
            parameters.set(&parameter.name, value).unwrap();
        }
        let end = animation.duration_with(&parameters);
        let edge =
            pick(&[Time::MIN, -Time::SECOND, Time::ZERO, Time::TICK, end - Time::TICK, end, Time::MAX], rng);
        let (inside, early) = (end.scaled(rng.f64()), Time::from_seconds(rng.f64() * 4.0));
        // Root motion over a long time costs far more than all the rest.
        let root = rng.choice(rig.nodes()).filter(|_| rng.u8(..16) == 0).map(Root::new);
        for (time, other) in [(edge, inside), (inside, early), (early, edge)] {
            animation.sample_with(time, &parameters, &mut pose);
            world.update(&pose);
            numbers.extend(pose.bits().map(f32::from_bits));
            if let Some(&channel) =
                rng.choice(channels.iter().filter(|own| animation.drives(**own)).collect::<Vec<_>>())
            {
                let all = animation.derivatives_with(channel, 0, time, &parameters);
                numbers.extend([all.velocity, all.acceleration, all.jolt]);
                numbers.extend(animation.value_with(channel, time, &parameters).iter());
            }
            let between = time.min(other)..=time.max(other);
            assert!(
                animation
                    .events_with(time, other, &parameters)
                    .take(EVENTS)
                    .all(|own| between.contains(&own.time))
            );
            animation.sounds_with(time, other, &parameters).take(EVENTS).for_each(drop);
            numbers.extend(
                root.iter().flat_map(|root| animation.root_motion(root, time, other, &parameters).travel),
            );
        }
        let mut playhead = Playhead::new(pick(&[Looping::Loop, Looping::PingPong], rng));
        playhead.rate = pick(&[1.0, -3.0], rng);
        playhead.advance_with(animation, &parameters, early).take(EVENTS).for_each(drop);
        playhead.sample(animation, &parameters, &mut pose);
        fader.play(animation, 1.0);
        let passed = fader.advance(library, &parameters, Time::from_seconds(rng.f64()));
        numbers.extend(root.iter().flat_map(|root| passed.root_motion(root).travel));
        passed.take(EVENTS).for_each(drop);
        fader.sample(library, &parameters, &mut pose);
        root.iter().for_each(|root| pose.pin(root));
        numbers.extend(pose.bits().map(f32::from_bits));
    }
    numbers
}
