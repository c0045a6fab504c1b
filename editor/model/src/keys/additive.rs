//! Re-expressing a clip for a layer that adds its difference from the rest pose.

use std::sync::Arc;

use glam::DQuat;
use lissom::{Clip, Property, Target, Value};

use super::numbers::{numbers, vector};
use super::remap::remapped;
use super::rotation::{is_rotation, quaternion};

/// Changes each track so that it differs from the rest value as it did from the reference. `ends` gives a target's
/// reference and rest values.
pub fn make_additive(clip: &mut Clip, ends: impl Fn(&Target) -> Option<[Value; 2]>) {
    for (target, track) in &mut clip.tracks {
        let Some([reference, rest]) = ends(target).filter(|[reference, rest]| reference != rest) else {
            continue;
        };
        *track = Arc::new(if is_rotation(target) {
            let turn = quaternion(&rest) * quaternion(&reference).conjugate();
            remapped(track, true, |value| numbers(turn * DQuat::from_vec4(vector(value))), &[])
        } else {
            // Layers multiply scales, unless there is no ratio to multiply by.
            let factor_and_offset = |(reference, rest): (&f32, &f32)| {
                let has_ratio = target.property == Property::Scale && reference.abs().min(rest.abs()) >= 1e-6;
                if has_ratio { (rest / reference, 0.0) } else { (1.0, rest - reference) }
            };
            let (factors, offset): (Vec<_>, Vec<_>) =
                reference.iter().zip(rest.iter()).map(factor_and_offset).unzip();
            let scale = |value: &Value| value.iter().zip(&factors).map(|(own, by)| own * by).collect();
            remapped(track, false, scale, &offset)
        });
    }
}
