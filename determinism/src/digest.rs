//! FNV-1a over exact bits, in one byte order and one width on every target.

use std::hash::Hasher;

use lissom::{Fired, Pose, RootMotion, Time};

#[derive(Default)]
pub struct Digest(fnv::FnvHasher);

impl Digest {
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    pub fn word(&mut self, word: u64) {
        self.bytes(&word.to_le_bytes());
    }

    pub fn time(&mut self, time: Time) {
        self.bytes(&time.ticks().to_le_bytes());
    }

    pub fn numbers(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.bytes(&number.to_le_bytes()));
    }

    pub fn pose(&mut self, pose: &Pose) {
        pose.bits().for_each(|bits| self.bytes(&bits.to_le_bytes()));
    }

    pub fn motion(&mut self, motion: RootMotion) {
        self.numbers(&motion.travel);
        self.numbers(&[motion.turn]);
    }

    pub fn events<'a>(&mut self, events: impl Iterator<Item = Fired<'a>>) {
        for event in events {
            self.time(event.time);
            self.bytes(event.name.as_bytes());
        }
    }

    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}
