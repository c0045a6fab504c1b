//! Mixes a score into buffers, for export.

use std::convert::Infallible;

use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{AudioManager, Frame};
use lissom::Time;

use crate::score::BLOCK;
use crate::{Offline, Score};

/// Streams a score from any time on. A frame depends only on its own time, so a range has the same bits whether it is
/// mixed alone or within a longer one, in blocks of any size.
pub struct Mixer(AudioManager<Offline>);

impl Mixer {
    /// A mixer whose first frame is at `from`.
    pub fn new(score: Score, from: Time, sample_rate: u32) -> Self {
        let sample_rate = sample_rate.max(1);
        Self(Offline::playing(sample_rate, |_| Tape { score, from, sample_rate, frames: 0 }))
    }

    /// Writes the next frames, left and right, from -1 to 1.
    pub fn fill(&mut self, out: &mut [[f32; 2]]) {
        self.0.backend_mut().render(out);
    }
}

struct Tape {
    score: Score,
    from: Time,
    sample_rate: u32,
    frames: i64,
}

impl Sound for Tape {
    fn process(&mut self, out: &mut [Frame], _dt: f64, _info: &Info) {
        for block in out.chunks_mut(BLOCK) {
            let times: [Time; BLOCK] = std::array::from_fn(|index| {
                self.from + Time::from_frames(self.frames + index as i64, self.sample_rate)
            });
            self.score.read(&times[..block.len()], block, usize::MAX);
            self.frames += block.len() as i64;
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Tape {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
