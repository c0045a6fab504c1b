//! Lissom's side of the races on characters.

use std::hint::black_box;

use lissom::{Library, Pose, SimdLevel, Time, World};

use crate::race::{Runner, nth, runner};

/// The weights of the four clips that are blended.
pub const WEIGHTS: [f32; 4] = [0.4, 0.3, 0.2, 0.1];
/// How far apart those clips are in a pattern of times.
pub const STAGGER: usize = 13;
pub const CROWD_CLIPS: usize = 200;
pub const CROWD_INSTANCES: usize = 2000;

#[derive(Clone, Copy)]
pub struct Ours<'a> {
    pub library: &'a Library,
    pub level: SimdLevel,
}

fn ticks(seconds: &[f64]) -> Vec<Time> {
    seconds.iter().copied().map(Time::from_seconds).collect()
}

impl<'a> Ours<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, level: SimdLevel::best() }
    }

    pub fn pose(self) -> Pose {
        let mut pose = self.library.rest_pose();
        pose.set_simd(self.level);
        pose
    }

    pub fn sample(self, seconds: &[f64]) -> Runner<'a> {
        let (animation, times, mut pose) = (&self.library.animations()[0], ticks(seconds), self.pose());
        runner(move |index| animation.sample(nth(&times, index), black_box(&mut pose)))
    }

    /// Samples four clips and blends them, and for a whole character goes on to its matrices.
    pub fn blend(self, seconds: &[f64], with_matrices: bool) -> Runner<'a> {
        let (times, mut inputs, mut pose, mut world) =
            (ticks(seconds), WEIGHTS.map(|_| self.pose()), self.pose(), World::default());
        runner(move |index| {
            for (input, (animation, pose)) in self.library.animations().iter().zip(&mut inputs).enumerate() {
                animation.sample(nth(&times, index + input * STAGGER), pose);
            }
            black_box(&mut pose).blend(&[0, 1, 2, 3].map(|input| (&inputs[input], WEIGHTS[input])));
            if with_matrices {
                black_box(&mut world).update(&pose);
            }
        })
    }

    pub fn matrices(self) -> Runner<'a> {
        let (mut pose, mut world) = (self.pose(), World::default());
        self.library.animations()[0].sample(Time::ZERO, &mut pose);
        runner(move |_| black_box(&mut world).update(black_box(&pose)))
    }

    /// One frame of every instance, each with a pose of its own.
    pub fn crowd(self, seconds: &[f64], starts: &'a [(usize, usize)]) -> Runner<'a> {
        let (times, mut poses) = (ticks(seconds), starts.iter().map(|_| self.pose()).collect::<Vec<_>>());
        runner(move |frame| {
            for ((clip, start), pose) in starts.iter().zip(&mut poses) {
                self.library.animations()[*clip].sample(nth(&times, start + frame), black_box(pose));
            }
        })
    }
}
