//! Turns columns into tracks, with a key on every frame.

use std::f64::consts::PI;

use glam::{DQuat, DVec3, Vec3};
use lissom::{Clip, Interpolation, Keys, Name, Property, Target, Track};

use super::hierarchy::Joint;
use super::motion::Motion;
use crate::import::{make_signs_continuous, spread};
use crate::{Error, Progress};

pub fn clip(joints: &[Joint], names: &[Name], motion: &Motion, progress: &Progress) -> Result<Clip, Error> {
    let times: Vec<_> = (0..).zip(motion.rows()).map(|(frame, _)| motion.rate.time(frame)).collect();
    let blank = Keys::plain(&times, [], Interpolation::Linear, None);
    let (adds, named) = (positions_add_to_offsets(joints, motion), Vec::from_iter(joints.iter().zip(names)));
    // Most numbers are angles, whose sines take about 20 ns.
    let tracks = spread(&named, 20 * motion.numbers.len(), progress, |(joint, name)| {
        let track = |(property, numbers)| {
            let keys = Keys::plain(&times, numbers, Interpolation::Linear, Some(&blank));
            (Target::new(Name::clone(name), property), Track { keys, ..Track::default() }.into())
        };
        properties(joint, motion, adds)
            .into_iter()
            .filter(|_| !times.is_empty())
            .map(track)
            .collect::<Vec<_>>()
    })?;
    Ok(Clip { tracks: tracks.concat(), ..Clip::new() })
}

/// Each property that a joint has channels for, with its numbers on every frame.
fn properties(joint: &Joint, motion: &Motion, adds_to_offset: bool) -> Vec<(Property, Vec<f32>)> {
    fn column<const N: usize>(motion: &Motion, value: impl Fn(&[f32]) -> [f32; N]) -> Vec<f32> {
        motion.rows().map(value).collect::<Vec<_>>().into_flattened()
    }
    let mut all = Vec::new();
    if joint.position != [None; 3] {
        let (added, default) =
            if adds_to_offset { (joint.offset, [0.0; 3]) } else { ([0.0; 3], joint.offset) };
        let position = |row: &[f32]| (vector(row, joint.position, default) + Vec3::from(added)).to_array();
        all.push((Property::Translation, column(motion, position)));
    }
    if !joint.rotation.is_empty() {
        let mut numbers = column(motion, |row| rotation(row, &joint.rotation));
        make_signs_continuous(&mut numbers);
        all.push((Property::Rotation, numbers));
    }
    if joint.scale != [None; 3] {
        all.push((Property::Scale, column(motion, |row| vector(row, joint.scale, [1.0; 3]).to_array())));
    }
    all
}

fn vector(row: &[f32], columns: [Option<usize>; 3], default: [f32; 3]) -> Vec3 {
    [0, 1, 2].map(|axis| columns[axis].map_or(default[axis], |column| row[column])).into()
}

fn rotation(row: &[f32], turns: &[(usize, usize)]) -> [f32; 4] {
    let turn = |&(axis, column): &(usize, usize)| {
        let (sine, cosine) = libm::sincos(f64::from(row[column]) * (PI / 360.0));
        DQuat::from_vec4((DVec3::AXES[axis] * sine).extend(cosine))
    };
    turns.iter().map(turn).product::<DQuat>().to_array().map(|number| number as f32 + 0.0)
}

/// Producers disagree: most write a joint's whole position, and some its distance from the offset. Bones keep
/// their lengths, so in the second kind the values below the root lie nearer to zero than to the offsets.
fn positions_add_to_offsets(joints: &[Joint], motion: &Motion) -> bool {
    let nearer_to_zero_by = |joint: &Joint| {
        let lead = |row| {
            let from_offset = vector(row, joint.position, joint.offset).distance(joint.offset.into());
            f64::from(from_offset - vector(row, joint.position, [0.0; 3]).length())
        };
        motion.rows().map(lead).sum::<f64>()
    };
    let below_root = joints.iter().filter(|joint| joint.parent.is_some() && joint.position != [None; 3]);
    below_root.map(nearer_to_zero_by).sum::<f64>() > 0.0
}
