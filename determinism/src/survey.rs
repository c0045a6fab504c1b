//! Asks a scene every kind of question that a game or the editor can, and hashes the answers.

use lissom::{
    Animation, Crossfader, Curve, Error, Library, Looping, Mask, Motion, Packing, Parameters, Playhead, Pose,
    Property, Root, Scene, SimdLevel, Time, World,
};

use crate::digest::Digest;

pub fn hash(scene: &Scene, simd: SimdLevel) -> Result<u64, Error> {
    let mut digest = Digest::default();
    bare_curves(scene, &mut digest)?;
    let compiled = scene.compile()?;
    let mut survey = Survey::new(&compiled, simd, &mut digest);
    for animation in compiled.animations() {
        for parameters in settings(&compiled, animation)? {
            survey.poses(animation, &parameters, 8);
            survey.channels(animation, &parameters);
            survey.passages(animation, &parameters);
        }
    }
    survey.playback()?;
    survey.mixing_by_hand();

    // A file baked on one target is played on another, so its bytes count too.
    for packing in [Packing::Exact, Packing::Fastest, Packing::Smallest] {
        let file = scene.bake(packing)?;
        digest.bytes(&file);
        let loaded = Library::from_baked(&file)?;
        let mut survey = Survey::new(&loaded, simd, &mut digest);
        loaded.animations().iter().for_each(|animation| survey.poses(animation, Parameters::DEFAULTS, 2));
    }
    Ok(digest.finish())
}

/// In turn a time on a grid that keys often lie on, and one on no grid, from before the start to past the end.
fn times(length: Time, count: i64) -> impl Iterator<Item = Time> + Clone {
    (-1..=count + 1).map(move |index| {
        let time = Time::from_ticks(length.ticks() / count * index);
        if index % 2 == 0 {
            lissom::FrameRate::default().snap(time)
        } else {
            time + Time::from_ticks(7_919 * index)
        }
    })
}

/// The defaults, and for a blend some more.
fn settings(library: &Library, animation: &Animation) -> Result<Vec<Parameters>, Error> {
    let mut all = vec![library.parameters()];
    for round in (1..=3_u16).filter(|_| !animation.parameters().is_empty()) {
        let mut parameters = library.parameters();
        for (parameter, index) in animation.parameters().iter().zip(0..) {
            let share = f32::from((round * 37 + index * 59) % 101) / 97.0;
            parameters.set(&parameter.name, parameter.min + (parameter.max - parameter.min) * share)?;
        }
        all.push(parameters);
    }
    Ok(all)
}

fn bare_curves(scene: &Scene, digest: &mut Digest) -> Result<(), Error> {
    for source in &scene.animations {
        let Motion::Clip(clip) = &source.motion else { continue };
        for (target, track) in &clip.tracks {
            let curve = if target.property == Property::Rotation {
                Curve::rotation(track)
            } else {
                Curve::new(track)
            }?;
            let last = curve.width() - 1;
            digest.numbers(&<[f32; 2]>::from(curve.bounds(last, Time::ZERO, clip.duration())));
            for time in times(clip.duration(), 7) {
                digest.numbers(&[curve.value(time)]);
                digest.numbers(&curve.derivatives(last, time).to_array());
            }
        }
    }
    Ok(())
}

struct Survey<'a> {
    library: &'a Library,
    pose: Pose,
    world: World,
    root: Option<Root>,
    digest: &'a mut Digest,
}

impl<'a> Survey<'a> {
    fn new(library: &'a Library, simd: SimdLevel, digest: &'a mut Digest) -> Self {
        let mut pose = library.rest_pose();
        pose.set_simd(simd);
        Self {
            library,
            pose,
            world: World::default(),
            root: library.rig().nodes().next().map(Root::new),
            digest,
        }
    }

    fn pose_and_matrices(&mut self) {
        self.digest.pose(&self.pose);
        self.world.update(&self.pose);
        self.world.matrices().iter().for_each(|matrix| self.digest.numbers(matrix.0.as_flattened()));
    }

    fn poses(&mut self, animation: &Animation, parameters: &Parameters, per_second: i64) {
        let length = animation.duration_with(parameters);
        self.digest.time(length);
        for time in times(length, (length.ticks() / Time::TICKS_PER_SECOND).clamp(2, 50) * per_second) {
            animation.sample_with(time, parameters, &mut self.pose);
            self.pose_and_matrices();
        }
    }

    /// The queries of one property, which take another path than whole poses do.
    fn channels(&mut self, animation: &Animation, parameters: &Parameters) {
        let rig = self.library.rig();
        let channels = rig.nodes().flat_map(|node| rig.properties(node)).map(|(_, channel)| channel);
        for channel in channels.filter(|channel| animation.drives(*channel)) {
            for (time, count) in times(animation.duration_with(parameters), 9).zip(0..) {
                self.digest.numbers(&animation.value_with(channel, time, parameters));
                let derivatives =
                    animation.derivatives_with(channel, count % channel.width(), time, parameters);
                self.digest.numbers(&derivatives.to_array());
            }
        }
    }

    fn passages(&mut self, animation: &Animation, parameters: &Parameters) {
        let length = animation.duration_with(parameters);
        for (from, to) in [(-Time::SECOND, length), (length.scaled(2.3), length.scaled(0.2))] {
            self.digest.events(animation.events_with(from, to, parameters));
            animation.sounds_with(from, to, parameters).for_each(|cue| self.digest.time(cue.time));
            self.root
                .iter()
                .for_each(|root| self.digest.motion(animation.root_motion(root, from, to, parameters)));
        }
    }

    /// Fades through every animation, faster than the fades end, while parameters change.
    fn playback(&mut self) -> Result<(), Error> {
        let mut fader = Crossfader::new();
        let loopings = [Looping::Loop, Looping::PingPong, Looping::Once].into_iter().cycle();
        for (animation, looping) in self.library.animations().iter().zip(loopings) {
            let mut playhead = Playhead::new(looping);
            playhead.rate = 2.7;
            fader.play_from(animation, 0.9, playhead);
            for parameters in settings(self.library, animation)?.iter().cycle().take(4) {
                let passed = fader.advance(self.library, parameters, Time::from_frames(1, 11));
                fader.sample(self.library, parameters, &mut self.pose);
                if let Some(root) = &self.root {
                    self.digest.motion(passed.root_motion(root));
                    self.pose.pin(root);
                }
                self.digest.events(passed);
                self.pose_and_matrices();
            }
        }
        Ok(())
    }

    fn mixing_by_hand(&mut self) {
        let sampled = |animation: &Animation| {
            let mut pose = self.pose.clone();
            animation.sample(animation.duration().scaled(0.4), &mut pose);
            pose
        };
        let poses: Vec<_> = self.library.animations().iter().map(sampled).collect();
        let mask = Mask::all(self.library.rig());
        for three in poses.windows(3) {
            self.pose.blend(&[(&three[0], 0.3), (&three[1], 0.3), (&three[2], 0.7)]);
            self.pose.overlay(&three[1], &mask, 0.35);
            self.pose.add(&three[0], &three[2], &mask, 0.6);
            self.pose.apply_constraints();
            self.pose_and_matrices();
        }
    }
}
