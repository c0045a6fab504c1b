//! Changes to bytes that hold little-endian counts, floats and times.

use fastrand::Rng;

use super::pick;

const COUNTS: [u32; 10] = [0, 1, 2, 15, 16, 17, 65535, 65536, i32::MAX as u32, u32::MAX];
const FLOATS: [f32; 9] = [-0.0, 1.0, -1.0, 1e-40, 1e12, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
const TICKS: [i64; 7] = [0, 1, -1, 705_600_000, 1 << 60, i64::MAX, i64::MIN];

/// Damages a finished file with no regard for its syntax, its framing or its encoding.
pub fn scuff(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..bytes.len());
    match rng.u8(..4) {
        0 => _ = bytes.drain(at..bytes.len().min(at + rng.usize(..8))),
        1 => bytes[at] = bytes[rng.usize(..bytes.len())],
        _ => mutate(bytes, rng),
    }
}

pub fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let [at, other] = [(); 2].map(|()| rng.usize(..bytes.len()));
    let new = match rng.u8(..16) {
        0..=2 => pick(&COUNTS, rng).to_le_bytes().into(),
        3..=5 => pick(&FLOATS, rng).to_le_bytes().into(),
        6..=7 => pick(&TICKS, rng).to_le_bytes().into(),
        8..=9 => bytes[other..].iter().copied().take(pick(&[4, 8, 16], rng)).collect(),
        10..=12 => vec![bytes[at].wrapping_add_signed(pick(&[-1, 1], rng))],
        13..=14 => vec![rng.u8(..)],
        _ => return bytes.insert(at, bytes[other]),
    };
    bytes[at..].iter_mut().zip(new).for_each(|(own, new)| *own = new);
}
