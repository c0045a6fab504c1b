//! This machine's part of the check. `.ci/targets` does the other builds and targets.

use lissom::SimdLevel;
use lissom_determinism::{FROZEN_HASH, combine, frozen_parts, sample_parts};

#[test]
fn the_frozen_scenes_come_to_the_committed_hash_on_every_simd_level() {
    let best = frozen_parts(SimdLevel::best());
    for (name, level) in SimdLevel::available().into_iter().skip(1) {
        assert_eq!(frozen_parts(level), best, "{name} disagrees with the best level");
    }
    let hash = combine(&best);
    assert!(
        hash == FROZEN_HASH,
        "the hash is {hash:#018x}. If the runtime was meant to give other bits, make that `FROZEN_HASH`."
    );
}

#[test]
fn every_sample_has_one_hash_on_every_simd_level() {
    let best = sample_parts(SimdLevel::best());
    assert!(!best.is_empty());
    for (name, level) in SimdLevel::available().into_iter().skip(1) {
        assert_eq!(sample_parts(level), best, "{name} disagrees with the best level");
    }
}
