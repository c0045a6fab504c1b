//! The sound of a video, mixed ahead of its frames.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use lissom_sound::{Mixer, Score};
use tempfile::NamedTempFile;

use super::Plan;

pub const SAMPLE_RATE: u32 = 48_000;

/// A file in `folder` of left and right samples, as little-endian floats, for exactly the plan's frames.
pub fn mix(score: Score, plan: &Plan, folder: &Path, cancel: &AtomicBool) -> io::Result<NamedTempFile> {
    let (from, to) = (plan.time(plan.frames.start), plan.time(plan.frames.end));
    let mut left = ((to - from).seconds() * f64::from(SAMPLE_RATE)).round() as usize;
    let (mut mixer, mut file) = (Mixer::new(score, from, SAMPLE_RATE), NamedTempFile::new_in(folder)?);
    let mut second = vec![[0.0; 2]; SAMPLE_RATE as usize];
    while left > 0 && !cancel.load(Ordering::Relaxed) {
        second.truncate(left);
        mixer.fill(&mut second);
        let bytes: Vec<_> = second.as_flattened().iter().map(|sample| sample.to_le_bytes()).collect();
        file.write_all(bytes.as_flattened())?;
        left -= second.len();
    }
    Ok(file)
}
