//! Seeded damage to good files: each is refused in words, or else samples to finite numbers and saves.

use lissom::{Time, World};
use lissom_formats::{Document, Error, from_ron, to_ron};

use crate::support::VERSION_1;

const NUMBERS: [&str; 14] =
    ["0", "-1", "1", "2", "3", "0.5", "1e-30", "1e9", "1e12", "-1e12", "1e38", "255", "65536", "4294967295"];

/// Changes one or two things: mostly numbers, which gets past the parser.
pub fn damage(original: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..3) {
        let at = random.usize(..bytes.len());
        let is_number = |index: &usize| bytes[*index].is_ascii_digit() || bytes[*index] == b'.';
        let start = (at..bytes.len()).find(is_number).unwrap_or(at);
        let end = (start..bytes.len()).find(|index| !is_number(index)).unwrap_or(start);
        match random.u8(..10) {
            0 => bytes[at] = random.u8(..),
            1 => _ = bytes.drain(at..bytes.len().min(at + random.usize(..8))),
            2 => bytes[at] = original[random.usize(..original.len())],
            _ => _ = bytes.splice(start..end, NUMBERS[random.usize(..NUMBERS.len())].bytes()),
        }
    }
    bytes
}

/// Reads `rounds` damaged copies of `original`, of which some must open and some must not.
pub fn survives(original: &[u8], rounds: usize, read: impl Fn(&[u8]) -> Result<Document, Error>) {
    let (mut random, mut opened) = (fastrand::Rng::with_seed(original.len() as u64), 0);
    for _ in 0..rounds {
        let bytes = damage(original, &mut random);
        match read(&bytes) {
            Ok(document) => {
                assert!(is_sound(&document), "{}", String::from_utf8_lossy(&bytes));
                opened += 1;
            }
            Err(error) => assert!(!error.cause.is_empty()),
        }
    }
    assert!((1..rounds).contains(&opened), "{opened} of {rounds} opened");
}

fn is_sound(document: &Document) -> bool {
    let library = document.compile().unwrap();
    let (mut pose, mut world) = (library.rest_pose(), World::default());
    let samples_well = library.animations().iter().all(|animation| {
        let end = animation.duration();
        [-Time::SECOND, Time::ZERO, end.scaled(0.37), end, Time::MAX].into_iter().all(|time| {
            animation.sample(time, &mut pose);
            world.update(&pose);
            pose.bits().all(|bits| f32::from_bits(bits).is_finite())
                && animation.events(Time::ZERO, time).take(50).all(|event| event.time <= time.max(Time::ZERO))
        })
    });
    let text = to_ron(document);
    samples_well && from_ron(&text).is_ok_and(|again| to_ron(&again) == text)
}

#[test]
fn damaged_ron_never_panics() {
    for text in VERSION_1 {
        survives(text.as_bytes(), 400, |bytes| from_ron(&String::from_utf8_lossy(bytes)));
    }
}
