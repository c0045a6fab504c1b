//! Sampling, blending and matrices for whole characters.

use std::sync::Arc;

use bevy_curve::Curve;
use bevy_math::{Quat, Vec3};
use lissom::{Interpolation, Key, Library, Motion, Packing, Property, SimdLevel, Time, World};

use crate::Result;
use crate::bevy::{BevyCurves, moves};
use crate::clip::BenchClip;
use crate::ours::{CROWD_CLIPS, CROWD_INSTANCES, Ours, WEIGHTS};
use crate::ozz::Ozz;
use crate::race::{Pattern, RANDOM_TIMES, Runner, race};
use crate::report::Row;

/// The fastest form's rows have no suffix.
const FORMS: [(&str, Packing); 3] =
    [("", Packing::Fastest), (" (exact)", Packing::Exact), (" (smallest)", Packing::Smallest)];

fn libraries(clip: &BenchClip, copies: usize) -> Result<Vec<Library>> {
    FORMS.iter().map(|(_, packing)| clip.compiled(copies, *packing)).collect()
}

/// Each form on the best SIMD level, then the fastest form on AVX2 and SSE2.
fn variants(libraries: &[Library]) -> Vec<(String, Ours<'_>)> {
    let forms =
        FORMS.iter().zip(libraries).map(|((suffix, _), library)| (suffix.to_string(), Ours::new(library)));
    let levels = SimdLevel::available().into_iter().filter(|(name, _)| ["AVX2", "SSE2"].contains(name));
    forms
        .chain(levels.map(|(name, level)| (format!(" ({name})"), Ours { library: &libraries[0], level })))
        .collect()
}

