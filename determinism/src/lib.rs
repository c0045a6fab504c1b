//! Hashes everything that the runtime computes from some documents, to compare across CPUs, builds and targets.
//!
//! The *frozen* scenes are those in `documents/` and one built in code. They never change, so their hash is committed
//! as [`FROZEN_HASH`]. The samples do change, so each target's hashes of them are compared with the host's.

mod digest;
mod generated;
mod survey;

use lissom::{Scene, SimdLevel};

use digest::Digest;

/// It changes only when the runtime's arithmetic does, which players of recorded or networked games will notice.
pub const FROZEN_HASH: u64 = 0x1a48c28e0eb8644f;

/// File names and RON text.
type Documents = &'static [(&'static str, &'static str)];

const FROZEN: Documents = include!(concat!(env!("OUT_DIR"), "/frozen.rs"));
const SAMPLES: Documents = include!(concat!(env!("OUT_DIR"), "/samples.rs"));

/// A scene's name, and the hash of compiling and sampling it.
pub type Part = (&'static str, u64);

/// The hash of each frozen scene.
pub fn frozen_parts(simd: SimdLevel) -> Vec<Part> {
    hash_each(read(FROZEN).chain([("generated", generated::scene())]), simd)
}

/// The hash of each sample.
pub fn sample_parts(simd: SimdLevel) -> Vec<Part> {
    hash_each(read(SAMPLES), simd)
}

/// One hash of several.
pub fn combine(parts: &[Part]) -> u64 {
    let mut digest = Digest::default();
    parts.iter().for_each(|(_, hash)| digest.word(*hash));
    digest.finish()
}

fn read(documents: Documents) -> impl Iterator<Item = (&'static str, Scene)> {
    let scene =
        |name, text| lissom_formats::from_ron(text).unwrap_or_else(|error| panic!("{name}: {error}")).scene;
    documents.iter().map(move |(name, text)| (*name, scene(name, text)))
}

fn hash_each(scenes: impl Iterator<Item = (&'static str, Scene)>, simd: SimdLevel) -> Vec<Part> {
    let hash = |name, scene| survey::hash(&scene, simd).unwrap_or_else(|error| panic!("{name}: {error}"));
    scenes.map(|(name, scene)| (name, hash(name, scene))).collect()
}
