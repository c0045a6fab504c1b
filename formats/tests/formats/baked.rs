//! Baked files of version 1, which must always open. Each was made from `baked.ron` by `lissom convert`.

use std::path::Path;

use lissom::{Library, Time};
use lissom_formats::{load_library, load_library_bytes};

use crate::support::assert_near;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version1");

fn numbers(library: &Library) -> Vec<f32> {
    let (mut pose, mut all) = (library.rest_pose(), Vec::new());
    for animation in library.animations() {
        for time in (0..40).map(|frame| Time::from_frames(frame, 13)) {
            animation.sample(time, &mut pose);
            all.extend(pose.bits().map(f32::from_bits));
        }
    }
    all
}

#[test]
fn every_packing_still_opens_and_plays_as_its_source() {
    let expected = numbers(&load_library(format!("{FOLDER}/baked.ron")).unwrap());
    for (packing, tolerance) in [("exact", 1e-6), ("fastest", 5e-4), ("smallest", 5e-4)] {
        let library = load_library(format!("{FOLDER}/{packing}.lissom")).unwrap();
        assert_near(&numbers(&library), &expected, tolerance);
        let fired = library.animation("twice").unwrap().events(Time::ZERO, Time::MAX);
        assert!(fired.map(|event| event.time.seconds()).eq([0.5, 2.0]));
    }
}

#[test]
fn a_damaged_baked_file_is_refused_by_name() {
    let mut bytes = std::fs::read(format!("{FOLDER}/exact.lissom")).unwrap();
    bytes[100] ^= 1;
    assert!(
        load_library_bytes(Path::new("a.lissom"), bytes).unwrap_err().to_string().starts_with("a.lissom: ")
    );
}
