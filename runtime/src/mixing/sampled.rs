//! The mean of animations, each sampled when its turn comes.

use super::mean::Mean;
use crate::pose::{Frame, Rig};

/// So many are sampled side by side and then mixed in one pass. A clip that finds its own frame again next time
/// skips its constant rows.
const SIDE_BY_SIDE: usize = 4;

pub(crate) struct SampledMean<'a> {
    mean: Mean<'a>,
    frames: &'a mut [Frame],
    weights: [f32; SIDE_BY_SIDE],
    filled: usize,
    left: usize,
    /// For the inputs' own use.
    spare: &'a mut [Frame],
}

impl<'a> SampledMean<'a> {
    /// The frames of working space that it takes for so many inputs at once.
    pub const fn room(inputs: usize) -> usize {
        1 + if inputs < SIDE_BY_SIDE { inputs } else { SIDE_BY_SIDE }
    }

    /// For `count` inputs. It keeps the first `room` of `spare`: any that [`room`](Self::room) gives for one or more.
    #[inline]
    pub fn new(rig: &'a Rig, count: usize, out: &'a mut Frame, spare: &'a mut [Frame], room: usize) -> Self {
        let (own, spare) = spare.split_at_mut(room);
        let (hemispheres, frames) = own.split_first_mut().expect("there is room for an input");
        let mean = Mean::new(rig, out, hemispheres);
        Self { mean, frames, weights: [0.0; SIDE_BY_SIDE], filled: 0, left: count, spare }
    }

    /// Adds an input of positive weight, the heaviest first. `sample` is given its frame and its working space.
    #[inline(always)]
    pub fn add(&mut self, weight: f32, sample: impl FnOnce(&mut Frame, &mut [Frame])) {
        sample(&mut self.frames[self.filled], self.spare);
        (self.weights[self.filled], self.filled, self.left) = (weight, self.filled + 1, self.left - 1);
        if self.left == 0 || self.filled == self.frames.len() {
            self.mix();
        }
    }

    fn mix(&mut self) {
        let filled = &self.frames[..core::mem::take(&mut self.filled)];
        self.mean.add(filled.iter().zip(self.weights), self.left == 0);
    }
}