/// Races every variant against one peer.
fn against<'a>(
    clip: &BenchClip,
    (work, peer): (&str, &str),
    theirs: Runner<'a>,
    variants: &[(String, Ours<'a>)],
    ours: impl Fn(Ours<'a>) -> Runner<'a>,
) -> Vec<Row> {
    let is_crowd = work == "crowd";
    let times = race(
        [theirs].into_iter().chain(variants.iter().map(|(_, variant)| ours(*variant))).collect(),
        !is_crowd,
    );
    let each = |time: f64| time / if is_crowd { CROWD_INSTANCES as f64 } else { 1.0 };
    let row = |((suffix, _), time): (&(String, _), &f64)| {
        Row::new(&clip.name, format!("{work}{suffix}"), peer, each(*time), each(times[0]))
    };
    variants.iter().zip(&times[1..]).map(row).collect()
}

pub fn measure(clip: &BenchClip) -> Result<Vec<Row>> {
    let libraries = libraries(clip, WEIGHTS.len())?;
    let (variants, exact, mut rows) = (variants(&libraries), Ours::new(&libraries[1]), Vec::new());
    let [forwards, backwards, random] = [Pattern::Forwards, Pattern::Backwards, Pattern::Random]
        .map(|pattern| pattern.seconds(clip.seconds()));
    if let Some(ozz) = &clip.ozz {
        variants.iter().try_for_each(|(_, ours)| check_ozz(*ours, ozz, &random))?;
        for (work, seconds) in [("playback", &forwards), ("backwards", &backwards), ("seek", &random)] {
            rows.extend(against(clip, (work, "ozz"), ozz.sample(seconds)?, &variants, |ours| {
                ours.sample(seconds)
            }));
        }
        for (work, with_matrices) in [("blend", false), ("character", true)] {
            rows.extend(against(
                clip,
                (work, "ozz"),
                ozz.blend(&forwards, with_matrices)?,
                &variants,
                |ours| ours.blend(&forwards, with_matrices),
            ));
        }
        rows.extend(against(clip, ("matrices", "ozz"), ozz.matrices()?, &variants[..1], Ours::matrices));
        for ((suffix, _), library) in FORMS.iter().zip(&libraries) {
            rows.push(Row::new(
                &clip.name,
                format!("bytes{suffix}"),
                "ozz",
                library.animations()[0].bytes() as f64,
                ozz.bytes() as f64,
            ));
        }
    }
    if let Some(bevy) = BevyCurves::new(&clip.clip) {
        check_bevy(clip, exact, &bevy, &random)?;
        for (work, seconds) in [("playback", &forwards), ("seek", &random)] {
            rows.extend(against(clip, (work, "bevy curves"), bevy.sample(seconds), &variants[..2], |ours| {
                ours.sample(seconds)
            }));
        }
    }
    rows.extend(against(clip, ("seek", "own playback"), exact.sample(&forwards), &variants[1..2], |ours| {
        ours.sample(&random)
    }));
    let cubic = cubic(clip)?;
    let times = race(vec![Ours::new(&cubic).sample(&forwards), exact.sample(&forwards)], true);
    rows.push(Row::new(&clip.name, "cubic (exact)", "own linear", times[0], times[1]));
    Ok(rows)
}

pub fn measure_crowd(clip: &BenchClip) -> Result<Vec<Row>> {
    let Some(ozz) = &clip.ozz else { return Ok(Vec::new()) };
    let rng = &mut fastrand::Rng::with_seed(2);
    let starts: Vec<_> =
        (0..CROWD_INSTANCES).map(|_| (rng.usize(0..CROWD_CLIPS), rng.usize(0..RANDOM_TIMES))).collect();
    let (seconds, libraries) = (Pattern::Forwards.seconds(clip.seconds()), libraries(clip, CROWD_CLIPS)?);
    Ok(against(clip, ("crowd", "ozz"), ozz.crowd(&seconds, &starts)?, &variants(&libraries), |ours| {
        ours.crowd(&seconds, &starts)
    }))
}

/// The same keys with Hermite segments between them.
fn cubic(clip: &BenchClip) -> Result<Library> {
    let mut cubic = (*clip.clip).clone();
    for (_, track) in &mut cubic.tracks {
        Arc::make_mut(track).keys =
            track.keys.iter().map(|key| Key { interpolation: Interpolation::Hermite, ..key }).collect();
    }
    Ok(clip.skeleton.clone().with("cubic", Motion::Clip(cubic.into())).compile()?)
}

/// ozz keeps translations as half floats and turns by NLERP however far apart keys are, so it is allowed half a
/// percent of the character's size.
fn check_ozz(ours: Ours<'_>, ozz: &Ozz, seconds: &[f64]) -> Result<()> {
    for first in &seconds[..16] {
        let seconds = [0.0, 0.03, 0.06, 0.09].map(|earlier| (first - earlier).max(0.0));
        let (mut inputs, mut pose) = (WEIGHTS.map(|_| ours.pose()), ours.pose());
        inputs
            .iter_mut()
            .zip(seconds)
            .for_each(|(input, at)| ours.library.animations()[0].sample(Time::from_seconds(at), input));
        pose.blend(&[0, 1, 2, 3].map(|input| (&inputs[input], WEIGHTS[input])));
        let (world, theirs) = (World::from(&pose), ozz.positions(seconds)?);
        let size = theirs.iter().map(|position| Vec3::from(*position).length()).fold(0.0, f32::max);
        let distances = world
            .matrices()
            .iter()
            .zip(&theirs)
            .map(|(own, other)| Vec3::from(own.translation()).distance((*other).into()));
        let worst = distances.fold(0.0, f32::max);
        if worst > 0.005 * size || theirs.len() != world.matrices().len() {
            return Err(format!("Lissom and ozz differ by {worst} at {first} s").into());
        }
    }
    Ok(())
}

fn check_bevy(clip: &BenchClip, ours: Ours<'_>, bevy: &BevyCurves, seconds: &[f64]) -> Result<()> {
    let rotations = clip
        .clip
        .tracks
        .iter()
        .filter(|(target, track)| target.property == Property::Rotation && moves(track));
    for ((target, _), curve) in rotations.zip(&bevy.rotations) {
        for seconds in &seconds[..16] {
            let own = ours.library.animations()[0]
                .value(ours.library.rig().channel(target)?, Time::from_seconds(*seconds));
            let (own, theirs) = (Quat::from_array(own.to_array()), curve.sample_clamped(*seconds as f32));
            if !(own.abs_diff_eq(theirs, 1e-3) || own.abs_diff_eq(-theirs, 1e-3)) {
                return Err(format!("Lissom and Bevy differ on {target} at {seconds} s").into());
            }
        }
    }
    Ok(())
}
