use std::sync::Arc;

use fastrand::Rng;
use lissom::*;
use xxhash_rust::xxh64::xxh64;

use crate::random;
use crate::support::*;

const PACKINGS: [Packing; 3] = [Packing::Exact, Packing::Fastest, Packing::Smallest];

#[test]
fn a_baked_scene_loads_to_the_bits_of_the_compiled_one() {
    for (seed, packing) in (0..12).zip(PACKINGS.into_iter().cycle()) {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = random::full_scene(rng, 18);
        Arc::make_mut(&mut scene.nodes)
            .iter_mut()
            .zip(Shape::all())
            .for_each(|(node, shape)| node.shape = Some(shape));
        let (compiled, loaded) = (
            scene.compile_with(packing).unwrap(),
            Library::from_baked(&scene.bake(packing).unwrap()).unwrap(),
        );
        for (own, other) in compiled.animations().iter().zip(loaded.animations()) {
            let time = random::any_time(rng, own.duration());
            assert_eq!(
                pose_at(&compiled, own.name(), time, &[]),
                pose_at(&loaded, own.name(), time, &[]),
                "seed {seed}"
            );
            assert!(own.events(Time::MIN, Time::MAX).eq(other.events(Time::MIN, Time::MAX)));
            assert_eq!((own.duration(), own.key_count()), (other.duration(), other.key_count()));
        }
    }
}

#[test]
fn clips_load_alone() {
    let clips = scene(&["a"]).with("ramp", ramp("a/opacity", 0.0, 1.0, 1.0));
    assert_eq!(
        number(
            &Library::from_baked_clips(&clips.bake(Packing::Exact).unwrap()).unwrap(),
            "ramp",
            "a/opacity",
            0.5
        ),
        0.5
    );
    let error = Library::from_baked_clips(&clips.with("it", Timeline::new()).bake(Packing::Exact).unwrap())
        .unwrap_err();
    assert_eq!(error.to_string(), "animation `it`: only clips can be loaded this way");
}

#[test]
fn any_damage_is_an_error() {
    let bytes = scene(&["a"]).with("ramp", ramp("a/opacity", 0.0, 1.0, 1.0)).bake(Packing::Exact).unwrap();
    for index in 0..bytes.len() {
        assert!(Library::from_baked(&bytes[..index]).is_err());
        for bit in 0..8 {
            let mut damaged = bytes.clone();
            damaged[index] ^= 1 << bit;
            assert!(Library::from_baked(&damaged).is_err(), "byte {index}, bit {bit}");
        }
    }
    assert!(Library::from_baked(&[&bytes[..], &[0]].concat()).is_err());
    let newer = [&bytes[..8], &[2], &bytes[9..]].concat();
    assert_eq!(Library::from_baked(&newer).unwrap_err().cause, Cause::NewerVersion(2, 1));
}

#[test]
fn nonsense_behind_a_right_checksum_never_panics() {
    let rounds: u64 = std::env::var("LISSOM_FUZZ_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    let mut opened = 0;
    for (seed, packing) in (0..6).zip(PACKINGS.into_iter().cycle()) {
        let rng = &mut Rng::with_seed(seed);
        let bytes = random::full_scene(rng, 3).bake(packing).unwrap();
        for _ in 0..rounds / 6 {
            let mut changed = bytes.clone();
            for _ in 0..rng.u8(1..8) {
                let index = rng.usize(20..bytes.len());
                changed[index] =
                    [0, 1, 0x7f, 0xff, changed[index].wrapping_add(1), rng.u8(..)][rng.usize(0..6)];
            }
            let checksum = xxh64(&changed[20..], 0);
            changed[12..20].copy_from_slice(&checksum.to_le_bytes());
            let Ok(library) = Library::from_baked(&changed) else { continue };
            let mut pose = library.rest_pose();
            for animation in library.animations() {
                let time = random::any_time(rng, animation.duration());
                animation.sample(time, &mut pose);
                channels(library.rig())
                    .into_iter()
                    .for_each(|channel| _ = animation.derivatives(channel, 0, time));
                animation.events(time, Time::MAX).take(9).for_each(drop);
            }
            opened += 1;
        }
    }
    assert!(opened > rounds / 20);
}
