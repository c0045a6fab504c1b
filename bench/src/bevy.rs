//! bevy_animation's curves alone, without its graph or its entities.

use std::hint::black_box;

use bevy_animation::animation_curves::AnimatableKeyframeCurve;
use bevy_curve::Curve;
use bevy_math::{Quat, Vec3};
use lissom::{Clip, Interpolation, Property, Track, Value};

use crate::race::{Runner, nth, runner};

pub struct BevyCurves {
    pub rotations: Vec<AnimatableKeyframeCurve<Quat>>,
    vectors: Vec<AnimatableKeyframeCurve<Vec3>>,
}

impl BevyCurves {
    /// For a clip of linear translations, rotations and scales. Tracks that are constant are left out, in Bevy's favour.
    pub fn new(clip: &Clip) -> Option<Self> {
        let mut curves = Self { rotations: Vec::new(), vectors: Vec::new() };
        for (target, track) in clip.tracks.iter().filter(|(_, track)| moves(track)) {
            track.keys.iter().all(|key| key.interpolation == Interpolation::Linear).then_some(())?;
            let keys = || track.keys.iter().map(|key| (key.time.seconds() as f32, key.value));
            let rotation =
                |(time, value): (f32, Value)| (time, Quat::from_array(value.to_array()).normalize());
            match target.property {
                Property::Rotation => {
                    curves.rotations.push(AnimatableKeyframeCurve::new(keys().map(rotation)).ok()?)
                }
                Property::Translation | Property::Scale => {
                    curves.vectors.push(
                        AnimatableKeyframeCurve::new(
                            keys().map(|(time, value)| (time, value.to_array().into())),
                        )
                        .ok()?,
                    );
                }
                _ => return None,
            }
        }
        Some(curves)
    }

    pub fn sample(&self, seconds: &[f64]) -> Runner<'_> {
        let times: Vec<f32> = seconds.iter().map(|seconds| *seconds as f32).collect();
        let (mut rotations, mut vectors) =
            (vec![Quat::IDENTITY; self.rotations.len()], vec![Vec3::ZERO; self.vectors.len()]);
        runner(move |index| {
            let time = nth(&times, index);
            black_box(&mut rotations)
                .iter_mut()
                .zip(&self.rotations)
                .for_each(|(out, curve)| *out = curve.sample_clamped(time));
            black_box(&mut vectors)
                .iter_mut()
                .zip(&self.vectors)
                .for_each(|(out, curve)| *out = curve.sample_clamped(time));
        })
    }
}

pub fn moves(track: &Track) -> bool {
    track.keys.iter().zip(track.keys.iter().skip(1)).any(|(key, next)| key.value != next.value)
}
