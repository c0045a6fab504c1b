//! Seeded randomness that is the same everywhere and in every release, since files store only the seed.

/// Well-mixed bits for the `index`-th draw from `seed`, by the SplitMix64 finaliser.
pub(crate) fn hash(seed: u64, index: i64) -> u64 {
    let scramble = |mut bits: u64| {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    scramble(scramble(seed).wrapping_add((index as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}
