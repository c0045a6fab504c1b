//! Seeded fuzzing: every mutant of a good file is refused in words, or else plays and saves.
//!
//! `LISSOM_FUZZ_ROUNDS` and `LISSOM_FUZZ_SEED` make a run longer, and different.

mod binary;
mod findings;
mod play;
mod text;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use fastrand::Rng;
use lissom::{Library, Packing, Scene};
use lissom_formats::{Error, Loaded, from_ron, load_bytes, to_ron};
use xxhash_rust::xxh64::xxh64;

use crate::support::VERSION_1;
use text::Phrases;

/// Small documents in which features meet.
const MIXED: [&str; 5] = [
    include_str!("../../../../determinism/documents/blends.ron"),
    include_str!("../../../../determinism/documents/constraints.ron"),
    include_str!("../../../../determinism/documents/curves.ron"),
    include_str!("../../../../determinism/documents/motion.ron"),
    include_str!("../../../../determinism/documents/timelines.ron"),
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

/// A mutant that opens may be mutated again, so changes pile up far from the `seeds`.
fn fuzz<T: Clone>(
    seeds: &[T],
    rounds: u64,
    mutate: impl Fn(&mut T, &mut Rng),
    write: impl Fn(&T) -> Vec<u8>,
    open: impl Fn(&[u8], &mut Rng) -> Result<(), Error>,
) {
    const POOL: usize = 64;
    let rounds = setting("LISSOM_FUZZ_ROUNDS", rounds);
    let rng = &mut Rng::with_seed(setting("LISSOM_FUZZ_SEED", 1));
    let (mut pool, mut opened): (Vec<_>, _) = (seeds.iter().cycle().take(POOL).cloned().collect(), 0);
    for round in 0..rounds {
        let slot = rng.usize(..POOL);
        if rng.u8(..40) == 0 {
            pool[slot] = seeds[slot % seeds.len()].clone();
        }
        let mut mutant = pool[slot].clone();
        (0..rng.u8(1..3)).for_each(|_| mutate(&mut mutant, rng));
        let (mut bytes, is_scuffed) = (write(&mutant), rng.u8(..8) == 0);
        if is_scuffed && !bytes.is_empty() {
            binary::scuff(&mut bytes, rng);
        }
        match catch_unwind(AssertUnwindSafe(|| open(&bytes, rng))) {
            Ok(Ok(())) if is_scuffed => opened += 1,
            Ok(Ok(())) => (pool[slot], opened) = (mutant, opened + 1),
            Ok(Err(error)) => assert!(!error.cause.is_empty()),
            Err(_) => {
                let file = tempfile::NamedTempFile::with_prefix("mutant-").unwrap().keep().unwrap().1;
                std::fs::write(&file, bytes).unwrap();
                panic!("round {round} failed on {}", file.display());
            }
        }
    }
    println!("{opened} of {rounds} opened");
    assert!((rounds / 20..rounds).contains(&opened));
}

fn fuzz_text(name: &str, seeds: &[&str], rounds: u64) {
    let (phrases, seeds) =
        (Phrases::of(seeds), seeds.iter().map(|&seed| seed.into()).collect::<Vec<String>>());
    let open = |bytes: &[u8], rng: &mut Rng| open_document(Path::new(name), bytes, rng);
    fuzz(&seeds, rounds, |text, rng| phrases.mutate(text, rng), |text| text.clone().into(), open);
}

fn open_document(path: &Path, bytes: &[u8], rng: &mut Rng) -> Result<(), Error> {
    let Loaded { document, library, .. } = load_bytes(path, bytes.into())?;
    assert!(play::numbers(&library, rng).into_iter().all(f32::is_finite));
    let text = to_ron(&document);
    assert_eq!(to_ron(&from_ron(&text).unwrap()), text);
    let baked = Library::from_baked(&document.scene.bake(packing(rng)).unwrap()).unwrap();
    assert!(play::numbers(&baked, rng).into_iter().all(f32::is_finite));
    Ok(())
}

fn packing(rng: &mut Rng) -> Packing {
    pick(&[Packing::Exact, Packing::Fastest, Packing::Smallest], rng)
}

fn pick<T: Clone>(all: &[T], rng: &mut Rng) -> T {
    all[rng.usize(..all.len())].clone()
}

#[test]
fn ron() {
    fuzz_text("a.ron", &VERSION_1, 2400);
}

#[test]
fn ron_in_which_features_meet() {
    fuzz_text("a.ron", &[&VERSION_1[..], &MIXED].concat(), 200);
}

#[test]
#[cfg(feature = "bvh")]
fn bvh() {
    let arm = include_str!("../../models/arm.bvh");
    let long = arm.replace("Frames: 2", "Frames: 20") + &"10 20 30 1 2 3 0 2 0 170 0 -170\n".repeat(18);
    fuzz_text("a.bvh", &[arm, &long], 500);
}

#[test]
#[cfg(feature = "fbx")]
fn fbx() {
    fuzz_text("a.fbx", &[include_str!("../../models/slide.fbx")], 300);
}

#[test]
#[cfg(feature = "gltf")]
fn gltf() {
    let models = crate::gltf::specimens();
    let seeds: Vec<_> = models.into_iter().map(|model| (model.json.to_string(), model.binary)).collect();
    let phrases = Phrases::of(&seeds.iter().map(|(json, _)| json.as_str()).collect::<Vec<_>>());
    let mutate = |(json, binary): &mut (String, Vec<u8>), rng: &mut Rng| match rng.u8(..4) {
        0 => binary::mutate(binary, rng),
        _ => phrases.mutate(json, rng),
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.glb");
    let open = |bytes: &[u8], rng: &mut Rng| {
        std::fs::write(&path, bytes).unwrap();
        for primitive in lissom_formats::mesh::load(&path).iter().flat_map(|all| all.meshes.iter().flatten())
        {
            assert!(
                primitive.mesh.indices.iter().all(|index| (*index as usize) < primitive.mesh.vertices.len())
            );
        }
        open_document(&path, bytes, rng)
    };
    fuzz(&seeds, 1000, mutate, |(json, binary)| crate::gltf::glb(json, binary), open);
}

#[test]
#[cfg(feature = "gltf")]
fn gltf_with_inline_buffers() {
    let texts: Vec<_> = crate::gltf::specimens().iter().map(crate::gltf::Model::text).collect();
    fuzz_text("a.gltf", &texts.iter().map(String::as_str).collect::<Vec<_>>(), 1000);
}

/// Of a baked file: its signature, version and checksum.
const HEADER: usize = 20;

/// Damage proper is caught by the checksum, so it is made right again.
fn sealed(content: &[u8]) -> Vec<u8> {
    let empty = Scene::default().bake(Packing::Exact).unwrap();
    [&empty[..HEADER - size_of::<u64>()], &xxh64(content, 0).to_le_bytes(), content].concat()
}

#[test]
fn baked() {
    let (rng, texts) = (&mut Rng::with_seed(0), [&VERSION_1[..], &MIXED, &MIXED].concat());
    let content = |text: &&str| from_ron(text).unwrap().scene.bake(packing(rng)).unwrap().split_off(HEADER);
    let contents: Vec<_> = texts.iter().map(content).collect();
    let open = |bytes: &[u8], rng: &mut Rng| {
        play::numbers(&Library::from_baked(bytes)?, rng);
        Ok(())
    };
    fuzz(&contents, 500, binary::mutate, |content| sealed(content), open);
}
